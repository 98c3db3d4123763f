#include "draw/sprite_copies.h"

#include <string.h>

#define AT(name) offsetof(wick_sprite_output, name)
static const size_t offsets[WICK_SPRITE_ARRAYS] = {WICK_EACH_SPRITE_ARRAY(AT)};

static float **array_of(const wick_sprite_output *sprites, int index)
{
    return (float **)((char *)sprites + offsets[index]);
}

wick_sprite_output wick_few_sprites_like(wick_few_sprites *room, const wick_sprite_output *like)
{
    wick_sprite_output output = {.color = like->color ? room->color : NULL};
    for (int i = 0; i < WICK_SPRITE_ARRAYS; i++) {
        if (*array_of(like, i)) {
            *array_of(&output, i) = memset(room->arrays[i], 0, sizeof room->arrays[i]);
        }
    }
    return output;
}

void wick_copy_sprites(const wick_sprite_output *to, size_t at, const wick_sprite_output *from, size_t count)
{
    for (int i = 0; i < WICK_SPRITE_ARRAYS; i++) {
        if (*array_of(to, i)) {
            memcpy(*array_of(to, i) + at, *array_of(from, i), count * sizeof(float));
        }
    }
    if (to->color) {
        memcpy(to->color + 4 * at, from->color, 4 * count * sizeof *to->color);
    }
}
