// Packs frames on shelves, tallest first. Frames of one effect are so alike that little is left over.
#include <stdlib.h>

#include "bake/flipbook.h"
#include "base/compiler.h"

// Compressed textures are made of blocks of this size.
#define BLOCK 4

// How many widths are tried for each doubling.
#define WIDTHS_AN_OCTAVE 32

static int taller_first(const void *a, const void *b)
{
    const wick_page *first = *(const wick_page *const *)a, *second = *(const wick_page *const *)b;
    int difference = second->cell.height - first->cell.height;
    return difference != 0 ? difference : first < second ? -1 : 1;
}

typedef struct extent {
    int64_t width, height;
} extent;

static extent shelve(wick_page **order, int count, int padding, int limit)
{
    extent used = {0};
    for (int i = 0, x = limit, y = 0; i < count && used.height <= WICK_MAX_FLIPBOOK_SIZE; i++) {
        wick_flipbook_cell *cell = &order[i]->cell;
        if (x + cell->width + 2 * padding > limit) {
            x = 0;
            y = (int)used.height;
            used.height += cell->height + 2 * padding;
        }
        cell->x = x + padding;
        cell->y = y + padding;
        x += cell->width + 2 * padding;
        used.width = WICK_MAX(used.width, x);
    }
    return (extent){WICK_ROUND_UP(used.width, BLOCK), WICK_ROUND_UP(used.height, BLOCK)};
}

// The longer side counts too, as that is what a device limits.
static int64_t cost_of(extent size)
{
    int64_t longer = WICK_MAX(size.width, size.height);
    return longer > WICK_MAX_FLIPBOOK_SIZE ? INT64_MAX : size.width * size.height + longer * longer / 4;
}

bool wick_pack_pages(wick_flipbook *book)
{
    const int count = book->def.frame_count, padding = book->def.padding;
    wick_page **order = wick_allocate(&book->def.allocator, (size_t)count, sizeof(wick_page *));
    if (!order) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        order[i] = &book->pages[i];
    }
    qsort(order, (size_t)count, sizeof(wick_page *), taller_first);

    int best = WICK_MAX_FLIPBOOK_SIZE;
    int64_t least = INT64_MAX;
    for (int limit = best; limit > 0; limit -= limit / WIDTHS_AN_OCTAVE / 2 + 1) {
        int64_t cost = cost_of(shelve(order, count, padding, limit));
        best = cost < least ? limit : best;
        least = WICK_MIN(cost, least);
    }
    extent size = shelve(order, count, padding, best);
    book->width = (int)size.width;
    book->height = (int)size.height;
    wick_release(&book->def.allocator, order);
    return true;
}
