#!/usr/bin/env bash
# Splits a run of numbered frames into pieces, one for each task of a Slurm job array. The nodes need wick and this folder.
#
#   sbatch --array=0-7 render-slurm.sh 600 8 campfire --size 1920x1080 -o fire_%04d.png
#
# A task that was killed can be requeued, or submitted again by its number: sbatch --array=3,5 with the same arguments.
#
#SBATCH --job-name=wick
#SBATCH --output=wick-%A_%a.log
#SBATCH --requeue
set -euo pipefail

piece=${SLURM_ARRAY_TASK_ID:-}
if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ || ! $2 =~ ^[1-9][0-9]*$ || -z $piece ]] || ((piece >= $2)); then
    echo "Usage: sbatch --array=0-(PIECES-1) render-slurm.sh FRAMES PIECES EFFECT -o NAME_%04d.png [FLAGS]" >&2
    exit 2
fi
frames=$1
first=$((frames * piece / $2))
end=$((frames * (piece + 1) / $2))
shift 2

# With more pieces than frames, some are empty.
if ((first < end)); then
    exec wick render --threads "${SLURM_CPUS_PER_TASK:-1}" --frames "$frames" --range "$first:$end" "$@"
fi
