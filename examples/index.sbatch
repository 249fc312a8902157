#!/bin/bash
# Indexes a trace on the cluster, and writes its digest to bring home.
#
# usage: sbatch [--ntasks=N] index.sbatch TRACE DIGEST
#
# If a task dies, submit it again: what is there is not done twice.
#SBATCH --job-name=commglyph
#SBATCH --ntasks=16
#SBATCH --time=00:30:00
set -eu
trace=$1 digest=$2

# All tasks must see this folder. It needs about five times the trace's size.
export COMMGLYPH_CACHE=${COMMGLYPH_CACHE:-$PWD/commglyph-stores}
export JAVA_OPTS=${JAVA_OPTS:--Xmx1g}

# Each task decodes its ranks, solves its slabs, and helps to find the delays. Some end long before others.
srun --wait=0 commglyph index "$trace"
commglyph index --join --digest "$digest" "$trace"
