// The calls on worlds and instances that take or give a structure.
#include <math.h>

#include "web.h"

_Static_assert(offsetof(wick_event, instance) == 8 && offsetof(wick_event, time) == 24 &&
                   offsetof(wick_event, layer) == 32 && offsetof(wick_event, particle) == 96 &&
                   offsetof(wick_event, position) == 104 && offsetof(wick_event, velocity) == 116 &&
                   offsetof(wick_event, normal) == 128 && offsetof(wick_event, collider) == 140 &&
                   offsetof(wick_event, collider_id) == 208 && sizeof(wick_event) == 224,
               "web/src/events.ts has these places");

WEB_EXPORT wick_world *web_world_create(wick_axis up, bool left_handed, float units_per_meter, double max_update,
                                        double max_particles, wick_error *error)
{
    wick_world_def def = wick_default_world_def();
    def.space = (wick_space){up, left_handed, units_per_meter};
    def.max_update = max_update;
    def.max_particles = (size_t)fmin(fmax(max_particles, 0), (double)def.max_particles);
    return wick_world_create(&def, error);
}

WEB_EXPORT size_t web_count_events(const wick_world *world)
{
    size_t count;
    wick_world_events(world, &count);
    return count;
}

WEB_EXPORT char *web_world_stats(const wick_world *world, wick_error *error)
{
    wick_world_stats stats = wick_world_get_stats(world);
    const wick_setting members[] = {
        wick_member("instances", wick_number((double)stats.instances)),
        wick_member("ticks", wick_number((double)stats.ticks)),
        wick_member("droppedBirths", wick_number((double)stats.dropped_births)),
        wick_member("droppedEvents", wick_number((double)stats.dropped_events)),
        wick_member("droppedSeconds", wick_number(stats.dropped_seconds)),
    };
    return web_json_object(members, WICK_COUNT_OF(members), error);
}

// It lasts until the next.
WEB_EXPORT const wick_spawn_def *web_spawn_def(const wick_vec3 *position, const wick_quat *rotation, float scale,
                                               float quality, uint32_t mask, int32_t order, double period, double age,
                                               uint64_t seed, uint32_t events, bool remove_when_finished)
{
    static wick_spawn_def def;
    def = (wick_spawn_def){.position = *position,
                           .rotation = *rotation,
                           .scale = scale,
                           .quality = quality,
                           .seed = seed,
                           .mask = mask,
                           .order = order,
                           .period = period,
                           .age = age,
                           .events = events,
                           .remove_when_finished = remove_when_finished};
    return &def;
}

WEB_EXPORT bool web_set_mesh(wick_world *world, wick_id id, const char *name, const wick_vec3 *positions,
                             size_t position_count, const uint32_t *indices, size_t triangle_count, wick_error *error)
{
    return wick_set_mesh(world, id, name, (wick_triangles){positions, position_count, indices, triangle_count}, error);
}

WEB_EXPORT bool web_paint(wick_world *world, wick_id id, const char *layer, float x, float y, float radius,
                          float strength, float vx, float vy, bool lasting, wick_error *error)
{
    return wick_paint(world, id, layer, (wick_brush){x, y, radius, strength, lasting, vx, vy}, error);
}

static void count_particle(const wick_particle *particle, void *user)
{
    (void)particle;
    ++*(size_t *)user;
}

// 0 means failure.
WEB_EXPORT size_t web_count_particles_plus_one(const wick_world *world, wick_id id, const char *layer,
                                               wick_error *error)
{
    size_t count = 1;
    return wick_visit_particles(world, id, layer, count_particle, &count, error) ? count : 0;
}
