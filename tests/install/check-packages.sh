#!/usr/bin/env bash
# Usage: tests/install/check-packages.sh FOLDER
# Unpacks the tarball and the Debian package that `make package` left in FOLDER, and uses them.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
packages=$(realpath "$1")
cd "$scratch"

mkdir tarball
tar -xf "$packages"/wick-*.tar.gz -C tarball --strip-components=1
dpkg-deb --extract "$packages"/wick_*.deb debian
dpkg-deb --field "$packages"/wick_*.deb Depends | grep -q libjson-c || fail "The package does not say what it needs"

for prefix in tarball debian/usr; do
    echo "The command in $prefix draws the campfire, and has its manual"
    "$prefix/bin/wick" render campfire --size 96x96 -o - >campfire.rgba
    assert_picture campfire.rgba
    MANWIDTH=200 man --warnings --manpath "$prefix/share/man" wick >manual.txt 2>warnings.txt
    [[ ! -s warnings.txt ]] || fail "$(<warnings.txt)"
    for flag in $("$prefix/bin/wick" --help | grep -oE '^ +(-., )?--[a-z-]+' | grep -oE -- '--.*'); do
        grep -qE -- "^ +(-., )?$flag( |$)" manual.txt || fail "The manual page lacks $flag"
    done
    if [[ -f $source/build/web/index.html ]]; then
        cmp "$source/build/web/index.html" "$prefix/share/wick/web/index.html"
    fi
done
"$source/tests/install/check-prefix.sh" tarball
