#!/usr/bin/env bash
# Usage: scripts/make-guide-pictures.sh WICK
# Renders the pictures of docs/tutorial.md and docs/leds.md from the effects on those pages. Needs ImageMagick.
set -euo pipefail
wick=$(realpath "$1")
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p docs/images/tutorial

# Usage: effects_of PAGE NAME
# Prints the path of each version that the page gives of the file NAME.
effects_of() {
    awk -v folder="$work" -f tests/docs/blocks.awk "$1" |
        awk -v name="$2" -v folder="$work" '$4 == name { print folder "/" $1 }'
}

step=0
for effect in $(effects_of docs/tutorial.md fire.json); do
    step=$((step + 1))
    # Before the fourth step there is only a pattern of dots, which one frame shows.
    "$wick" render "$effect" --time 1 --fps 6 --sheet "$((step < 4 ? 1 : 4))x1" --size 200x280 -o "$work/strip.png"
    convert "$work/strip.png" -quality 80 "docs/images/tutorial/$step.webp"
done

sed 's/"logo.png"/"star"/' "$(effects_of docs/leds.md logo.json)" >"$work/star.json"
"$wick" render "$work/star.json" --time 1 --fps 2 --sheet 4x1 --size 16x16 -o "$work/strip.png"
convert "$work/strip.png" -scale 800% -define webp:lossless=true docs/images/leds.webp
