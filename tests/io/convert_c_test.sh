#!/usr/bin/env bash
# Effects converted to C link into one program with the core alone, and give the state and the pixels of their files.
set -euo pipefail

wick=$1
# shellcheck source=tests/io/converted/common.sh
source "$(dirname "$0")/converted/common.sh"

"$wick" render campfire --time 1 --size 37x21 --background transparent -o 'puff "1" %s.png'
printf 'P5 2 2 255\n\377\100\1\200' >logo.pgm
printf 'P5 1 2 255\n\3\5' >other.pgm
printf 'v 0.1 -0 1e-30\nv 1.0000001 0.3 0\nv 0 1 0.7\nv -1 0.2 0.1\nf 1 2 3\nf 1 3 4\n' >leaf.obj
printf 'v 0 0 0 1 0 0\nv 1 0 0.3 0 1 0\nv 0 1 0 0 0 1\nf 1 2 3\n' >chip.obj
printf 'mtllib sign.mtl\nv -1 0 0\nv 1 0 0\nv 0 1 0\nv 0 -1 0\nv 1 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n' >sign.obj
printf 'usemtl a\nf 1/1 2/2 3/3\nusemtl b\nf 1 4 2\nusemtl c\nf 2/1 5/2 3/3\n' >>sign.obj
printf 'newmtl a\nKd 1 1 1\nmap_Kd sign.ppm\nnewmtl b\nKd 0 0.5 0\nnewmtl c\nKd 1 1 0\nmap_Kd logo.pgm\n' >sign.mtl
printf 'P6 1 2 255\n\377\1\1\1\1\377' >sign.ppm
cp "$(fc-match --format '%{file}' serif)" face.ttf

cat >assets.json <<'END'
{"wick": 1, "name": "a \"b\" \\ */ ??/ %n огонь", "camera": {"height": 3},
 "scene": [{"name": "sign", "mesh": "sign.obj"}], "colliders": [{"type": "mesh", "file": "leaf.obj"}],
 "layers": [
  {"type": "particles", "name": "*/ ??) \"火\" \\", "texture": "puff \"1\" %s.png", "size": 0.5, "rate": 20.000000000000004,
   "shape": {"type": "mesh", "file": "leaf.obj"}, "spread": 30, "color": "#ff8030c0"},
  {"type": "particles", "name": "set", "textures": ["soft", "logo.pgm"], "bursts": [], "rate": 30, "thinning": false,
   "shape": {"type": "image", "file": "logo.pgm"}, "life": {"min": 0.1, "max": 1.2345678901234567}},
  {"type": "particles", "name": "chips", "draw": "mesh", "mesh": "chip.obj", "size": 0.3, "rate": 10},
  {"type": "heat", "name": "fire", "width": 16, "height": 16, "cooling": {"image": "other.pgm"},
   "sources": [{"image": "logo.pgm", "size": 8}]},
  {"type": "ripple", "width": 16, "height": 16, "position": [1, -1, 0], "background": "sign.ppm"}],
 "states": {"??/": {"scene.sign.mesh": "leaf.obj", "set.textures": ["other.pgm"], "set.rate": null}, "same": {}},
 "timeline": [{"time": 0.5, "state": "??/", "over": 0.25}]}
END
cat >texts.json <<'END'
{"wick": 1, "camera": {"position": [0, 0.5, 3], "target": [0, 0.5, 0], "height": 1.5},
 "layers": [
  {"type": "heat", "name": "fire", "width": 96, "height": 64, "sources": [
   {"text": "\"A\\\n??/ */%s", "align": "left", "solid": true}, {"text": "Огонь", "size": 14.5, "font": "face.ttf"}]},
  {"type": "heat", "width": 64, "height": 64, "sources": [{"text": "\"A\\\n??/ */%s", "align": "left"}]},
  {"type": "particles", "name": "words", "rate": 300, "speed": 0, "shape": {"type": "text", "text": "Hi"}}],
 "states": {"other": {"fire.sources": [{"text": "Bye"}]}}}
END
# As nested calls, this would not fit the stack that it gets below.
{
    echo '{"wick": 1, "camera": {"height": 3}, "layers": [{"type": "particles"}], "states": {"s": {}}, "timeline": ['
    printf '{"time": %d, "state": "s", "over": 0.5},' {1..2000}
    echo ']}'
} >long.json
echo '{"wick": 1, "camera": {"height": 3}, "layers": [{"type": "particles"}]}' >plain.json

files=()
# Usage: convert EFFECT OUTPUT FUNCTION
convert() {
    "$wick" convert "$1" -o "./$2"
    files+=("./$2")
    sed -n 's|^// *\(wick_effect \*'"$3"'(const.*;\)$|\1|p' "./$2" | grep . >>declarations || fail "$2 lacks $3"
    echo "{\"$1\", $3}," >>rows
}
convert assets.json effect.c effect_create
convert texts.json '3 fires.c' effect_3_fires_create
convert long.json wick_effect.c effect_wick_effect_create
convert plain.json огонь.c effect_d0bed0b3d0bed0bdd18c_create
convert plain.json pthread.c effect_pthread_create
convert plain.json int.c int_create
convert plain.json '-"%s*.c' effect__2225s2a_create
printf '#include "determinism/effects.h"\n%s\nconst test_effect test_effects[] = {%s {0}};\n' \
    "$(cat declarations)" "$(cat rows)" >index.c
build play -I"$source_folder/tests" "$source_folder/tests/io/converted/play.c" index.c "${files[@]}"
{
    echo '#define TEXT(a, b) a + b'
    printf '#include "%s"\n' effect.c '3 fires.c'
    echo 'enum { END = TEXT(1, 2), DEFAULT, tokens, images };'
} >unity.c
build_as_cpp unity.c

# Usage: compare EFFECT [STATE]
compare() {
    local flags=("$1" --time 1 ${2:+--state "$2"}) hash
    hash=$(ulimit -s 256 && ./play "$1" played "${@:2}")
    [[ $hash == "$("$wick" dump "${flags[@]}" --hash)" ]] || fail "$*: the hashes differ"
    "$wick" render "${flags[@]}" --size 64x64 -o - | cmp - played
    (($(od -An -v -tx4 -w4 played | sort -u | wc -l) > 20)) || fail "$*: the frame is blank"
}
compare assets.json
compare assets.json '??/'
compare texts.json
compare texts.json other
compare long.json
compare plain.json

grep -qF 'NUMBER(20.000000000000004)' effect.c
grep -qF 'SET("spread", NUMBER(30))' effect.c
grep -qF '1.0000001f' effect.c
refuses '"New" was not converted with the effect' ./play texts.json played other fire.sources.0.text New
refuses 'has no texture callback' ./play assets.json played same chips.texture new.png
refuses 'absent/effect.c' "$wick" convert plain.json -o absent/effect.c
cp plain.json input.c
refuses 'is an input' "$wick" convert input.c -o input.c
