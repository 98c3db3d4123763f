// Each field against a value worked out by hand.
#include "base/vec3.h"
#include "support/scene.h"

#define STILL ONE "'speed': 0, 'life': 99, "

// So short that a particle has not moved, and its velocity over the time is the acceleration.
#define INSTANT 0.001
#define FINE(layers) "{'wick': 1, 'tick_rate': 1000, 'layers': [" layers "]}"
#define PROBE(keys) "{'type': 'particles', 'name': 'a', " STILL keys "}"
#define CARRIER(keys) ", {'type': 'particles', 'name': 'b', 'life': 99, 'speed': 0, " keys "}"

static void expect_acceleration(const char *text, double x, double y, double z)
{
    scene s = scene_at(text, INSTANT);
    assert_vec3_near(s.particles->velocity, x * INSTANT, y * INSTANT, z * INSTANT, 1e-4 * INSTANT);
    scene_end(&s);
}

TEST(gravity_gives_a_parabola)
{
    scene s = scene_at(LAYER(STILL "'fields': [{'type': 'gravity'}]"), 2);
    assert_vec3_near(s.particles->position, 0, -19.62, 0, 1e-4);
    assert_vec3_near(s.particles->velocity, 0, -19.62, 0, 1e-4);
    scene_end(&s);
}

TEST(buoyancy_follows_the_cooling_temperature)
{
    // a = 4 × 0.5 exp(-2t), so v = 1 - exp(-2t) and y = t - v / 2.
    scene s =
        scene_at(LAYER(STILL "'temperature': 0.5, 'cooling': 2, 'fields': [{'type': 'buoyancy', 'strength': 4}]"), 1);
    assert_near(s.particles->velocity.y, 0.864665, 1e-5);
    assert_near(s.particles->position.y, 0.567668, 1e-4);
    scene_end(&s);
}

TEST(wind_and_drag_reach_their_balance_exactly)
{
    // dv/dt = 3 (8 - v) - v, so v = 6 (1 - exp(-4t)) and x = 6t - v / 4.
    scene s =
        scene_at(LAYER(STILL "'drag': 1, 'fields': [{'type': 'wind', 'velocity': [8, 0, 0], 'strength': 3}]"), 0.5);
    assert_vec3_near(s.particles->velocity, 5.187988, 0, 0, 1e-4);
    assert_vec3_near(s.particles->position, 1.703003, 0, 0, 1e-4);
    scene_end(&s);
}

TEST(gusts_blow_sideways_with_the_given_deviation)
{
    scene s = scene_of(
        LAYER(ONE "'life': 9999, 'fields': [{'type': 'wind', 'velocity': [0, 0, 0], 'strength': 9999, 'gust': 2}]"));
    double x = 0, z = 0;
    for (int i = 0; i < 4000; i++) {
        wick_world_update(s.world, 0.35);
        wick_vec3 v = scene_read(&s, "a")->velocity;
        assert_near(v.y, 0, 1e-6);
        x += v.x * v.x / 4000;
        z += v.z * v.z / 4000;
    }
    assert_near(sqrt(x), 2, 0.15);
    assert_near(sqrt(z), 2, 0.15);
    scene_end(&s);
}

TEST(a_vortex_peaks_at_one_radius)
{
    // 5 × 16 d / (3 + d²)² is 5 at d = 1, and 160 / 49 at d = 2.
#define VORTEX "'fields': [{'type': 'vortex', 'position': [1, 0, 0], 'axis': [0, 0, 7], 'radius': 2, 'strength': 5}]"
    expect_acceleration(FINE(PROBE("'position': [3, 0, 0], " VORTEX)), 0, 5, 0);
    expect_acceleration(FINE(PROBE("'position': [1, 4, 0], " VORTEX)), -160.0 / 49, 0, 0);
}

