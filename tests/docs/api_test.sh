#!/usr/bin/env bash
# docs/api.md is what the headers give, and has a heading for every public function.
set -euo pipefail
cd "$2"

if ! scripts/make-api-reference.sh | diff docs/api.md -; then
    echo "docs/api.md is out of date: run make docs" >&2
    exit 1
fi

functions=$(cat include/wick/*.h | tr '\n' ' ' | grep -oE 'WICK_API [a-z][^(;#]*\(' | grep -oE 'wick_\w+\($' | tr -d '(' | sort)
missing=$(comm -23 <(echo "$functions") <(grep '^### ' docs/api.md | grep -oE 'wick_\w+' | sort))
if [[ -n $missing ]]; then
    echo "docs/api.md lacks: $missing" >&2
    exit 1
fi
echo "$(wc -l <<<"$functions") functions"
