// Each allocation fails in turn, through the whole life of effects that use every feature.
// Under a sanitizer only some do, unless WICK_FULL_SIZE is in the environment.
#include "support/samples.h"
#include "support/sanitized.h"
#include "support/sweep.h"

typedef struct trial {
    int sample;
    const wick_registry *registry;
    const wick_effect *effect, *next_effect;
    uint64_t hash; // Of a life that lacked nothing, or 0 until that has run.
} trial;

static size_t sweep(allocating_life *life, void *user)
{
    return sweep_some_allocations(life, user, IS_SANITIZED && !getenv("WICK_FULL_SIZE") ? 7 : 1);
}

static void change_in_every_way(wick_effect *effect, allocation_counter *memory)
{
    wick_error error;
    RETRY(wick_effect_add(effect, "a.fields", wick_text("vortex"), &error), memory, &error);
    RETRY(wick_effect_set(effect, "a.texture", wick_text("third.png"), &error), memory, &error);
    RETRY(wick_effect_apply_state(effect, "other", &error), memory, &error);
    assert_true(wick_effect_check(effect, NULL));
}

static void build(allocation_counter *memory, void *user)
{
    const trial *given = user;
    wick_error error;
    wick_effect *effect, *copy;
    RETRY(effect = load_sample(given->sample, given->registry, counting_allocator(memory), &error), memory, &error);
    RETRY(copy = wick_effect_copy(effect, &error), memory, &error);
    change_in_every_way(copy, memory);
    assert_string_equal(wick_effect_state(effect, 0), "other");
    wick_effect_destroy(effect);
    wick_effect_destroy(copy);
}

static void play(wick_world *world)
{
    wick_world_update(world, 0.035);
}

static void steer(wick_world *world, wick_id id, const trial *given, allocation_counter *memory)
{
    wick_error error;
    RETRY(wick_add_collider(world, wick_text("plane"), NULL, &error), memory, &error);
    RETRY(wick_add_field(world, wick_text("spring"), NULL, &error), memory, &error);
    play(world);
    RETRY(wick_set(world, id, "a.size", wick_min_max(0.1, 0.2), &error), memory, &error);
    RETRY(wick_set_state(world, id, "other", 0.03, &error), memory, &error);
    RETRY(wick_emit(world, id, "a", 20, NULL, &error), memory, &error);
    wick_set_quality(world, id, 0.7f);
    if (strstr(samples[given->sample], "'type': 'image'")) {
        RETRY(wick_set_image(world, id, NULL, (wick_image){2, 2, sample_pixels}, &error), memory, &error);
        RETRY(wick_set_mesh(world, id, NULL, (wick_triangles){sample_corners, 3, NULL, 1}, &error), memory, &error);
    }
    if (strstr(samples[given->sample], "'sources'")) {
        RETRY(wick_paint(world, id, "b", (wick_brush){3, 3, 2, 1, true, 1, 1}, &error), memory, &error);
    }
    play(world);
}

static void look(allocation_counter *memory, void *world)
{
    wick_error error;
    wick_view *view;
    wick_raster *raster;
    wick_allocator allocator = counting_allocator(memory);
    RETRY(view = wick_view_create(&(wick_view_def){.mask = 1, .allocator = allocator}, &error), memory, &error);
    RETRY(raster = wick_raster_create(&(wick_raster_def){.allocator = allocator}, &error), memory, &error);
    wick_camera camera = wick_camera_perspective((wick_vec3){0, 1, 3}, (wick_vec3){0}, 50);
    uint8_t pixels[4 * 4 * 4];
    wick_surface surface = {.pixels = pixels, .width = 4, .height = 4};
    RETRY(wick_raster_draw(raster, wick_view_draw(view, world, &camera), &surface, &error), memory, &error);
    wick_raster_destroy(raster);
    wick_view_destroy(view);
}

