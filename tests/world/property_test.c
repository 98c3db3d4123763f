// Seeded random effects: the state is finite, and the same however it is reached.
#include "base/compiler.h"
#include "base/hash.h"
#include "support/scene.h"

#define EFFECTS 60

static const char *const traits[] = {
    "'rate': 0.7",
    "'rate': {'mean': 400, 'sigma': 300, 'speed': 3}",
    "'rate': {'min': 20, 'max': 900}",
    "'bursts': [{'time': 0.21, 'count': 3000}, {'time': 0, 'count': 7}]",
    "'start': 0.123",
    "'duration': 0.5",
    "'life': {'mean': 0.2, 'sigma': 0.2}",
    "'life': 0.004",
    "'speed': {'min': -1e4, 'max': 1e4}",
    "'spread': 180",
    "'drag': {'min': 0, 'max': 900}",
    "'drag': 3",
    "'cooling': {'min': 1, 'max': 50}",
    "'spin': {'mean': 0, 'sigma': 99}",
    "'size': {'mean': 1, 'sigma': 1, 'scale': 0.1, 'speed': 2}",
    "'blend': 'flame'",
    "'stretch': 0.1",
    "'shape': {'type': 'sphere', 'radius': 1, 'even': true}",
    "'shape': {'type': 'gaussian', 'sigma': [1, 0, 1e4]}",
    "'alpha_over_life': [[0, 0], [0.5, 1], [1, 0]]",
    "'inherit_velocity': 1",
    "'fields': [{'type': 'turbulence', 'strength': 1e4, 'scale': 1e-3}, {'type': 'buoyancy'}]",
    "'fields': [{'type': 'wind', 'gust': 9, 'on': 'a'}, {'type': 'turbulence', 'on': 'a'}]",
    "'fields': [{'type': 'vortex', 'on': 'a', 'axis': 'random', 'radius': {'min': 1e-4, 'max': 1}}]",
    "'fields': [{'type': 'attractor', 'strength': {'mean': 1, 'sigma': 9, 'speed': 1}}, {'type': 'gravity'}]",
};

static unsigned pick(uint64_t *random, size_t count)
{
    *random = wick_hash_add(*random, 1);
    return (unsigned)(*random % count);
}

