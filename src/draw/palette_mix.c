#include "draw/palette_mix.h"

#include <math.h>

#include "base/maths.h"

// Through square roots, which is near to how the eye sees. In linear light a trace of blue would turn a fire pink.
static float mix_light(float from, float to, float share)
{
    float root = wick_mix(sqrtf(from), sqrtf(to), share);
    return root * root;
}

wick_palette *wick_palette_create_mix(const wick_palette *from, const wick_palette *to, float share,
                                      const wick_allocator *allocator)
{
    // Until it is returned nothing else has it, so its tables can be written over.
    wick_palette *palette = wick_palette_create_stock(0, allocator, NULL);
    if (!palette) {
        return NULL;
    }
    wick_color *lights = (wick_color *)wick_palette_colors(palette);
    for (int i = 0; i < WICK_PALETTE_SIZE; i++) {
        wick_color a = wick_palette_colors(from)[i], b = wick_palette_colors(to)[i];
        lights[i] = (wick_color){mix_light(a.r, b.r, share), mix_light(a.g, b.g, share), mix_light(a.b, b.b, share), 1};
    }
    uint8_t *levels = (uint8_t *)wick_palette_grid_colors(palette);
    const uint8_t *first = (const uint8_t *)wick_palette_grid_colors(from);
    const uint8_t *last = (const uint8_t *)wick_palette_grid_colors(to);
    for (int i = 0; i < 256 * 4; i++) {
        levels[i] = (uint8_t)(wick_mix(first[i], last[i], share) + 0.5f);
    }
    return palette;
}
