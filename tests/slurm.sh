#!/bin/bash
# Indexes a trace under a real Slurm of one node and under mpirun, kills a task, runs it again, and compares with one process.
# The daemons run in namespaces of their own, which have only a loopback device, and end with this script.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=../releng/setup/common.sh
. "$root/releng/setup/common.sh"
PATH=$PATH:/usr/sbin:/sbin

if [ "${1:-}" != inside ]; then
  need 'has slurmctld' slurmctld 'has slurmd' slurmd 'has sbatch' slurm-client 'has munged' munge 'has ip' iproute2 \
    'has mpirun.openmpi' openmpi-bin 'has cc' 'gcc libc6-dev' 'test -f /usr/include/otf2/otf2.h' libopen-trace-format2-dev || exit 1
  "$root/releng/run" --version >/dev/null
  apart=(unshare --net --uts --pid --fork --kill-child --mount-proc)
  if [ "$(id -u)" != 0 ] || ! "${apart[@]}" true; then
    say "skipped: Slurm's daemons need root, and the right to make namespaces"
    exit 0
  fi
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  timeout --signal=KILL 240 "${apart[@]}" "$0" inside "$work" || { tail -n 15 "$work"/*.log "$work"/*.out >&2; exit 1; }
  exit 0
fi

cd "$2"
work=$PWD
chmod 755 .
mkdir bin state spool trace
ln -s "$root/releng/run" bin/commglyph
export PATH=$work/bin:$PATH SLURM_CONF=$work/slurm.conf COMMGLYPH_CACHE=$work/stores

await() {
  local end=$((SECONDS + 40))
  until "$@"; do
    [ $SECONDS -lt $end ] || die "gave up waiting for: $*"
    sleep 0.2
  done
}

start_slurm() {
  hostname localhost
  ip link set lo up
  # The C library resolves nothing, not even a number, while 127.0.0.1 is the only address.
  ip address add 127.0.0.2/8 dev lo
  head -c 128 /dev/urandom >munge.key
  chmod 400 munge.key
  munged --force --key-file="$work/munge.key" --socket="$work/munge.socket" --pid-file="$work/munge.pid" \
    --log-file="$work/munge.log" --seed-file="$work/munge.seed"
  echo 'CgroupPlugin=cgroup/v1' >cgroup.conf
  cat >slurm.conf <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/pgid
TaskPlugin=task/none
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=ALL Default=YES
CONF
  slurmctld
  slurmd
  await is_idle
}

is_idle() { [ "$(sinfo -h -o %t 2>/dev/null)" = idle ]; }
has_parts() { [ "$(find stores -regex '.*\.part-[0-9]+-of-[0-9]+' 2>/dev/null | wc -l)" = "$1" ]; }
has_chores() { [ -n "$(find stores -name '*.chore.*' 2>/dev/null)" ]; }
kill_task() { kill -KILL "$(grep -lzx "SLURM_PROCID=$1" /proc/[0-9]*/environ 2>/dev/null | cut -d/ -f3)"; }
expect() { grep -qF -- "$2" "$1" || die "$1 lacks '$2'"; }

start_slurm
tar -xf "$root/tests/resources/traces/patterns-subcomm-scorep-16.tar.xz" -C trace --strip-components=1
COMMGLYPH_CACHE=$work/alone commglyph patterns --json trace >alone.json

# Task 2 waits at a pipe in place of one of its files, and so is killed in the middle of its work.
mv trace/traces/10.evt held
mkfifo trace/traces/10.evt
sbatch --ntasks=4 --output=killed.out "$root/examples/index.sbatch" trace/traces.otf2 run.digest >/dev/null
await has_parts 3
kill_task 2
await is_idle
[ ! -e run.digest ] || die "the job did not notice the killed task"
mv held trace/traces/10.evt
! commglyph index --join trace 2>join.out || die "the join did not notice the missing part"
expect killed.out "part 2/4 has not come"
expect join.out "1 part of 4 is missing, damaged or out of date: 2/4"

sbatch --wait --ntasks=4 --output=again.out "$root/examples/index.sbatch" trace/traces.otf2 run.digest >/dev/null
expect again.out "Part 2/4 is written."
expect again.out "Part 3/4 is there already."
commglyph patterns --json trace | cmp - alone.json
diff <(commglyph patterns run.digest 2>/dev/null) <(commglyph patterns trace 2>/dev/null)

rm -r stores
sbatch --wait --array=1-3 --output=array-%a.out --wrap 'commglyph index trace' >/dev/null
has_parts 3 || die "the job array did not write three parts"
commglyph index --join trace >/dev/null
commglyph patterns --json trace | cmp - alone.json

# Only a large run's delays are kept, and so shared. This one's clocks differ.
cc -O2 "$root/releng/benchmarks/make_otf2.c" -o make_otf2 -lopen-trace-format2
./make_otf2 large 256 100 50000 >/dev/null
COMMGLYPH_CACHE=$work/alone commglyph delays --json large >delays.json 2>/dev/null
COMMGLYPH_CACHE=$work/alone commglyph patterns --json large >patterns.json 2>/dev/null
keeps_the_delays() {
  [ -n "$(find stores -name '*.details')" ] || die "the tasks have not kept the delays"
  [ -n "$(find stores -name '*.clocks')" ] || die "the tasks have not fitted the clocks"
  commglyph index --join large >/dev/null 2>&1
  ! has_chores || die "the join has left the tasks' files"
  commglyph delays --json large 2>/dev/null | cmp - delays.json
  commglyph patterns --json large 2>/dev/null | cmp - patterns.json
}

rm -r stores
mpirun.openmpi --allow-run-as-root --oversubscribe --mca oob_tcp_if_include lo -n 3 commglyph index large >mpirun.out
expect mpirun.out "Its slabs are solved."
expect mpirun.out "Part 2/3: the delays are kept."
keeps_the_delays

# The others do the chores of a task that dies.
rm -r stores
srun --ntasks=3 commglyph index large >chores.out 2>&1 &
job=$!
await has_chores
kill_task 1
! wait $job || die "the job did not notice the killed task"
expect chores.out "Part 0/3: the delays are kept."
keeps_the_delays
say "indexing under $(sinfo -V) and under mpirun gives the patterns and the delays of one process"
