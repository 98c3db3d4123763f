#include "draw/ordering.h"

#include <string.h>

#include "base/radix.h"
#include "draw/camera.h"
#include "draw/sprite_copies.h"

#define OF_SPRITES(name) sprites->name
#define OF_BATCH(name) batch->name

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
    float *const arrays[] = {WICK_EACH_SPRITE_ARRAY(OF_SPRITES)};
    for (size_t i = 0; i < WICK_COUNT_OF(arrays); i++) {
        if (arrays[i]) {
            reverse(arrays[i], count, sizeof(float));
        }
    }
    reverse(sprites->color, count, COLOR_BYTES);
}

WICK_INLINE void rearrange(void *array, size_t count, size_t size, const uint32_t *order, void *room)
{
    memcpy(room, array, count * size);
    WICK_UNROLL
    for (size_t i = 0; i < count; i++) {
        memcpy((uint8_t *)array + i * size, (const uint8_t *)room + order[i] * size, size);
    }
}

static void sort_batch(const wick_batch *batch, const float depth[4], uint32_t *order, wick_isa isa)
{
    size_t count = batch->count;
    uint32_t *room = order + count, *keys = room + count;
    wick_radix_sort(keys, count, wick_order_kernels_for(isa)->key(batch, depth, keys), order, room);
    const float *const arrays[] = {WICK_EACH_SPRITE_ARRAY(OF_BATCH)};
    for (size_t i = 0; i < WICK_COUNT_OF(arrays); i++) {
        if (arrays[i]) {
            rearrange((float *)arrays[i], count, sizeof(float), order, room);
        }
    }
    rearrange((uint16_t *)batch->color, count, COLOR_BYTES, order, room);
}

void wick_sort_batches(wick_builder *builder, wick_isa isa)
{
    const wick_projection *projection = &builder->list.projection;
    const float ahead[4] = {projection->forward.x, projection->forward.y, projection->forward.z, 0};
    for (size_t i = 0; i < builder->sorted_count; i++) {
        sort_batch(&builder->list.batches[((const size_t *)builder->sorted.data)[i]],
                   projection->near_w > 0 ? projection->clip_w : ahead, builder->scratch.data, isa);
    }
}
