#include "draw/ordering.h"

#include <string.h>

#include "draw/camera.h"
#include "draw/radix.h"

// The float arrays of a wick_batch or a wick_sprite_output that sprites with colors can have.
#define ARRAYS_OF(sprites)                                                                                             \
    {                                                                                                                  \
        (sprites)->x, (sprites)->y, (sprites)->z, (sprites)->size, (sprites)->rotation, (sprites)->stretch_x,          \
            (sprites)->stretch_y, (sprites)->stretch_z, (sprites)->frame, (sprites)->height                            \
    }

#define COLOR_BYTES (4 * sizeof(uint16_t))

// `size` is a constant, and at most COLOR_BYTES.
WICK_INLINE void reverse(void *array, size_t count, size_t size)
{
    uint8_t *bytes = array, held[COLOR_BYTES];
    for (size_t i = 0; i < count / 2; i++) {
        memcpy(held, bytes + i * size, size);
        memcpy(bytes + i * size, bytes + (count - 1 - i) * size, size);
        memcpy(bytes + (count - 1 - i) * size, held, size);
    }
}

void wick_reverse_sprites(const wick_sprite_output *sprites, size_t count)
{
    float *const arrays[] = ARRAYS_OF(sprites);
    for (size_t i = 0; i < WICK_COUNT_OF(arrays); i++) {
        if (arrays[i]) {
            reverse(arrays[i], count, sizeof(float));
        }
    }
    reverse(sprites->color, count, COLOR_BYTES);
}

WICK_INLINE void rearrange(void *array, size_t count, size_t size, const wick_keyed *order, void *room)
{
    memcpy(room, array, count * size);
    for (size_t i = 0; i < count; i++) {
        memcpy((uint8_t *)array + i * size, (const uint8_t *)room + order[i].index * size, size);
    }
}

static void sort_batch(const wick_batch *batch, const float depth[4], wick_keyed *items)
{
    size_t count = batch->count;
    const float *x = batch->x, *y = batch->y, *z = batch->z;
    for (size_t i = 0; i < count; i++) {
        items[i] = (wick_keyed){wick_far_first_key(wick_row_at(depth, (wick_vec3){x[i], y[i], z[i]})), (uint32_t)i};
    }
    const wick_keyed *order = wick_radix_sort(items, count);
    void *room = order == items ? items + count : items;
    const float *const arrays[] = ARRAYS_OF(batch);
    for (size_t i = 0; i < WICK_COUNT_OF(arrays); i++) {
        if (arrays[i]) {
            rearrange((float *)arrays[i], count, sizeof(float), order, room);
        }
    }
    rearrange((uint16_t *)batch->color, count, COLOR_BYTES, order, room);
}

void wick_sort_batches(wick_builder *builder)
{
    // Distances from an eye share their high bits, which saves the sort a pass.
    const wick_projection *projection = &builder->list.projection;
    const float ahead[4] = {projection->forward.x, projection->forward.y, projection->forward.z, 0};
    for (size_t i = 0; i < builder->sorted_count; i++) {
        sort_batch(&builder->list.batches[((const size_t *)builder->sorted.data)[i]],
                   projection->near_w > 0 ? projection->clip_w : ahead, builder->scratch.data);
    }
}
