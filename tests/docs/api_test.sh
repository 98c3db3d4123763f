#!/usr/bin/env bash
# docs/api.md is what the headers give and has every public function, and the manual names no call that is gone.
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

# Names in backquotes, which are \x60. The changelog may name what is gone.
known=$(grep -rhoE '\b(wick|WICK)_\w+' include cmake scripts tests/docs Makefile .ci/run ./CMakeLists.txt ./*/CMakeLists.txt src/*/CMakeLists.txt)
if grep -noP '\x60\K(wick|WICK)_\w*[^\W_](?=[\x60(])' README.md docs/*.md | grep -vwFf <(sort -u <<<"$known") >&2; then
    echo "The manual uses these names, which neither the headers nor the build have" >&2
    exit 1
fi
