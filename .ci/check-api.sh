#!/usr/bin/env bash
# Fails if a program written against release 1 of joust-plugin-api might no longer compile.
set -euo pipefail
cd "$(dirname "$0")/.."
source tests/platforms/common.sh

release_1=939086a
baseline=$cache/release-$release_1
version=0.51.0
checker=$cache/cargo-semver-checks-$version

# Optimising it would take far longer than it ever runs. Even its dev profile optimises its dependencies.
install_checker() {
    CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --locked --debug --root "$checker" \
        --config 'profile.dev.package."*".opt-level=0' "cargo-semver-checks@$version"
}

unpack_release() {
    git cat-file -e "$release_1^{commit}" || fail "this clone lacks release 1: run git fetch --unshallow"
    mkdir "$baseline"
    git archive "$release_1" | tar -x -C "$baseline"
}

once "$baseline" unpack_release
once "$checker" install_checker
# The crates are named by folder, since tests/frozen has another of the same name. Naming the kind
# of release keeps a raised version number from excusing a break.
"$checker/bin/cargo-semver-checks" semver-checks --default-features --release-type minor \
    --manifest-path plugin-api/Cargo.toml --baseline-root "$baseline/plugin-api"
