/// Births, deaths, collisions and ends, as the host reads them after an update.
#ifndef WICK_EVENT_H
#define WICK_EVENT_H

#include <wick/effect.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Names an instance. 0 is never one. Calls on an instance that was removed do nothing, or return an error.
typedef uint64_t wick_id;

typedef enum wick_event_type {
    WICK_EVENT_BIRTH = 1,
    WICK_EVENT_DEATH = 2,
    WICK_EVENT_COLLISION = 4,
    WICK_EVENT_FINISHED = 8, ///< Each time wick_is_finished becomes true. Only the first four members are set.
} wick_event_type;

/// Something that happened to an instance that asked for it. Places are in the host's space.
typedef struct wick_event {
    wick_event_type type;
    wick_id instance;
    uint64_t user; ///< The instance's.
    double time;   ///< On the instance's clock, as wick_get_time counts.
    char layer[WICK_MAX_NAME + 1];
    uint64_t particle;  ///< Its `id`.
    wick_vec3 position; ///< The particle's center.
    wick_vec3 velocity; ///< In a collision, as it arrived.

    wick_vec3 normal;                 ///< The rest is for collisions. A unit vector, on the side that was hit.
    char collider[WICK_MAX_NAME + 1]; ///< Its `name`, or else its type.
    wick_id collider_id;              ///< What wick_add_collider returned; or `instance`, if it is the effect's own.
    uint64_t collider_user;           ///< The user value of that.
} wick_event;

#ifdef __cplusplus
}
#endif

#endif
