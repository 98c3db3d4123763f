// Drawing particles as small meshes.
#ifndef WICK_PARTICLES_DEBRIS_H
#define WICK_PARTICLES_DEBRIS_H

#include "layer/layer.h"

void wick_debris_draw(const wick_layer *layer, const wick_placement *placement, wick_builder *builder);

#endif
