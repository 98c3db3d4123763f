#!/usr/bin/env bash
# Checks that each folder includes only the folders that it may depend on, and that the core needs only the C library.
set -euo pipefail
cd "$(dirname "$0")/.."

declare -A may_include=(
    [base]=""
    [heat]="base"
    [mesh]="base"
    [draw]="base heat mesh"
    [effect]="base heat mesh draw"
    [space]="base heat mesh draw effect"
    [layer]="base heat mesh draw effect space"
    [particles]="base heat mesh draw effect space layer"
    [grid]="base heat mesh draw effect space layer"
    [fluid]="base heat mesh draw effect space layer"
    [world]="base heat mesh draw effect space layer particles grid fluid"
    [raster]="base mesh draw"
    [gl]="base mesh draw"
    [headless]="base mesh draw raster gl"
    [bake]="base heat mesh draw effect space layer particles grid fluid world raster"
    [io]="base heat mesh draw effect space layer particles grid fluid world raster bake"
    [cli]="base heat mesh draw effect space layer particles grid fluid world raster gl headless bake io"
)

# A public header counts as part of the folder that implements it, and wick.h as the last folder of the core.
declare -A folder_of=(
    [base.h]=base [heat.h]=heat [material.h]=draw [draw.h]=draw [effect.h]=effect [world.h]=world
    [embed.h]=effect [event.h]=effect [extension.h]=effect [instance.h]=world [view.h]=world
    [raster.h]=raster [gl.h]=gl [bake.h]=bake [baker.h]=bake [flat.h]=bake [flipbook.h]=bake [wick.h]=bake [io.h]=io
)

standard='assert ctype fenv float inttypes limits math stdalign stdarg stdbool stddef stdint stdio stdlib string'
platform='arm_neon cpuid emmintrin errno immintrin intrin process pthread sched stdatomic time unistd wasm_simd128 windows'
platform+=' xmmintrin'

is_among() {
    [[ " $2 " == *" $1 "* ]]
}

is_allowed() {
    local file=$1 header=$2 folder needed
    case $file in
    include/*) folder=${folder_of[${file##*/}]:-unlisted} ;;
    *) folder=${file#src/} folder=${folder%%/*} ;;
    esac
    [[ -v may_include[$folder] && $header != *..* ]] || return 1

    if [[ $header == wick/* ]]; then
        needed=${folder_of[${header#wick/}]:-unlisted}
    elif [[ -f ${file%/*}/$header ]]; then
        needed=$folder
    elif [[ -f src/$header ]]; then
        needed=${header%%/*}
    else
        is_among "${header%.h}" "$standard" || is_among "$folder" "io cli headless" ||
            { [[ $folder == base ]] && is_among "${header%.h}" "$platform"; }
        return
    fi
    is_among "$needed" "$folder ${may_include[$folder]}"
}

checked=0
failures=0
while IFS=: read -r file line text; do
    header=${text#*[<\"]}
    checked=$((checked + 1))
    if ! is_allowed "$file" "$header"; then
        echo "$file:$line: may not include $header" >&2
        failures=$((failures + 1))
    fi
done < <(grep -rnoE --include='*.[ch]' '^\s*#\s*include\s*[<"][^>"]+' include src)

echo "$checked includes checked, $failures not allowed"
((checked > 0 && failures == 0))
