// The particle layer's state, and the functions that its files share.
#ifndef WICK_PARTICLES_PARTICLES_H
#define WICK_PARTICLES_PARTICLES_H

#include "layer/colliders.h"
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

// What newborns get from where they come from, in the layer's frame.
typedef struct wick_source {
    wick_vec3 position, velocity;
    wick_vec3 normal; // Of the collider that the parent hit, turned into the effect's frame. Otherwise 0.
    wick_vec3 color;  // The parent's, if it is inherited.
    uint32_t strand;
    wick_quat rotation; // Of a burst that the host asked for. Otherwise all zeros, which stands for the emitter's.
} wick_source;

// A collision within the present tick, in the layer's frame.
typedef struct wick_hit {
    int64_t time, born;
    wick_vec3 position, normal;
    wick_vec3 arriving, leaving; // Velocities.
    wick_vec3 color;
    uint32_t id, key;
    wick_contact contact;
} wick_hit;

// Births that follow each other, and are made in one way.
typedef struct wick_run {
    wick_cadence cadence;
    uint64_t beat;   // The first one's j.
    uint64_t number; // The first one's place in its family, which with `family` gives its key.
    uint64_t id;     // The first one's.
    uint64_t count;
    uint64_t family;
    size_t end;  // How many births of the slice are kept, up to and including this run.
    bool placed; // They start from `source`, and not from the emitter's path.
    wick_source source;
} wick_run;

// How far emission has come.
typedef struct wick_emission {
    wick_cadence cadence;
    double rate;
    uint64_t beat;      // Of the next birth at that rate.
    uint64_t number;    // Of the next birth; restarts with each period of a loop.
    uint64_t id;        // Of the next birth.
    uint64_t topped_up; // That id, once this tick has made up for `min_count`.
    int64_t next_event; // No burst, start, end or new period comes before this.
    size_t room;        // For more births in this tick, under the cap or the allowance.
    bool over_budget;   // It is the allowance that sets `room`.
} wick_emission;

// What is worked out from the description.
typedef struct wick_tuning {
    int64_t start, end;
    uint64_t family;
    size_t expected; // A guess at the most slots in use.
    wick_columns columns;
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
    size_t request_count;
    wick_obstacles obstacles;
    wick_frame emitter;      // From the effect's coordinates to the layer's, as this tick began. Only if it is steered.
    wick_vec3 hub, hub_axis; // What it orbits in this tick. The axis has length 1.
    wick_buffer hits, requests;
    size_t hit_count;
    bool requested; // The host has asked for a burst, so the description no longer bounds its count.
} wick_particles;

// The ribbon that the emitter's births join now. A local one goes along when the emitter jumps.
WICK_INLINE uint32_t wick_emitter_strand(const wick_particles *layer)
{
    return wick_layer_is_local(&layer->base) ? 0 : layer->base.stage->jumps;
}

// Whether each has a color of its own in the PARENT columns.
WICK_INLINE bool wick_particles_are_tinted(const wick_particles_description *settings)
{
    return settings->inherit_color || settings->shape.colored || settings->rules.count > 0;
}

WICK_INLINE bool wick_particles_have(const wick_particles *layer, wick_column column)
{
    return layer->storage.layout.columns & WICK_COLUMN_BIT(column);
}

WICK_INLINE const wick_particles_description *wick_particles_settings(const wick_particles *layer)
{
    return &layer->base.description->particles;
}

#endif
