#!/usr/bin/env bash
# Usage: tests/fuzz/blames-decoder.sh NAME LOG
# Succeeds if NAME_fuzz stopped inside a decoder that docs/security.md calls fit for trusted files only.
set -euo pipefail

if [[ $1 == mesh ]] && grep -aq 'ERROR: .*out-of-memory' "$2"; then
    exit 0
fi

# Only the innermost of these frames counts. A report also says where memory came from, and Wick reads what decoders
# have allocated.
decoders='libassimp|libfreetype|libharfbuzz|libtiff|stb_image\.h'
either="($decoders|(src|tests)/[a-z/]+/\\w+\\.[ch]:)"
[[ $(grep -am 1 -E "^ +#[0-9]+ .*$either|$either.*runtime error" "$2") =~ $decoders ]]
