// The host's own fields, shapes and rules.
#include "base/compiler.h"
#include "support/allocator.h"
#include "support/scene.h"

typedef struct knobs {
    float amount;
    wick_vec3 offset;
} knobs;

static void spring(const wick_field_block *block, const void *properties, void *user)
{
    (void)user;
    for (int i = 0; i < block->count; i++) {
        block->ay[i] = -((const knobs *)properties)->amount * block->y[i];
    }
}

static void chaos(const wick_field_block *block, const void *properties, void *user)
{
    (void)properties;
    for (int i = 0; i < block->count; i++) {
        block->ax[i] = NAN;
        block->ay[i] = *(const float *)user;
    }
}

static void rail(const wick_shape_block *block, const void *properties, void *user)
{
    (void)user;
    const knobs *set = properties;
    for (int i = 0; i < block->count; i++) {
        block->x[i] = set->offset.x + set->amount * block->u[i];
        block->y[i] = set->offset.y;
        block->nz[i] = 5;
    }
}

// Stops particles at a height and turns them red, and ends them half a second into their life.
static void ceiling(const wick_rule_block *block, const void *properties, void *user)
{
    (void)user;
    float height = ((const knobs *)properties)->amount;
    for (int i = 0; i < block->count; i++) {
        if (block->y[i] > height) {
            block->y[i] = height;
            block->vy[i] = block->green[i] = block->blue[i] = 0;
            block->life[i] = 0.5f + block->random[i] / 100;
        }
    }
}

static const wick_parameter parameters[] = {
    {.name = "amount", .offset = offsetof(knobs, amount), .low = 0, .high = 100, .fallback = {1}},
    {.name = "offset", .offset = offsetof(knobs, offset), .low = -9, .high = 9, .is_vector = true},
};
static const float infinity = INFINITY;
static const wick_extension extensions[] = {
    {.name = "spring", .field = spring, .parameters = parameters, .parameter_count = 1},
    {.name = "chaos", .field = chaos, .user = (void *)&infinity},
    {.name = "rail", .shape = rail, .parameters = parameters, .parameter_count = 2},
    {.name = "ceiling", .rule = ceiling, .parameters = parameters, .parameter_count = 1},
};
static wick_registry *registry;

static wick_effect *load(const char *text, wick_error *error)
{
    char json[2048];
    for (size_t i = 0; i <= strlen(text); i++) {
        json[i] = text[i] == '\'' ? '"' : text[i];
    }
    return wick_effect_load_memory(json, strlen(json), &(wick_load_def){.registry = registry}, error);
}

static scene extended(const char *text, const wick_spawn_def *spawn_def)
{
    wick_error error;
    wick_effect *effect = load(text, &error);
    if (!effect) {
        fail_msg("%s", error.message);
    }
    wick_world_def def = wick_default_world_def();
    def.registry = registry;
    return scene_with(effect, &def, spawn_def);
}

TEST(a_field_turns_and_scales_with_its_instance)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.rotation = wick_rotation((wick_vec3){0, 0, 1}, -90);
    def.scale = 2;
    scene s = extended(LAYER(ONE "'life': 9, 'speed': 0, 'fields': [{'type': 'spring', 'amount': 2, 'strength': 2, "
                                 "'position': [0, 1, 0]}]"),
                       &def);
    wick_world_update(s.world, 1);
    assert_vec3_near(scene_read(&s, "a")->position, 2 * (1 - cos(2)), 0, 0, 1e-3);
    scene_end(&s);
}

TEST(the_host_adds_its_own_field_to_the_world_and_nonsense_stays_finite)
{
    scene s = extended(LAYER(ONE "'life': 9"), NULL);
    wick_id field = wick_add_field(s.world, wick_text("spring"), NULL, NULL);
    assert_true(wick_set_number(s.world, field, "fields.0.amount", 4, NULL));
    wick_world_update(s.world, 1);
    assert_near(scene_read(&s, "a")->position.y, sin(2) / 2, 1e-3);
    assert_true(wick_add_field(s.world, wick_text("chaos"), NULL, NULL) != 0);
    wick_world_update(s.world, 1);
    assert_near(scene_read(&s, "a")->position.x, 0, 0);
    assert_true(isfinite(s.particles->position.y) && s.particles->position.y > 1e9);
    scene_end(&s);
}

TEST(a_shape_gives_places_and_normals)
{
    scene s = extended(LAYER("'bursts': [{'count': 1000}], 'launch': 'normal', 'shape': {'type': 'rail', 'amount': 4, "
                             "'offset': [1, 2, 0], 'even': true}"),
                       NULL);
    wick_world_update(s.world, 0.5);
    const wick_particle *p = scene_read(&s, "a");
    int left = 0;
    for (size_t i = 0; i < s.count; i++) {
        assert_vec3_near(p[i].position, 3, 2, 0.5, i == 0 ? 2 : 2.0001);
        assert_vec3_near(p[i].velocity, 0, 0, 1, 1e-6);
        assert_near(p[i].position.y, 2, 0);
        left += p[i].position.x < 2;
    }
    assert_near(left, 250, 3);
    scene_end(&s);
}

