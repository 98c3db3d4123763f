#!/usr/bin/env bash
# Usage: tests/fuzz/run.sh NAME SECONDS
# Runs NAME_fuzz of the asan preset. What it learns and finds stays in build/asan/corpus.
set -euo pipefail
cd "$(dirname "$0")/../.."

name=$1
corpus=build/asan/corpus/$name
mkdir -p "$corpus"
arguments=(-max_total_time="$2" -seed=1 -timeout=20 -max_len=8000 -artifact_prefix="$corpus-" "$corpus")
[[ ! -d tests/fuzz/seeds/$name ]] || arguments+=("tests/fuzz/seeds/$name")
[[ $name == api ]] || arguments+=(-dict=tests/fuzz/words.dict)
[[ $name != effect ]] || arguments+=(tests/determinism/effects)

# Assimp leaks when it refuses a file. tests/io/memory_test.c looks for Wick's own leaks.
[[ $name != mesh ]] || export ASAN_OPTIONS=detect_leaks=0

if "build/asan/tests/${name}_fuzz" "${arguments[@]}" 2>"$corpus.log"; then
    echo "$name: $(grep -a '^Done ' "$corpus.log")"
elif tests/fuzz/blames-decoder.sh "$name" "$corpus.log"; then
    echo "$name: stopped inside an outside decoder, as $corpus.log shows"
else
    tail -n 100 "$corpus.log"
    exit 1
fi
