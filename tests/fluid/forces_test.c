// Fields and colliders acting on a fluid, and particles riding it.
#include "fluid/fluids.h"

#define WITH(top, keys) "{'wick': 1, " top ", 'layers': [" FLUID_LAYER(keys) "]}"
#define WIND "[{'type': 'wind', 'velocity': [1, 0, 0], 'strength': 1000}]"

TEST(its_own_the_effects_and_the_hosts_wind_carry_smoke_alike)
{
    assert_vec3_near(smoke_after(FLUID(FLAT INERT PUFF ", 'fields': " WIND), 0.2).center, 0.2, 0.5, 0, 0.02);
    assert_vec3_near(smoke_after(WITH("'fields': " WIND, DEEP INERT PUFF), 0.2).center, 0.2, 0.5, 0, 0.03);
    scene s = scene_of(FLUID(FLAT INERT PUFF));
    const wick_setting wind[] = {wick_member("type", wick_text("wind")), wick_member("strength", wick_number(1000))};
    assert_true(wick_add_field(s.world, wick_object(wind, 2), NULL, NULL));
    wick_world_advance(s.world, 0.2);
    assert_vec3_near(smoke_of(&s).center, 0.2, 0.5, 0, 0.02);
    scene_end(&s);
}

TEST(a_wind_builds_up_in_empty_air_before_the_smoke_comes)
{
    cloud late = smoke_after(FLUID(FLAT INERT PUFF ", 'start': 5, 'fields': [{'type': 'wind', 'velocity': [1, 0, 0], "
                                                   "'strength': 1}]"),
                             5.2);
    assert_near(late.center.x, 0.2, 0.03);
}

TEST(air_that_nothing_awaits_falls_calm)
{
    scene s = scene_of(FLUID(FLAT INERT PUFF ", 'fields': " WIND));
    wick_world_advance(s.world, 2);
    wick_fluid_state fluid = fluid_of(&s);
    assert_true(fluid.velocity[0][16 * fluid.pitch + 16] == 0);
    scene_end(&s);
}

TEST(placed_fields_turn_and_pull_smoke)
{
    cloud turned = smoke_after(FLUID(FLAT INERT PUFF ", 'fields': [{'type': 'vortex', 'position': [0, 0.3, 0], "
                                                     "'axis': [0, 0, 1], 'radius': 0.2, 'strength': 2}]"),
                               0.3);
    assert_near(turned.center.x, -0.08, 0.03);
    cloud pulled = smoke_after(FLUID(DEEP INERT PUFF ", 'fields': [{'type': 'attractor', 'position': [0, 0.5, 1], "
                                                     "'strength': 4}]"),
                               0.3);
    assert_true(pulled.center.z > 0.05f && fabsf(pulled.center.x) < 0.01f);
}

TEST(only_its_own_gravity_pulls_it_down)
{
    assert_near(smoke_after(WITH("'fields': [{'type': 'gravity'}]", FLAT INERT PUFF), 0.2).center.y, 0.5, 1e-3);
    assert_near(smoke_after(FLUID(FLAT INERT PUFF ", 'fields': [{'type': 'gravity'}]"), 0.2).center.y, 0.3, 0.03);
}

static bool is_in_block(wick_vec3 at)
{
    return fabsf(at.x) < 0.1f && fabsf(at.y - 0.5f) < 0.1f && fabsf(at.z) < 0.1f;
}

static bool is_over_block(wick_vec3 at)
{
    return at.y > 0.7f;
}

TEST(no_smoke_enters_a_collider)
{
#define BLOCKED(grid, keys) FLUID(grid "'colliders': [{'position': [0, 0.5, 0], " keys "}]")
    const char *texts[] = {
        BLOCKED(FLAT, "'type': 'sphere', 'radius': 0.15"),
        BLOCKED(DEEP, "'type': 'box', 'size': [0.2, 0.2, 0.2]"),
        BLOCKED(FLAT, "'type': 'mesh', 'scale': 0.2"),
        BLOCKED(DEEP, "'type': 'mesh', 'file': 'sphere', 'scale': 0.36, 'rotation': [10, 20, 30]"),
    };
    for (size_t i = 0; i < WICK_COUNT_OF(texts); i++) {
        scene s = scene_of(texts[i]);
        for (int look = 0; look < 15; look++) {
            wick_world_advance(s.world, 0.1);
            assert_true(smoke_where(&s, is_in_block).total == 0);
        }
        assert_true(smoke_where(&s, is_over_block).total > 0);
        scene_end(&s);
    }
    scene roofed = scene_of(BLOCKED(FLAT, "'type': 'plane', 'normal': [0, -1, 0]"));
    wick_world_advance(roofed.world, 1);
    assert_true(smoke_of(&roofed).total > 1 && smoke_where(&roofed, is_over_block).total == 0);
    scene_end(&roofed);
}

TEST(a_moving_collider_of_the_hosts_pushes_smoke_ahead_of_it)
{
    scene s = scene_of(FLUID(FLAT INERT PUFF));
    const wick_setting ball[] = {wick_member("type", wick_text("sphere")), wick_member("radius", wick_number(0.15))};
    wick_spawn_def def = wick_default_spawn_def();
    def.position = (wick_vec3){-0.4f, 0.5f, 0};
    wick_id collider = wick_add_collider(s.world, wick_object(ball, 2), &def, NULL);
    wick_world_advance(s.world, 0.05);
    double before = smoke_of(&s).total;
    wick_move(s.world, collider, (wick_vec3){0, 0.5f, 0});
    wick_world_advance(s.world, 0.4);
    cloud after = smoke_of(&s);
    assert_true(smoke_where(&s, is_in_block).total == 0);
    assert_true(after.center.x > 0.05f && after.total > 0.8 * before);
    scene_end(&s);
}

