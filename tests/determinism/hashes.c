// Usage: hashes [BEST_ISA]
// Prints hashes of each test effect's state and pixels, from the scalar kernels on one thread at 60 updates a second.
// Fails unless every instruction set that runs here gives the same, with 1, 2 and 5 threads and at three rates.
// Those runs are in a host that rounds upward.
// It uses the core alone, so that it can be built for any target.
#include <fenv.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wick/wick.h>

#include "base/compiler.h"
#include "base/hash.h"
#include "effects.h"

typedef struct conditions {
    wick_isa isa;
    int threads;
    int rate; // Updates a second.
} conditions;

typedef struct hashes {
    uint64_t state, pixels;
} hashes;

static void require(bool success, const char *message)
{
    if (!success) {
        fprintf(stderr, "%s\n", message);
        exit(1);
    }
}

static void run_half_a_second(wick_world *world, int rate)
{
    for (int i = 0; i < rate / 2; i++) {
        wick_world_update(world, 1.0 / rate);
    }
}

// Inputs come at instants that every rate shares, and the end falls between two ticks.
static void play(wick_world *world, const wick_effect *effect, int rate)
{
    wick_error error;
    wick_spawn_def def = wick_default_spawn_def();
    def.seed = 0x123456789abcdefU;
    wick_id id = wick_spawn(world, effect, &def, &error);
    require(id != 0, error.message);
    run_half_a_second(world, rate);
    wick_move(world, id, (wick_vec3){0.11f, 0.02f, -0.07f});
    wick_world_update(world, 0.093);
    wick_teleport(world, id, (wick_vec3){0, 0, 0});
    run_half_a_second(world, rate);
    require(!wick_is_finished(world, id), "an effect is over");
}

static uint64_t hash_frame(uint64_t hash, wick_raster *raster, const wick_draw_list *list, wick_surface surface)
{
    size_t bytes = 4 * (size_t)surface.width * surface.height;
    uint8_t *pixels = surface.pixels = malloc(bytes);
    require(pixels != NULL, "out of memory");
    wick_error error;
    require(wick_raster_draw(raster, list, &surface, &error), error.message);
    require(memcmp(pixels, pixels + 4, bytes - 4) != 0, "a frame is blank");
    hash = wick_hash_bytes(hash, pixels, bytes);
    free(pixels);
    return hash;
}

static uint64_t hash_frames(const wick_world *world, const wick_effect *effect, const wick_raster_def *def)
{
    wick_error error;
    wick_view *view = wick_view_create(&(wick_view_def){.mask = UINT32_MAX, .tasks = def->tasks}, &error);
    wick_raster *raster = wick_raster_create(def, &error);
    require(view && raster, error.message);
    wick_camera front;
    bool staged = wick_effect_camera(effect, world, &front);
    wick_camera inside = wick_camera_perspective((wick_vec3){0.3f, 0.7f, 0.4f}, (wick_vec3){0, 0.3f, 0}, 70);
    inside.aspect = 67.0f / 131;

    wick_surface wide = {.width = 331, .height = 203, .background = {9, 14, 40}};
    wick_surface tall = {.width = 67, .height = 131, .transparent = true};
    wick_surface tiny = {.width = 13, .height = 7};
    uint64_t hash = hash_frame(0, raster, wick_view_draw(view, world, staged ? &front : NULL), wide);
    hash = hash_frame(hash, raster, wick_view_draw(view, world, staged ? &inside : NULL), tall);
    hash = hash_frame(hash, raster, wick_view_draw(view, world, NULL), tiny);
    wick_raster_destroy(raster);
    wick_view_destroy(view);
    return hash;
}

static hashes hash_with_tasks(const wick_effect *effect, conditions under, wick_tasks tasks)
{
    wick_world_def world_def = wick_default_world_def();
    wick_raster_def raster_def = wick_default_raster_def();
    world_def.isa = raster_def.isa = under.isa;
    world_def.tasks = raster_def.tasks = tasks;
    wick_error error;
    wick_world *world = wick_world_create(&world_def, &error);
    require(world != NULL, error.message);
    play(world, effect, under.rate);
    hashes result = {.state = wick_world_hash(world)};
    result.pixels = hash_frames(world, effect, &raster_def);
    wick_world_destroy(world);
    return result;
}

#ifdef __EMSCRIPTEN__
// There are no threads, but the work can still be cut up as if for them, and done out of order.
static void run_backward(wick_task *task, void *context, int count, void *user)
{
    (void)user;
    while (count-- > 0) {
        task(context, count);
    }
}

static hashes hash_effect(const wick_effect *effect, conditions under)
{
    return hash_with_tasks(effect, under, (wick_tasks){.run = run_backward, .workers = under.threads});
}
#else
static hashes hash_effect(const wick_effect *effect, conditions under)
{
    wick_error error;
    wick_thread_pool *pool = wick_thread_pool_create(under.threads, NULL, &error);
    require(pool != NULL, error.message);
    hashes result = hash_with_tasks(effect, under, wick_thread_pool_tasks(pool));
    wick_thread_pool_destroy(pool);
    return result;
}
#endif

static bool matches(const char *file, const wick_effect *effect, conditions under, hashes expected)
{
#ifdef FE_UPWARD
    (void)fesetround(FE_UPWARD);
#endif
    hashes actual = hash_effect(effect, under);
    (void)fesetround(FE_TONEAREST);
    if (actual.state == expected.state && actual.pixels == expected.pixels) {
        return true;
    }
    fprintf(stderr, "%s: different %s with %s, %d threads and %d updates a second\n", file,
            actual.state == expected.state ? "pixels" : "state", wick_isa_name(under.isa), under.threads, under.rate);
    return false;
}

static bool check_effect(const test_effect *source)
{
    wick_error error;
    wick_effect *effect = source->create(NULL, &error);
    require(effect != NULL, error.message);

    const wick_isa plainest = wick_isa_supported(WICK_ISA_SCALAR) ? WICK_ISA_SCALAR : WICK_ISA_BEST;
    hashes expected = hash_effect(effect, (conditions){plainest, 1, 60});
    printf("%-16s state %016" PRIx64 " pixels %016" PRIx64 "\n", source->file, expected.state, expected.pixels);
    bool same = matches(source->file, effect, (conditions){plainest, 5, 30}, expected);
    for (wick_isa isa = WICK_ISA_SCALAR + 1; isa < WICK_ISA_COUNT; isa++) {
        const conditions trials[] = {{isa, 1, 60}, {isa, 2, 30}, {isa, 5, 144}};
        for (size_t i = 0; wick_isa_supported(isa) && i < WICK_COUNT_OF(trials); i++) {
            same = matches(source->file, effect, trials[i], expected) && same;
        }
    }
    wick_effect_destroy(effect);
    return same;
}

static void list_isas(const char *heading, bool supported)
{
    fputs(heading, stderr);
    for (wick_isa isa = WICK_ISA_SCALAR; isa < WICK_ISA_COUNT; isa++) {
        if (wick_isa_supported(isa) == supported) {
            fprintf(stderr, " %s", wick_isa_name(isa));
        }
    }
}

int main(int count, char **arguments)
{
    require(count < 2 || strcmp(arguments[1], wick_isa_name(wick_isa_best())) == 0,
            "this build lacks the instruction set that it is meant to check");
    bool same = true;
    for (const test_effect *source = test_effects; source->file; source++) {
        same = check_effect(source) && same;
    }
    list_isas("Compared:", true);
    list_isas(". Cannot run here:", false);
    fputs(".\n", stderr);
    return same ? 0 : 1;
}
