/// Worlds run instances of effects.
///
/// One thread changes a world at a time. While none does, any number may read it or draw it, each with its own view.
#ifndef WICK_WORLD_H
#define WICK_WORLD_H

#include <wick/draw.h>
#include <wick/event.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most seconds that one call of wick_world_advance covers, and the longest period of a loop.
#define WICK_MAX_SECONDS 1e7

/// Holds instances, and their time.
typedef struct wick_world wick_world;

typedef struct wick_world_def {
    wick_space space;  ///< `units_per_meter` is from 1e-6 to 1e6.
    double max_update; ///< wick_world_update drops the time beyond this many seconds. Default: 1.
    /// The budget. Beyond it, effects are thinned as by `quality`, and then births are dropped.
    /// Default: WICK_MAX_PARTICLES.
    size_t max_particles;
    size_t max_events; ///< In one update; the rest are dropped, but for WICK_EVENT_FINISHED. Default: 262144.
    wick_allocator allocator;
    wick_tasks tasks;
    wick_isa isa;
    const wick_registry *registry; ///< For wick_add_field.
} wick_world_def;

/// Start from this, since zero is not the default for every member.
WICK_API wick_world_def wick_default_world_def(void);

/// Makes an empty world, or returns NULL. `def` is copied, and may be NULL for the defaults.
WICK_API wick_world *wick_world_create(const wick_world_def *def, wick_error *error);

/// Removes all its instances. Draw lists that were made from it stay valid. Accepts NULL.
WICK_API void wick_world_destroy(wick_world *world);

/// Lets `seconds` of real time pass, up to the world's `max_update`. A negative or NaN time does nothing.
/// How time is cut into updates does not change the result.
WICK_API void wick_world_update(wick_world *world, double seconds);

/// The same for seeking and baking: drops nothing, up to WICK_MAX_SECONDS, however long that takes.
WICK_API void wick_world_advance(wick_world *world, double seconds);

/// Makes `to` an exact copy of `from`, with its ids and pending moves but no events. `to` keeps its allocator, tasks
/// and instruction set, and reuses its memory: once it has held the same instances, a copy allocates nothing.
/// If memory runs out, `to` is left empty.
WICK_API bool wick_world_copy(wick_world *to, const wick_world *from, wick_error *error);

/// The particles alive at this instant, visible or not. It looks at each one.
WICK_API size_t wick_world_particle_count(const wick_world *world);

/// A hash of every instance's time and live particles. Within a release it is the same on every machine.
WICK_API uint64_t wick_world_hash(const wick_world *world);

/// Totals since the world was made. A copy takes over its original's.
typedef struct wick_world_stats {
    size_t instances;        ///< With the host's fields and colliders.
    uint64_t ticks;          ///< Simulated so far, summed over instances.
    uint64_t dropped_births; ///< Lost for want of memory, or to the budget.
    uint64_t dropped_events; ///< Lost for want of memory, or to `max_events`.
    double dropped_seconds;  ///< Lost to `max_update`.
    /// While this stays the same, no update has lacked memory. One that does goes on without whatever needed it: a
    /// birth, a field, a collider, a source or a step of a blend.
    uint64_t failed_allocations;
} wick_world_stats;

/// All zeros for NULL.
WICK_API wick_world_stats wick_world_get_stats(const wick_world *world);

/// What happened in the last update, advance or step: instance by instance, each in order of time. Warm-ups and seeks
/// are silent. The array lasts until the next of these or a copy into the world, whatever else is called meanwhile.
WICK_API const wick_event *wick_world_events(const wick_world *world, size_t *count);

/// Changes the world's `max_particles`. 0 is ignored.
WICK_API void wick_world_set_budget(wick_world *world, size_t max_particles);

#ifdef __cplusplus
}
#endif

#endif
