// The host's colliders, colliders that move, and what comes of a collision.
#include "particles/collisions.h"
#include "support/allocator.h"

#define STILL ONE "'speed': 0, 'life': 100"
#define RAIN                                                                                                           \
    "'rate': 200, 'duration': 1, 'position': [0, 2, 0], 'direction': [0, -1, 0], 'speed': {'min': 4, 'max': 9}, "      \
    "'life': 9, "

static const char *const types[] = {"plane", "sphere", "box", "mesh"};

// One of `solids`, for the host.
static wick_id add_solid(wick_world *world, int k, wick_vec3 position)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.position = position;
    return add_collider(world, types[k], wick_member("position", wick_vector(0, k == 0 ? 0.5 : 0, 0)), &def);
}

TEST(a_moving_collider_pushes_and_passes_on_its_velocity)
{
    const double rates[] = {30, 60, 144}, speeds[] = {3, 200};
    for (int k = 0; k < SOLID_COUNT * 6; k++) {
        double hertz = rates[k % 3], speed = speeds[k / 3 % 2];
        scene s = scene_of(LAYER(STILL));
        wick_id hand = add_solid(s.world, k / 6, (wick_vec3){0, -2, 0});
        scene_run(&s, 0.5, hertz);
        for (int i = 1; i <= hertz; i++) {
            wick_move(s.world, hand, (wick_vec3){0, (float)(-2 + speed * i / hertz), 0});
            wick_world_update(s.world, 1 / hertz);
        }
        assert_vec3_near(only_particle(&s).velocity, 0, speed, 0, speed * 0.01);
        assert_near(only_particle(&s).position.y, speed - 1.5, speed / 50);
        scene_end(&s);
    }
}

TEST(a_teleport_sweeps_nothing_and_nor_does_a_pause)
{
    for (int k = 2; k < 2 * SOLID_COUNT; k++) {
        scene s = scene_of(LAYER(STILL));
        wick_id hand = add_solid(s.world, k / 2, (wick_vec3){0, -2, 0});
        scene_run(&s, 0.5, 60);
        if (k % 2) {
            wick_teleport(s.world, hand, (wick_vec3){0, 2, 0});
        } else {
            wick_pause(s.world, s.id);
            wick_move(s.world, hand, (wick_vec3){0, 2, 0});
            scene_run(&s, 1, 60);
            wick_resume(s.world, s.id);
        }
        scene_run(&s, 0.5, 60);
        assert_near(length_of(only_particle(&s).position), 0, 0);
        scene_end(&s);
    }
}

TEST(a_collider_that_has_long_been_still_follows_every_change)
{
    for (int change = 0; change < 4; change++) {
        scene s = scene_of(LAYER(STILL));
        wick_id other = add_solid(s.world, 2, (wick_vec3){9, 0, 0}),
                ball = add_solid(s.world, 1, (wick_vec3){0, -2, 0});
        scene_run(&s, 1, 60);
        if (change == 0) {
            assert_true(wick_set(s.world, ball, "colliders.0.radius", wick_number(3), NULL));
        } else if (change == 1) {
            wick_scale(s.world, ball, 6);
        } else {
            // It sweeps from where it stood, whether or not its place in the list changes.
            wick_remove(s.world, change == 2 ? other : 0);
            wick_move(s.world, ball, (wick_vec3){0, 2, 0});
        }
        scene_run(&s, 0.1, 60);
        assert_true(only_particle(&s).position.y > 0.99);
        scene_end(&s);
    }
}

TEST(a_turning_paddle_strikes_at_its_own_speed)
{
    scene s = scene_of(LAYER(STILL ", 'position': [0, 2, 0]"));
    wick_id paddle = add_collider(s.world, "box", wick_member("size", wick_vector(6, 0, 1)), NULL);
    wick_world_update(s.world, 0);
    for (int i = 1; i <= 8; i++) {
        wick_rotate(s.world, paddle, wick_rotation((wick_vec3){0, 0, 1}, 11.5f * (float)i));
        wick_world_update(s.world, 1.0 / 60);
    }
    assert_near(only_particle(&s).velocity.x, -2 * 11.5 * 60 * 3.14159 / 180, 0.5);
    scene_end(&s);
}

