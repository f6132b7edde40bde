#!/usr/bin/env bash
# Gradescope runs this for each submission, as root. Whatever happens, it leaves a result.
top=${AUTOGRADER_ROOT:-/autograder}
results=$top/results/results.json
budget=@BUDGET@
umask 022

# ungraded OUTCOME TEXT
ungraded() {
    printf '{"score":0,"output":"NOT GRADED: %s %s","tests":[{"name":"NOT GRADED: this 0 is not a grade","status":"failed"}],"extra_data":{"format":"joust-grade","version":1,"outcome":"%s"}}\n' \
        "$2" "This 0 is not a grade. Submit again, and tell the course staff if it happens twice." "$1" \
        >"$results.new" && mv "$results.new" "$results"
}

# Where there is no Landlock, only these modes keep a compiler out.
mkdir -p "$top/results"
chmod -f go= "$top/source" "$top/results" "$top/submission_metadata.json"

# This stays if the script itself is ended.
ungraded killed "the autograder was ended before it finished, most likely because the machine ran out of memory."
# shellcheck source=/dev/null
[[ -e /opt/joust/environment ]] && source /opt/joust/environment

# Joust keeps to the budget by itself. This is in case it cannot.
rm -f "$results.graded"
timeout --kill-after=5 $((budget + 20)) "$top/source/joust" autograde "$top/source" "$top/submission" "$results.graded"
status=$?
if [[ -s $results.graded ]]; then
    mv "$results.graded" "$results"
elif ((SECONDS >= budget + 20)); then
    ungraded out_of_time "the autograder did not finish within its $budget seconds."
elif ((status != 137)); then
    ungraded host_error "the autograder failed with status $status, through no fault of your entry."
fi
exit 0
