#!/usr/bin/env bash
# Runs the shards of one test under GNU parallel, and merges them.
#
#   parallel_shards.sh FOLDER SHARDS SOURCE [OPTIONS of fairroll test]
#
# Run it again after a crash: only the shards that died go on, each from its checkpoint. For many
# machines, put FOLDER on a shared disk and set PARALLEL='--sshloginfile hosts.txt --workdir .'.
set -euo pipefail

folder=$1 shards=$2
shift 2
mkdir -p "$folder"

# Statuses 0 and 1 are verdicts; with any other the shard is not done.
shard=$(printf '%q ' fairroll test "$@" --threads 1 --resume)
files=$(printf '%q' "$folder")/{}
seq "$shards" | parallel --joblog "$folder/jobs.log" --resume-failed \
    "$shard --shard {}/$shards --checkpoint $files.ckpt --output $files.txt; test \$? -le 1" || true

fairroll merge "$folder"/*.ckpt
