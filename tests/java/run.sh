#!/usr/bin/env bash
# Checks the format of the Java sources, and runs the Java tests on each JDK that is named.
# Usage: tests/java/run.sh [VERSION]...
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/platforms/common.sh
need cargo npm

versions=("$@")
((${#versions[@]})) || versions=(17 25)

npm --prefix tests/java ci --no-audit --no-fund
npm --prefix tests/java run check
cargo clippy --workspace --test java --locked -- -D warnings
for version in "${versions[@]}"; do
    jdk=$cache/jdk-$version
    once "$jdk" conda_packages "$jdk" "openjdk=$version"
    JAVA_HOME=$jdk/lib/jvm cargo test --workspace --test java
done
