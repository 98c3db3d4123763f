#!/usr/bin/env bash
# Usage: compare.sh COMMAND...
# Runs a build of hashes.c, and compares what it prints with the pinned hashes.
set -euo pipefail

hashes=$("$@")
if ! diff "$(dirname "$0")/pinned.txt" - <<<"$hashes"; then
    echo "These hashes differ from the pinned ones. If the change is meant, run: make pin-hashes" >&2
    exit 1
fi
