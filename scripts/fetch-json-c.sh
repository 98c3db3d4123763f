#!/usr/bin/env bash
# Usage: scripts/fetch-json-c.sh FOLDER
# Unpacks Debian's source of json-c as FOLDER, unless that exists. It needs no root and changes none of apt's own files.
set -euo pipefail

[[ -d $1 ]] && exit 0
if ! command -v apt-get >/dev/null; then
    echo "Unpack the source of json-c 0.15 or later, and try again with JSON_C_SOURCE=its/folder" >&2
    exit 1
fi

work=$(realpath -m "$1.download")
rm -rf "$work"
mkdir -p "$work"/{sources,lists/partial,unpacked}
shopt -s nullglob
for list in /etc/apt/sources.lis[t] /etc/apt/sources.list.d/*.{list,sources}; do
    sed -E 's/^(Types: *)?deb( .*)?$/\1deb-src\2/; s/^Types:.*/Types: deb-src/' "$list" >"$work/sources/${list##*/}"
done
apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$work/sources"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
# One unreachable source fails the update, though it may not be the one with json-c.
"${apt[@]}" update || true
(cd "$work" && "${apt[@]}" source --download-only json-c)
tar -xf "$work"/json-c_*.orig.tar.?z -C "$work/unpacked" --strip-components=1
mv "$work/unpacked" "$1"
rm -rf "$work"
