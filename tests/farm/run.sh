#!/usr/bin/env bash
# usage: run.sh MOTE parallel|slurm
#
# Has a real scheduler bake in shards, kills a worker midway, runs the jobs again, and compares the
# result with that of one run. Slurm needs root, and gets a network of its own with only loopback.
set -euo pipefail
mote=$(realpath "$1")
scheduler=$2
if [[ $scheduler == slurm && -z ${MOTE_OWN_NETWORK:-} ]]; then
  as_root=()
  ((EUID == 0)) || as_root=(sudo)
  exec "${as_root[@]}" unshare --net env MOTE_OWN_NETWORK=1 "$0" "$@"
fi

home=$(mktemp -d)
daemons=()
clean_up() {
  local status=$?
  if ((${#daemons[@]} > 0)); then
    ((status == 0)) || tail -n 20 "$home"/slurm/*.log >&2
    scancel --quiet --name=mote || true
    kill "${daemons[@]}" || true
  fi
  [[ -z ${workers:-} ]] || kill "$workers" 2>/dev/null || true
  wait
  rm -rf "$home"
}
trap clean_up EXIT
cd "$home"

fail() {
  echo "$scheduler: $*" >&2
  exit 1
}

# await WHAT COMMAND...
await() {
  local end=$((SECONDS + 90))
  until "${@:2}"; do
    ((SECONDS < end)) || fail "gave up waiting for $1"
    sleep 0.02
  done
}

node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]] || { sleep 0.5 && false; }; }

start_slurm() {
  local state=$home/slurm
  ip link set lo up
  ip address add 127.0.0.2/8 dev lo # with 127.0.0.1 alone, getaddrinfo takes IPv4 to be absent
  mkdir -p "$state"/{controller,node}
  chmod 755 "$home"
  export SLURM_CONF=$state/slurm.conf
  echo CgroupPlugin=cgroup/v1 >"$state/cgroup.conf"
  cat >"$SLURM_CONF" <<EOF
ClusterName=mote
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/controller.pid
SlurmdPidFile=$state/node.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES State=UP
EOF
  (umask 077 && head -c 128 /dev/urandom >"$state/munge.key")
  munged --foreground --key-file "$state/munge.key" --socket "$state/munge.socket" \
    --pid-file "$state/munge.pid" --seed-file "$state/munge.seed" >"$state/munge.log" 2>&1 &
  daemons+=($!)
  await munged test -S "$state/munge.socket"
  slurmctld -D >"$state/controller.log" 2>&1 &
  daemons+=($!)
  slurmd -D -N localhost >"$state/node.log" 2>&1 &
  daemons+=($!)
  await "the node" node_is_idle
}

# Bodies and an afterimage, so that a checkpoint needs both, under a name that a shell would trip on.
scene="it's a \$(galaxy) {}.toml"
cat >"$scene" <<'EOF'
canvas = { size = [320, 240], duration = 4, fade = 0.3 }
gravitation = { softening = 5 }
[[emitter]]
shape = { type = "ring", radius = [10, 110] }
burst = 20000
orbit = 1
mass = 0.01
size = 1
alpha = 0.3
blend = "add"
EOF
bake() { "$mote" render "$scene" --seed 7 --set 'emitter.color=["gold", "#48f"]' "$@"; }
dates() { stat --format='%n %i %y' frames/*.png; }
shard_zero_is_under_way() { compgen -G 'work/done/frame_000005-*' >/dev/null; }

mkdir one frames
bake -o one/%04d.png
bake -o frames/%04d.png --work work --shards 4 --checkpoints --scheduler "$scheduler" >jobs.txt

if [[ $scheduler == slurm ]]; then
  start_slurm
  run() { sbatch --quiet --wait "$1"; }
  array=$(sbatch --parsable jobs.txt)
  await "the first frames" shard_zero_is_under_way
  scancel --signal=KILL "${array}_0"
  await "the other shards" queue_is_empty
else
  export PARALLEL_HOME=$home
  run() { parallel --jobs 2 <"$1"; }
  parallel --jobs 2 <jobs.txt &
  workers=$!
  await "the first frames" shard_zero_is_under_way
  # The worker is a child of parallel, or of a shell between the two.
  parents=$workers,$(pgrep --delimiter , --parent "$workers")
  kill -KILL "$(pgrep --newest --parent "$parents" --full -- '--frames 0:60$')"
  if wait "$workers"; then fail "the death of a worker went unnoticed"; fi
  workers=
fi

dates >before.txt
kept=$(wc -l <before.txt)
((kept > 180 && kept < 239)) || fail "$kept frames of 240 are there, so no shard died midway"
run jobs.txt
# The frame that was being signed at the moment of death may be made again.
remade=$(dates | grep -cvxFf - before.txt || true)
((remade <= 1)) || fail "$remade frames that were there were made again"
diff --recursive --exclude='.mote-*.tmp' one frames
echo "$scheduler: a worker died with $((240 - kept)) frames to go, and a rerun remade $remade of" \
  "the others; all 240 are those of one run"

bake --duration 1 -o one.mp4
bake --duration 1 -o joined.mp4 --work video --shards 2 --scheduler "$scheduler" >jobs.txt
run jobs.txt
[[ -f video/frame_000059.png ]] || fail "the shards of the video made no frames"
bake --duration 1 -o joined.mp4 --work video
cmp one.mp4 joined.mp4
echo "$scheduler: the joined video is that of one run"
