#!/usr/bin/env bash
# Plays one `joust run` as a Slurm array, and merges its shards in a job that follows.
# Run it with bash on a login node; it submits both jobs. docs/staff/cluster.md has the details.
set -euo pipefail

usage() {
    cat >&2 <<'END'
usage: joust-array.sh SHARDS DIR GAME [ENTRY or FOLDER]... --seed S [other flags of joust run]

  JOUST         the joust binary [default: the one on PATH]
  JOUST_SBATCH  more flags for sbatch, such as "--cpus-per-task=8 --mem-per-cpu=2200M --time=2:00:00"
END
    exit 2
}

fail() {
    echo "joust-array.sh: $*" >&2
    exit 2
}

# Array indices start at 0, so that a limit of 1001 tasks allows 1001 shards.
play_shard() {
    local shards=$1 dir=$2 shard=$((SLURM_ARRAY_TASK_ID + 1))
    shift 2
    # Where Slurm does not bind tasks to cores, joust would count the whole node's.
    "$JOUST" run "$@" --shard "$shard/$shards" --out "$dir/shards/$shard-of-$shards" \
        --jobs "${SLURM_CPUS_PER_TASK:-1}"
    touch "$dir/logs/$SLURM_ARRAY_JOB_ID-$SLURM_ARRAY_TASK_ID.done"
}

merge_shards() {
    local shards=$1 dir=$2 array=$3 log task folders=()
    for log in "$dir"/shards/*-of-"$shards"/games.jsonl; do
        # A task that was cancelled early has left nothing, and `merge` will name its shard.
        if [[ -s $log ]]; then folders+=("${log%/*}"); fi
    done
    ((${#folders[@]})) || fail "no shard has any results; see $dir/logs"
    "$JOUST" merge "${folders[@]}" --out "$dir/results" --csv "$dir/standings.csv"
    # `merge` succeeds with whatever is there, which may be partial or from an earlier submission.
    for ((task = 0; task < shards; task++)); do
        [[ -e $dir/logs/$array-$task.done ]] ||
            fail "shard $((task + 1)) did not finish; see $dir/logs/$array-$task.log and submit again"
    done
}

submit() {
    [[ $# -ge 3 && $1 =~ ^[1-9][0-9]{0,6}$ ]] || usage
    local shards=$1 dir=$2 most_tasks flags logs array merge
    shift 2
    [[ " $* " == *" --seed"[\ =]* ]] || fail "give --seed, so that all shards play the same boards"
    most_tasks=$(scontrol show config | awk '$1 == "MaxArraySize" { print $3 }')
    ((shards <= most_tasks)) || fail "an array has at most $most_tasks tasks here; use fewer shards"
    # A job's $0 is a copy in Slurm's spool folder, so nothing can be found from there.
    JOUST=$(command -v "${JOUST:-joust}") || fail "cannot find joust; set JOUST to its path"
    JOUST=$(realpath "$JOUST")

    read -ra flags <<<"${JOUST_SBATCH:-}"
    flags+=(--parsable)
    mkdir -p -- "$dir/logs"
    dir=$(realpath -- "$dir")
    logs=${dir//%/%%}/logs
    array=$(sbatch --job-name=joust-shard "${flags[@]}" --array="0-$((shards - 1))" \
        --output="$logs/%A-%a.log" "$0" --play-shard "$JOUST" "$shards" "$dir" "$@")
    # On a federated cluster the id comes with ";cluster".
    array=${array%%;*}
    merge=$(sbatch --job-name=joust-merge "${flags[@]}" --cpus-per-task=1 \
        --dependency="afterany:$array" --output="$logs/merge.log" \
        "$0" --merge-shards "$JOUST" "$shards" "$dir" "$array")
    echo "Job $array plays the shards, and job ${merge%%;*} merges them into $dir/results." >&2
    echo "${merge%%;*}"
}

case ${1:-} in
--play-shard) JOUST=$2 && play_shard "${@:3}" ;;
--merge-shards) JOUST=$2 && merge_shards "${@:3}" ;;
*) submit "$@" ;;
esac
