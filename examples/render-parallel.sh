#!/usr/bin/env bash
# Splits a run of numbered frames into pieces, and has GNU parallel render them, one for each processor at a time.
#
#   render-parallel.sh 600 8 campfire --size 1920x1080 -o fire_%04d.png
#
# If it is stopped or a piece fails, the same command renders the pieces that are left. To use other machines, which
# need wick, bash and this folder, give parallel their names: PARALLEL='--sshlogin one,two --workdir .'
set -euo pipefail

if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ || ! $2 =~ ^[1-9][0-9]*$ ]]; then
    echo "Usage: ${0##*/} FRAMES PIECES EFFECT -o NAME_%04d.png [FLAGS]" >&2
    exit 2
fi
frames=$1
pieces=$(($2 < frames ? $2 : frames))
shift 2

# Whole commands, quoted here: in a template, parallel would replace any {} in a name.
commands() {
    local piece
    for ((piece = 0; piece < pieces; piece++)); do
        printf '%q ' wick render --threads 1 --frames "$frames" \
            --range "$((frames * piece / pieces)):$((frames * (piece + 1) / pieces))" "$@"
        echo
    done
}

# The log is named after the commands and the effect's text, so that no other run takes these pieces for its own.
log=wick-$({ commands "$@" && if [[ -f $1 ]]; then cat -- "$1"; fi; } | cksum | cut -d ' ' -f 1).joblog
commands "$@" | PARALLEL_SHELL=bash parallel --joblog "$log" --resume-failed
rm "$log"
