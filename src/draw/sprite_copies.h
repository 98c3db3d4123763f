// Moving a few sprites between a draw list and room of their own.
#ifndef WICK_DRAW_SPRITE_COPIES_H
#define WICK_DRAW_SPRITE_COPIES_H

#include "draw/builder.h"

#define WICK_SPRITE_ARRAYS 18 // Of floats, in a wick_sprite_output.

// Names them, as both a wick_sprite_output and a wick_batch do.
#define WICK_EACH_SPRITE_ARRAY(EACH)                                                                                   \
    EACH(x), EACH(y), EACH(z), EACH(size), EACH(rotation), EACH(stretch_x), EACH(stretch_y), EACH(stretch_z),          \
        EACH(heat), EACH(age), EACH(source_x), EACH(source_z), EACH(frame), EACH(height), EACH(side_x), EACH(side_y),  \
        EACH(side_z), EACH(along)

// Room for WICK_BATCH_PADDING sprites, and as many again to write past them.
typedef struct wick_few_sprites {
    float arrays[WICK_SPRITE_ARRAYS][2 * WICK_BATCH_PADDING];
    uint16_t color[4 * 2 * WICK_BATCH_PADDING];
} wick_few_sprites;

// An output into `room`, which it clears, with the arrays that `like` has.
wick_sprite_output wick_few_sprites_like(wick_few_sprites *room, const wick_sprite_output *like);

// Copies the first `count` of `from` to place `at` of `to`, and not one more. The two have the same arrays.
void wick_copy_sprites(const wick_sprite_output *to, size_t at, const wick_sprite_output *from, size_t count);

#endif
