// The particle layer's state, and the functions that its files share.
#ifndef WICK_PARTICLES_PARTICLES_H
#define WICK_PARTICLES_PARTICLES_H

#include "particles/storage.h"
#include "space/forces.h"
#include "space/shapes.h"

extern const wick_layer_class wick_particles_class;

// A `keep` of this means that every birth is kept.
#define WICK_KEEP_ALL 65536U

// Evenly spaced births. Number j is at `anchor` + round((j + lead) × interval).
typedef struct wick_cadence {
    int64_t anchor;
    double lead, interval;
} wick_cadence;

// Births that follow each other, and are made in one way.
typedef struct wick_run {
    wick_cadence cadence;
    uint64_t beat;   // The first one's j.
    uint64_t number; // The first one's place in its family, which with `family` gives its key.
    uint64_t id;     // The first one's.
    uint64_t count;
    uint64_t family;
    size_t end;                   // How many births of the slice are kept, up to and including this run.
    wick_vec3 position, velocity; // The parent's, if there is one.
} wick_run;

// How far emission has come.
typedef struct wick_emission {
    wick_cadence cadence;
    double rate;
    uint64_t beat;      // Of the next birth at that rate.
    uint64_t number;    // Of the next birth; restarts with each period of a loop.
    uint64_t id;        // Of the next birth.
    int64_t next_event; // No burst, start, end or new period comes before this.
} wick_emission;

// What is worked out from the description.
typedef struct wick_tuning {
    int64_t start, end;
    uint64_t family;
    size_t expected; // A guess at the most slots in use.
    uint32_t columns;
    uint32_t keep; // The share of births that quality keeps.
    wick_cone cone;
} wick_tuning;

typedef struct wick_particles {
    wick_layer base;
    wick_storage storage;
    wick_forces forces;
    wick_buffer runs; // This slice's.
    size_t run_count;
    wick_emission emission;
    wick_tuning tuning;
} wick_particles;

WICK_INLINE const wick_particles_description *wick_particles_settings(const wick_particles *layer)
{
    return &layer->base.description->particles;
}

#endif
