#!/usr/bin/env bash
# A fuzzer's finding is excused only if it is inside an outside decoder.
set -euo pipefail
cd "$2"
log=$(mktemp)
trap 'rm -f "$log"' EXIT

# Usage: expect wick|decoder LINE...
expect() {
    local blamed=wick
    printf '%s\n' "${@:2}" >"$log"
    ! tests/fuzz/blames-decoder.sh image "$log" || blamed=decoder
    if [[ $blamed != "$1" ]]; then
        printf '%s\n' "$blamed is blamed for:" "${@:2}" >&2
        exit 1
    fi
}

copy='    #0 0x1 in __asan_memcpy (/wick/build/asan/tests/image_fuzz+0x1)'
own='    #1 0x2 in undo_xcode /wick/src/io/common_image.c:183:24'
stb='    #1 0x3 in stbi__load_main /wick/build/asan/src/io/stb/stb_image.h:1128:35'
assimp='    #1 0x4  (/lib/x86_64-linux-gnu/libassimp.so.5+0x4)'

expect decoder "$copy" "$stb" "$own"
expect decoder "$assimp" "$own"
expect decoder '/wick/build/asan/src/io/stb/stb_image.h:2010:9: runtime error: index 256 out of bounds'
expect wick "$copy" "$own" 'allocated by thread T0 here:' "$stb"
expect wick "$own" "$assimp"
expect wick '/wick/src/io/mesh/import.c:50:5: runtime error: null pointer' "$assimp"
expect wick 'broken promise: all memory is returned'
