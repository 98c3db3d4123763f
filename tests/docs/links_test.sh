#!/usr/bin/env bash
# Every link in the manual leads to a file and a heading that exist, and the README leads to every page.
set -euo pipefail
cd "$2"
export LC_ALL=C

# Prints "anchor PAGE#ANCHOR" for each heading, named as GitHub does, and "link PAGE:LINE TARGET" for each link.
scan() {
    awk '
        /^ *```/ { in_block = !in_block }
        in_block { next }
        /^#+ / {
            anchor = tolower($0)
            sub(/^#+ /, "", anchor)
            gsub(/[^a-z0-9_ -]/, "", anchor)
            gsub(/ /, "-", anchor)
            repeats = seen[FILENAME, anchor]++
            print "anchor", FILENAME "#" anchor (repeats ? "-" repeats : "")
        }
        {
            gsub(/`[^`]*`/, "")
            gsub(/src="/, "](")
            while (match($0, /\]\([^)" ]+/)) {
                print "link", FILENAME ":" FNR, substr($0, RSTART + 2, RLENGTH - 2)
                $0 = substr($0, RSTART + RLENGTH)
            }
        }' ./*.md docs/*.md | sed 's| \./| |'
}

declare -A anchors in_readme
while read -r _ anchor; do
    anchors[$anchor]=1
done < <(scan | grep ^anchor)

checked=0
failures=0
complain() {
    echo "$1" >&2
    failures=$((failures + 1))
}

while read -r _ place target; do
    page=${place%:*}
    case $target in
    http://* | https://*) continue ;;
    \#*) path=$page$target ;;
    ../*) path=${target#../} ;;
    *) path=${page%"${page##*/}"}$target ;;
    esac
    checked=$((checked + 1))
    [[ $page != README.md ]] || in_readme[${path%#*}]=1
    if [[ ! -e ${path%#*} ]]; then
        complain "$place: there is no file ${path%#*}"
    elif [[ $path == *#* && ! -v anchors[$path] ]]; then
        complain "$place: there is no heading $path"
    fi
done < <(scan | grep ^link)

for page in docs/*.md; do
    [[ -v in_readme[$page] ]] || complain "README.md does not link to $page"
done

echo "$checked links checked, $failures faults"
((checked > 0 && failures == 0))
