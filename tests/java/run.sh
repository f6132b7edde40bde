#!/usr/bin/env bash
# Runs the Java tests on each JDK that is named.
# Usage: tests/java/run.sh [VERSION]... [-- FILTER...]
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/platforms/common.sh
need cargo

versions=()
while (($#)) && [[ $1 != -- ]]; do
    versions+=("$1")
    shift
done
((${#versions[@]})) || versions=(17 25)

for version in "${versions[@]}"; do
    jdk=$cache/jdk-$version
    once "$jdk" conda_packages "$jdk" "openjdk=$version"
    JAVA_HOME=$jdk/lib/jvm cargo test --workspace --test java "$@"
done
