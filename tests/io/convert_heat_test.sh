#!/usr/bin/env bash
# A heat effect converted to a header burns as its layer does, and what <wick/heat.h> cannot express is refused.
set -euo pipefail

wick=$1
# shellcheck source=tests/io/converted/common.sh
source "$(dirname "$0")/converted/common.sh"

# Usage: heat_effect TOP_LEVEL_MEMBERS LAYER_MEMBERS
heat_effect() {
    echo "{\"wick\": 1, $1 \"layers\": [{\"type\": \"heat\", \"name\": \"fire\", \"width\": 21, \"height\": 16, $2}]}"
}

# The two draw different random numbers, so only a fire that takes none has the same cells.
printf 'P5 3 2 255\n\377\100\1\200\0\300' >gray.pgm
printf 'P5 10 2 255\n\0\377\0\377\377\0\0\0\0\377\377\0\0\377\0\0\0\377\377\0' >bits.pgm
heat_effect '"warmup": 0.35,' '"cooling": 9, "step_rate": 20, "rise": 2, "wrap": true, "palette": "gas", "sources": [
    {"edge": "bottom", "chance": 1, "heat": 90}, {"edge": "left", "chance": 1, "heat": 90},
    {"edge": "right", "chance": 1, "heat": 40}, {"edge": "bottom", "chance": 1, "position": [14, 3]},
    {"image": "gray.pgm", "chance": 1, "heat": 200, "position": [-10, 0]}, {"image": "bits.pgm", "chance": 1},
    {"image": "bits.pgm", "chance": 1, "position": [100, 0]}]' >masks.json
heat_effect '' '"cooling": 3, "wind": -0.5, "palette": [[0, "#20000000"], [0.5, "#40ff8080"], [1, "#ffffff"]],
    "sources": [{"image": "star", "size": 9, "chance": 1}]' >colors.json
heat_effect '' '"warp": 0.25, "smooth": true, "flame_height": 0.75, "sources": [{"edge": "bottom", "chance": 0.5}]' >random.json
"$wick" convert masks.json -o fire.h
"$wick" convert colors.json -o '2 colors.h'
"$wick" convert random.json -o wick_fire.h

cat >burn.c <<'END'
#include <stdio.h>

#include "2 colors.h"
#include "fire.h"
#include "wick_fire.h"

static wick_fire fire;

static bool save(const char *path, const uint8_t *bytes, size_t size)
{
    FILE *out = fopen(path, "wb");
    return out && fwrite(bytes, size, 1, out) == 1 && fclose(out) == 0;
}

static bool burn_a_second(const char *cells_path, const char *pixels_path)
{
    static uint8_t pixels[4 * FIRE_COLUMNS * FIRE_ROWS];
    wick_heat_surface surface = {pixels, FIRE_COLUMNS, FIRE_ROWS, 0, WICK_HEAT_RGBA};
    for (int i = 0; i < 4; i++) {
        wick_fire_advance(&fire, 250);
    }
    return wick_fire_draw(&fire, &surface) == WICK_HEAT_OK && save(pixels_path, pixels, sizeof pixels) &&
           save(cells_path, wick_fire_cells(&fire), sizeof pixels / 4);
}

int main(void)
{
    static uint8_t memory[FIRE_BYTES], more[EFFECT_WICK_FIRE_BYTES];
    bool right = fire_start(&fire, 0, memory, sizeof memory) == WICK_HEAT_OK &&
                 burn_a_second("masks.cells", "masks.pixels") &&
                 effect_2_colors_start(&fire, 0, memory, sizeof memory) == WICK_HEAT_OK &&
                 burn_a_second("colors.cells", "colors.pixels") &&
                 effect_wick_fire_start(&fire, 7, more, sizeof more - 1) == WICK_HEAT_SMALL_BUFFER &&
                 effect_wick_fire_start(&fire, 7, more, sizeof more) == WICK_HEAT_OK && fire.def.seed == 7 &&
                 fire.def.warp == 64 && fire.def.smooth && fire.settings.flame_height == 192 &&
                 fire.settings.edge_chance == 128 && fire.settings.cooling == WICK_FIRE_GENERATED;
    return right ? 0 : 1;
}
END
build burn burn.c
build_as_cpp burn.c
./burn

bytes() {
    od -An -v -tu1 -w1
}
for name in masks colors; do
    "$wick" dump $name.json --time 1 --layer fire | tail -c $((21 * 16)) | cmp - $name.cells
    (($(bytes <$name.cells | sort -u | wc -l) > 50)) || fail "$name hardly burns"
    # The layer's colors pass through an alpha of 8 bits.
    paste <("$wick" render $name.json --time 1 --size 21x16 -o - | bytes) <(bytes <$name.pixels) |
        awk '$1 - $2 > 1 || $2 - $1 > 1 { exit 1 }' || fail "$name has other colors"
done

for name in wall classic-grid smoke-grid; do
    "$wick" convert $name -o $name.h
done
grep -q 'def.fold = 0;' classic-grid.h || fail "the cooling map's recipe is lost"

# Usage: cannot_express NAMES TOP_LEVEL_MEMBERS LAYER_MEMBERS
cannot_express() {
    heat_effect "$2" "$3" >refused.json
    refuses "cannot express $1" "$wick" convert refused.json -o refused.h
}
cannot_express 'post, states, fire.start;' '"post": {"bloom": 1}, "states": {"a": {}},' '"start": 1'
cannot_express 'fire.sources.0.solid;' '' '"sources": [{"image": "star", "solid": true}]'
cannot_express 'fire.cooling.image;' '' '"cooling": {"image": "gray.pgm"}'
cannot_express 'fire.step_rate (not a whole number), fire.cooling (not' '' '"step_rate": 2.5, "cooling": 0.5'
cannot_express 'fire.wind (times the rise, over 8 cells a step), fire.warp (' '' '"rise": 3, "wind": -3, "warp": 1'
cannot_express 'fire.sources.0.chance (it rounds to 0' '' '"sources": [{"edge": "top", "chance": 0.001}]'
refuses 'cannot express fire.width (' "$wick" convert random.json --set fire.width=8192 --set fire.height=2049 -o refused.h
refuses 'cannot express the layer "' "$wick" convert campfire -o refused.h
[[ ! -e refused.h ]]
