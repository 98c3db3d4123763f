// The textures of the stock models, which repeat both ways.
#ifndef WICK_DRAW_MODEL_SKINS_H
#define WICK_DRAW_MODEL_SKINS_H

#include "base/compiler.h"
#include "base/isa.h"

// Of a log's texture, this much of v at each end is a cut face, from its middle to its rim.
#define WICK_CUT_SHARE 0.1f

typedef enum wick_skin {
    WICK_SKIN_NONE,
    WICK_SKIN_LOG,
    WICK_SKIN_FIREWOOD,
    WICK_SKIN_EMBERS,
    WICK_SKIN_STONE,
    WICK_SKIN_EARTH,
} wick_skin;

typedef struct wick_skin_kernels {
    // Writes opaque RGBA. `width` is a multiple of WICK_MAX_LANES.
    void (*paint)(wick_skin skin, uint8_t *pixels, int width, int height);
} wick_skin_kernels;

WICK_DECLARE_KERNELS(wick_skin_kernels)

#endif