TEST(particles_ride_the_flow_only_within_the_grid)
{
#define RIDER(keys) "{'type': 'particles', " ONE "'speed': 0, " keys "}"
    scene s = scene_of("{'wick': 1, 'fields': [{'type': 'flow', 'strength': 50}], 'layers': [" RIDER(
        "'position': [0, 0.5, "
        "0]") ", " FLUID_LAYER(DEEP INERT
                               "'size': 2, 'sources': [], 'fields': " WIND) ", " RIDER("'position': [0, 3, "
                                                                                       "0]") ", " RIDER("'po"
                                                                                                        "sit"
                                                                                                        "ion"
                                                                                                        "': "
                                                                                                        "[0,"
                                                                                                        " 0."
                                                                                                        "5, "
                                                                                                        "0],"
                                                                                                        " "
                                                                                                        "'sp"
                                                                                                        "ace"
                                                                                                        "': "
                                                                                                        "'lo"
                                                                                                        "cal"
                                                                                                        "'") "]"
                                                                                                             "}");
    wick_rotate(s.world, s.id, wick_rotation((wick_vec3){0, 1, 0}, 70));
    wick_world_advance(s.world, 0.3);
    const wick_particle *particles = scene_read(&s, NULL);
    assert_vec3_near(particles[0].velocity, 1, 0, 0, 0.02);
    assert_vec3_near(particles[1].velocity, 0, 0, 0, 1e-6);
    assert_vec3_near(particles[2].velocity, 1, 0, 0, 0.02);
    scene_end(&s);
}

static void assert_finite(const scene *s)
{
    wick_fluid_state fluid = fluid_of(s);
    const float *arrays[] = {fluid.fuel,        fluid.temperature, fluid.smoke,
                             fluid.velocity[0], fluid.velocity[1], fluid.velocity[2]};
    for (size_t k = 0; k < WICK_COUNT_OF(arrays); k++) {
        for (ptrdiff_t i = 0; i < fluid.depth * fluid.slice_pitch; i++) {
            assert_true(isfinite(arrays[k][i]));
        }
    }
}

TEST(extreme_sources_and_forces_saturate)
{
#define WILD                                                                                                           \
    "'fuel': 1000, 'temperature': 1000, 'smoke': 1000, 'noise': 10, 'noise_scale': 1e-6, 'roughness': 0.5, "           \
    "'velocity': [1e6, -1e6, 1e6], 'outflow': 1e6, 'grip': 1e6"
    const double sizes[] = {1e-6, 1, 1e6};
    for (size_t i = 0; i < WICK_COUNT_OF(sizes); i++) {
        scene s =
            scene_of("{'wick': 1, 'tick_rate': 1, 'layers': [{'type': 'particles', 'name': 'b', 'rate': 2, 'life': 3, "
                     "'size': 1e6, "
                     "'speed': 1e6, 'fields': [{'type': 'flow', 'strength': 1e6}]}, " FLUID_LAYER(
                         "'resolution': [8, 8, 8], 'buoyancy': 1e6, 'stir': 1e6, 'expansion': 100, 'vorticity': 1000, "
                         "'sources': [{'shape': {'type': 'sphere', 'radius': 1e6}, " WILD "}, {'on': 'b', " WILD "}, "
                         "{'edge': 'top', 'thickness': 1e6, " WILD "}, {'image': 'soft', 'size': 1e-6}], "
                         "'fields': [{'type': 'vortex', 'strength': 1e6, 'radius': 1e-6}, {'type': 'attractor', "
                         "'strength': -1e6}, "
                         "{'type': 'turbulence', 'strength': 1e6, 'scale': 1e-6}, {'type': 'wind', 'velocity': [1e6, "
                         "0, 0]}], "
                         "'colliders': [{'type': 'mesh', 'scale': 1e-6}, {'type': 'sphere', 'radius': 0.1, 'space': "
                         "'world'}]") "]}");
        assert_true(wick_set_number(s.world, s.id, "a.size", sizes[i], NULL));
        for (int tick = 0; tick < 6; tick++) {
            wick_move(s.world, s.id, (wick_vec3){tick == 3 ? 1e30f : 0, 0, 0});
            assert_true(
                wick_paint(s.world, s.id, "a", (wick_brush){-3e38f, 3e38f, 3e38f, 1, false, 3e38f, -3e38f}, NULL));
            wick_world_advance(s.world, 1);
            assert_finite(&s);
            assert_true(isfinite(scene_read(&s, "b")->velocity.x));
        }
        scene_end(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_own_the_effects_and_the_hosts_wind_carry_smoke_alike),
        cmocka_unit_test(a_wind_builds_up_in_empty_air_before_the_smoke_comes),
        cmocka_unit_test(air_that_nothing_awaits_falls_calm),
        cmocka_unit_test(placed_fields_turn_and_pull_smoke),
        cmocka_unit_test(only_its_own_gravity_pulls_it_down),
        cmocka_unit_test(no_smoke_enters_a_collider),
        cmocka_unit_test(a_moving_collider_of_the_hosts_pushes_smoke_ahead_of_it),
        cmocka_unit_test(particles_ride_the_flow_only_within_the_grid),
        cmocka_unit_test(extreme_sources_and_forces_saturate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
