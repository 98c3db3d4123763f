#!/usr/bin/env bash
# Usage: tests/install/check-prefix.sh PREFIX [--display]
# Copies an installed Wick elsewhere, and uses it as another project would.
# With --display, it also runs the examples that open a window, on a display of their own.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
cp -R "$1" "$scratch/prefix"
cd "$scratch"
libraries=$(dirname "$(find "$PWD/prefix" -type d -name pkgconfig)")
export PKG_CONFIG_PATH=$libraries/pkgconfig
warnings=(-Wall -Wextra -Wpedantic -Werror)

echo "Each public header compiles alone"
for header in prefix/include/wick/*.h; do
    echo "#include <wick/${header##*/}>" >header.c
    for compiler in "gcc -std=c11" "clang -std=c11" "g++ -x c++ -std=c++11" "clang++ -x c++ -std=c++11"; do
        $compiler "${warnings[@]}" -Iprefix/include -fsyntax-only header.c
    done
done

echo "Every symbol that the libraries define starts with wick_"
assert_only_wick_symbols "$libraries"/libwick*

echo "The examples build with pkg-config, and run"
build_example() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs "$2")
    cc -std=c11 "${warnings[@]}" "$source/examples/$1.c" "${flags[@]}" -o "$1"
}
examples=(sparks)
build_example sparks wick
./sparks
if [[ -f prefix/include/wick/io.h ]]; then
    examples+=(campfire)
    build_example campfire wick_io
    ./campfire "$source/effects/campfire.json"
    build_example extension wick_io
    ./extension
    prefix/bin/wick check "$source/effects/campfire.json"
fi

echo "They build with find_package, and draw the same pictures"
cmake -S "$source/examples" -B found -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix" >/dev/null
cmake --build found
for example in "${examples[@]}"; do
    (cd found && "./$example" "$source/effects/campfire.json")
    cmp "$example.pam" "found/$example.pam"
    assert_picture "$example.pam"
done

if [[ ${2:-} != --display ]]; then
    exit 0
fi

echo "Those with a window show a fire"
# Xvfb keeps its screen in a file: a header and a color table, then four bytes a pixel, blue first.
shows_fire() {
    tail -c $((1280 * 720 * 4)) "$screens/Xvfb_screen0" | od -An -v -tu1 -w64 |
        awk '$3 > 200 && $2 > 60 && $1 < $2 - 30 { hues[$2]++ } END { for (hue in hues) count++; exit count < 10 }'
}
watch_example() {
    "$@" &
    local example=$! deadline=$((SECONDS + 60)) shown=true
    until shows_fire; do
        if ((SECONDS > deadline)) || ! kill -0 $example; then
            echo "$1 showed no fire" >&2
            shown=false
            break
        fi
        sleep 0.2
    done
    kill $example
    # SDL turns the signal into a request to quit. GLFW leaves it to end the program.
    wait $example || (($? == 128 + 15)) && $shown
}
for example in scene:campfire torches:torch surface:; do
    # The last server may still be about to delete its screen.
    screens=$(mktemp -d "$PWD/screens.XXXXXX")
    export screens
    xvfb-run --auto-servernum --server-args="-screen 0 1280x720x24 -fbdir $screens" \
        bash -c "$(declare -f shows_fire watch_example); watch_example \"\$@\"" - \
        "found/${example%:*}" "$source/effects/${example#*:}.json"
done
