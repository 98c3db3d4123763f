#!/usr/bin/env bash
# Installs Wick with a dependency that is outside the system's folders, where Homebrew, vcpkg and conda keep theirs.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"

mkdir "$scratch/lib"
cp -P "$(pkg-config --variable=libdir json-c)"/libjson-c.so* "$scratch/lib"
sed "s|^libdir=.*|libdir=$scratch/lib|" "$(pkg-config --variable=pcfiledir json-c)/json-c.pc" >"$scratch/lib/json-c.pc"

echo "The installed command finds the json-c that it was built with"
# With the release preset's flags, a compiler cache has most of it already.
build=$source/build/elsewhere
rm -rf "$build"
PKG_CONFIG_PATH=$scratch/lib cmake -S "$source" --preset release -B "$build" -DWICK_BUILD_TESTS=OFF --log-level=NOTICE >/dev/null
cmake --build "$build" >/dev/null
cmake --install "$build" --prefix "$scratch/installed" >/dev/null
[[ $(ldd "$scratch/installed/bin/wick") == *"$scratch/lib/libjson-c"* ]] || fail "It would take the system's, or none"
