#!/usr/bin/env bash
# One shard of a test as a task of a Slurm array.
#
#   sbatch --wait --array=1-SHARDS shards.sbatch FOLDER SHARDS SOURCE [OPTIONS of fairroll test]
#   fairroll merge FOLDER/*.ckpt
#
# A shard that died goes on from its checkpoint with --array=I. On SIGTERM, as at the time limit,
# a shard saves first.
#SBATCH --job-name=fairroll
#SBATCH --mem=600M
#SBATCH --requeue
set -euo pipefail

folder=$1 shards=$2 index=$SLURM_ARRAY_TASK_ID
shift 2
mkdir -p "$folder"

# Statuses 0 and 1 are verdicts; with any other the shard is not done.
fairroll test "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" --resume --shard "$index/$shards" \
    --checkpoint "$folder/$index.ckpt" --output "$folder/$index.txt" || (($? == 1))