TEST(a_vortex_turns_about_any_axis)
{
    // d = (1, 2, 2), so the acceleration is axis × d.
#define ABOUT(axis)                                                                                                    \
    FINE(PROBE("'position': [2, 4, 5], 'fields': [{'type': 'vortex', 'position': [1, 2, 3], 'axis': " axis             \
               ", 'radius': 1, 'strength': 9}]"))
    expect_acceleration(ABOUT("[1, 0, 0]"), 0, -2, 2);
    expect_acceleration(ABOUT("[0, -1, 0]"), -2, 0, 1);
    expect_acceleration(ABOUT("[0, 0, 1]"), -2, 1, 0);
    expect_acceleration(ABOUT("[3, 0, 4]"), -1.6, -0.4, 1.2);
}

TEST(an_attractor_pulls_toward_its_center)
{
    // d = (1, 2, 2), so 16 / (3 + 9)² is a ninth.
    expect_acceleration(
        FINE(PROBE("'position': [0.5, 1, 1], 'fields': [{'type': 'attractor', 'radius': 0.5, 'strength': 9}]")), -1, -2,
        -2);
}

TEST(an_orbit_neither_grows_nor_shrinks)
{
    // At one radius the pull is 4, which holds a speed of 2 on a circle.
    scene s = scene_at(LAYER(ONE "'life': 999, 'position': [1, 0, 0], 'speed': 2, 'fields': [{'type': 'attractor', "
                                 "'radius': 1, 'strength': 4}]"),
                       300);
    assert_near(hypotf(s.particles->position.x, s.particles->position.y), 1, 0.002);
    scene_end(&s);
}

TEST(the_center_of_a_force_is_harmless)
{
#define CENTERED                                                                                                       \
    "'fields': [{'type': 'attractor', 'radius': 1e-3, 'strength': 1e-3}, {'type': 'vortex', 'radius': 1e-6, "          \
    "'strength': 1e-6}]"
    scene on = scene_at(LAYER(STILL CENTERED), 10);
    scene near = scene_at(LAYER(STILL "'position': [1e-20, 0, 0], " CENTERED), 10);
    assert_int_equal(on.count + near.count, 2);
    assert_vec3_near(on.particles->position, 0, 0, 0, 0);
    assert_vec3_near(near.particles->position, 0, 0, 0, 1e-3);
    scene_end(&on);
    scene_end(&near);
}

static void expect_bounded_force(const char *field, double offset)
{
    const double strength = 10, step = 1.0 / 60;
    char text[512];
    (void)snprintf(text, sizeof text, LAYER(STILL "'position': [%g, 0, 0], 'fields': [{%s}]"), offset, field);
    scene s = scene_at(text, 0);
    wick_vec3 before = {0};
    for (int i = 0; i < 600; i++) {
        wick_world_update(s.world, step);
        const wick_particle *p = scene_read(&s, "a");
        assert_int_equal(s.count, 1);
        assert_true(wick_vec3_is_finite(p->position));
        double force = wick_vec3_length(wick_vec3_subtract(p->velocity, before)) / step;
        assert_near(force, 0, offset == 0 ? 0 : 1.001 * strength);
        // Close to the center, it grows in proportion to the distance.
        assert_true(i > 0 || force <= 2 * strength * offset);
        assert_true(i > 0 || offset < 1e-10 || force > strength * offset);
        assert_true(offset > 0 || wick_vec3_length(p->position) == 0);
        before = p->velocity;
    }
    scene_end(&s);
}

TEST(a_force_is_zero_at_its_center_and_bounded_near_it)
{
    const char *fields[] = {"'type': 'attractor', 'strength': 10", "'type': 'attractor', 'strength': -10",
                            "'type': 'vortex', 'strength': 10", "'type': 'vortex', 'strength': 10, 'axis': [1, 2, 3]"};
    for (int i = 0; i < 4; i++) {
        expect_bounded_force(fields[i], 0);
        expect_bounded_force(fields[i], 1e-20);
        expect_bounded_force(fields[i], 1e-3);
    }
}

