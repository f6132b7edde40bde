#!/usr/bin/env bash
# Usage: [JOUST_PROFILE=release] tests/platforms/windows.sh [LANGUAGE]...
#
# Builds the wheel for Windows, and installs and uses it under Wine as a student would, in a folder with a
# space and an accent in its name. It fails unless the starters and some libraries play the same games as on Linux.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/platforms/common.sh

triple=x86_64-pc-windows-gnu
languages=("$@")
((${#languages[@]})) || languages=(c cpp java python)
need c++ jq make wine x86_64-w64-mingw32-gcc

tools=$cache/windows-tools
once "$tools" conda_packages "$tools" --platform win-64 openjdk=17 python=3.12
once "$cache/windows-gcc" conda_packages "$cache/windows-gcc" --platform win-64 m2w64-gcc
once "$cache/powershell" conda_packages "$cache/powershell" powershell
build_workspace
cross "$triple" cargo build --locked -p joust -p mineopoly_miner --profile "$profile"

root=$PWD
runs=$cache/windows-runs
built=$cache/cross/$triple/$profile_folder
rm -rf "$runs"
mkdir -p "$runs"/{bin,linux,"cours de café"}
cp "$target/$profile_folder"/{joust,libmineopoly_miner.so} "$runs/linux"
package "$runs/joust-files" "$triple"
cp "$built/mineopoly_miner.dll" "$runs/cours de café"
x86_64-w64-mingw32-gcc -shared -o "$runs/bin/bcryptprimitives.dll" tests/platforms/process_prng.c
for name in gcc g++; do
    x86_64-w64-mingw32-gcc "-DCOMPILER=L\"x86_64-w64-mingw32-$name\"" -o "$runs/bin/$name.exe" tests/platforms/newer_gcc.c
done

# Wine's desktop would inherit the pipes of the first program that needs it, and keep them open.
# Python would crash in Wine's WMI, and does without if there is none.
export LC_ALL=C.UTF-8 WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,explorer.exe,wbemprox='
once "$WINEPREFIX" wineboot --init
# One server for all commands saves seconds on each.
wineserver --persistent=30 || true
rm -rf "$WINEPREFIX"/drive_c/users/*/AppData/{Local,Roaming}/joust
unset JAVA_HOME JOUST_CACHE JOUST_UNCONFINED JOUST_UNCONFINED_BUILDS
export WINEPATH="Z:$runs/bin;Z:$tools;Z:$tools/Library/lib/jvm/bin;Z:$cache/windows-gcc/Library/mingw-w64/bin"
cd "$runs/cours de café"

# Under Wine, Python starts only if its streams are pipes or a terminal.
wine python -m venv venv </dev/null 2>&1 | cat
wine venv/Scripts/pip.exe install --quiet --no-index --find-links ../joust-files joust-host </dev/null 2>&1 | cat
joust=$PWD/venv/Scripts/joust.exe
python3 -m zipfile --extract ../joust-files/*.zip archive
cmp archive/*/joust.exe "$joust" || fail "pip did not install the program that is in the archive"

windows() { wine "$joust" "$@" </dev/null; }
linux() { (cd "$runs/linux" && JOUST_CACHE=$runs/cache ./joust "$@"); }

# says TEXT STATUS ARGUMENT...: the command must print that, and end so.
says() {
    local printed status=0
    printed=$(windows "${@:3}" 2>&1) || status=$?
    [[ $status == "$2" && $printed == *"$1"* ]] || fail "joust ${*:3} gave $status, and: $printed"
}

# Windows counts all the time that an entry takes, and Wine is slow.
limit=(--cpu-limit 60)

# same_game GAME WINDOWS-ENTRY LINUX-ENTRY
same_game() {
    local game='.record | [.actions, .outcome, [.players[] | .name, .output]]'
    windows match "$1" "$2" random --seed 7 --save game.json "${limit[@]}" >/dev/null
    linux match "$1" "$3" random --seed 7 --save game.json "${limit[@]}" >/dev/null
    holds game.json '.record.outcome | .fault == null and .turns > 0' ||
        fail "$2 did not finish its game: $(jq .record.outcome game.json)"
    diff <(jq "$game" game.json) <(jq "$game" "$runs/linux/game.json") || fail "$2 plays another game"
    echo "$2 plays the same game of $1"
}

says "miner (red) won" 0 match mineopoly miner random --size 14
says "joust trust mineopoly_miner.dll" 2 check mineopoly mineopoly_miner.dll
says mineopoly_miner.dll 0 trust mineopoly_miner.dll
same_game mineopoly mineopoly_miner.dll libmineopoly_miner.so
says "miner (red) won" 0 match mineopoly mineopoly_miner.dll random --size 14 --in-process

for language in "${languages[@]}"; do
    for game in mineopoly musketeers; do
        entry="class/$language $game"
        says "joust trust ." 0 new "$game" "$entry" --lang "$language"
        linux new "$game" "$entry" --lang "$language" >/dev/null
        says "joust trust '$entry'" 2 match "$game" "$entry" random
        says "$language $game" 0 trust "$entry"
        same_game "$game" "${entry//\//\\}" "$entry"
    done
    entry="class/$language mineopoly"
    says "is ready for a competition" 0 check mineopoly "$entry" "${limit[@]}"
    says "size 14" 1 grade mineopoly "$entry" --games 1 --seed 1 "${limit[@]}"
    says random 0 compare mineopoly "$entry" random --sizes 10 --max-pairs 2 "${limit[@]}"
    says "$language" 0 run mineopoly "$entry" random --sizes 10 --rounds 1 --out "$language run" "${limit[@]}"
done

says "turn" 0 replay game.json --turn 2
windows replay game.json --html page.html >/dev/null
grep -q "<html" page.html || fail "there is no replay page"
says "Musketeers" 0 play musketeers --musketeers greedy --guards random --seed 1
for _ in first again; do
    windows run mineopoly miner random --sizes 10 --rounds 1 --out stored --json >run.json
done
holds run.json '.played == 0' || fail "a stored run was played again"

says "Wrote" 0 new mineopoly class/rival --lang "${languages[0]}"
says --unconfined 2 run mineopoly class
says --unconfined 2 collect mineopoly class --out collected
says "mine.dll" 0 new mineopoly mine --lang rust
says "name its .dll file" 2 check mineopoly mine --unconfined

says "joust check mineopoly ." 0 new mineopoly plain --lang c
make --silent -C plain CC=x86_64-w64-mingw32-gcc
linux new mineopoly plain --lang c >/dev/null
says libplain.so 0 trust plain/libplain.so
same_game mineopoly plain/libplain.so plain
x86_64-w64-mingw32-gcc -shared -Iplain -o reader.dll "$root/tests/platforms/reader.c"
says "it was given 7" 0 check mineopoly "Z:$PWD/reader.dll:depth=7" --unconfined "${limit[@]}"
says "size 14" 1 grade mineopoly reader.dll:depth=7 --games 1 --gradescope graded --unconfined "${limit[@]}"
holds graded/reader_depth=7-*/results.json '.tests != []' || fail "an id with a colon has no folder"
echo "int broken(void) { return missing; }" >plain/broken.c
says "broken.c:1:" 2 match mineopoly plain random --unconfined

# Each line has a verdict, and the body of turn_action in tests/c/entry.c that earns it.
# A full stack is left out, since Wine then ends only the thread.
while read -r expected body; do
    if [[ $expected == timeout ]]; then seconds=3; else seconds=60; fi
    x86_64-w64-mingw32-gcc -shared -w -o "it’s \$5.dll" "-DTURN=$body" "$root/tests/c/entry.c"
    says 5.dll 0 trust "it’s \$5.dll"
    windows match mineopoly "it’s \$5.dll" random --size 10 --cpu-limit "$seconds" --json >verdict.json 2>/dev/null
    found=$(jq -r '.fault.kind // "none"' verdict.json)
    [[ $found == "$expected" ]] || fail "$body is $found, not $expected"
done <<'CASES'
none for (int line = 0; line < 20; line++) printf("%100d\n", line); return 8;
crash return *(volatile int *)0;
exit exit(3);
timeout for (;;) {}
illegal_move return 9;
CASES

holds verdict.json '.fault.reproduce | contains("--unconfined") | not' || fail "trust became a flag"
cat >paste.ps1 <<EOF
function joust { wine '$joust' @args --json }
$(jq -r .fault.reproduce verdict.json)
EOF
"$cache/powershell/bin/pwsh" -NoProfile -File paste.ps1 2>/dev/null </dev/null >pasted.json
holds pasted.json '.fault.kind == "illegal_move"' || fail "PowerShell cannot run $(tail -1 paste.ps1)"
echo "Joust works under Wine, and plays the games that it plays on Linux."
