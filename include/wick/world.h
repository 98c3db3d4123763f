/// Worlds run instances of effects. Views turn a world into a draw list.
///
/// One thread changes a world at a time. While none does, any number may read it or draw it, each with its own view.
#ifndef WICK_WORLD_H
#define WICK_WORLD_H

#include <wick/draw.h>
#include <wick/effect.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most seconds that one call of wick_world_advance covers, and the longest period of a loop.
#define WICK_MAX_SECONDS 1e7

typedef struct wick_world wick_world;

/// Names an instance. 0 is never one. Calls on an instance that was removed do nothing, or return an error.
typedef uint64_t wick_id;

typedef struct wick_world_def {
    wick_space space;
    double max_update; ///< wick_world_update drops the time beyond this many seconds. Default: 1.
    wick_allocator allocator;
    wick_tasks tasks;
    wick_isa isa;
} wick_world_def;

WICK_API wick_world_def wick_default_world_def(void);
WICK_API wick_world *wick_world_create(const wick_world_def *def, wick_error *error);
WICK_API void wick_world_destroy(wick_world *world);

/// Lets `seconds` of real time pass, up to the world's `max_update`. A negative or NaN time does nothing.
/// How time is cut into updates does not change the result.
WICK_API void wick_world_update(wick_world *world, double seconds);

/// The same for seeking and baking: drops nothing, up to WICK_MAX_SECONDS.
WICK_API void wick_world_advance(wick_world *world, double seconds);

/// Makes `to` an exact copy of `from`, ids included. `to` keeps its allocator, tasks and instruction set, and reuses
/// its memory. If memory runs out, `to` is left empty.
WICK_API bool wick_world_copy(wick_world *to, const wick_world *from, wick_error *error);

/// The particles alive at this instant, visible or not. It looks at each one.
WICK_API size_t wick_world_particle_count(const wick_world *world);

/// A hash of every instance's time and live particles. Within a release it is the same on every machine.
WICK_API uint64_t wick_world_hash(const wick_world *world);

typedef struct wick_world_stats {
    size_t instances;
    uint64_t ticks;          ///< Simulated so far, summed over instances.
    uint64_t dropped_births; ///< Lost for want of memory.
    double dropped_seconds;  ///< Lost to `max_update`.
} wick_world_stats;

WICK_API wick_world_stats wick_world_get_stats(const wick_world *world);

/// As a seed: gives each instance the next of 0, 1, 2, ..., counted for each world.
#define WICK_SEED_AUTOMATIC UINT64_MAX

typedef struct wick_spawn_def {
    wick_vec3 position;
    uint64_t seed; ///< Default: WICK_SEED_AUTOMATIC.
    uint32_t mask; ///< A view draws the instance if their masks share a bit. Default: all bits.
    int32_t order; ///< Lower orders are drawn first; within one, far before near if any is alpha-blended.
    uint64_t user; ///< The host's own, handed back in batches.
    /// Above 0, steady particles repeat exactly after this many seconds, rounded to whole ticks. Rates and the
    /// speeds of noise are rounded to fit, and the warm-up lasts until the first particles have died, up to a minute.
    double period;
} wick_spawn_def;

WICK_API wick_spawn_def wick_default_spawn_def(void);

/// Adds an instance of the effect as it is now; the caller may change or destroy `effect` afterwards.
/// The instance starts, and does its warm-up, in the next update (even one of 0 seconds), so place and tune it first.
/// Returns 0 on failure.
WICK_API wick_id wick_spawn(wick_world *world, const wick_effect *effect, const wick_spawn_def *def, wick_error *error);

/// Removes an instance and its particles at once. An instance stays until this is called, finished or not.
WICK_API void wick_remove(wick_world *world, wick_id id);

/// The emitter travels to `position` in a straight line over the next update, emitting on the way.
/// A position that is not finite is ignored.
WICK_API void wick_move(wick_world *world, wick_id id, wick_vec3 position);

/// The emitter jumps to `position`. Live particles stay where they are.
WICK_API void wick_teleport(wick_world *world, wick_id id, wick_vec3 position);

/// Stops and resumes emission. Live particles carry on, and so do the layers that ride on them.
WICK_API void wick_stop(wick_world *world, wick_id id);
WICK_API void wick_start(wick_world *world, wick_id id);

/// Whether nothing is alive and nothing more will be born. True for an instance that was removed.
WICK_API bool wick_is_finished(const wick_world *world, wick_id id);

/// Multiplies the instance's time: 0 pauses it. Values outside 0 to 100 are ignored.
WICK_API void wick_set_time_scale(wick_world *world, wick_id id, double scale);

WICK_API void wick_set_mask(wick_world *world, wick_id id, uint32_t mask);
WICK_API void wick_set_order(wick_world *world, wick_id id, int32_t order);

/// Changes a property of one running instance, such as "flames.rate", in the effect file's units.
/// A change that is refused leaves the instance as it was. After WICK_ERROR_MEMORY it may hold in part: set it again.
WICK_API bool wick_set(wick_world *world, wick_id id, const char *path, wick_setting setting, wick_error *error);
WICK_API bool wick_set_number(wick_world *world, wick_id id, const char *path, double value, wick_error *error);

/// Swaps the instance's effect. Layers whose name and type match keep their particles, unless `tick_rate` or `unit`
/// differ, which restarts it. A grid of another size starts cold. It fails as wick_set does.
WICK_API bool wick_replace(wick_world *world, wick_id id, const wick_effect *effect, wick_error *error);

/// One live particle at this instant, on the effect file's axes and in its units.
typedef struct wick_particle {
    const char *layer;
    uint64_t id; ///< How many were born in its layer before it.
    wick_vec3 position, velocity;
    float age, life, size;
    wick_color color; ///< With its curves applied, but not `intensity`.
} wick_particle;

typedef void wick_particle_visitor(const wick_particle *particle, void *user);

/// Visits the live particles of the layer named `layer`, or of all if that is NULL: layer by layer, in birth order.
WICK_API bool wick_visit_particles(const wick_world *world, wick_id id, const char *layer, wick_particle_visitor *visit,
                                   void *user, wick_error *error);

/// Lights a spot of the heat layer named `layer`, or lets a drop fall on a ripple layer.
WICK_API bool wick_paint(wick_world *world, wick_id id, const char *layer, wick_brush brush, wick_error *error);

/// Fails if the instance has no heat layer named `layer`.
WICK_API bool wick_read_heat(const wick_world *world, wick_id id, const char *layer, wick_heat_cells *cells,
                             wick_error *error);

/// Builds draw lists and owns the latest.
typedef struct wick_view wick_view;

typedef struct wick_view_def {
    uint32_t mask; ///< Default: all bits.
    wick_allocator allocator;
} wick_view_def;

WICK_API wick_view_def wick_default_view_def(void);
WICK_API wick_view *wick_view_create(const wick_view_def *def, wick_error *error);
WICK_API void wick_view_destroy(wick_view *view);

/// Lists the world as it is at this instant. The list is never NULL, and stays valid until the view draws again or is
/// destroyed, whatever happens to the world. Its `post` is that of the first instance that the view's mask admits.
/// With a NULL camera nothing is culled or sorted by depth, and the projection shows two meters around the origin.
WICK_API const wick_draw_list *wick_view_draw(wick_view *view, const wick_world *world, const wick_camera *camera);

/// Gives the camera that the effect's file names, in the world's space, for an instance at the origin.
/// Returns false if it names none.
WICK_API bool wick_effect_camera(const wick_effect *effect, const wick_world *world, wick_camera *camera);

#ifdef __cplusplus
}
#endif

#endif
