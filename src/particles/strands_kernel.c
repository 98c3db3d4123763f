#include "base/lanes_gather.h"
#include "base/lanes_pack.h"
#include "draw/ordering.h"
#include "particles/strands.h"

// Writes a point for each lane.
WICK_INLINE void store_points(wick_strip_point *to, const wick_vu words[8])
{
    uint32_t pairs[4][2 * WICK_LANES];
    WICK_UNROLL
    for (int k = 0; k < 4; k++) {
        wick_vu_store_pairs(pairs[k], words[k], words[k + 4]);
    }
    WICK_UNROLL
    for (int i = 0; i < 2 * WICK_LANES; i += WICK_LANES) {
        wick_vu_store_quads((uint32_t *)to + 4 * i, wick_vu_load(pairs[0] + i), wick_vu_load(pairs[1] + i),
                            wick_vu_load(pairs[2] + i), wick_vu_load(pairs[3] + i));
    }
}

static void list_chunk(const wick_particles *layer, const wick_block *block, int first, uint32_t block_slot,
                       const wick_packing *packing, wick_members *members)
{
    const wick_layout *layout = &layer->storage.layout;
    const float *ages = wick_column_of(layout, block, WICK_COLUMN_AGE);
    const float *lives = wick_column_of(layout, block, WICK_COLUMN_LIFE);
    const uint32_t *strands = (const uint32_t *)wick_column_of(layout, block, WICK_COLUMN_STRAND);
    float lead = packing->instant.lead, tick_rate = layer->base.stage->tick_rate;
    uint32_t *keys = members->keys + members->count, *slots = members->slots + members->count;
    uint32_t next_strand = members->next_strand;
    float times[2][WICK_STRAND_CHUNK + WICK_MAX_LANES];
    int end = WICK_MIN(first + WICK_STRAND_CHUNK, block->count), count = 0;
    for (int i = first; i < end; i += WICK_LANES) {
        wick_vf age = wick_vf_load(ages + i) - lead, life = wick_vf_load(lives + i) * tick_rate;
        wick_mask alive = wick_vf_less(wick_vf_max(age, wick_vf_all(WICK_SHORTEST_LIFE * tick_rate)), life);
        wick_squeeze squeeze = wick_squeeze_for(alive & wick_mask_first(end - i));
        wick_vf_store(times[0] + count, wick_vf_squeeze(squeeze, age));
        wick_vf_store(times[1] + count, wick_vf_squeeze(squeeze, life - age));
        wick_vu_store(keys + count, wick_vu_squeeze(squeeze, wick_vu_load(strands + i) - next_strand));
        wick_vu_store(slots + count, wick_vu_squeeze(squeeze, (wick_vu)(wick_vi_index() + i) + block_slot));
        count += squeeze.count;
    }

    wick_strand_sprites sprites;
    wick_sprite_output output = wick_strand_output(&sprites);
    WICK_KERNEL(wick_sprite_kernels).pack(layer, block, first, end, packing, &output, 0);
    wick_strip_point *points = members->points + members->count;
    for (int i = 0; i < count; i += WICK_LANES) {
        wick_vu words[8];
        WICK_UNROLL
        for (int k = 0; k < 4; k++) {
            words[k] = wick_vf_bits(wick_vf_load(sprites.rows[k] + i));
        }
        wick_vu_load_pairs(sprites.colors + 4 * i, &words[4], &words[5]);
        words[6] = wick_vf_bits(wick_vf_load(times[0] + i));
        words[7] = wick_vf_bits(wick_vf_load(times[1] + i));
        store_points(points + i, words);
    }
    members->count += (size_t)count;
}

static void list(const wick_particles *layer, const wick_packing *packing, wick_members *members)
{
    uint32_t slot = 0;
    members->count = 0;
    for (const wick_block *block = layer->storage.first; block; block = block->next) {
        for (int first = 0; first < block->count; first += WICK_STRAND_CHUNK) {
            list_chunk(layer, block, first, slot, packing, members);
        }
        slot += (uint32_t)layer->storage.layout.stride;
    }
    members->span = WICK_KERNEL(wick_order_kernels).span(members->keys, members->count);
}

const wick_strand_kernels WICK_KERNEL(wick_strand_kernels) = {list};