TEST(a_platform_carries_what_rests_on_it_in_silence)
{
    for (int k = 0; k < SOLID_COUNT; k += k == 0 ? 2 : 1) {
        scene s = scene_telling(effect_from(LAYER(GRAVITY STILL ", 'position': [0, 0.5, 0]")), WICK_EVENT_COLLISION);
        wick_id platform = add_solid(s.world, k, (wick_vec3){0});
        assert_true(wick_set_number(s.world, platform, "colliders.0.friction", 1, NULL));
        scene_run(&s, 0.5, 60);
        for (int i = 1; i <= 120; i++) {
            float t = (float)i / 60;
            wick_move(s.world, platform, (wick_vec3){t * t, t * t / 2, 0});
            assert_int_equal(scene_tally(&s, WICK_EVENT_COLLISION, 1.0 / 60, 60).count, 0);
        }
        assert_vec3_near(only_particle(&s).position, 4, 2.5, 0, 0.05);
        scene_end(&s);
    }
}

TEST(colliders_follow_the_effect_or_stay_in_the_world)
{
    for (int k = 0; k < 4; k++) {
        bool world = k % 2;
        wick_spawn_def def = wick_default_spawn_def();
        def.position = (wick_vec3){3, 10, 0};
        def.rotation = wick_rotation((wick_vec3){0, 1, 0}, 90);
        def.scale = 2;
        char top[256];
        (void)snprintf(top, sizeof top,
                       "'colliders': [{'type': 'plane', 'position': [0, -1, 0], 'bounce': 0, 'space': '%s'}],",
                       world ? "world" : "effect");
        scene s = scene_with(layer_with(top, GRAVITY STILL ", 'space': '%s'", k / 2 ? "local" : "world"), NULL, &def);
        scene_run(&s, 2, 60);
        assert_near(only_particle(&s).position.y, world ? -1 : 8, 1e-3);
        for (int i = 1; i <= 60; i++) {
            wick_move(s.world, s.id, (wick_vec3){3, 10 + (float)i / 60, 0});
            wick_world_update(s.world, 1.0 / 60);
        }
        scene_run(&s, 1, 60);
        assert_near(only_particle(&s).position.y, world ? -1 : 9, 1e-3);
        scene_end(&s);
    }
}

TEST(masks_choose_what_collides)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.mask = 1;
    scene s = scene_with(effect_from(LAYER(GRAVITY STILL)), NULL, &def);
    def.mask = 2;
    add_collider(s.world, "plane", wick_member("position", wick_vector(0, -1, 0)), &def);
    def.mask = 3;
    wick_id lower = add_collider(s.world, "plane", wick_member("position", wick_vector(0, -2, 0)), &def);
    scene_run(&s, 2, 60);
    assert_near(only_particle(&s).position.y, -2, 1e-3);
    wick_remove(s.world, lower);
    scene_run(&s, 1, 60);
    assert_near(only_particle(&s).position.y, -7, 1e-3);
    scene_end(&s);
}

