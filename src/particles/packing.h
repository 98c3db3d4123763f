// Writing a layer's sprites later and on several threads, a block at a time.
#ifndef WICK_PARTICLES_PACKING_H
#define WICK_PARTICLES_PACKING_H

#include "particles/reading.h"
#include "particles/thinning.h"

// In fewer places than this, counting and handing out the sprites costs as much as a thread saves.
#define WICK_FEWEST_SHARED_SLOTS 1000

// Not if the sprites are read as soon as they are written, nor if they need the lights, whose room is used again.
static inline bool wick_packing_can_wait(const wick_particles *layer)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    return wick_storage_capacity(&layer->storage) >= WICK_FEWEST_SHARED_SLOTS && settings->form == WICK_FORM_SPRITE &&
           settings->sort != WICK_SORT_REVERSE && settings->lit == 0 &&
           !(settings->blend == WICK_BLEND_FLAME && wick_is_weighted(layer));
}

// Adds what wick_particles_pack_later needs.
void wick_packing_measure(const wick_particles *layer, wick_draw_needs *needs);

// As wick_particles_pack, but the sprites are there only once the builder's jobs are done.
size_t wick_particles_pack_later(const wick_particles *layer, const wick_packing *packing,
                                 const wick_sprite_output *output, wick_builder *builder);

#endif
