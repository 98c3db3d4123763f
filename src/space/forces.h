// Fields as they stand for one tick: the few numbers that kernels need of each.
#ifndef WICK_SPACE_FORCES_H
#define WICK_SPACE_FORCES_H

#include "base/clock.h"
#include "base/frame.h"
#include "base/isa.h"
#include "base/memory.h"
#include "effect/description.h"

struct wick_flow;

// dv/dt = acceleration + lift × temperature - drag × v, the same everywhere.
typedef struct wick_uniform_force {
    wick_vec3 acceleration, lift;
    float drag;
} wick_uniform_force;

// With o the offset from `center`, each falls off as (width / (core + o²))².
typedef struct wick_centered_force {
    wick_vec3 center;
    float width, core;
    wick_vec3 axis; // A vortex's, times its strength.
    float strength; // An attractor's. An aligned vortex's is part of its `width`.
} wick_centered_force;

// One wave of turbulence: the curl of a potential along z, so it has no divergence. Unless it is tilted, it does not
// push along z.
typedef struct wick_wave_force {
    wick_vec3 turns_per_unit, push;
    float phase;
} wick_wave_force;

// Draws particles toward the velocity of a fluid layer.
typedef struct wick_flow_force {
    int layer;
    float drag;
} wick_flow_force;

typedef enum wick_force_type {
    WICK_FORCE_UNIFORM,
    WICK_FORCE_VORTEX,
    WICK_FORCE_ALIGNED_VORTEX, // About the effect's x, y or z, as all planar ones are. It spins about its own z.
    WICK_FORCE_ATTRACTOR,
    WICK_FORCE_WAVE,
    WICK_FORCE_TILTED_WAVE,
    WICK_FORCE_FLOW, // Only the layer can find its velocities, so `apply` passes it over.
} wick_force_type;

typedef struct wick_force {
    wick_force_type type;
    uint8_t axes[3]; // Which of the effect's axes are its own x, y and z.
    bool spares_one; // It rides on a particle of the layer it acts on...
    uint32_t spared; // ...whose id this is.
    union {
        wick_uniform_force uniform;
        wick_centered_force centered;
        wick_wave_force wave;
        wick_flow_force flow;
    };
} wick_force;

// A field of the host's.
typedef struct wick_custom_force {
    wick_custom custom;
    wick_frame frame; // From its own coordinates to the layer's.
    float strength;
    double time;
    bool spares_one;
    uint32_t spared;
} wick_custom_force;

// All that acts on one layer.
typedef struct wick_forces {
    wick_uniform_force uniform; // The sum of those that act on all alike, and lift only along y.
    wick_vec3 air;              // Adds this times a particle's drag to its acceleration.
    wick_buffer placed;         // The other wick_forces.
    size_t count;
    wick_buffer customs;
    size_t custom_count;
    bool drag_varies; // One of `placed` has a drag or a lift.
    bool lifts;       // One of them all has a lift.
    bool flows;       // One of `placed` is a flow.
    bool changing;    // The next tick's may differ.
} wick_forces;

// One occurrence of a field: on a carrier, or on its own.
typedef struct wick_field_site {
    wick_moment moment;
    wick_frame frame; // From the field's coordinates to the layer's.
    float weight;     // Multiplies its strength.
    uint32_t key;     // For its random values.
    uint32_t seed;    // The instance's, so that all its layers feel the same gusts.
    bool planar;
    bool spares_one;
    uint32_t spared;
} wick_field_site;

static inline bool wick_field_is_uniform(const wick_field *field)
{
    return field->type <= WICK_FIELD_AIR;
}

// Folds `air` into the uniform acceleration, as far as all particles have the same `drag` of their own.
void wick_forces_blow(wick_forces *forces, float drag, bool drag_is_shared);

static inline bool wick_forces_vary_with_place(const wick_forces *forces)
{
    return forces->count > 0 || forces->custom_count > 0;
}

void wick_forces_clear(wick_forces *forces);
bool wick_forces_copy(wick_forces *to, const wick_forces *from, const wick_allocator *allocator);
void wick_forces_release(wick_forces *forces, const wick_allocator *allocator);

// The most that one site of `field` adds to `placed`.
size_t wick_field_force_count(const wick_field *field);

// If memory runs out, the field has no effect for this tick.
void wick_forces_add(wick_forces *forces, const wick_field *field, const wick_field_site *site,
                     const wick_allocator *allocator);

#define WICK_SAMPLE_COUNT 256

// Points to find the forces at, and the sums. Few enough to stay in the fastest cache through every force.
typedef struct wick_samples {
    _Alignas(WICK_ALIGNMENT) float accelerations[3][WICK_SAMPLE_COUNT];
    float temperature[WICK_SAMPLE_COUNT], drag[WICK_SAMPLE_COUNT]; // Only touched if `drag_varies`.
    const float *places[3];
    const uint32_t *ids;
    int count;
} wick_samples;

// Adds the host's fields to the samples' acceleration.
void wick_forces_apply_custom(const wick_forces *forces, wick_samples *samples);

// Arrays that the caller reads next, as long as the samples' and `stride` apart. The forces' arithmetic hides the wait
// for them.
typedef struct wick_upcoming {
    const float *first;
    ptrdiff_t stride;
    int count; // At least 2, and even.
} wick_upcoming;

typedef struct wick_force_kernels {
    // Adds the placed forces to the samples' acceleration and drag.
    void (*apply)(const wick_forces *forces, wick_samples *samples, wick_upcoming upcoming);

    // Does the same for a flow. `frame` is from its cells to the samples' places.
    void (*follow)(const struct wick_flow *flow, const wick_frame *frame, float drag, wick_samples *samples);
} wick_force_kernels;

WICK_DECLARE_KERNELS(wick_force_kernels)

#endif
