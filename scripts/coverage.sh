#!/usr/bin/env bash
# Usage: scripts/coverage.sh
# Runs the tests of the coverage preset, and fails if they take under 90% of the branches of the core or of wick_io.
set -euo pipefail
cd "$(dirname "$0")/../build/coverage"

rm -rf counts
LLVM_PROFILE_FILE=$PWD/counts/%m.profraw ctest --parallel "$(nproc)" --output-on-failure --exclude-regex '^(gl|window|docs)/'
# A test program holds only what it calls, so the branches are listed from the whole libraries.
clang -shared -Wl,--whole-archive libwick.a src/io/libwick_io.a -Wl,--no-whole-archive -o libraries.so
llvm-profdata merge counts/*.profraw -o counts.profdata
inputs=(--instr-profile counts.profdata libraries.so ../../src)
llvm-cov show --format html --show-branches count --output-dir report "${inputs[@]}"
llvm-cov report "${inputs[@]}" | awk '
    $1 ~ /\.[ch]$/ {
        folder = substr($1, 1, index($1, "/") - 1)
        all[folder] += $11; missed[folder] += $12
        if (folder != "io") { all["the core"] += $11; missed["the core"] += $12 }
    }
    function share(part) { return 100 - 100 * missed[part] / all[part] }
    END {
        for (part in all) printf "%-10s %.1f%% of %d branches\n", part, share(part), all[part] | "sort"
        exit share("the core") < 90 || share("io") < 90
    }'
