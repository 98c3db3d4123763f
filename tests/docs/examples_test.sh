#!/usr/bin/env bash
# Builds or runs every block of the manual against an installed Wick. CONTRIBUTING.md gives the rules and the marks.
# Pages after the two usual arguments are checked in place of all.
set -euo pipefail

source_folder=$2
here=$source_folder/tests/docs
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$source_folder"
pages=("${@:3}")
((${#pages[@]} > 0)) || pages=(*.md docs/*.md)

export HOME=$work/home SDL_VIDEODRIVER=dummy
unset DISPLAY WAYLAND_DISPLAY DESTDIR
cmake --install "$WICK_BUILD" --prefix "$HOME/.local" >/dev/null
mv "$HOME/.local/bin/wick" "$work/wick" # So that no example gets past the function of that name.
# shellcheck source=tests/docs/commands.sh
source "$here/commands.sh"
read -ra compile_flags < <(pkg-config --cflags wick_io wick_gl sdl2)
compile_flags+=(-DSDL_DISABLE_IMMINTRIN_H) # That header takes longer to compile than any block.
read -ra link_flags < <(pkg-config --libs wick_io wick_gl sdl2)
warnings=(-Wall -Wextra -Werror)
real_cc "$here/led_receiver.c" -o "$work/led_receiver"
real_cc -c "$here/window_probe.c" "${compile_flags[@]}" -o "$work/window_probe.o"

# What the pages take a reader to have. An image is known by its content, whatever its name.
make_files() {
    mkdir -p "$work/files/art"
    cd "$work/files"
    cp -R "$source_folder"/{effects,examples} "$here"/files/* .
    cp effects/campfire.json my-fire.json
    wick render burning-star -o logo.png
    cp logo.png photo.jpg
    cp logo.png art/leaf.png
}

check_sh() {
    local block=$1 name
    if [[ ${mark[0]:-} == skip ]]; then
        for name in "${mark[@]:1}"; do
            eval "$name() { :; }"
        done
    fi
    # shellcheck disable=SC2123 # Only the functions of commands.sh may run.
    PATH=/nonexistent
    # shellcheck disable=SC1090
    source "$block"
}

check_json() {
    local text other=
    text=$(<"$1")
    [[ ${mark[0]:-} != after ]] || other="${mark[*]:1},"
    case $text in
    *'"layers"'*) ;;
    '{'*) text="{\"layers\": [$other $text]}" ;;
    '"lights"'*) text="{\"layers\": [\"particles\"], $text}" ;;
    '"palette"'*) text="{\"layers\": [{\"type\": \"particles\", \"blend\": \"flame\", $text}]}" ;;
    *) text="{\"layers\": [{\"type\": \"particles\", $text}]}" ;;
    esac
    echo "$text" >block.json
    wick check block.json
}

check_c() {
    cp "$1" block.c
    if ! grep -q '^{$' block.c; then
        {
            echo '#include "fragment.h"'
            sed -n '/^#include/p' "$1"
            printf 'void fragment(void) {\n#line 1 "block"\n'
            sed 's/^#include.*//' "$1"
            echo '}'
        } >block.c
        warnings+=(-Wno-unused)
    fi
    real_cc -std=c11 -fsyntax-only "${warnings[@]}" -I"$here" "${compile_flags[@]}" block.c
    # A program that is saved under a name is built by the page's own commands.
    if grep -q '^int main' block.c && [[ ${mark[0]:-} != file ]]; then
        cc block.c "${compile_flags[@]}" "${link_flags[@]}" -o block
        ./block
    fi
}

check_cpp() {
    command -v c++ >/dev/null || return 0
    # shellcheck disable=SC2086 # The build's flags are several words.
    c++ $WICK_CFLAGS "${warnings[@]}" -I. -I"$here/arduino" -I"$source_folder/arduino" "${compile_flags[@]}" \
        -x c++ "$1" -x none "$WICK_CORE" -o sketch
    ./sketch
}

check_cmake() {
    printf 'if(FALSE)\n%s\nendif()\n' "$(<"$1")" >block.cmake
    cmake -P block.cmake
}

check_js() {
    command -v node >/dev/null || return 0
    node --input-type=module --check <"$1"
}

check_block() {
    local block=$1 language=$2
    if [[ ${mark[0]:-} == file ]]; then
        cp "$block" "${mark[1]}"
    fi
    case ${mark[0]:-none}/$language in
    file/*) [[ ${mark[2]:-} != unchecked ]] || return 0 ;;
    none/* | skip/sh | after/json*) ;;
    *) fail "the mark \"${mark[*]}\" means nothing on a block of $language" ;;
    esac
    case $language in
    sh | json | c | cpp | cmake | js) "check_$language" "$block" ;;
    jsonc) check_json "$block" ;;
    glsl | gdscript | html | text) ;;
    *) fail "there is no check for the language $language" ;;
    esac
}

(make_files)
declare -A counts=()
failures=0
for page in "${pages[@]}"; do
    [[ $page != docs/api.md ]] || continue # Its blocks are the headers themselves.
    rm -rf "$work/page" "$work/blocks"
    cp -R "$work/files" "$work/page"
    mkdir "$work/blocks"
    awk -v folder="$work/blocks" -f "$here/blocks.awk" "$page" >"$work/list"
    while read -r line language words; do
        read -ra mark <<<"$words"
        counts[$language]=$((${counts[$language]:-0} + 1))
        # In the background, since `set -e` is ignored in the condition of an `if`.
        (
            cd "$work/page"
            check_block "$work/blocks/$line" "$language"
        ) </dev/null >"$work/output" 2>"$work/errors" &
        if ! wait $! || [[ -e $work/failed ]]; then
            echo "$page:$line: this block fails:" >&2
            cat "$work/errors" >&2
            rm -f "$work/failed"
            failures=$((failures + 1))
        fi
    done <"$work/list"
done

for language in "${!counts[@]}"; do
    printf '%s %s, ' "${counts[$language]}" "$language"
done
echo "$failures failures"
if (($# == 2)) && ! [[ -v counts[sh] && -v counts[c] && -v counts[json] ]]; then
    fail "the manual should have commands, C and effects"
fi
((${#counts[@]} > 0 && failures == 0))
