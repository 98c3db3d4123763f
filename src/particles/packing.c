#include "particles/packing.h"

#include "draw/sprite_copies.h"

// Roughly how many of a particle's values are turned into a sprite's in that time.
#define COLUMNS_A_NANOSECOND 12

// What a layer's jobs share.
typedef struct order {
    const wick_particles *layer;
    wick_packing packing;
    wick_placement placement;
    wick_sprite_output output;
} order;

typedef struct piece {
    const wick_block *block;
    size_t at;
} piece;

static size_t bytes_for(const wick_particles *layer)
{
    return sizeof(order) + layer->storage.claimed_count * sizeof(piece);
}

static size_t cost_of(const wick_particles *layer, size_t count)
{
    return count * (size_t)layer->storage.layout.column_count / COLUMNS_A_NANOSECOND;
}

void wick_packing_measure(const wick_particles *layer, wick_draw_needs *needs)
{
    needs->job_bytes += bytes_for(layer);
    needs->job_cost += cost_of(layer, layer->storage.used_slots);
}

// Where the block's last vector of live particles begins.
static int find_tail(const order *job, const wick_block *block)
{
    int first = block->count;
    for (int alive = 0; first > 0 && alive < WICK_MAX_LANES;) {
        alive += wick_ticks_left(job->layer, block, --first, job->packing.instant.lead) > 0;
    }
    return first;
}

// The kernel writes up to a vector too much, which would land on another job's sprites. So the last go by way of a
// copy.
static void pack_piece(void *owner, void *part)
{
    const order *job = owner;
    const piece *own = part;
    const wick_sprite_kernels *kernels = wick_sprite_kernels_of(job->layer);
    int tail = find_tail(job, own->block);
    size_t at =
        tail > 0 ? kernels->pack(job->layer, own->block, 0, tail, &job->packing, &job->output, own->at) : own->at;
    wick_few_sprites room;
    wick_sprite_output last = wick_few_sprites_like(&room, &job->output);
    size_t count = kernels->pack(job->layer, own->block, tail, own->block->count, &job->packing, &last, 0);
    wick_copy_sprites(&job->output, at, &last, count);
}

size_t wick_particles_pack_later(const wick_particles *layer, const wick_packing *packing,
                                 const wick_sprite_output *output, wick_builder *builder)
{
    order *job = wick_builder_job_room(builder, bytes_for(layer));
    *job = (order){layer, *packing, *packing->placement, *output};
    job->packing.placement = &job->placement;
    piece *next = (piece *)(job + 1);
    size_t count = 0;
    for (const wick_block *block = layer->storage.first; block; block = block->next) {
        size_t alive = wick_sprite_kernels_of(layer)->count(layer, block, &packing->instant);
        if (alive > 0) {
            *next = (piece){block, count};
            wick_jobs_add(builder->jobs, pack_piece, job, next++, cost_of(layer, alive));
            count += alive;
        }
    }
    return count;
}
