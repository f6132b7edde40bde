#!/usr/bin/env bash
# Usage: [JOUST_PROFILE=dev] packaging/build.sh FOLDER [TARGET]
#
# Writes Joust's wheel and its plain archive into FOLDER, for a Rust target or else for this machine.
# It needs maturin and Python.
set -euo pipefail
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

target=${2:-$(rustc --print host-tuple)}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

options=(--profile "${JOUST_PROFILE:-release}" --strip --out "$work")
[[ -z ${2:-} ]] || options+=(--target "$target")
# The build fails if it would need a newer glibc than the manual says.
[[ $target != *-linux-* ]] || options+=(--compatibility manylinux_2_34)
maturin build "${options[@]}"

# The archive gets the very program that is in the wheel, and the manual.
cd "$work"
wheel=$(echo ./*.whl)
name=joust-$(cut -d- -f2 <<<"$wheel")-$target
python3 -m zipfile --extract "$wheel" unpacked
mkdir "$name"
install -m 755 unpacked/*.data/scripts/joust* "$name"
cp -R "$OLDPWD"/{README.md,CHANGELOG.md,docs} "$name"
if [[ $target == *-windows-* ]]; then
    python3 -m zipfile --create "$out/$name.zip" "$name"
else
    tar -czf "$out/$name.tar.gz" "$name"
fi
mv "$wheel" "$out"