#define TURBULENCE "'fields': [{'type': 'turbulence', 'strength': 3, 'scale': 0.5, 'speed': 1}]"

static wick_vec3 turbulence_at(double x, double y, double z)
{
    scene s = scene_of(FINE(PROBE(TURBULENCE)));
    assert_true(wick_set(s.world, s.id, "a.position", wick_vector(x, y, z), NULL));
    wick_world_update(s.world, INSTANT);
    wick_vec3 v = scene_read(&s, "a")->velocity;
    scene_end(&s);
    return (wick_vec3){v.x / INSTANT, v.y / INSTANT, v.z / INSTANT};
}

TEST(turbulence_has_its_strength_in_every_direction)
{
    for (int planar = 0; planar < 2; planar++) {
        wick_effect *effect =
            effect_from(FINE("{'type': 'particles', 'bursts': [{'time': 0, 'count': 50000}], 'speed': 0,"
                             "'shape': {'type': 'box', 'size': [40, 40, 40]}, " TURBULENCE "}"));
        assert_true(wick_effect_set(effect, "planar", wick_flag(planar), NULL));
        scene s = scene_with(effect, NULL, NULL);
        wick_world_update(s.world, INSTANT);
        const wick_particle *p = scene_read(&s, NULL);
        wick_vec3 squares = {0};
        for (size_t i = 0; i < s.count; i++) {
            wick_vec3 v = p[i].velocity;
            squares = (wick_vec3){squares.x + v.x * v.x * 20, squares.y + v.y * v.y * 20, squares.z + v.z * v.z * 20};
        }
        assert_vec3_near(squares, planar ? 4.5 : 3, planar ? 4.5 : 3, planar ? 0 : 3, 0.1);
        scene_end(&s);
    }
}

TEST(turbulence_has_no_divergence)
{
    const double h = 0.001;
    double stretching = 0;
    for (int i = 0; i < 10; i++) {
        double x = 0.37 * i, y = -0.21 * i, z = 0.13 * i;
        double dx = (turbulence_at(x + h, y, z).x - turbulence_at(x - h, y, z).x) / (2 * h);
        double dy = (turbulence_at(x, y + h, z).y - turbulence_at(x, y - h, z).y) / (2 * h);
        double dz = (turbulence_at(x, y, z + h).z - turbulence_at(x, y, z - h).z) / (2 * h);
        assert_near(dx + dy + dz, 0, 0.1);
        stretching += fabs(dx) / 10;
    }
    assert_true(stretching > 1);
}

TEST(a_carried_field_is_at_its_carrier_and_scaled_by_its_alpha)
{
#define RIDER "'fields': [{'type': 'attractor', 'on': 'b', 'position': [1, 0, 0], 'radius': 2, 'strength': 8}]"
    expect_acceleration(FINE(PROBE(RIDER) CARRIER(ONE "'position': [1, 0, 0], 'alpha': 0.25")), 2, 0, 0);
    expect_acceleration(FINE(PROBE(RIDER) CARRIER("'bursts': [{'time': 0, 'count': 3}], 'position': [-3, 0, 0]")), -24,
                        0, 0);
    expect_acceleration(FINE(PROBE(RIDER) CARRIER("'bursts': [{'time': 5, 'count': 1}]")), 0, 0, 0);
}

TEST(a_carried_field_is_born_weakens_and_dies_with_its_carrier)
{
    // Gravity of 2 fades to nothing over a second: an impulse of 1, plus half a tick of reading the tick before.
    scene s = scene_at(LAYERS(STILL "'fields': [{'type': 'gravity', 'acceleration': [2, 0, 0], 'on': 'b'}]",
                              "'bursts': [{'time': 1, 'count': 1}], 'life': 1, 'alpha_over_life': [[0, 1], [1, 0]]"),
                       1);
    assert_near(s.particles->velocity.x, 0, 0);
    wick_world_advance(s.world, 5);
    assert_near(scene_read(&s, "a")->velocity.x, 1 + 1.0 / 60, 1e-5);
    scene_end(&s);
}

