// Ribbons: one through the live particles of each strand, from the oldest on to whatever emits them.
#ifndef WICK_PARTICLES_RIBBONS_H
#define WICK_PARTICLES_RIBBONS_H

#include "particles/reading.h"

// Returns the most points that the layer's ribbons can have, and raises `scratch_bytes` to what writing them needs.
size_t wick_ribbons_measure(const wick_particles *layer, size_t *scratch_bytes);

// Around the ribbons' heads, which are no particles of the layer. In the stage's space.
wick_box wick_ribbon_head_bounds(const wick_particles *layer);

// Writes the points where the builder's next ones go, and returns how many. `look` has the plane, if the facing has
// one.
size_t wick_ribbons_write(const wick_particles *layer, const wick_packing *packing, const wick_look *look,
                          wick_builder *builder);

#endif
