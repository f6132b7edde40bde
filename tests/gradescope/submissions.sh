#!/usr/bin/env bash
# Usage: submissions.sh GAME landlock|old-kernel
#
# try.sh runs this inside the mock, which has no network and no process but these.
set -euo pipefail
game=$1 kernel=$2
joust=/autograder/source/joust
results=/autograder/results/results.json
launch=()
[[ $kernel == landlock ]] || launch=(/trial/old_kernel)

fail() {
    echo "$game, $kernel: $*" >&2
    cat /tmp/autograder.log "$results" >&2
    exit 1
}

submit_nothing() {
    rm -rf /autograder/submission /autograder/results
    mkdir /autograder/submission /autograder/results
}

# submit LANGUAGE [STATEMENT]: the starter. In C, each turn begins with the statement.
submit() {
    submit_nothing
    "$joust" new "$game" /autograder/submission/entry --lang "$1" >/dev/null
    # Unlike any other, so that it is not in the cache.
    find /autograder/submission \( -name entry.c -o -name entry.cpp -o -path '*/entry/src/lib.rs' -o -path '*/src/*.java' \) \
        -exec sh -c 'echo "// $0" >>"$1"' "$RANDOM$RANDOM" {} \;
    (($# == 1)) || sed -i -E "s#^static uint32_t (turn_action|choose_move)\(.*#&\n$2#; 1i #include <stdio.h>" /autograder/submission/entry/entry.c
}

process_named() {
    grep -lx "$1" /proc/[0-9]*/comm 2>/dev/null | head -n 1 | cut -d/ -f3
}

# grade TITLE OUTCOME TEXT [VICTIM]: runs the autograder as Gradescope does, and checks its result.
# The first process that is called VICTIM is killed, as the kernel would for want of memory.
grade() {
    local title=$1 outcome=$2 text=$3 victim=${4:-} began=$SECONDS most=0 now id runner
    (cd /autograder && exec env -i PATH=/usr/bin:/bin "${launch[@]}" ./run_autograder) >/tmp/autograder.log 2>&1 &
    runner=$!
    while kill -0 "$runner" 2>/dev/null; do
        now=$({ cat /proc/[0-9]*/status 2>/dev/null || true; } | awk '/^VmRSS/ { sum += $2 } END { print int(sum / 1024) }')
        ((now < most)) || most=$now
        if [[ $victim ]] && ((SECONDS > began + 3)) && id=$(process_named "$victim"); then
            kill -KILL "$id" && victim=
        fi
        sleep 0.2
    done
    wait "$runner" || fail "$title: run_autograder failed"
    [[ $(jq -r .extra_data.outcome "$results") == "$outcome" ]] || fail "$title: the outcome is not $outcome"
    jq -r '.output, .tests[]?.output' "$results" | grep -qF -- "$text" || fail "$title: it does not say '$text'"
    [[ $(ls /autograder/results) == results.json ]] || fail "$title: there are other results"
    ((most < 768)) || fail "$title: it took $most MB"
    printf '%-11s %-11s %-22s %-14s score %-4s %3d s %4d MB\n' \
        "$game" "$kernel" "$title" "$outcome" "$(jq .score "$results")" $((SECONDS - began)) "$most"
}

budget() {
    jq ".time_budget = $1 | .games = $2" /trial/autograder.json >/autograder/source/autograder.json
}

has_landlock=$("${launch[@]}" "$joust" doctor --json | jq '.landlock != null')
[[ $has_landlock == "$([[ $kernel == landlock ]] && echo true || echo false)" ]] || fail "Landlock: $has_landlock"

budget 540 5
for language in c cpp rust java; do
    submit "$language"
    grade "starter in $language" graded "seeds from"
    [[ $(jq '[.tests[].output | test("reproduce")] | any' "$results") == false ]] || fail "the starter forfeited"
done
submit_nothing
grade "no submission" no_submission "nothing was submitted"
submit c 'nonsense here;'
grade "broken build" rejected "nonsense here;"
submit c 'fputs("{}", fopen("/autograder/results/forged.json", "w"));'
grade "writes a result" graded "forbidden call"
submit c '\n\#include "/autograder/source/autograder.json"'
grade "reads the settings" rejected "Permission denied"
submit c 'for (;;) *(volatile char *)memset(malloc(1 << 20), 1, 1 << 20); '
sed -i '1i #include <string.h>' /autograder/submission/entry/entry.c
grade "takes all memory" graded "out of memory"

budget 12 100000
submit c 'for (volatile int spin = 0; spin < 100000; spin++);'
grade "slow entry" too_slow "TOO SLOW"
grade "Joust is killed" killed "NOT GRADED" joust
submit c 'for (volatile int spin = 0;; spin = 1);'
grade "a worker is killed" host_error "NOT GRADED" joust-worker