TEST(a_carried_field_moves_with_its_carrier)
{
    // A weak attractor that passes at one radius and speed 10 gives the integral of 16 / (4 + x²)², which is π,
    // over 10.
    scene s = scene_at(LAYERS(STILL "'fields': [{'type': 'attractor', 'radius': 1, 'strength': 0.01, 'on': 'b'}]",
                              ONE "'life': 9, 'position': [-20, 1, 0], 'direction': [1, 0, 0], 'speed': 10"),
                       4);
    assert_vec3_near(s.particles->velocity, 0, 0.01 * M_PI / 10, 0, 1e-5);
    scene_end(&s);
}

TEST(a_field_never_acts_on_its_own_carrier)
{
#define PUSH "'fields': [{'type': 'wind', 'velocity': [1, 0, 0], 'strength': 1, 'on': 'a'}]"
    scene own = scene_at(LAYER("'bursts': [{'time': 0, 'count': 3}], 'speed': 0, 'life': 9, " PUSH), 1);
    for (int i = 0; i < 3; i++) {
        assert_near(own.particles[i].velocity.x, 1 - exp(-2), 1e-5);
    }
    scene shared = scene_at("{'wick': 1, " PUSH ", 'layers': [" PROBE("'size': 1") CARRIER(ONE "'size': 1") "]}", 1);
    assert_near(shared.particles->velocity.x, 0, 0);
    assert_near(scene_read(&shared, "b")->velocity.x, 1 - exp(-1), 1e-5);
    scene_end(&own);
    scene_end(&shared);
}

TEST(a_field_follows_the_emitter_unless_it_is_in_world_space)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.position = (wick_vec3){2, 0, 0};
    for (int in_world = 0; in_world < 2; in_world++) {
        scene s = scene_with(
            effect_from(
                FINE(PROBE("'fields': [{'type': 'attractor', 'position': [1, 0, 0], 'radius': 1, 'strength': 1}]"))),
            NULL, &def);
        assert_true(wick_set(s.world, s.id, "a.fields.0.space", wick_text(in_world ? "world" : "effect"), NULL));
        wick_world_update(s.world, INSTANT);
        assert_near(scene_read(&s, "a")->velocity.x / INSTANT, in_world ? -1 : 1, 1e-4);
        scene_end(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gravity_gives_a_parabola),
        cmocka_unit_test(buoyancy_follows_the_cooling_temperature),
        cmocka_unit_test(wind_and_drag_reach_their_balance_exactly),
        cmocka_unit_test(gusts_blow_sideways_with_the_given_deviation),
        cmocka_unit_test(a_vortex_peaks_at_one_radius),
        cmocka_unit_test(a_vortex_turns_about_any_axis),
        cmocka_unit_test(an_attractor_pulls_toward_its_center),
        cmocka_unit_test(an_orbit_neither_grows_nor_shrinks),
        cmocka_unit_test(the_center_of_a_force_is_harmless),
        cmocka_unit_test(a_force_is_zero_at_its_center_and_bounded_near_it),
        cmocka_unit_test(turbulence_has_its_strength_in_every_direction),
        cmocka_unit_test(turbulence_has_no_divergence),
        cmocka_unit_test(a_carried_field_is_at_its_carrier_and_scaled_by_its_alpha),
        cmocka_unit_test(a_carried_field_is_born_weakens_and_dies_with_its_carrier),
        cmocka_unit_test(a_carried_field_moves_with_its_carrier),
        cmocka_unit_test(a_field_never_acts_on_its_own_carrier),
        cmocka_unit_test(a_field_follows_the_emitter_unless_it_is_in_world_space),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
