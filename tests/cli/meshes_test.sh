#!/usr/bin/env bash
# An effect that is converted into another folder takes its meshes and images along, and draws the same.
set -euo pipefail

wick=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
mkdir from to

printf 'v 0.1 0 0\nv 1 0.3 0\nv 0 1 0.7\nf 1 2 3\n' >from/leaf.obj
# The first byte of this one's data is a line feed.
printf 'v 1.0000011921 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\n' >from/feed.obj
printf 'P5 2 1 255\n\377\100' >from/logo.pgm
printf 'P5 1 2 255\n\377\100' >from/spark.pgm
cat >from/effect.json <<'END'
{"wick": 1, "layers": [
  {"type": "particles", "shape": {"type": "mesh", "file": "leaf.obj"}, "textures": ["soft", "spark.pgm"]},
  {"type": "particles", "shape": {"type": "mesh", "file": "feed.obj"}},
  {"type": "particles", "shape": {"type": "polyline", "points": [[0, 0, 0], [1, 1, 0]]}},
  {"type": "particles", "shape": {"type": "image", "file": "logo.pgm"}}]}
END

"$wick" render from/effect.json --time 1 --size 64x64 -o before.png
"$wick" convert from/effect.json -o from/beside.json
grep -q '"leaf.obj"' from/beside.json
"$wick" convert from/effect.json -o to/moved.json
rm -r from
"$wick" render to/moved.json --time 1 --size 64x64 -o after.png
cmp before.png after.png
