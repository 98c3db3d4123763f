#!/usr/bin/env bash
# Prints docs/api.md, from the public headers.
set -euo pipefail
cd "$(dirname "$0")/.."
export LC_ALL=C

# Those that a newcomer needs come first, and then the rest by name.
mapfile -t headers < <(printf '%s\n' include/wick/{wick,base,io,effect,world,instance,view,draw,*}.h | awk '!seen[$0]++')

# The first pass makes the table of headers, and the second their sections.
awk -f scripts/api-reference.awk pass=1 "${headers[@]}" pass=2 "${headers[@]}"