// What an update had to do without is counted. Otherwise the result is that of a life that lacked nothing.
static void live(allocation_counter *memory, void *user)
{
    trial *given = user;
    wick_error error;
    wick_world_def def = wick_default_world_def();
    def.allocator = counting_allocator(memory);
    def.registry = given->registry;
    wick_spawn_def spawn = wick_default_spawn_def();
    spawn.events = WICK_EVENT_BIRTH | WICK_EVENT_COLLISION;
    wick_world *world, *copy;
    wick_id id;
    RETRY(world = wick_world_create(&def, &error), memory, &error);
    RETRY(copy = wick_world_create(&def, &error), memory, &error);
    RETRY(id = wick_spawn(world, given->effect, &spawn, &error), memory, &error);
    steer(world, id, given, memory);
    RETRY(wick_world_copy(copy, world, &error), memory, &error);
    RETRY(wick_replace(world, id, given->next_effect, &error), memory, &error);
    play(world);
    uint64_t hash = wick_world_hash(world) ^ wick_world_hash(copy);
    given->hash = given->hash ? given->hash : hash;
    if (wick_world_get_stats(world).failed_allocations == 0) {
        assert_int_equal(hash, given->hash);
    }

    // With memory back, it starts over as good as new.
    *memory =
        (allocation_counter){.calls = memory->calls, .failures = memory->failures, .live_bytes = memory->live_bytes};
    assert_true(wick_restart(world, id, NULL));
    uint64_t failed = wick_world_get_stats(world).failed_allocations;
    play(world);
    assert_true(wick_world_particle_count(world) > 0);
    assert_int_equal(wick_world_get_stats(world).failed_allocations, failed);
    wick_world_destroy(world);
    wick_world_destroy(copy);
}

TEST(an_effect_is_built_and_changed_or_left_as_it_was)
{
    wick_registry *registry = sample_registry(NULL, NULL);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        assert_true(sweep(build, &(trial){.sample = i, .registry = registry}) > 20);
    }
    wick_registry_destroy(registry);
}

TEST(a_world_fails_cleanly_or_counts_what_it_lacked)
{
    wick_registry *registry = sample_registry(NULL, NULL);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        wick_effect *effect = load_sample(i, registry, (wick_allocator){0}, NULL);
        wick_effect *next = load_sample((i + 1) % SAMPLE_COUNT, registry, (wick_allocator){0}, NULL);
        trial given = {i, registry, effect, next, 0};
        live(&(allocation_counter){0}, &given);
        assert_true(sweep(live, &given) > 40);
        wick_effect_destroy(effect);
        wick_effect_destroy(next);
    }
    wick_registry_destroy(registry);
}

TEST(a_view_and_a_renderer_work_once_memory_is_back)
{
    wick_registry *registry = sample_registry(NULL, NULL);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        scene s = scene_with(load_sample(i, registry, (wick_allocator){0}, NULL), NULL, NULL);
        play(s.world);
        assert_true(sweep(look, s.world) > 5);
        scene_end(&s);
    }
    wick_registry_destroy(registry);
}

static void restart_grids(allocation_counter *memory, void *effect)
{
    wick_error error;
    wick_world_def def = wick_default_world_def();
    def.allocator = counting_allocator(memory);
    wick_world *world;
    wick_id id;
    RETRY(world = wick_world_create(&def, &error), memory, &error);
    RETRY(id = wick_spawn(world, effect, NULL, &error), memory, &error);
    (void)succeeded(wick_restart(world, id, &error), memory, &error);
    memory->fail_at = 0;
    wick_world *copy = wick_world_create(NULL, NULL);
    assert_true(wick_world_copy(copy, world, NULL));
    wick_world_update(copy, 0.1);
    wick_world_update(world, 0.1);
    assert_int_equal(wick_world_hash(copy), wick_world_hash(world));
    wick_world_destroy(copy);
    wick_fluid_state gas;
    assert_true(wick_read_fluid(world, id, "a", &gas, NULL));
    assert_true(gas.temperature[2 * gas.pitch + gas.width / 2] > 0);
    wick_world_destroy(world);
}

TEST(a_layer_without_memory_can_be_copied_and_asks_again)
{
    wick_effect *effect =
        effect_from("{'layers': [{'type': 'fluid', 'name': 'a', 'resolution': [8, 8], 'sources': "
                    "[{'edge': 'bottom', 'noise': 0, 'thickness': 0.5}]}, {'type': 'heat', 'width': 8, 'height': 8}]}");
    sweep_allocations(restart_grids, effect);
    wick_effect_destroy(effect);
}

static void register_extensions(allocation_counter *memory, void *user)
{
    (void)user;
    wick_error error;
    wick_allocator allocator = counting_allocator(memory);
    wick_registry *registry;
    RETRY(registry = sample_registry(&allocator, &error), memory, &error);
    wick_registry_destroy(registry);
}

TEST(a_registry_is_made_whole_or_not_at_all)
{
    assert_true(sweep_allocations(register_extensions, NULL) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_effect_is_built_and_changed_or_left_as_it_was),
        cmocka_unit_test(a_world_fails_cleanly_or_counts_what_it_lacked),
        cmocka_unit_test(a_view_and_a_renderer_work_once_memory_is_back),
        cmocka_unit_test(a_layer_without_memory_can_be_copied_and_asks_again),
        cmocka_unit_test(a_registry_is_made_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
