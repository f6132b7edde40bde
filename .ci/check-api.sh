#!/usr/bin/env bash
# Fails if a program written against a release of joust-plugin-api might no longer compile.
set -euo pipefail
cd "$(dirname "$0")/.."
source tests/platforms/common.sh

releases=(939086a 949b115)
version=0.51.0
checker=$cache/cargo-semver-checks-$version

# Optimising it would take far longer than it ever runs. Even its dev profile optimises its dependencies.
install_checker() {
    CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --locked --debug --root "$checker" \
        --config 'profile.dev.package."*".opt-level=0' "cargo-semver-checks@$version"
}

unpack_release() {
    git cat-file -e "$release^{commit}" || fail "this clone lacks the release $release: run git fetch --unshallow"
    mkdir "$baseline"
    git archive "$release" | tar -x -C "$baseline"
}

once "$checker" install_checker
for release in "${releases[@]}"; do
    baseline=$cache/release-$release
    once "$baseline" unpack_release
    # The crates are named by folder, since tests/frozen has another of the same name. Naming the kind
    # of release keeps a raised version number from excusing a break.
    "$checker/bin/cargo-semver-checks" semver-checks --default-features --release-type minor \
        --manifest-path plugin-api/Cargo.toml --baseline-root "$baseline/plugin-api"
done
