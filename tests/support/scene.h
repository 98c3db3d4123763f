// One effect running in a world of its own, written inline with ' for ".
#ifndef WICK_TESTS_SUPPORT_SCENE_H
#define WICK_TESTS_SUPPORT_SCENE_H

#include <stdio.h>

#include <wick/io.h>
#include <wick/wick.h>

#include "support/test.h"

// An effect of one particle layer, named "a".
#define LAYER(keys) "{'wick': 1, 'layers': [{'type': 'particles', 'name': 'a', " keys "}]}"

// Two layers, "a" and "b".
#define LAYERS(first, second)                                                                                          \
    "{'wick': 1, 'layers': [{'type': 'particles', 'name': 'a', " first "}, "                                           \
    "{'type': 'particles', 'name': 'b', " second "}]}"

// One particle at time 0.
#define ONE "'bursts': [{'time': 0, 'count': 1}], "

typedef struct scene {
    wick_world *world;
    wick_id id;
    wick_view *view;
    wick_particle *particles; // As of the last scene_read.
    size_t count;
} scene;

static inline wick_effect *effect_from(const char *text)
{
    char json[8192];
    size_t length = strlen(text);
    assert_true(length < sizeof json);
    for (size_t i = 0; i < length; i++) {
        json[i] = text[i] == '\'' ? '"' : text[i];
    }
    wick_error error;
    wick_effect *effect = wick_effect_load_memory(json, length, NULL, &error);
    if (!effect) {
        fail_msg("%s", error.message);
    }
    return effect;
}

// With the `post` of an 8-bit 2D engine.
static inline wick_effect *as_in_2d(const char *text)
{
    wick_effect *effect = effect_from(text);
    assert_true(wick_effect_set(effect, "post.blending", wick_text("srgb"), NULL));
    assert_true(wick_effect_set(effect, "post.tonemap", wick_text("none"), NULL));
    assert_true(wick_effect_set(effect, "post.bloom", wick_number(0), NULL));
    return effect;
}

static inline wick_effect *built_in(const char *name)
{
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/effects/%s.json", WICK_SOURCE_DIR, name);
    wick_effect *effect = wick_effect_load(path, NULL, NULL);
    assert_non_null(effect);
    return effect;
}

// Takes over `effect`.
static inline scene scene_with(wick_effect *effect, const wick_world_def *world_def, const wick_spawn_def *spawn_def)
{
    scene made = {.world = wick_world_create(world_def, NULL), .view = wick_view_create(NULL, NULL)};
    made.id = wick_spawn(made.world, effect, spawn_def, NULL);
    assert_true(made.id != 0);
    wick_effect_destroy(effect);
    return made;
}

static inline scene scene_of(const char *text)
{
    return scene_with(effect_from(text), NULL, NULL);
}

static inline void scene_end(scene *self)
{
    wick_view_destroy(self->view);
    wick_world_destroy(self->world);
    free(self->particles);
}

static inline void scene_run(scene *self, double seconds, double hertz)
{
    for (long i = lround(seconds * hertz); i > 0; i--) {
        wick_world_update(self->world, 1 / hertz);
    }
}

static inline void scene_collect(const wick_particle *particle, void *user)
{
    scene *self = user;
    self->particles[self->count++] = *particle;
}

static inline const wick_particle *scene_read(scene *self, const char *layer)
{
    free(self->particles);
    self->particles = calloc(wick_world_particle_count(self->world) + 1, sizeof(wick_particle));
    assert_non_null(self->particles);
    self->count = 0;
    assert_true(wick_visit_particles(self->world, self->id, layer, scene_collect, self, NULL));
    return self->particles;
}

// Runs the effect for `seconds` and reads the layer "a".
static inline scene scene_at(const char *text, double seconds)
{
    scene made = scene_of(text);
    wick_world_advance(made.world, seconds);
    scene_read(&made, "a");
    return made;
}

#define assert_vec3_near(actual, expected_x, expected_y, expected_z, tolerance)                                        \
    do {                                                                                                               \
        assert_near((actual).x, expected_x, tolerance);                                                                \
        assert_near((actual).y, expected_y, tolerance);                                                                \
        assert_near((actual).z, expected_z, tolerance);                                                                \
    } while (0)

// `call` fills in `error`.
#define assert_call_fails(call, cause)                                                                                 \
    do {                                                                                                               \
        wick_error error;                                                                                              \
        assert_false(call);                                                                                            \
        assert_contains(error.message, cause);                                                                         \
    } while (0)

// Declares a test, which has no use for cmocka's state.
#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
