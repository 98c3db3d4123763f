// What the tests of collisions share.
#ifndef WICK_TESTS_PARTICLES_COLLISIONS_H
#define WICK_TESTS_PARTICLES_COLLISIONS_H

#include "support/scene.h"

#define GRAVITY "'fields': [{'type': 'gravity', 'acceleration': [0, -10, 0]}], "
#define ALL_EVENTS (WICK_EVENT_BIRTH | WICK_EVENT_DEATH | WICK_EVENT_COLLISION)

// Bodies around the origin, whose top is at y = 0.5.
static const char *const solids[] = {"'type': 'plane', 'position': [0, 0.5, 0]", "'type': 'sphere'", "'type': 'box'",
                                     "'type': 'mesh', 'file': 'cube'"};
#define SOLID_COUNT 4

// An effect with these top-level keys and one layer, "a". `pattern` is as for printf.
static inline __attribute__((format(printf, 2, 3))) wick_effect *layer_with(const char *top, const char *pattern, ...)
{
    char keys[2048], text[4096];
    va_list arguments;
    va_start(arguments, pattern);
    (void)vsnprintf(keys, sizeof keys, pattern, arguments);
    va_end(arguments);
    (void)snprintf(text, sizeof text, "{'wick': 1, %s 'layers': [{'type': 'particles', 'name': 'a', %s}]}", top, keys);
    return effect_from(text);
}

static inline scene scene_telling(wick_effect *effect, uint32_t events)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.events = events;
    return scene_with(effect, NULL, &def);
}

typedef struct tally {
    size_t count;
    wick_event first, last;
} tally;

// Runs the scene, and counts its events of one type.
static inline tally scene_tally(scene *self, wick_event_type type, double seconds, double hertz)
{
    tally found = {0};
    for (long i = lround(seconds * hertz); i > 0; i--) {
        wick_world_update(self->world, 1 / hertz);
        size_t count;
        const wick_event *events = wick_world_events(self->world, &count);
        for (size_t k = 0; k < count; k++) {
            if (events[k].type == type) {
                found.first = found.count++ == 0 ? events[k] : found.first;
                found.last = events[k];
            }
        }
    }
    return found;
}

static inline wick_particle only_particle(scene *self)
{
    const wick_particle *particles = scene_read(self, "a");
    assert_int_equal(self->count, 1);
    return particles[0];
}

static inline double length_of(wick_vec3 v)
{
    return sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

// A collider of the host's that does not bounce, with one more property.
static inline wick_id add_collider(wick_world *world, const char *type, wick_setting member, const wick_spawn_def *def)
{
    wick_setting members[] = {wick_member("type", wick_text(type)), wick_member("bounce", wick_number(0)), member};
    wick_error error;
    wick_id id = wick_add_collider(world, wick_object(members, 3), def, &error);
    if (!id) {
        fail_msg("%s", error.message);
    }
    return id;
}

#endif
