#!/usr/bin/env bash
# Usage: [JOUST_PROFILE=release] tests/packages/try.sh
#
# Builds this machine's wheel and archive, installs them in each way that the manual gives, and goes
# through the tutorials as a student who has a JDK and Python, but no Rust.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/platforms/common.sh
need cargo jq javac python3

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
package "$work/joust-files"

jdk=$(dirname "$(realpath "$(command -v javac)")")
root=$PWD
cd "$work"
mkdir home bin
ln -s "$(python3 -c 'import sys; print(sys.executable)')" bin/python3
# as_student FOLDER COMMAND...: with only that folder, Python and the JDK on the PATH.
as_student() {
    env --ignore-environment HOME="$work/home" PATH="$1:$work/bin:$jdk" "${@:2}"
}

"$packagers/bin/python" -m venv venv
as_student "$work/venv/bin" pip install --quiet --no-index --find-links joust-files joust-host
as_student "$packagers/bin" PIPX_BIN_DIR="$work/pipx" pipx install --quiet joust-files/*.whl
as_student "$packagers/bin" UV_TOOL_BIN_DIR="$work/uv" uv tool install --quiet --offline joust-files/*.whl
mkdir archive
tar -xzf joust-files/*.tar.gz --strip-components 1 -C archive
[[ -e archive/docs/students/README.md ]] || fail "the archive has no manual"

for way in venv/bin pipx uv archive; do
    as_student "$work/$way" joust match mineopoly miner random --size 14 --seed 1 --json >game.json
    holds game.json '.fault == null and .scores[0] > 0' || fail "$way/joust does not play"
done

student_path=$work/venv/bin:$jdk:/usr/bin:/bin
! PATH=$student_path command -v cargo rustc || fail "Rust is installed for every user, so it cannot be left out"
cd "$root"
for language in java python; do
    STUDENT_PATH=$student_path cargo test --locked --workspace --test "$language" tutorial | tee "$work/log"
    grep -q '^test result: ok. [1-9]' "$work/log" || fail "there is no tutorial for $language"
done
echo "The wheel and the archive install, and take a student through the tutorials without Rust."
