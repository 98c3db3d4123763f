/// Instances of effects, and the host's own fields and colliders: adding them to a world, and steering them.
///
/// Calls that return nothing ignore a stale id, and numbers that are not finite or are out of range. The others fail,
/// and fill in `error`. Places are in the host's space. A call that takes a `const` world only reads it.
#ifndef WICK_INSTANCE_H
#define WICK_INSTANCE_H

#include <wick/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/// As a seed: gives each instance the next of 0, 1, 2, ..., counted for each world.
#define WICK_SEED_AUTOMATIC UINT64_MAX

/// How an instance begins.
typedef struct wick_spawn_def {
    wick_vec3 position;
    wick_quat rotation; ///< Default: none.
    float scale;        ///< From 1e-6 to 1e6. Default: 1.
    float quality;      ///< From 0 to 1. Default: 1.
    uint64_t seed;      ///< Default: WICK_SEED_AUTOMATIC.
    /// A view draws the instance, and the host's fields and colliders act on it, if their masks share a bit.
    /// Default: all bits.
    uint32_t mask;
    int32_t order; ///< Lower orders are drawn first; within one, far before near if any is alpha-blended.
    uint64_t user; ///< The host's own, handed back in batches.
    /// Above 0, steady particles repeat exactly after this many seconds, rounded to whole ticks. Rates and the
    /// speeds of noise are rounded to fit, and the warm-up lasts until the first particles have died, up to a minute.
    double period;
    double age;                ///< It starts as if it had run this many seconds, after its warm-up.
    uint32_t events;           ///< Which wick_event_types it reports, joined by |. Default: none.
    bool remove_when_finished; ///< For one-shots that the host need not track.
} wick_spawn_def;

/// Start from this, since zero is not the default for every member.
WICK_API wick_spawn_def wick_default_spawn_def(void);

/// Adds an instance of the effect as it is now; the caller may change or destroy `effect` afterwards.
/// The instance starts, and does its warm-up, in the next update (even one of 0 seconds), so place and tune it first.
/// `def` may be NULL. Returns 0 on failure, as when its `age` is over WICK_MAX_SECONDS or WICK_MAX_SEEK_STEPS.
WICK_API wick_id wick_spawn(wick_world *world, const wick_effect *effect, const wick_spawn_def *def, wick_error *error);

/// Removes an instance and its particles at once. Unless it was spawned otherwise, it stays until then.
WICK_API void wick_remove(wick_world *world, wick_id id);

/// The emitter travels to `position` in a straight line over the next update, emitting on the way.
/// A position that is not finite is ignored.
WICK_API void wick_move(wick_world *world, wick_id id, wick_vec3 position);

/// The emitter jumps to `position`, and to its latest rotation. Live particles stay, unless their layer is local.
WICK_API void wick_teleport(wick_world *world, wick_id id, wick_vec3 position);

/// The instance turns to `rotation` over the next update, by the shorter way. Its length does not matter.
WICK_API void wick_rotate(wick_world *world, wick_id id, wick_quat rotation);

/// A turn about `axis`, counter-clockwise in a right-handed space. The same bits on every machine.
WICK_API wick_quat wick_rotation(wick_vec3 axis, float degrees);

/// Sets the instance's size, from 1e-6 to 1e6. All its lengths change at once, about the emitter, and none of its
/// times.
WICK_API void wick_scale(wick_world *world, wick_id id, float scale);

/// Fires a burst from the layer named `layer`, stopped or not, as soon as time passes. Earlier particles live on.
/// They are born at `position`, or if that is NULL where the instance was last sent, and with its latest rotation.
/// A layer that is `on` another is refused.
WICK_API bool wick_emit(wick_world *world, wick_id id, const char *layer, int count, const wick_vec3 *position,
                        wick_error *error);

/// Stops emission. Live particles carry on, and so do the layers that ride on them.
WICK_API void wick_stop(wick_world *world, wick_id id);

/// Resumes emission after wick_stop, from wherever the instance was last sent.
WICK_API void wick_start(wick_world *world, wick_id id);

/// Whether nothing is alive and nothing more will be born. True for an instance that was removed.
WICK_API bool wick_is_finished(const wick_world *world, wick_id id);

/// Multiplies the instance's time: 0 pauses it. Values outside 0 to 100 are ignored.
WICK_API void wick_set_time_scale(wick_world *world, wick_id id, double scale);

/// Holds the instance's time still. It is still drawn, and can be moved.
WICK_API void wick_pause(wick_world *world, wick_id id);

/// Lets its time go on, at the time scale that it had.
WICK_API void wick_resume(wick_world *world, wick_id id);

/// Clears the instance, and starts it again in the next update with the same seed and its present settings.
WICK_API bool wick_restart(wick_world *world, wick_id id, wick_error *error);

/// Takes one instance to `seconds` after its warm-up, paused or not. Going back restarts it and plays forward, so the
/// result is that of straight playback, had it always been where it is now, with its present settings. That also
/// ends a wick_stop. Bursts from wick_emit that are still to fire do so at the start of the seek.
/// It fails with WICK_ERROR_LIMIT, at once, if it would take over WICK_MAX_SEEK_STEPS.
WICK_API bool wick_seek(wick_world *world, wick_id id, double seconds, wick_error *error);

