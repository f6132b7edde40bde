#!/usr/bin/env bash
# The checks that read or compile the code, and run none of it.
set -euo pipefail
cd "$(dirname "$0")/.."
source tests/platforms/common.sh

# `cargo fmt` would miss the files that no module names, such as the starters and tests/frozen.
git ls-files -z '*.rs' | xargs -0 rustfmt --edition 2024 --check
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources
once "$cache/actionlint" conda_packages "$cache/actionlint" actionlint
"$cache/actionlint/bin/actionlint"
npm --prefix tests/browser run lint
npm --prefix tests/browser run typecheck
npm --prefix tests/java run check
tests/python/lint.sh

cargo clippy --workspace --all-targets --locked -- -D warnings
cargo clippy --workspace --test java --test python --test slow --test strength --locked -- -D warnings
# The host as it is on systems that it cannot confine.
cargo clippy -p joust --lib -- --cfg joust_portable -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc -p joust-plugin-api --no-deps
tests/platforms/cross-check.sh
.ci/check-api.sh