TEST(an_event_says_what_was_hit_in_the_hosts_space)
{
    for (int local = 0; local < 2; local++) {
        wick_world_def world = wick_default_world_def();
        world.space = (wick_space){WICK_AXIS_Z, true, 100};
        wick_spawn_def def = wick_default_spawn_def();
        def.position = (wick_vec3){100, 200, 300};
        def.events = WICK_EVENT_COLLISION;
        def.user = 7;
        scene s = scene_with(
            layer_with("",
                       ONE
                       "'speed': 4, 'life': 9, 'space': '%s', 'colliders': [{'type': 'plane', 'position': [0, -1, 0]}]",
                       local ? "local" : "world"),
            &world, &def);
        def = wick_default_spawn_def();
        def.position = (wick_vec3){100, 200, 600};
        def.scale = 2;
        def.user = 9;
        wick_id enemy = add_collider(s.world, "sphere", wick_member("name", wick_text("enemy")), &def);
        assert_true(wick_set_number(s.world, enemy, "colliders.0.bounce", 1, NULL));
        tally hits = scene_tally(&s, WICK_EVENT_COLLISION, 1.5, 90);
        assert_int_equal(hits.count, 2);
        assert_true(hits.first.instance == s.id && hits.first.user == 7 && hits.first.particle == 0);
        assert_true(hits.first.collider_id == enemy && hits.first.collider_user == 9);
        assert_string_equal(hits.first.layer, "a");
        assert_string_equal(hits.first.collider, "enemy");
        assert_near(hits.first.time, 0.5, 1e-4);
        assert_vec3_near(hits.first.position, 100, 200, 500, 0.01);
        assert_vec3_near(hits.first.velocity, 0, 0, 400, 0.01);
        assert_vec3_near(hits.first.normal, 0, 0, -1, 1e-5);
        assert_true(hits.last.collider_id == s.id);
        assert_string_equal(hits.last.collider, "plane");
        assert_vec3_near(hits.last.position, 100, 200, 200, 0.01);
        scene_end(&s);
    }
}

TEST(splashes_start_where_drops_land)
{
    for (int k = 0; k < 4 * 2; k++) {
        char text[1024];
        (void)snprintf(
            text, sizeof text,
            "{'wick': 1, 'colliders': [{%s, 'response': 'kill'}], 'layers': [{'type': 'particles', 'name': 'a', " RAIN
            "'size': 1}, "
            "{'type': 'particles', 'name': 'b', 'on': 'a', 'when': '%s', 'bursts': [{'count': 3}], 'speed': 0, 'life': "
            "9}]}",
            solids[k / 2], k % 2 ? "collision" : "death");
        scene s = scene_of(text);
        scene_run(&s, 2, 144);
        scene_read(&s, "b");
        assert_int_equal(s.count, 600);
        for (size_t i = 0; i < s.count; i++) {
            assert_vec3_near(s.particles[i].position, 0, 0.50005, 0, 0.00005);
        }
        scene_end(&s);
    }
}

TEST(the_budget_stops_a_chain_of_collisions)
{
#define SPARKS(name, on)                                                                                               \
    ", {'type': 'particles', 'name': '" name "', 'on': '" on                                                           \
    "', 'when': 'collision', 'bursts': [{'count': 20}], 'speed': 30, 'spread': 180, 'life': 9}"
    wick_world_def def = wick_default_world_def();
    def.max_particles = 3000;
    scene s = scene_with(
        effect_from("{'wick': 1, 'colliders': [{'type': 'box', 'inside': true, 'bounce': 1}], 'layers': ["
                    "{'type': 'particles', 'name': 'a', 'rate': 10, 'speed': 30, 'spread': 180, 'life': 9}" SPARKS(
                        "b", "a") SPARKS("c", "b") SPARKS("d", "c") "]}"),
        &def, NULL);
    for (int i = 0; i < 180; i++) {
        wick_world_update(s.world, 1.0 / 60);
        assert_true(wick_world_particle_count(s.world) <= 3000);
    }
    scene_read(&s, "d");
    assert_true(s.count > 0 && wick_world_get_stats(s.world).dropped_births > 0);
    scene_end(&s);
}

static bool set_floor(wick_world *world, wick_id id, float height)
{
    const wick_vec3 corners[] = {{-9, height, -9}, {0, height, 9}, {9, height, -9}};
    return wick_set_mesh(world, id, NULL, (wick_triangles){corners, 3, NULL, 1}, NULL);
}

