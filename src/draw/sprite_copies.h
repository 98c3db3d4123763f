// Moving a few sprites between a draw list and room of their own.
#ifndef WICK_DRAW_SPRITE_COPIES_H
#define WICK_DRAW_SPRITE_COPIES_H

#include "draw/builder.h"

#define WICK_SPRITE_ARRAYS 18 // Of floats, in a wick_sprite_output.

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
