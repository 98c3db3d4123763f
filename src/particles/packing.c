#include "particles/packing.h"

#include "draw/sprite_copies.h"

// In fewer places than this, counting and handing out the sprites costs as much as a thread saves.
#define FEWEST_SLOTS 1000

// Roughly, in picoseconds for each of a particle's columns.
#define COLUMN_COST 90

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

size_t wick_packing_bytes(const wick_particles *layer)
{
    const wick_storage *storage = &layer->storage;
    return wick_storage_capacity(storage) < FEWEST_SLOTS ? 0 : sizeof(order) + storage->claimed_count * sizeof(piece);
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

// The kernel writes up to a vector too much, which would land on another job's sprites. So the last go by way of a copy.
static void pack_piece(void *owner, void *part)
{
    const order *job = owner;
    const piece *own = part;
    const wick_sprite_kernels *kernels = wick_sprite_kernels_of(job->layer);
    int tail = find_tail(job, own->block);
    size_t at = tail > 0 ? kernels->pack(job->layer, own->block, 0, tail, &job->packing, &job->output, own->at) : own->at;
    wick_few_sprites room;
    wick_sprite_output last = wick_few_sprites_like(&room, &job->output);
    size_t count = kernels->pack(job->layer, own->block, tail, own->block->count, &job->packing, &last, 0);
    wick_copy_sprites(&job->output, at, &last, count);
}

size_t wick_particles_pack_later(const wick_particles *layer, const wick_packing *packing,
                                 const wick_sprite_output *output, wick_builder *builder)
{
    order *job = wick_builder_job_room(builder, wick_packing_bytes(layer));
    *job = (order){layer, *packing, *packing->placement, *output};
    job->packing.placement = &job->placement;
    job->placement.light_count = 0;
    piece *next = (piece *)(job + 1);
    size_t count = 0, cost = COLUMN_COST * (size_t)layer->storage.layout.column_count;
    for (const wick_block *block = layer->storage.first; block; block = block->next) {
        size_t alive = wick_sprite_kernels_of(layer)->count(layer, block, &packing->instant);
        if (alive > 0) {
            *next = (piece){block, count};
            wick_jobs_add(builder->jobs, pack_piece, job, next++, alive * cost / 1000);
            count += alive;
        }
    }
    return count;
}
