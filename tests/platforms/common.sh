# shellcheck shell=bash
# What the scripts in this folder share. They run from the repository's root.

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
# Downloads are kept here between runs.
cache=$target/platforms
mkdir -p "$cache"
profile=${JOUST_PROFILE:-dev}
# The folder in which Cargo puts that profile's files.
# shellcheck disable=SC2034
if [[ $profile == dev ]]; then profile_folder=debug; else profile_folder=$profile; fi

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

need() {
    local program
    for program; do
        command -v "$program" >/dev/null || fail "$program is not installed (see CONTRIBUTING.md)"
    done
}

# holds FILE CONDITION: whether jq finds that true of the JSON in the file, which must not be empty.
holds() {
    [[ $(jq "$2" "$1") == true ]]
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# once FOLDER COMMAND...: runs a command that fills the folder, unless an earlier call finished it.
once() {
    local folder=$1
    shift
    [[ -e $folder.done ]] && return
    echo "Making $folder"
    rm -rf --one-file-system "$folder" || fail "remove the unfinished $folder, and try again"
    "$@"
    touch "$folder.done"
}

# conda_packages FOLDER PACKAGE...
conda_packages() {
    need micromamba
    micromamba create --yes --quiet --channel conda-forge --prefix "$@"
}

build_workspace() {
    # Naming a test gives every crate the features that `cargo test` built it with.
    cargo build --locked --workspace --lib --bins --test allocations --profile "$profile"
}

# cross TARGET COMMAND...: runs it so that Cargo builds for another system, into $cache/cross.
# The standard library is built from source, so this needs no target that rustup has added.
cross() {
    local version toolchain
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    toolchain=$cache/rust-$version
    once "$toolchain" conda_packages "$toolchain" "rust=$version" "rust-src=$version"
    # Checks name the linker too, since Cargo builds everything again when it changes.
    PATH=$toolchain/bin:$PATH RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std CARGO_BUILD_TARGET=$1 CARGO_TARGET_DIR=$cache/cross \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc "${@:2}"
}

packagers=$cache/packagers

# package FOLDER [TARGET]: writes the wheel and the archive there, as a release does.
package() {
    local through=()
    [[ -z ${2:-} ]] || through=(cross "$2")
    once "$packagers" conda_packages "$packagers" maturin pip pipx uv
    PATH=$PATH:$packagers/bin JOUST_PROFILE=$profile "${through[@]}" packaging/build.sh "$@"
}