TEST(a_collider_may_change_or_go_in_the_middle_of_a_tick)
{
    scene s = scene_telling(
        effect_from(LAYER("'rate': 9000, 'position': [0, 0.51, 0], 'direction': [0, -1, 0], 'speed': 9, 'life': 0.1, "
                          "'colliders': [{'type': 'mesh', 'position': [0, -0.1, 0]}]")),
        WICK_EVENT_COLLISION);
    wick_id first = add_solid(s.world, 3, (wick_vec3){9, 0, 0}), second = add_solid(s.world, 3, (wick_vec3){0});
    assert_true(scene_tally(&s, WICK_EVENT_COLLISION, 0.003, 1000).last.collider_id == second);
    wick_remove(s.world, first);
    assert_true(set_floor(s.world, second, 0.5f));
    tally hits = scene_tally(&s, WICK_EVENT_COLLISION, 0.003, 1000);
    assert_true(hits.count == 27 && hits.last.collider_id == second);
    wick_remove(s.world, second);
    assert_true(wick_set(s.world, s.id, "a.colliders", wick_list(NULL, 0), NULL));
    scene_run(&s, 0.003, 1000);
    assert_int_equal(scene_tally(&s, WICK_EVENT_COLLISION, 0.1, 1000).count, 0);
    scene_end(&s);
}

// Returns false if memory ran out before the scene was set.
static bool play_among_colliders(allocation_counter *counter, size_t *steady_calls)
{
    wick_world_def def = wick_default_world_def();
    def.allocator = counting_allocator(counter);
    wick_world *world = wick_world_create(&def, NULL), *copy = wick_world_create(&def, NULL);
    wick_effect *effect = effect_from(
        LAYER(GRAVITY "'rate': 600, 'life': 0.3, 'spread': 180, 'colliders': [{'type': 'sphere', 'inside': true}]"));
    wick_spawn_def spawn = wick_default_spawn_def();
    spawn.events = WICK_EVENT_COLLISION;
    wick_setting type = wick_member("type", wick_text("mesh"));
    wick_id floor = world && copy && wick_spawn(world, effect, &spawn, NULL)
                        ? wick_add_collider(world, wick_object(&type, 1), NULL, NULL)
                        : 0;
    for (int i = 0; floor && i < 120; i++) {
        *steady_calls = i == 80 ? counter->calls : *steady_calls;
        (void)set_floor(world, floor, -0.1f - (float)i / 1000);
        wick_world_update(world, 1.0 / 60);
    }
    for (int i = 0; floor && i < 5; i++) {
        size_t before = counter->calls;
        (void)wick_world_copy(copy, world, NULL);
        wick_world_update(world, 1.0 / 60);
        *steady_calls += i == 0 ? counter->calls - before : 0;
    }
    wick_effect_destroy(effect);
    wick_world_destroy(world);
    wick_world_destroy(copy);
    assert_int_equal(counter->live_bytes, 0);
    return floor != 0;
}

TEST(steady_collisions_allocate_nothing_and_any_allocation_may_fail)
{
    allocation_counter whole = {0};
    size_t steady_calls = 0;
    assert_true(play_among_colliders(&whole, &steady_calls));
    assert_int_equal(whole.calls, steady_calls);
    for (size_t i = 1; i <= whole.calls; i++) {
        allocation_counter counter = {.fail_at = i, .keep_failing = i % 2};
        (void)play_among_colliders(&counter, &steady_calls);
        assert_true(counter.failures > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moving_collider_pushes_and_passes_on_its_velocity),
        cmocka_unit_test(a_teleport_sweeps_nothing_and_nor_does_a_pause),
        cmocka_unit_test(a_collider_that_has_long_been_still_follows_every_change),
        cmocka_unit_test(a_turning_paddle_strikes_at_its_own_speed),
        cmocka_unit_test(a_platform_carries_what_rests_on_it_in_silence),
        cmocka_unit_test(colliders_follow_the_effect_or_stay_in_the_world),
        cmocka_unit_test(masks_choose_what_collides),
        cmocka_unit_test(an_event_says_what_was_hit_in_the_hosts_space),
        cmocka_unit_test(splashes_start_where_drops_land),
        cmocka_unit_test(the_budget_stops_a_chain_of_collisions),
        cmocka_unit_test(a_collider_may_change_or_go_in_the_middle_of_a_tick),
        cmocka_unit_test(steady_collisions_allocate_nothing_and_any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
