# What the checks in this folder share. Each works in a folder of its own, outside the checkout.
# shellcheck shell=bash
set -euo pipefail

source=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "$*" >&2
    exit 1
}

# A blank picture has only a few different bytes.
assert_picture() {
    (($(od -An -v -tu1 -w1 "$1" | sort -u | wc -l) > 100)) || fail "$1 is blank"
}

# Usage: assert_only_wick_symbols LIBRARY...
assert_only_wick_symbols() {
    local library table
    for library in "$@"; do
        table=()
        [[ $library == *.a ]] || table=(--dynamic)
        nm "${table[@]}" --defined-only --extern-only --format=just-symbols "$library" >"$scratch/symbols"
        grep -q '^wick_' "$scratch/symbols" || fail "$library defines nothing"
        if grep -v '^wick_' "$scratch/symbols"; then
            fail "$library defines those, which do not start with wick_"
        fi
    done
}

export source
