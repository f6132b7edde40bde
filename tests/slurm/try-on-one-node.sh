#!/usr/bin/env bash
# Tries docs/slurm/joust-array.sh on a real Slurm of one node, which lives in a temporary folder and
# listens on loopback only. Run it as root, with Debian's packages:
#
#   apt-get install --no-install-recommends slurmctld slurmd slurm-client munge iproute2 jq
#   tests/slurm/try-on-one-node.sh target/release/joust
#
# It uses the port FIRST_PORT (default 16817) and the next.
set -euo pipefail

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

(($# == 1)) || fail "usage: $0 PATH-OF-JOUST"
((EUID == 0)) || fail "slurmd needs root"
for tool in munged mungekey slurmctld slurmd sbatch ss jq; do
    command -v "$tool" >/dev/null || fail "$tool is not installed; see the top of this script"
done
JOUST=$(realpath -e "$1")
array_script=$(realpath -e "$(dirname "$0")/../../docs/slurm/joust-array.sh")
port=${FIRST_PORT:-16817}
[[ -z $(ss -Hltn "sport >= :$port and sport <= :$((port + 1))") ]] || fail "set FIRST_PORT to a free port"
home=$(mktemp -d)
daemons=()
# Settings for another cluster must not send these jobs there.
unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}" JOUST_SBATCH
export JOUST SLURM_CONF=$home/slurm.conf

queue_is_empty() { [[ $(squeue --noheader && echo end) == end ]]; }
node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }

within() {
    local deadline=$((SECONDS + $1))
    until "${@:2}"; do
        ((SECONDS < deadline)) || return 1
        sleep 0.5
    done
}

clean_up() {
    local status=$? pid
    if ((status != 0)); then tail -n 15 "$home"/*.log "$home"/work/*/logs/* >&2 || true; fi
    if ((${#daemons[@]} == 3)); then
        { scancel --partition=main && within 20 queue_is_empty; } || true
    fi
    for pid in "${daemons[@]}"; do
        { kill "$pid" && wait "$pid"; } || true
    done
    rm -rf "$home"
}
trap clean_up EXIT

start_daemon() {
    "$@" >"$home/$1.log" 2>&1 &
    daemons=("$!" "${daemons[@]}")
}

start_slurm() {
    local host
    host=$(hostname -s)
    # Slurm binds to the address of the host's name, whatever addresses it is given.
    [[ $(getent ahostsv4 "$(hostname)") == 127.* ]] || fail "$(hostname) must resolve to loopback"
    chmod 755 "$home"
    mkdir "$home"/{state,spool,work}
    cat >"$SLURM_CONF" <<END
ClusterName=joust
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$home/munge.socket
SlurmUser=root
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=ALL Default=YES State=UP
END
    # The plugin for cgroup v2 would ask systemd for a scope. This one does nothing until it is used.
    echo CgroupPlugin=cgroup/v1 >"$home/cgroup.conf"
    mungekey --create --keyfile="$home/munge.key"
    start_daemon munged --foreground --key-file="$home/munge.key" --socket="$home/munge.socket" \
        --pid-file="$home/munged.pid" --seed-file="$home/munged.seed"
    within 20 test -S "$home/munge.socket" || fail "munged did not start"
    start_daemon slurmctld -D
    start_daemon slurmd -D
    within 60 node_is_idle || fail "the node did not come up"

    local listening
    listening=$(ss -Hltn "sport >= :$port and sport <= :$((port + 1))" | awk '{ print $4 }')
    [[ $(grep -c '^127\.' <<<"$listening") == 2 ]] || fail "Slurm listens on: $listening"
    echo "ok: $(sinfo --version) listens on ${listening//$'\n'/ and }"
}

# Waits for every job, and checks the state in which one of them ended.
expect_job() {
    within 300 queue_is_empty || fail "the jobs did not finish"
    [[ $(scontrol show job "$1") == *"JobState=$2 "* ]] || fail "job $1 has not $2"
}

# CPU times differ from run to run, and so does the number of games that one call played.
standings() {
    "$JOUST" report "$1" --json | jq 'del(.played) | walk(
        if type == "object" then with_entries(select(.key | test("cpu") | not)) else . end)'
}

start_slurm
cd "$home/work"
run=(musketeers random greedy perfect --seed -7 --rounds 3)
out="run 100%a"
"$JOUST" run "${run[@]}" --jobs 1 --out whole >/dev/null
standings whole >whole.json
[[ $(jq .games whole.json) == 18 ]] || fail "the unsharded run should have 18 games"

if "$array_script" 1002 "$out" "${run[@]}" 2>refusal; then fail "1002 shards were submitted"; fi
grep -q "at most 1001 tasks" refusal || fail "$(cat refusal)"
echo "ok: an array beyond Slurm's limit is refused"

# Of three shards, lose the one that has the most games.
for shard in 1 2 3; do
    echo "$("$JOUST" run "${run[@]}" --jobs 1 --shard "$shard/3" --json | jq .games) $shard"
done >shares
lost=$(sort -n shares | awk 'END { print $2 }')
merge=$(JOUST_SBATCH=--hold "$array_script" 3 "$out" "${run[@]}")
array=$(squeue --noheader --name=joust-shard --format=%F)
scancel "${array}_$((lost - 1))"
scontrol release "$array,$merge"
expect_job "$merge" FAILED
grep -q "missing: .*shard $lost/3" "$out/logs/merge.log" || fail "the merge did not name shard $lost"
echo "ok: with one task cancelled, the merge fails and names shard $lost/3"

merge=$(JOUST_SBATCH=--cpus-per-task=2 "$array_script" 3 "$out" "${run[@]}")
expect_job "$merge" COMPLETED
standings "$out/results" | diff whole.json - || fail "the merged standings differ"
echo "ok: submitted again, the merged standings equal those of the unsharded run"

merge=$("$array_script" 3 "$out" musketeers random greedy perfect --seed 8)
expect_job "$merge" FAILED
echo "ok: when the tasks refuse another seed, the old results do not pass for new ones"
