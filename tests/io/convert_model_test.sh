#!/usr/bin/env bash
# An effect that is converted into another folder takes its models along, with their colors and textures.
set -euo pipefail

wick=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
mkdir from to

printf 'mtllib sign.mtl\nv -1 0 0\nv 1 0 0\nv 0 1 0\nv 0 -1 0\nvt 0 0\nvt 1 0\nvt 0 1\n' >from/sign.obj
printf 'usemtl a\nf 1/1 2/2 3/3\nusemtl b\nf 1 4 2\n' >>from/sign.obj
printf 'newmtl a\nKd 1 1 1\nmap_Kd sign.ppm\nnewmtl b\nKd 0 0.5 0\n' >from/sign.mtl
printf 'P6 1 2 255\n\377\1\1\1\1\377' >from/sign.ppm
printf 'v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nf 1 2 3\n' >from/leaf.obj
cp from/leaf.obj from/other.obj
cat >from/effect.json <<'END'
{"wick": 1, "camera": {"height": 3}, "scene": [{"name": "sign", "mesh": "sign.obj"}],
 "layers": [{"type": "particles", "draw": "mesh", "mesh": "leaf.obj", "shape": {"type": "mesh", "file": "leaf.obj"}, "size": 0.3}],
 "states": {"bare": {"scene.sign.mesh": "other.obj"}}}
END

"$wick" render from/effect.json --time 1 --size 64x64 -o before.png
"$wick" render from/effect.json --time 1 --size 64x64 --state bare -o bare.png
"$wick" convert from/effect.json -o to/moved.json
rm -r from
"$wick" render to/moved.json --time 1 --size 64x64 -o after.png
cmp before.png after.png
"$wick" render to/moved.json --time 1 --size 64x64 --state bare -o after.png
cmp bare.png after.png
if cmp -s before.png bare.png; then exit 1; fi
