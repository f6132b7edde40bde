#!/usr/bin/env bash
# Runs ruff and mypy on all of the project's Python. With --fix, ruff first mends what it can.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/platforms/common.sh

if ! command -v ruff >/dev/null || ! command -v mypy >/dev/null; then
    once "$cache/python-linters" conda_packages "$cache/python-linters" ruff mypy
    PATH=$cache/python-linters/bin:$PATH
fi
export RUFF_CACHE_DIR=$cache/ruff MYPY_CACHE_DIR=$cache/mypy
mapfile -t files < <(git ls-files '*.py' ':!tests/frozen')

if [[ ${1-} == --fix ]]; then
    ruff check --quiet --fix-only "${files[@]}"
    ruff format --quiet "${files[@]}"
fi
ruff format --check --quiet "${files[@]}"
ruff check --quiet "${files[@]}"

# Joust puts a game's modules into the same packages as its own, so each game is checked like that.
python=host/src/languages/python
merged=$(mktemp --directory)
trap 'rm -rf "$merged"' EXIT
for game in host/src/games/*/python; do
    folder=$merged/$(basename "$(dirname "$game")")
    mkdir "$folder"
    cp -r "$python"/{api,harness}/* "$game"/* "$game"/../starter/*.py "$folder"
    (cd "$folder" && mypy --config-file "$OLDPWD/mypy.ini" .)
done
mypy "$python"/{tools,game}
