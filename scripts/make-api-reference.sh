#!/usr/bin/env bash
# Prints docs/api.md, from the public headers.
set -euo pipefail
cd "$(dirname "$0")/.."
export LC_ALL=C

# The first pass makes the table of headers, and the second their sections.
awk -f scripts/api-reference.awk pass=1 include/wick/*.h pass=2 include/wick/*.h
