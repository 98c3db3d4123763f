#include "draw/stock_textures.h"

#include <string.h>

#include "draw/stock_puffs.h"
#include "draw/stock_shapes.h"
#include "draw/texture.h"

// The stock flipbook has this many columns and rows.
#define ROLL_CELLS 4

const char *const wick_stock_texture_names[] = {"soft", "point",  "smoke", "tongue",   "wisp",  "billow",    "ember",
                                                "disc", "square", "star",  "ring",     "flare", "snowflake", "drop",
                                                "puff", "puff2",  "puff3", "puff_4x4", NULL};

// Those with `cells` are puffs, with that many frames on each side.
static const struct {
    wick_stock_shape shape;
    int size, cells;
    uint32_t seed;
} shapes[] = {
    {.shape = WICK_STOCK_SOFT, .size = 64},
    {.shape = WICK_STOCK_SQUARE, .size = 1},
    {.shape = WICK_STOCK_SMOKE, .size = 64},
    {.shape = WICK_STOCK_TONGUE, .size = 128},
    {.shape = WICK_STOCK_WISP, .size = 128},
    {.shape = WICK_STOCK_BILLOW, .size = 128},
    {.shape = WICK_STOCK_EMBER, .size = 128},
    {.shape = WICK_STOCK_DISC, .size = 64},
    {.shape = WICK_STOCK_SQUARE, .size = 4},
    {.shape = WICK_STOCK_STAR, .size = 256},
    {.shape = WICK_STOCK_RING, .size = 128},
    {.shape = WICK_STOCK_FLARE, .size = 128},
    {.shape = WICK_STOCK_SNOWFLAKE, .size = 128},
    {.shape = WICK_STOCK_DROP, .size = 64},
    {.size = WICK_LARGEST_PUFF, .cells = 1, .seed = 1},
    {.size = WICK_LARGEST_PUFF, .cells = 1, .seed = 2},
    {.size = WICK_LARGEST_PUFF, .cells = 1, .seed = 3},
    {.size = 96 * ROLL_CELLS, .cells = ROLL_CELLS, .seed = 4},
};
_Static_assert(WICK_COUNT_OF(shapes) + 1 == WICK_COUNT_OF(wick_stock_texture_names), "one for each name");

bool wick_is_stock_texture(const char *name)
{
    const char *const *stock = wick_stock_texture_names;
    while (*stock && strcmp(*stock, name) != 0) {
        stock++;
    }
    return *stock != NULL;
}

int wick_stock_texture_size(int index)
{
    return shapes[index].size;
}

void wick_stock_texture_paint(int index, wick_isa isa, uint8_t *rgba)
{
    const int size = shapes[index].size, cells = shapes[index].cells, count = cells * cells;
    if (cells == 0) {
        wick_stock_shape_kernels_for(isa)->paint(shapes[index].shape, size, rgba);
    }
    for (int frame = 0; frame < count; frame++) {
        size_t corner = (size_t)(frame / cells * size + frame % cells) * (size / cells);
        wick_puff_kernels_for(isa)->paint(shapes[index].seed, (float)frame / (float)count, size / cells,
                                          rgba + 4 * corner, 4 * (size_t)size);
    }
}
