#!/bin/sh
# Plays the cases in a folder that arm64.sh has filled, and prints `case NUMBER JSON` for each.
# On arm64 it has only BusyBox and Python.
set -eu
cd "$(dirname "$0")"
./joust doctor

echo hidden >private
sleep 3600 >/dev/null 2>&1 &
bystander=$!
trap 'kill "$bystander"' EXIT

# rogue GAME SCRIPT: writes entry.so.
rogue() {
    cp "librogue_$1.so" entry.so
    printf %s "$2" | sed "s/PID/$bystander/" |
        dd of=entry.so bs=1 seek="$(cat "$1.offset")" conv=notrunc 2>/dev/null
}

while read -r number expected form rest; do
    case $form in
    rogue) rogue mineopoly "$rest" && match="mineopoly entry.so random --size 14" ;;
    agent) rogue musketeers "$rest" && match="musketeers entry.so random" ;;
    match) match=$rest ;;
    starter) ./joust new "${rest% *}" "case$number" --lang "${rest#* }" >/dev/null && match="${rest% *} case$number random" ;;
    *) match="mineopoly case$number.so random --size 14" ;;
    esac
    # Emulation is about 35 times slower, so only a case that never ends has a short limit.
    if [ "$expected" = timeout ]; then seconds=2; else seconds=120; fi
    # shellcheck disable=SC2086
    echo "case $number $(./joust match $match --seed 1 --cpu-limit $seconds --json </dev/null)"
done <cases

if [ -e private ] && [ ! -e made ] && kill -0 "$bystander"; then echo "nothing was touched"; fi
