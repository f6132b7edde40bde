#!/usr/bin/env bash
# Usage: [JOUST_PROFILE=release] tests/gradescope/try.sh [GAME]...
#
# Unpacks each game's autograder into a chroot that is laid out like Gradescope's, runs its setup.sh,
# and grades submissions of every kind, with Landlock and with only the calls of Linux 4.14.
# Debian 12 stands in for Ubuntu 22.04, and this machine's rustup for the one that setup.sh fetches.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/platforms/common.sh

root=$cache/gradescope
trial=$cache/gradescope-trial

make_root() {
    as_root debootstrap --variant=minbase --include=jq,unzip bookworm "$root" >"$root.log" ||
        fail "debootstrap failed: see $root.log"
}

# inside [--net] SCRIPT: runs it in $root as root. Its mounts and processes end with it.
inside() {
    # shellcheck disable=SC2016
    as_root unshare --mount --pid --fork --kill-child "${@:1:$#-1}" sh -ec '
        root=$1 trial=$2 rustup=$3 cargo=$4
        bind() { mkdir -p "$root$2"; mount --bind "$1" "$root$2"; }
        bind "$trial" /trial
        bind "$rustup/toolchains" /opt/joust/rustup/toolchains
        bind "$cargo/registry" /opt/joust/cargo/registry
        mount -t proc proc "$root/proc"
        exec env -i PATH=/trial/bin:/usr/sbin:/usr/bin chroot "$root" bash -ec "$5"
    ' sh "$root" "$trial" "$(rustup show home)" "${CARGO_HOME:-$HOME/.cargo}" "${*: -1}"
}

# A `curl` that answers with an installer, which puts this machine's rustup in place.
make_stand_in_for_rustup() {
    mkdir -p "$trial/bin"
    cp -L "$(command -v rustup)" "$trial/rustup"
    cat >"$trial/bin/curl" <<END
#!/bin/sh
cat <<'INSTALLER'
mkdir -p "\$CARGO_HOME/bin"
for name in rustc cargo; do cp /trial/rustup "\$CARGO_HOME/bin/\$name"; done
printf 'version = "12"\ndefault_toolchain = "%s"\n' $(rustup show active-toolchain | cut -d' ' -f1) >"\$RUSTUP_HOME/settings.toml"
INSTALLER
END
    chmod +x "$trial/bin/curl"
}

(($#)) || set -- mineopoly musketeers
[[ $(uname -sm) == "Linux x86_64" ]] || fail "this needs x86-64 Linux"
PATH=$PATH:/usr/sbin need debootstrap unshare rustup cc
build_workspace
once "$root" make_root
as_root cp /etc/hosts /etc/resolv.conf "$root/etc/"
as_root rm -rf "$trial"
make_stand_in_for_rustup
cc tests/gradescope/old_kernel.c -o "$trial/old_kernel"
cp tests/gradescope/submissions.sh "$trial/"
# The mock's Cargo finds the API's dependencies among this machine's.
"$target/$profile_folder/joust" new mineopoly "$trial/fetcher" >/dev/null
cargo fetch --quiet --manifest-path "$trial/fetcher/Cargo.toml"

for game; do
    "$target/$profile_folder/joust" autograder "$game" --out "$trial/autograder.zip" >/dev/null
    echo "Running setup.sh for $game"
    inside '
        rm -rf /autograder
        mkdir -p /autograder/source
        unzip -q /trial/autograder.zip -d /autograder/source
        chmod 644 /autograder/source/*
        cp /autograder/source/autograder.json /trial/
        install /autograder/source/run_autograder /autograder/
        echo {} >/autograder/submission_metadata.json
        bash /autograder/source/setup.sh
    ' >"$trial/setup.log" 2>&1 || fail "setup.sh failed: see $trial/setup.log"
    for kernel in landlock old-kernel; do
        inside --net "/trial/submissions.sh $game $kernel"
    done
done
echo "Every submission got its result."
