// What the readers' fuzz targets share: a budget, and what is asked of any effect that loads and any error.
#ifndef WICK_TESTS_FUZZ_TRIAL_H
#define WICK_TESTS_FUZZ_TRIAL_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wick/io.h>
#include <wick/raster.h>
#include <wick/wick.h>

#include "base/utf8.h"

// An effect that needs more fails for want of memory, so none takes long.
#define TRIAL_BYTES (8 << 20)
#define TRIAL_PARTICLES 256
#define TRIAL_SIDE 16

static size_t trial_bytes;

static inline void require(bool condition, const char *promise, const wick_error *error)
{
    if (!condition) {
        (void)fprintf(stderr, "broken promise: %s\nlast error: %s\n", promise, error->message);
        abort();
    }
}

static inline void *trial_allocate(size_t size, void *user)
{
    (void)user;
    void *memory = size <= TRIAL_BYTES - trial_bytes ? malloc(size) : NULL;
    trial_bytes += memory ? size : 0;
    return memory;
}

static inline void trial_release(void *memory, size_t size, void *user)
{
    (void)user;
    trial_bytes -= size;
    free(memory);
}

static inline wick_load_def trial_def(wick_assets assets)
{
    return (wick_load_def){.allocator = {trial_allocate, trial_release, NULL}, .assets = assets, .confined = true};
}

static inline void check_refusal(const wick_error *error)
{
    wick_error copy = *error;
    require(error->status != WICK_OK && error->message[0] && wick_utf8_clean(copy.message, '?'),
            "a failure has a status, and one line of UTF-8", error);
}

static inline void check_round_trip(const wick_effect *effect, const wick_load_def *def)
{
    wick_error error = {0};
    char *json = wick_effect_to_json(effect, NULL, &error);
    require(json != NULL, "a valid effect can be written", &error);
    wick_effect *again = wick_effect_load_memory(json, strlen(json), def, &error);
    require(again || error.status == WICK_ERROR_MEMORY, "what was written loads", &error);
    char *json_again = again ? wick_effect_to_json(again, NULL, &error) : NULL;
    require(!again || (json_again && strcmp(json, json_again) == 0), "it is written the same again", &error);
    wick_json_destroy(json_again);
    wick_effect_destroy(again);
    wick_json_destroy(json);
}

static inline void check_code(const wick_effect *effect)
{
    wick_error error = {0};
    char *code = wick_effect_to_c(effect, wick_effect_name(effect), &error);
    require(code || error.status == WICK_ERROR_MEMORY, "a valid effect can be written as C", &error);
    wick_json_destroy(code);
    code = wick_effect_to_heat_header(effect, wick_effect_name(effect), &error);
    if (!code) {
        check_refusal(&error);
    }
    wick_json_destroy(code);
}

static inline void play_briefly(wick_effect *effect, wick_allocator allocator)
{
    wick_world_def world_def = wick_default_world_def();
    wick_view_def view_def = wick_default_view_def();
    wick_raster_def raster_def = wick_default_raster_def();
    world_def.allocator = view_def.allocator = raster_def.allocator = allocator;
    world_def.max_particles = TRIAL_PARTICLES;
    wick_world *world = wick_world_create(&world_def, NULL);
    wick_view *view = wick_view_create(&view_def, NULL);
    wick_raster *raster = wick_raster_create(&raster_def, NULL);
    bool ready = world && view && raster && wick_effect_set(effect, "warmup", wick_number(0), NULL);
    wick_id id = ready ? wick_spawn(world, effect, NULL, NULL) : 0;
    if (id) {
        wick_step(world, id, 2);
        (void)wick_set_state(world, id, wick_effect_state(effect, 0), 0.02, NULL);
        wick_step(world, id, 1);
        wick_camera camera = wick_camera_perspective((wick_vec3){0, 1, 4}, (wick_vec3){0}, 50);
        (void)wick_effect_camera(effect, world, &camera);
        uint8_t pixels[TRIAL_SIDE][TRIAL_SIDE][4];
        wick_surface surface = {.pixels = pixels, .width = TRIAL_SIDE, .height = TRIAL_SIDE};
        (void)wick_raster_draw(raster, wick_view_draw(view, world, &camera), &surface, NULL);
    }
    wick_raster_destroy(raster);
    wick_view_destroy(view);
    wick_world_destroy(world);
}

// Takes over `effect`, which is NULL if `error` says why. Returns whether it was valid.
static inline bool try_effect(wick_effect *effect, const wick_load_def *def, wick_error *error)
{
    bool valid = effect && wick_effect_check(effect, error);
    if (valid) {
        (void)wick_effect_warning(effect, error);
        check_round_trip(effect, def);
        check_code(effect);
        play_briefly(effect, def->allocator);
    } else {
        check_refusal(error);
    }
    wick_effect_destroy(effect);
    require(trial_bytes == 0, "all memory is returned", error);
    return valid;
}

static inline bool try_json(const char *json, const wick_load_def *def)
{
    wick_error error = {0};
    return try_effect(wick_effect_load_memory(json, strlen(json), def, &error), def, &error);
}

#endif
