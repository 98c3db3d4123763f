#!/usr/bin/env bash
# A foreign file is converted with its textures, and with nothing else written.
set -euo pipefail

wick=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
mkdir from to

png=iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAYAAAD0In+KAAAAD0lEQVR4nGM4kWLU8B8IABanBdta7rsZAAAAAElFTkSuQmCC
base64 -d <<<"$png" >from/dot.png
cp from/dot.png original.png
printf 'P6 1 1 255\n\1\377\1' >green.ppm

# The attributes of the texture, and the source factor.
write_effect() {
    cat >from/effect.txt <<END
<particleEmitterConfig><texture $1/><maxParticles value="21"/><particleLifeSpan value="1"/><duration value="-1"/>
<speed value="50"/><angleVariance value="180"/><startParticleSize value="20"/><startColor red="1" green="1" alpha="1"/>
<blendFuncSource value="$2"/><blendFuncDestination value="1"/></particleEmitterConfig>
END
}

show() {
    "$wick" dump "$@" --time 1 --hash
    "$wick" render "$@" --time 1 --size 32x32 -o frame.png
    cksum <frame.png
}

# The output, and any flags.
check() {
    "$wick" convert from/effect.txt -o "$@"
    [[ $(show from/effect.txt "${@:2}") == "$(show "$1")" ]]
}

write_effect 'name="/Users/ann/art/dot.png"' 1
check from/same.json
grep -q '"texture": "dot.png"' from/same.json
grep -q '"name": "effect"' from/same.json
check to/moved.json --set particles.speed=80
"$wick" convert from/effect.txt -o to/effect.c
grep -q effect_create to/effect.c

# This pair changes the image, so the file beside it will not do.
write_effect 'name="dot.png"' 770
check from/changed.json
grep -q '"texture": "changed.texture1.png"' from/changed.json
"$wick" convert from/effect.txt -o - 2>&1 >/dev/null | grep 'is in no file' >/dev/null

write_effect "name=\"../outside.png\" data=\"$png\"" 1
check to/embedded.json

write_effect 'name="absent.png"' 1
if "$wick" check from/effect.txt 2>message; then exit 1; fi
grep -q 'looked in from/ .*--texture' message
check to/substitute.json --texture green.ppm
check to/stock.json --texture star

write_effect 'name="taken.texture1.png"' 770
cp original.png from/taken.texture1.png
if "$wick" convert from/effect.txt -o from/taken.json 2>message; then exit 1; fi
grep -q 'is an input' message

cmp original.png from/dot.png
cmp original.png from/taken.texture1.png
[[ $(echo *) == "frame.png from green.ppm message original.png to" ]]
[[ $(echo to/*.png) == "to/embedded.texture1.png to/moved.texture1.png to/substitute.texture1.png" ]]
