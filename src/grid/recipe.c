#include "grid/recipe.h"

#include "base/maths.h"
#include "heat/defaults.h"

// The fire's shapes come round again when the map does, so it is eight grids tall if that fits in this.
#define MAP_BYTES (32 << 20)

// The default smoothing of a grid of 480 rows, in cells. Density is measured at that size, and the dots scale with it.
#define NOMINAL_BLUR 10.5f

static uint16_t to_whole(float value, float most)
{
    return (uint16_t)(wick_vf_clamp(value, 0.0f, most) + 0.5f);
}

wick_heat_recipe wick_heat_recipe_of(const wick_layer_description *description, bool sway, uint32_t seed)
{
    wick_heat_recipe recipe = wick_heat_default_recipe(description->grid.height, seed);
    const wick_cooling_description *cooling = &description->heat.cooling;
    if (cooling->type == WICK_COOLING_GENERATED) {
        float blur = (float)recipe.blur_x * cooling->blur, nominal = NOMINAL_BLUR * cooling->blur;
        recipe.blur_x = to_whole(blur, 65535.0f);
        recipe.blur_y = to_whole(blur * cooling->tallness, 65535.0f);
        float patch = WICK_MAX(nominal, 1.0f) * WICK_MAX(nominal * cooling->tallness, 1.0f);
        recipe.dots = sway ? recipe.dots : to_whole(cooling->density * patch * 65536.0f, 32768.0f);
        recipe.fold = to_whole(cooling->fold * 256.0f, 256.0f);
    }
    if (sway) {
        wick_heat_adapt_for_sway(&recipe);
    }
    return recipe;
}

int wick_heat_map_rows(const wick_layer_description *description)
{
    int height = description->grid.height;
    int wanted = WICK_CLAMP(8 * height, 1024, UINT16_MAX);
    return WICK_MAX(2 * height, WICK_MIN(MAP_BYTES / description->grid.width, wanted));
}

int wick_heat_loop_rows(const wick_layer_description *description, bool sway, uint64_t steps)
{
    uint64_t rise = (uint64_t)description->heat.rise, rows = sway ? 2 * WICK_MAX(rise, 1) * steps / 3 : rise * steps;
    bool fits = rows > 0 && rows <= (uint64_t)WICK_MIN(MAP_BYTES / description->grid.width, UINT16_MAX);
    return fits ? (int)rows : wick_heat_map_rows(description);
}

uint64_t wick_heat_map_identity(const wick_layer_description *description)
{
    wick_heat_recipe recipe = wick_heat_recipe_of(description, false, 0);
    uint64_t shape =
        (uint64_t)recipe.blur_x << 48 | (uint64_t)recipe.blur_y << 32 | (uint64_t)recipe.dots << 16 | recipe.fold;
    uint64_t size = (uint64_t)description->grid.width << 32 | (uint64_t)description->grid.height;
    return shape + size * 0x9e3779b97f4a7c15U;
}

// A cell loses a whole number, and the same one in every step. Undithered, the map would burn into terraces.
static void dither_row(uint8_t *row, int width, int y)
{
    uint8_t pattern[64];
    for (int x = 0; x < 64; x++) {
        pattern[x] = (uint8_t)((x * 7 + y * 3 + (y >> 1) * 5) & 15);
    }
    for (int left = 0; left < width; left += 64) {
        int count = WICK_MIN(64, width - left);
        for (int x = 0; x < count; x++) {
            uint8_t level = WICK_MIN(WICK_MAX(row[left + x], (uint8_t)8), (uint8_t)247);
            row[left + x] = (uint8_t)(level - 8 + pattern[x]);
        }
    }
}

void wick_heat_make_map(const wick_layer_description *description, bool sway, uint32_t seed, uint8_t *map,
                        ptrdiff_t pitch, int rows)
{
    wick_heat_recipe recipe = wick_heat_recipe_of(description, sway, seed);
    int width = description->grid.width;
    if (sway) {
        wick_heat_make_sway_map(&recipe, map, pitch, (uint16_t)width, (uint16_t)rows);
        return;
    }
    wick_heat_make_cooling_map(&recipe, map, pitch, (uint16_t)width, (uint16_t)rows);
    for (int y = 0; y < rows; y++) {
        dither_row(map + y * pitch, width, y);
    }
}

wick_heat_cooling wick_heat_cooling_of(const wick_layer_description *description)
{
    return wick_heat_default_cooling(description->grid.height, description->heat.rise,
                                     to_whole(description->heat.flame_height * 256.0f, 65535.0f));
}
