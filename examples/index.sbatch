#!/bin/bash
# Indexes a trace on the cluster, and writes its digest to bring home.
#
# usage: sbatch [--ntasks=N] index.sbatch TRACE DIGEST
#
# If a task dies, submit it again: the parts that are there are not decoded twice.
#SBATCH --job-name=commglyph
#SBATCH --ntasks=16
#SBATCH --time=00:30:00
set -eu
trace=$1 digest=$2

# All tasks must see this folder. It needs about five times the trace's size.
export COMMGLYPH_CACHE=${COMMGLYPH_CACHE:-$PWD/commglyph-stores}
export JAVA_OPTS=${JAVA_OPTS:--Xmx1g}

srun commglyph index "$trace"
commglyph index --join --digest "$digest" "$trace"
