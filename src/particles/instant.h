// Going back from a layer's state, which stands for the end of a tick, to an instant within that tick.
#ifndef WICK_PARTICLES_INSTANT_H
#define WICK_PARTICLES_INSTANT_H

#include "particles/particles.h"

// In the layer's frame, the position was x + along × coast + shift, and the velocity heading × speed + kick.
typedef struct wick_instant {
    float lead;                 // How many ticks before the state's time it is.
    wick_column along, heading; // The first of three columns.
    float coast, speed;
    wick_vec3 shift, kick;
} wick_instant;

// Exact if every particle of the layer has the same acceleration and drag. Otherwise it steps along velocity.
wick_instant wick_instant_before(const wick_particles *layer, float lead);

#endif