/// Takes one instance on to the end of its next whole tick, `ticks` times, paused or not.
/// It does nothing if that is over WICK_MAX_SECONDS or WICK_MAX_SEEK_STEPS.
WICK_API void wick_step(wick_world *world, wick_id id, int ticks);

/// The instance's seconds since its warm-up. 0 for a stale id.
WICK_API double wick_get_time(const wick_world *world, wick_id id);

/// From 0 to 1: about this share of later births is kept, at the same brightness. It multiplies the effect's own.
WICK_API void wick_set_quality(wick_world *world, wick_id id, float quality);

/// Sets the quality from how large the instance looks to the nearest of `count` cameras, and returns it.
/// It is 1 from `full_size` on, a share of the screen's height such as 0.25, and least when no camera can see it.
WICK_API float wick_fit_quality(wick_world *world, wick_id id, const wick_camera *cameras, int count, float full_size);

/// Changes to one of the effect's `states`, blending over `seconds` of the instance's time. NULL or "" is the effect
/// with no state. No particle is lost.
WICK_API bool wick_set_state(wick_world *world, wick_id id, const char *state, double seconds, wick_error *error);

/// Gives one instance new triangles for its shapes and colliders whose `file` is `name`, or for all if that is NULL.
/// They are on the effect's axes and in its units, and are copied. It is meant to be called every frame.
WICK_API bool wick_set_mesh(wick_world *world, wick_id id, const char *name, wick_triangles triangles,
                            wick_error *error);

/// The same for the pixels of its image shapes.
WICK_API bool wick_set_image(wick_world *world, wick_id id, const char *name, wick_image image, wick_error *error);

/// Changes which wick_event_types the instance reports, joined by |.
WICK_API void wick_set_events(wick_world *world, wick_id id, uint32_t events);

/// Changes its `mask`: see wick_spawn_def.
WICK_API void wick_set_mask(wick_world *world, wick_id id, uint32_t mask);

/// Changes its `order`: see wick_spawn_def.
WICK_API void wick_set_order(wick_world *world, wick_id id, int32_t order);

/// Changes a property of one running instance, such as "flames.rate", in the effect file's units.
/// A change that is refused leaves the instance as it was. After WICK_ERROR_MEMORY it may hold in part: set it again.
WICK_API bool wick_set(wick_world *world, wick_id id, const char *path, wick_setting setting, wick_error *error);

/// The same for a number. After the instance's first change, which copies its effect, this allocates nothing.
WICK_API bool wick_set_number(wick_world *world, wick_id id, const char *path, double value, wick_error *error);

/// Swaps the instance's effect. Layers whose name, type and space match keep their particles, unless `tick_rate` or
/// `unit` differ, which restarts it. A grid of another size starts cold. It fails as wick_set does.
WICK_API bool wick_replace(wick_world *world, wick_id id, const wick_effect *effect, wick_error *error);

/// Adds a field of the host's, which acts on every instance whose mask shares a bit with `def`'s. It is written
/// as in an effect file, in meters with +Y up, and placed in the host's space by `def`. The id works with wick_move,
/// wick_teleport, wick_rotate, wick_scale, wick_set_mask, wick_set_mesh and wick_remove. For wick_set, its properties
/// are under "fields.0". Returns 0 on failure.
WICK_API wick_id wick_add_field(wick_world *world, wick_setting field, const wick_spawn_def *def, wick_error *error);

/// The same for a collider, whose properties are under "colliders.0".
WICK_API wick_id wick_add_collider(wick_world *world, wick_setting collider, const wick_spawn_def *def,
                                   wick_error *error);

/// Adds an `air` field, which carries particles as far as their drag and winds tie them to the air. Its velocity and
/// the standard deviation of its gusts are in the host's space.
WICK_API wick_id wick_add_wind(wick_world *world, wick_vec3 velocity, float gust, const wick_spawn_def *def,
                               wick_error *error);

/// Changes a wind from wick_add_wind.
WICK_API bool wick_set_wind(wick_world *world, wick_id id, wick_vec3 velocity, float gust, wick_error *error);

/// One live particle at this instant, on the effect file's axes and in its units, from the world's origin.
typedef struct wick_particle {
    const char *layer;
    uint64_t id; ///< How many were born in its layer before it.
    wick_vec3 position, velocity;
    float age, life, size;
    wick_color color; ///< With its curves applied, but not `intensity`.
} wick_particle;

/// It must not change the world. `particle` lasts until it returns.
typedef void wick_particle_visitor(const wick_particle *particle, void *user);

/// Visits the live particles of the layer named `layer`, or of all if that is NULL: layer by layer, in birth order.
WICK_API bool wick_visit_particles(const wick_world *world, wick_id id, const char *layer, wick_particle_visitor *visit,
                                   void *user, wick_error *error);

/// Lights a spot of the heat or fluid layer named `layer`, or lets a drop fall on a ripple layer.
WICK_API bool wick_paint(wick_world *world, wick_id id, const char *layer, wick_brush brush, wick_error *error);

/// Gives a heat layer's cells. Fails if the instance has no heat layer named `layer`.
WICK_API bool wick_read_heat(const wick_world *world, wick_id id, const char *layer, wick_heat_cells *cells,
                             wick_error *error);

/// The same for a fluid layer. It shows the end of the present tick.
WICK_API bool wick_read_fluid(const wick_world *world, wick_id id, const char *layer, wick_fluid_state *state,
                              wick_error *error);

#ifdef __cplusplus
}
#endif

#endif