TEST(a_rule_moves_colors_and_ends_particles_and_follows_a_state)
{
    scene s =
        extended("{'states': {'low': {'a.rules.lid.amount': 0.25}}, 'layers': [{'type': 'particles', 'name': 'a', "
                 "'rate': 1000, 'speed': 4, 'life': 9, 'rules': [{'type': 'ceiling', 'name': 'lid'}]}]}",
                 NULL);
    for (int lap = 0; lap < 2; lap++) {
        float height = lap ? 0.25f : 1;
        wick_world_update(s.world, 1);
        const wick_particle *p = scene_read(&s, "a");
        assert_near((double)s.count, 505, 4);
        for (size_t i = 0; i < s.count; i++) {
            assert_near(p[i].position.y, fmin(4 * p[i].age, height), 1e-5);
            assert_true(fabsf(4 * p[i].age - height) < 1e-3 || p[i].color.g == (4 * p[i].age < height));
        }
        assert_true(wick_set_state(s.world, s.id, "low", 0, NULL));
    }
    scene_end(&s);
}

#define ALL_THREE                                                                                                      \
    LAYER("'rate': 30000, 'spread': 50, 'speed': 3, 'shape': {'type': 'rail', 'offset': [1, 0, 0]}, "                  \
          "'fields': [{'type': 'spring', 'amount': 7}], 'rules': ['ceiling']")

TEST(extensions_survive_writing_threads_and_copies)
{
    wick_effect *effect = load(ALL_THREE, NULL);
    char *json = wick_effect_to_json(effect, NULL, NULL);
    assert_contains(json, "\"amount\": 7");
    scene plain = scene_with(effect, NULL, NULL);
    wick_thread_pool *pool = wick_thread_pool_create(3, NULL, NULL);
    wick_world_def def = wick_default_world_def();
    def.tasks = wick_thread_pool_tasks(pool);
    def.isa = WICK_ISA_SCALAR;
    scene other = scene_with(load(json, NULL), &def, NULL);
    wick_json_destroy(json);
    wick_world_update(plain.world, 0.305);
    assert_true(wick_world_copy(other.world, plain.world, NULL));
    wick_world_update(plain.world, 0.7);
    scene_run(&other, 0.7, 100);
    assert_true(wick_world_hash(plain.world) == wick_world_hash(other.world));
    scene_end(&plain);
    scene_end(&other);
    wick_thread_pool_destroy(pool);
}

TEST(a_files_mistakes_are_named)
{
    const char *cases[][2] = {
        {LAYER("'fields': ['sprung']"), "did you mean \"spring\""},
        {LAYER("'fields': [{'type': 'spring', 'amont': 1}]"), "did you mean \"amount\""},
        {LAYER("'shape': {'type': 'rail', 'amount': 101}"), "from 0 to 100"},
        {LAYER("'rules': [{'type': 'ceiling', 'offset': [0, 0, 0]}]"), "unknown key"},
    };
    wick_error error;
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        assert_null(load(cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
    const char *json = "{\"layers\": [{\"type\": \"particles\", \"rules\": []}]}";
    assert_null(wick_effect_load_memory(json, strlen(json), NULL, &error));
    assert_contains(error.message, "has registered none");
}

TEST(a_bad_extension_is_refused)
{
    const wick_parameter bad[] = {
        {.name = "strength", .high = 1},           {.name = "a.b", .high = 1}, {.name = "a", .offset = 64, .high = 1},
        {.name = "a", .high = 1, .fallback = {2}}, {.name = "a", .high = NAN}, {.name = "a", .offset = 2, .high = 1},
    };
    wick_error error;
    for (size_t i = 0; i < WICK_COUNT_OF(bad); i++) {
        wick_extension extension = {.name = "mine", .field = spring, .parameters = &bad[i], .parameter_count = 1};
        assert_null(wick_registry_create(&extension, 1, NULL, &error));
        assert_contains(error.message, "parameter 0 of \"mine\"");
    }
    assert_null(wick_registry_create(&(wick_extension){.name = "vortex", .field = spring}, 1, NULL, &error));
    assert_contains(error.message, "already a field");
    assert_null(wick_registry_create(&(wick_extension){.name = "none"}, 1, NULL, &error));
    assert_null(wick_registry_create(NULL, 1, NULL, &error));

    char names[WICK_MAX_EXTENSIONS + 1][4];
    wick_extension many[WICK_MAX_EXTENSIONS + 1];
    for (int i = 0; i <= WICK_MAX_EXTENSIONS; i++) {
        (void)snprintf(names[i], sizeof names[i], "s%d", i);
        many[i] = (wick_extension){.name = names[i], .shape = rail, .parameters = parameters, .parameter_count = 2};
    }
    allocation_counter counter = {0};
    wick_allocator allocator = counting_allocator(&counter);
    wick_registry *full = wick_registry_create(many, WICK_MAX_EXTENSIONS, &allocator, &error);
    assert_non_null(full);
    wick_registry_destroy(full);
    assert_null(wick_registry_create(many, WICK_MAX_EXTENSIONS + 1, &allocator, &error));
    assert_int_equal(error.status, WICK_ERROR_LIMIT);
    assert_int_equal(counter.live_bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_turns_and_scales_with_its_instance),
        cmocka_unit_test(the_host_adds_its_own_field_to_the_world_and_nonsense_stays_finite),
        cmocka_unit_test(a_shape_gives_places_and_normals),
        cmocka_unit_test(a_rule_moves_colors_and_ends_particles_and_follows_a_state),
        cmocka_unit_test(extensions_survive_writing_threads_and_copies),
        cmocka_unit_test(a_files_mistakes_are_named),
        cmocka_unit_test(a_bad_extension_is_refused),
    };
    registry = wick_registry_create(extensions, WICK_COUNT_OF(extensions), NULL, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    wick_registry_destroy(registry);
    return failures;
}
