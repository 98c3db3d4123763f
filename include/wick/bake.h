/// For making pictures of an effect that nobody has staged: when to look, and from where.
///
/// Times are in seconds from the effect's start, after its warm-up. Every result is the same on every machine.
/// A call that fails leaves its results alone. Those that take a `def` run a world of their own, which is made from it;
/// NULL means the defaults.
#ifndef WICK_BAKE_H
#define WICK_BAKE_H

#include <wick/instance.h>
#include <wick/view.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The course of an effect, by the worst case of its lives. For a grid, a life is an estimate of how long its heat or
/// its waves last.
typedef struct wick_schedule {
    bool steady;      ///< It emits forever. Otherwise it is a one-shot.
    double developed; ///< Every layer has started, every burst has fired, and the first particles have all died.
    double end;       ///< The last particle has died. INFINITY if it is steady.
    double tick;      ///< The length of a tick. A loop lasts a whole number of them.
    bool loops;       ///< It is steady, or lasts over a minute. So a loop is made of it, not a run to its end.
} wick_schedule;

/// Reads the schedule from the effect's properties, without running it. Fails if the effect is not valid.
WICK_API bool wick_bake_schedule(const wick_effect *effect, wick_schedule *schedule, wick_error *error);

/// Whether the effect is a picture by itself: it is valid, has no camera, and its only visible layer is a grid. If so,
/// this gives that grid's size in cells, unless `width` or `height` is NULL. Draw such an effect with a NULL camera,
/// and it fills the target.
WICK_API bool wick_bake_grid_size(const wick_effect *effect, int *width, int *height);

/// Finds a good time for a still: when a steady effect has developed, or when a one-shot or a fitful one with this seed
/// is at its brightest and widest. It waits at most 30 seconds for any particle to die, and less if there are millions.
WICK_API bool wick_bake_moment(const wick_effect *effect, uint64_t seed, const wick_world_def *def, double *seconds,
                               wick_error *error);

/// Finds when the last of a one-shot with this seed has faded from sight, which is often well before its `end`.
/// For an effect that `loops`, it gives a minute.
WICK_API bool wick_bake_length(const wick_effect *effect, uint64_t seed, const wick_world_def *def, double *seconds,
                               wick_error *error);

/// Evenly spaced frames, of which the first shows a world as it is now.
typedef struct wick_frames {
    int count;
    double interval; ///< In seconds.
} wick_frames;

/// Makes one orthographic camera, looking from the front, that holds all that can be seen in any of the
/// frames, with a margin for their glow. `aspect` is their width over their height, from 1 / 16,384 to 16,384.
/// `world` is not changed.
WICK_API bool wick_bake_camera(const wick_world *world, wick_frames frames, float aspect, const wick_world_def *def,
                               wick_camera *camera, wick_error *error);

#ifdef __cplusplus
}
#endif

#endif
