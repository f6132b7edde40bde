#!/usr/bin/env bash
# Usage: [JOUST_PROFILE=release] tests/platforms/glibc.sh [VERSION]...
#
# Plays a run of each game under each version of glibc, between the bundled libraries, fresh C and
# C++ entries, and tests/c/harmless.*. It fails if anybody forfeits, or if a game differs from this
# machine's own.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/platforms/common.sh

declare -A debian_suite=([2.36]=bookworm [2.41]=trixie [2.43]=sid)
known=(2.34 2.36 2.41 2.43)
games=(mineopoly musketeers)
built=$target/$profile_folder

# No Debian has glibc 2.34, the oldest that Joust supports. This root has libraries and no programs.
make_root_from_conda() {
    mkdir -p "$root"/{dev,proc,tmp,usr}
    cp -a "$tools/x86_64-conda-linux-gnu/sysroot/lib64" "$root/"
    ln -s ../lib64 "$root/usr/lib64"
    cp -L "$tools"/lib/{libgcc_s.so.1,libstdc++.so.6} "$root/lib64/"
    touch "$root/dev/null"
    chmod 1777 "$root/tmp"
}

make_root_from_debian() {
    as_root debootstrap --variant=minbase --include=g++,make "$1" "$root" >"$root.log" ||
        fail "debootstrap failed: see $root.log"
}

# inside PROGRAM [ARGUMENT]...: runs it in $root as the current user, with $work as /work.
# The mounts are private, and end with it.
inside() {
    # shellcheck disable=SC2016
    as_root unshare --mount sh -ec '
        root=$1 work=$2 user=$3
        shift 3
        mkdir -p "$root/work"
        mount --bind "$work" "$root/work"
        mount --bind /dev/null "$root/dev/null"
        mount -t proc proc "$root/proc"
        exec env -i PATH=/usr/sbin:/usr/bin chroot --userspec="$user" "$root" "$@"
    ' sh "$root" "$work" "$(id -u):$(id -g)" "$@"
}

# Sets $root for $version, and checks that it has that version.
prepare_root() {
    root=$cache/glibc-$version
    if [[ $version == 2.34 ]]; then
        tools=$root-tools
        once "$tools" conda_packages "$tools" sysroot_linux-64=2.34 gxx_impl_linux-64=14 libgcc libstdcxx
        once "$root" make_root_from_conda
    else
        once "$root" make_root_from_debian "${debian_suite[$version]}"
    fi
    local found
    found=$(inside /lib64/ld-linux-x86-64.so.2 --version | sed -n '1s/.* version \([0-9.]*[0-9]\).*/\1/p')
    [[ $found == "$version" ]] || fail "$root has glibc $found, not $version"
}

# joust ARGUMENT...: under $version. Paths start with $top.
joust() {
    if [[ $version == own ]]; then "$work/joust" "$@"; else inside /work/joust "$@"; fi
}

# make_in FOLDER [ARGUMENT]...: runs make in a folder of $work, with compilers that belong to $version.
make_in() {
    local folder=$1 conda=${tools:-}/bin/x86_64-conda-linux-gnu
    shift
    case $version in
    own) make -s -C "$work/$folder" "$@" ;;
    2.34) make -s -C "$work/$folder" "$@" CC="$conda-gcc" CXX="$conda-g++" ;;
    *) inside make -s -C "/work/$folder" "$@" ;;
    esac
}

# Two Mine-opoly entries that call all of libc and libstdc++ that an honest entry might.
gather_harmless() {
    mkdir -p "$work/mineopoly"
    cp tests/c/harmless.c "$work/harmless_c.c"
    cp tests/c/harmless.cpp "$work/harmless_cpp.cpp"
    make_in . harmless_{c,cpp} CPPFLAGS="-shared -fPIC -w" CXXFLAGS=-std=c++17 LDLIBS=-lm
    mv "$work/harmless_c" "$work/mineopoly/harmless_c.so"
    mv "$work/harmless_cpp" "$work/mineopoly/harmless_cpp.so"
}

gather_entries() {
    local game=$1 plugin language
    mkdir -p "$work/$game"
    for plugin in plugins/"$game"_*; do
        cp "$built/lib${plugin#plugins/}.so" "$work/$game/"
    done
    for language in c cpp; do
        local name=${game}_in_$language
        joust new "$game" "$top/$name" --lang c >/dev/null
        [[ $language == c ]] || mv "$work/$name"/entry.{c,cpp}
        make_in "$name"
        mv "$work/$name/lib$name.so" "$work/$game/"
    done
}

# Plays the run, and writes what must not depend on the system to $work/GAME.played.
play() {
    local game=$1 sizes=() entries played
    [[ $game == musketeers ]] || sizes=(--sizes 14)
    joust run "$game" "$top/$game" --seed 1 --rounds 1 "${sizes[@]}" --out "$top/$game.run" >"$work/$game.txt"
    jq -c 'select(.type == "game").record | {entries: [.players[].entry], start, outcome, actions}' \
        "$work/$game.run/games.jsonl" | sort >"$work/$game.played"

    if jq -r '.entries as $entries | .outcome.fault | values | "\($entries[.seat]): \(.message)"' \
        "$work/$game.played" | sort -u | grep . >&2; then
        fail "glibc $version: those entries forfeited: see $work/$game.run"
    fi
    entries=$(find "$work/$game" -name '*.so' | wc -l)
    played=$(wc -l <"$work/$game.played")
    ((played == entries * (entries - 1))) ||
        fail "glibc $version: $entries entries played only $played games: see $work/$game.txt"
    diff {"$runs/own","$work"}/"$game.played" >&2 || fail "glibc $version: those games of $game differ"
    echo "glibc $version: $played games of $game, and no forfeit"
}

(($#)) || set -- "${known[@]}"
for version; do
    [[ " ${known[*]} " == *" $version "* ]] || fail "there is no root for glibc $version, only for ${known[*]}"
done
[[ $(uname -sm) == "Linux x86_64" ]] || fail "this needs x86-64 Linux"
PATH=$PATH:/usr/sbin need debootstrap unshare jq make cc c++
build_workspace

runs=$cache/glibc-runs
rm -rf "$runs"
for version in own "$@"; do
    work=$runs/$version top=/work
    mkdir -p "$work"
    cp "$built/joust" "$work/"
    if [[ $version == own ]]; then top=$work; else prepare_root; fi
    joust doctor >"$work/doctor.txt" || fail "glibc $version: see $work/doctor.txt"
    gather_harmless
    for game in "${games[@]}"; do
        gather_entries "$game"
        play "$game"
    done
done
echo "The games are the same under glibc $* as under this machine's own."
