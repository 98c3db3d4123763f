// Writing a layer's sprites later and on several threads, a block at a time.
#ifndef WICK_PARTICLES_PACKING_H
#define WICK_PARTICLES_PACKING_H

#include "particles/reading.h"

// The room that wick_particles_pack_later takes in a builder. 0 for a layer too small to be worth it.
size_t wick_packing_bytes(const wick_particles *layer);

// As wick_particles_pack, but the sprites are there only once the builder's jobs are done. The builder has jobs, and
// room for these. The placement's lights are not kept.
size_t wick_particles_pack_later(const wick_particles *layer, const wick_packing *packing,
                                 const wick_sprite_output *output, wick_builder *builder);

#endif