static void add_trait(wick_effect *effect, char layer, const char *trait)
{
    char assignment[256];
    const char *value = strchr(trait, ':');
    (void)snprintf(assignment, sizeof assignment, "%c.%.*s=%s", layer, (int)(value - trait) - 2, trait + 1, value + 2);
    for (char *quote = strchr(assignment, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    wick_error error;
    if (!wick_effect_assign(effect, assignment, NULL, &error)) {
        fail_msg("%s", error.message);
    }
}

// "a" carries fields and "c"; it stays small. "b" stands alone, and fills several blocks.
static wick_effect *random_effect(uint64_t *random)
{
    wick_effect *effect =
        effect_from("{'wick': 1, 'layers': [{'type': 'particles', 'name': 'c', 'on': 'a', 'rate': 90, 'life': 0.3},"
                    "{'type': 'particles', 'name': 'a', 'rate': 17, 'life': {'min': 0.1, 'max': 0.4}, 'spread': 50},"
                    "{'type': 'particles', 'name': 'b', 'rate': 15000, 'life': {'min': 0.1, 'max': 0.7}}]}");
    for (int i = 0; i < 12; i++) {
        char layer = (char)('a' + i % 3);
        size_t first = layer == 'b' ? 0 : layer == 'a' ? 4 : 1;
        add_trait(effect, layer, traits[first + pick(random, WICK_COUNT_OF(traits) - first)]);
    }
    const int tick_rates[] = {60, 60, 11, 97};
    assert_true(wick_effect_set(effect, "tick_rate", wick_number(tick_rates[pick(random, 4)]), NULL));
    assert_true(wick_effect_set(effect, "planar", wick_flag(pick(random, 4) == 0), NULL));
    assert_true(wick_effect_set(effect, "quality", wick_number(pick(random, 3) == 0 ? 0.37 : 1), NULL));
    return effect;
}

static void expect_finite(scene *s)
{
    const wick_particle *p = scene_read(s, NULL);
    for (size_t i = 0; i < s->count; i++) {
        assert_true(isfinite(p[i].position.x + p[i].position.y + p[i].position.z + p[i].velocity.x + p[i].velocity.y +
                             p[i].velocity.z + p[i].size + p[i].color.a));
        assert_true(p[i].age >= 0 && p[i].age <= p[i].life);
        assert_true(i == 0 || p[i].layer != p[i - 1].layer || p[i].id > p[i - 1].id);
    }
    assert_int_equal(wick_view_draw(s->view, s->world, NULL)->sprite_count, s->count);
}

TEST(the_state_is_the_same_however_it_is_reached)
{
    wick_thread_pool *pool = wick_thread_pool_create(3, NULL, NULL);
    for (uint64_t seed = 0; seed < EFFECTS; seed++) {
        uint64_t random = seed;
        wick_effect *effect = random_effect(&random);
        wick_world_def def = wick_default_world_def();
        do {
            def.isa = (wick_isa)(1 + pick(&random, WICK_ISA_COUNT - 1));
        } while (!wick_isa_supported(def.isa));
        def.tasks = wick_thread_pool_tasks(pool);
        scene whole = scene_with(wick_effect_copy(effect, NULL), NULL, NULL);
        scene sliced = scene_with(effect, &def, NULL);

        unsigned milliseconds = 0;
        while (milliseconds < 900) {
            unsigned step = pick(&random, 30);
            wick_world_update(sliced.world, step / 1000.0);
            milliseconds += step;
            if (step == 7) {
                wick_world *copy = wick_world_create(&def, NULL);
                assert_true(wick_world_copy(copy, sliced.world, NULL));
                wick_world_destroy(sliced.world);
                sliced.world = copy;
            }
        }
        wick_world_update(whole.world, milliseconds / 1000.0);
        if (wick_world_hash(whole.world) != wick_world_hash(sliced.world)) {
            fail_msg("effect %d differs on %s", (int)seed, wick_isa_name(def.isa));
        }
        expect_finite(&sliced);
        scene_end(&whole);
        scene_end(&sliced);
    }
    wick_thread_pool_destroy(pool);
}

// The same call, picked by `random`, for any scene.
static void steer(scene *s, uint64_t random)
{
    const wick_setting vortex[] = {wick_member("type", wick_text("vortex")), wick_member("on", wick_text("a"))};
    const wick_setting field = wick_object(vortex, 2);
    const wick_setting changes[] = {
        wick_member("b.blend", wick_text("flame")),    wick_member("b.blend", wick_text("alpha")),
        wick_member("b.fields", wick_list(&field, 1)), wick_member("fields", wick_list(&field, 1)),
        wick_member("b.fields", wick_default()),       wick_member("b.rate", wick_number(0)),
        wick_member("b.rate", wick_number(30000)),     wick_member("c.spin", wick_min_max(0, 99)),
        wick_member("b.drag", wick_min_max(0, 9)),     wick_member("quality", wick_number(0.2)),
    };
    unsigned choice = pick(&random, WICK_COUNT_OF(changes) + 6);
    if (choice < WICK_COUNT_OF(changes)) {
        assert_true(wick_set(s->world, s->id, changes[choice].key, changes[choice], NULL));
    } else if (choice % 2 == 0) {
        wick_effect *effect = random_effect(&random);
        assert_true(wick_effect_set(effect, "tick_rate", wick_default(), NULL) &&
                    wick_effect_set(effect, "c.on", pick(&random, 2) ? wick_text("a") : wick_default(), NULL));
        assert_true(wick_replace(s->world, s->id, effect, NULL));
        wick_effect_destroy(effect);
    } else {
        wick_teleport(s->world, s->id, (wick_vec3){(float)pick(&random, 9), 0, 0});
        (pick(&random, 3) ? wick_start : wick_stop)(s->world, s->id);
    }
}

TEST(live_changes_give_the_same_state_however_it_is_reached)
{
    wick_thread_pool *pool = wick_thread_pool_create(3, NULL, NULL);
    wick_world_def def = wick_default_world_def();
    def.tasks = wick_thread_pool_tasks(pool);
    def.isa = WICK_ISA_SCALAR;
    wick_world *spare = wick_world_create(&def, NULL);
    for (uint64_t seed = 0; seed < EFFECTS / 6; seed++) {
        uint64_t random = seed + 2000;
        wick_effect *effect = random_effect(&random);
        scene whole = scene_with(wick_effect_copy(effect, NULL), NULL, NULL), sliced = scene_with(effect, &def, NULL);
        for (int change = 0; change < 20; change++) {
            unsigned first = pick(&random, 30), second = pick(&random, 90);
            wick_world_update(whole.world, (first + second) / 1000.0);
            wick_world_update(sliced.world, first / 1000.0);
            wick_world *copy = spare;
            assert_true(wick_world_copy(copy, sliced.world, NULL));
            spare = sliced.world;
            sliced.world = copy;
            wick_world_update(sliced.world, second / 1000.0);
            steer(&whole, random);
            steer(&sliced, random);
            if (wick_world_hash(whole.world) != wick_world_hash(sliced.world)) {
                fail_msg("effect %d differs at change %d", (int)seed, change);
            }
            expect_finite(&whole);
        }
        scene_end(&whole);
        scene_end(&sliced);
    }
    wick_world_destroy(spare);
    wick_thread_pool_destroy(pool);
}

TEST(given_a_period_the_state_repeats)
{
    for (uint64_t seed = 0; seed < EFFECTS / 3; seed++) {
        uint64_t random = seed + 1000;
        wick_effect *effect = random_effect(&random);
        // A layer that ends, or that stirs itself, remembers forever.
        assert_true(wick_effect_set(effect, "tick_rate", wick_default(), NULL) &&
                    wick_effect_set(effect, "a.fields", wick_default(), NULL));
        for (char path[] = "a.duration"; path[0] <= 'c'; path[0]++) {
            assert_true(wick_effect_set(effect, path, wick_default(), NULL));
        }
        wick_spawn_def def = wick_default_spawn_def();
        def.period = 0.75;
        scene s = scene_with(effect, NULL, &def);
        wick_world_update(s.world, 0.01);
        uint64_t hash = wick_world_hash(s.world);
        wick_world_update(s.world, 0.75);
        if (wick_world_hash(s.world) != hash) {
            fail_msg("effect %d does not repeat", (int)seed);
        }
        scene_end(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_state_is_the_same_however_it_is_reached),
        cmocka_unit_test(live_changes_give_the_same_state_however_it_is_reached),
        cmocka_unit_test(given_a_period_the_state_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
