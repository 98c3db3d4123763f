// One batch, for a picture of its own.
#ifndef WICK_BAKE_ALONE_H
#define WICK_BAKE_ALONE_H

#include <wick/draw.h>

// It has no solids and no glow, and borrows `batch`. Aim the projection's `clip_x` and `clip_y` at what is wanted.
static inline wick_draw_list wick_list_of_batch(const wick_draw_list *list, const wick_batch *batch)
{
    wick_draw_list alone = *list;
    alone.batches = batch;
    alone.batch_count = 1;
    alone.sprite_count = batch->count;
    alone.solid_count = 0;
    alone.post.bloom = 0;
    alone.projection.fit_width = false;
    return alone;
}

#endif
