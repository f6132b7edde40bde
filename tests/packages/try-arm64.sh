#!/usr/bin/env bash
# Usage: [JOUST_PROFILE=release] tests/packages/try-arm64.sh
#
# Builds the wheel for arm64 Linux, installs it, and plays a game with it in QEMU's user mode.
# That mode has no sandbox, which tests/platforms/arm64.sh tries on a whole system.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/platforms/common.sh
need aarch64-linux-gnu-gcc jq qemu-aarch64

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
package "$work/joust-files" aarch64-unknown-linux-gnu
cd "$work"
"$packagers/bin/python" -m pip install --quiet --root-user-action ignore --no-index --find-links joust-files \
    --platform manylinux_2_34_aarch64 --only-binary :all: --target installed joust-host
qemu-aarch64 -L /usr/aarch64-linux-gnu installed/bin/joust match mineopoly miner random --size 14 --seed 1 --in-process --json >game.json
holds game.json '.fault == null and .scores[0] > 0' || fail "the installed program does not play"
echo "The wheel for arm64 installs, and plays."
