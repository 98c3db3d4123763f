#!/usr/bin/env bash
# Usage: scripts/make-gallery.sh WICK
# Renders the strips of docs/gallery.md with that command. Needs ImageMagick.
set -euo pipefail
wick=$(realpath "$1")
cd "$(dirname "$0")/.."
frames=$(mktemp -d)
trap 'rm -rf "$frames"' EXIT
mkdir -p docs/images/gallery

# Each effect, the time of its first frame, and the frames a second.
while read -r name time fps; do
    "$wick" render "$name" --time "$time" --fps "$fps" --frames 4 --size 320x240 -o "$frames/${name}_%04d.png"
    convert "$frames/${name}"_*.png +append -quality 82 "docs/images/gallery/$name.webp"
done <<'LIST'
campfire 1 8
classic 1 8
torch 1 8
candle 1 3
burning-star 1 8
explosion 0.06 3.5
smoke 1 2
cloud 0 0.2
rain 1 8
snow 1 4
lightning 0 1.333333
fountain 1 8
fireworks 0.5 2
sparkler 1 8
portal 1 8
ember-text 1 2
wall 5 8
burning-text 5 8
classic-grid 5 8
smoke-grid 6 2
ripples 3 4
fluid-torch 1 8
fluid-fireball 0.15 3.3
fluid-fire 1 4
fluid-smoke 1 2
LIST

# For docs/baking.md.
"$wick" render campfire --time 1 --size 150x256 --background transparent -o "$frames/fire.png"
"$wick" render explosion --time 0.6 --size 256x256 --background transparent --fade-edges 6 -o "$frames/boom.png"
for color in black gray50 white; do
    convert "$frames/fire.png" "$frames/boom.png" -background "$color" -alpha remove +append "$frames/on_$color.png"
done
convert "$frames"/on_*.png +append -quality 82 docs/images/baked.webp
