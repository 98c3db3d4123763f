// What the files of a flipbook share.
#ifndef WICK_BAKE_FLIPBOOK_H
#define WICK_BAKE_FLIPBOOK_H

#include <wick/flipbook.h>

#include "base/memory.h"

typedef struct wick_page {
    wick_flipbook_cell cell;
    uint8_t *trimmed; // Its pixels, while they wait to be packed.
    bool added, cut;
} wick_page;

struct wick_flipbook {
    wick_flipbook_def def;
    wick_page *pages;
    uint8_t *pixels;
    int width, height;
    bool finished;
    wick_buffer text;
};

// Places the cells, whose sizes are known, and sets the image's size. They must fit as a plain grid of whole, padded
// frames. Fails only if memory runs out.
bool wick_pack_pages(wick_flipbook *book);

#endif
