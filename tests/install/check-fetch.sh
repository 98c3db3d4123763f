#!/usr/bin/env bash
# Usage: tests/install/check-fetch.sh
# Builds a project that takes Wick through FetchContent: static and shared, with and without the optional parts.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
cd "$scratch"

# The files as they are now, committed or not.
git init --quiet --initial-branch main wick
git -C wick --work-tree "$source" add --all
git -C wick -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message Wick

# Usage: build SHARED PARTS, each ON or OFF
build() {
    local part options=(-DBUILD_SHARED_LIBS="$1")
    for part in IO TEXT MESH_FILES XML GZIP TIFF GL; do
        options+=("-DWICK_BUILD_$part=$2")
    done
    rm -f game/*.pam
    cmake game "${options[@]}" >/dev/null
    cmake --build game
    (cd game && ./sparks && assert_picture sparks.pam)
    if [[ $2 == ON ]]; then
        (cd game && ./campfire _deps/wick-src/effects/campfire.json && assert_picture campfire.pam)
    fi
}

echo "Unless asked for more, it builds only the core, optimized, with nothing but a C compiler"
PKG_CONFIG=false CXX=false cmake -S "$source/tests/install/game" -B game -G Ninja -DWICK_URL="file://$PWD/wick" \
    -DWICK_WARNINGS_AS_ERRORS=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_UNITY_BUILD=ON >/dev/null
if grep -E '"file": .*/wick-src/' game/compile_commands.json | grep -E 'wick-src/(src/(io|gl|cli|headless)|tests|bench)/'; then
    fail "Those are no part of the core"
fi
grep -qE ' -O2 .*/src/world/world\.c"' game/compile_commands.json || fail "The core is not optimized"
build OFF OFF
cmake --install game --prefix installed >/dev/null
[[ ! -e installed ]] || fail "Wick added itself to the project's install rules"

echo "With every optional part, it gives the pinned hashes"
cmake game -U PKG_CONFIG_EXECUTABLE >/dev/null
build OFF ON
cmake --build game --target determinism_hashes
"$source/tests/determinism/compare.sh" game/determinism/determinism_hashes

echo "It builds as shared libraries"
build ON ON
build ON OFF
mapfile -t libraries < <(find game -name 'libwick*.so' -o -name 'libwick*.a')
assert_only_wick_symbols "${libraries[@]}"
