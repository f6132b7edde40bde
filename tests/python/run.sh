#!/usr/bin/env bash
# Runs the Python tests on each interpreter that is named: `system` for /usr/bin/python3, which needs
# Debian's python3-numpy and python3-venv, and `newest` or a version for conda-forge's.
# Usage: tests/python/run.sh [system|newest|VERSION]...
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/platforms/common.sh
need cargo

versions=("$@")
((${#versions[@]})) || versions=(system newest)

for version in "${versions[@]}"; do
    if [[ $version == system ]]; then
        python=/usr/bin/python3
        "$python" -c 'import numpy' || fail "install python3-numpy"
    else
        # Some tests run as another user, who may not be able to enter the repository.
        folder=${TMPDIR:-/tmp}/joust-python-$EUID-$version
        package=python=$version
        [[ $version == newest ]] && package=python
        once "$folder" conda_packages "$folder" "$package" numpy
        python=$folder/bin/python
    fi
    "$python" --version
    JOUST_PYTHON=$python cargo test --workspace --test python
done
