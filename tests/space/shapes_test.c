#include "base/vec3.h"
#include "support/scene.h"

#define MANY "'bursts': [{'time': 0, 'count': 100000}], 'life': 9, "
#define SHAPE(keys) MANY "'shape': {" keys "}"
#define NORMAL "'launch': 'normal', "
#define PLANAR(keys) "{'wick': 1, 'planar': true, 'layers': [{'type': 'particles', 'name': 'a', " keys "}]}"

typedef double measure(const wick_particle *particle);

static double radius(const wick_particle *p)
{
    return sqrt((double)p->position.x * p->position.x + (double)p->position.y * p->position.y +
                (double)p->position.z * p->position.z);
}

static double off_x(const wick_particle *p)
{
    return fabsf(p->position.x);
}

static double off_y(const wick_particle *p)
{
    return fabsf(p->position.y);
}

static double off_z(const wick_particle *p)
{
    return fabsf(p->position.z);
}

static double degrees_from_x(const wick_particle *p)
{
    return atan2(hypot(p->velocity.y, p->velocity.z), p->velocity.x) * 180 / M_PI;
}

static double speed_in_z(const wick_particle *p)
{
    return fabsf(p->velocity.z);
}

static double height(const wick_particle *p)
{
    return p->position.y;
}

static double off_axis(const wick_particle *p)
{
    return hypot(p->position.x, p->position.z);
}

static double rise(const wick_particle *p)
{
    return p->velocity.y;
}

static double degrees_from_outward(const wick_particle *p)
{
    wick_vec3 side = wick_vec3_cross(p->position, p->velocity);
    return atan2(wick_vec3_length(side), wick_vec3_dot(p->position, p->velocity)) * 180 / M_PI;
}

static double speed_error(const wick_particle *p)
{
    return fabs(wick_vec3_length(p->velocity) - 1);
}

static void expect_share(const char *text, measure *of, double limit, double percent, double tolerance)
{
    scene s = scene_at(text, 0);
    size_t within = 0;
    for (size_t i = 0; i < s.count; i++) {
        within += of(&s.particles[i]) <= limit;
    }
    assert_near(100.0 * (double)within / (double)s.count, percent, tolerance);
    scene_end(&s);
}

TEST(round_shapes_do_not_crowd)
{
    expect_share(LAYER(MANY "'shape': {'type': 'disc', 'radius': 1}"), radius, 0.5, 25, 0.6);
    expect_share(LAYER(MANY "'shape': {'type': 'sphere', 'radius': 1}"), radius, 0.5, 12.5, 0.6);
    expect_share(LAYER(MANY "'shape': {'type': 'ring', 'radius': 1, 'inner_radius': 0.5}"), radius, 0.75, 41.7, 0.6);
    expect_share(LAYER(MANY "'shape': {'type': 'sphere', 'radius': 1, 'surface': true}"), off_z, 0.9, 90, 0.6);
    expect_share(LAYER(MANY "'shape': {'type': 'sphere', 'radius': 1, 'surface': true}"), off_x, 0.9, 90, 0.6);
    expect_share(LAYER(MANY "'shape': {'type': 'ring', 'radius': 1}"), radius, 0.9999, 0, 0);
}

TEST(straight_and_gaussian_shapes_have_their_size)
{
    expect_share(LAYER(MANY "'shape': {'type': 'box', 'size': [1, 4, 2]}"), off_y, 1, 50, 0.6);
    expect_share(LAYER(MANY "'shape': {'type': 'line', 'from': [0, 0, 0], 'to': [3, 4, 0]}"), radius, 1, 20, 0.6);
    expect_share(LAYER(MANY "'shape': {'type': 'gaussian', 'sigma': [1, 2, 3]}"), off_x, 1, 68.27, 0.6);
    expect_share(LAYER(MANY "'shape': {'type': 'gaussian', 'sigma': [1, 2, 3]}"), off_y, 4, 95.45, 0.3);
    expect_share(LAYER(MANY "'shape': {'type': 'gaussian', 'sigma': [1, 2, 3]}"), off_z, 3, 68.27, 0.6);
}

TEST(even_shapes_are_far_closer_to_their_share_than_chance_allows)
{
    expect_share(LAYER(MANY "'shape': {'type': 'disc', 'radius': 1, 'even': true}"), radius, 0.5, 25, 0.01);
    expect_share(LAYER(MANY "'shape': {'type': 'sphere', 'radius': 1, 'even': true}"), radius, 0.5, 12.5, 0.03);
    expect_share(LAYER(MANY "'shape': {'type': 'box', 'size': [2, 2, 2], 'even': true}"), radius, 1, 52.36, 0.1);
}

TEST(flat_shapes_lie_in_xz_or_in_xy_when_planar)
{
    expect_share(LAYER(MANY "'shape': {'type': 'disc', 'radius': 1}"), off_y, 0, 100, 0);
    expect_share(PLANAR(MANY "'shape': {'type': 'disc', 'radius': 1}"), off_z, 0, 100, 0);
    expect_share(PLANAR(MANY "'shape': {'type': 'sphere', 'radius': 1}"), radius, 0.5, 25, 0.6);
    expect_share(PLANAR(MANY "'shape': {'type': 'box', 'size': [1, 1, 1]}"), off_z, 0, 100, 0);
}

TEST(a_cone_is_uniform_over_its_solid_angle)
{
    // (1 - cos 30°) / (1 - cos 60°)
    expect_share(LAYER(MANY "'direction': [2, 0, 0], 'spread': 60, 'speed': 1"), degrees_from_x, 30, 26.79, 0.6);
    expect_share(LAYER(MANY "'direction': [2, 0, 0], 'spread': 60, 'speed': 1"), degrees_from_x, 60.001, 100, 0);
    expect_share(LAYER(MANY "'direction': [0, 0, 1], 'spread': 180, 'speed': 1"), speed_in_z, 0.5, 50, 0.6);
    expect_share(PLANAR(MANY "'direction': [1, 0, 0], 'spread': 60, 'speed': 1"), degrees_from_x, 30, 50, 0.6);
    expect_share(PLANAR(MANY "'spread': 60, 'speed': 1"), speed_in_z, 0, 100, 0);
}

TEST(cones_and_cylinders_fill_their_volume)
{
    expect_share(LAYER(SHAPE("'type': 'cylinder', 'radius': 1, 'height': 2")), off_axis, 0.5, 25, 0.6);
    expect_share(LAYER(SHAPE("'type': 'cylinder', 'radius': 1, 'height': 2")), height, 0.5, 75, 0.6);
    expect_share(LAYER(SHAPE("'type': 'cone', 'radius': 3, 'height': 4")), height, 0, 87.5, 0.6);
    expect_share(LAYER(SHAPE("'type': 'cone', 'radius': 3, 'height': 4")), off_axis, 1.5, 50, 0.6);
    // (1.5³ - 1) / (2³ - 1)
    expect_share(LAYER(SHAPE("'type': 'cone', 'radius': 1, 'top_radius': 2")), height, 0, 33.93, 0.6);
    expect_share(LAYER(SHAPE("'type': 'cone', 'radius': 1, 'top_radius': 1.0000001")), height, 0.25, 75, 0.6);
}

TEST(surfaces_share_births_by_area)
{
    expect_share(LAYER(SHAPE("'type': 'cylinder', 'radius': 1, 'height': 2, 'surface': true")), off_axis, 0.9999, 33.33,
                 0.6);
    expect_share(LAYER(SHAPE("'type': 'cylinder', 'radius': 1, 'height': 2, 'surface': true")), off_axis, 0.5, 8.33,
                 0.6);
    expect_share(LAYER(SHAPE("'type': 'cylinder', 'radius': 1, 'height': 2, 'surface': true, 'open': true")), off_axis,
                 0.9999, 0, 0);
    expect_share(LAYER(SHAPE("'type': 'cone', 'radius': 3, 'height': 4, 'surface': true")), height, -2, 37.5, 0.6);
    expect_share(LAYER(SHAPE("'type': 'cone', 'radius': 3, 'height': 4, 'surface': true, 'open': true")), height, 0, 75,
                 0.6);
    // The faces across x, y and z have areas of 24, 12 and 8.
    expect_share(LAYER(SHAPE("'type': 'box', 'size': [2, 4, 6], 'surface': true")), off_x, 0.99999, 45.45, 0.6);
    expect_share(LAYER(SHAPE("'type': 'box', 'size': [2, 4, 6], 'surface': true")), off_y, 1, 36.36, 0.6);
    expect_share(LAYER(SHAPE("'type': 'box', 'size': [2, 4, 6], 'surface': true")), height, -1, 31.82, 0.6);
    expect_share(LAYER(SHAPE("'type': 'box', 'size': [2, 4, 6], 'surface': true")), off_z, 1.5, 40.91, 0.6);
}

TEST(an_arc_keeps_part_of_a_round_shape)
{
    expect_share(LAYER(SHAPE("'type': 'sphere', 'arc': 180")), height, -1e-06, 0, 0);
    expect_share(PLANAR(SHAPE("'type': 'disc', 'arc': 270")), height, 0, 33.33, 0.6);
    expect_share(LAYER(SHAPE("'type': 'cylinder', 'radius': 1, 'height': 2, 'surface': true, 'open': true, 'arc': 30")),
                 off_z, 0.5001, 100, 0);
}

TEST(planar_solids_are_their_sections)
{
    expect_share(PLANAR(SHAPE("'type': 'cone', 'radius': 3, 'height': 4")), height, 0, 75, 0.6);
    expect_share(PLANAR(SHAPE("'type': 'cylinder', 'radius': 1, 'height': 2")), off_x, 0.5, 50, 0.6);
    expect_share(PLANAR(SHAPE("'type': 'cone', 'radius': 3, 'height': 4, 'surface': true")), height, -2, 37.5, 0.6);
    expect_share(PLANAR(SHAPE("'type': 'box', 'size': [2, 4, 6], 'surface': true")), off_x, 0.99999, 33.33, 0.6);
}

TEST(a_polyline_shares_births_by_length)
{
    expect_share(LAYER(SHAPE("'type': 'polyline', 'points': [[0, 0, 0], [3, 0, 0], [3, 0, 0], [3, 4, 0]]")), height, 0,
                 42.86, 0.6);
    expect_share(
        LAYER(SHAPE("'type': 'polyline', 'points': [[0, 0, 0], [3, 0, 0], [3, 0, 0], [3, 4, 0]], 'closed': true")),
        height, 0, 25, 0.6);
    expect_share(
        LAYER(SHAPE("'type': 'polyline', 'points': [[0, 0, 0], [3, 0, 0], [3, 0, 0], [3, 4, 0]], 'closed': true")),
        height, 2, 62.5, 0.6);
    expect_share(PLANAR(SHAPE("'type': 'polyline', 'points': [[0, 0, 0], [0, 1, 9], [0, 2, 9]]")), height, 1, 50, 0.6);
    expect_share(LAYER(SHAPE("'type': 'polyline', 'points': [[0, 1, 0], [0, 1, 0]]")), radius, 1, 100, 0);
}

TEST(a_mesh_shares_births_by_area)
{
    expect_share(LAYER(SHAPE("'type': 'mesh', 'file': 'sphere', 'fit': 2")), off_y, 0.9, 90, 0.6);
    expect_share(LAYER(SHAPE("'type': 'mesh', 'file': 'sphere', 'fit': 2")), radius, 0.99, 0, 0);
    expect_share(LAYER(SHAPE("'type': 'mesh', 'scale': 4")), off_y, 1, 33.33, 0.6);
    expect_share(LAYER(SHAPE("'type': 'mesh', 'file': 'cone'")), height, 0, 82.73, 0.6);
}

TEST(all_shapes_can_be_even)
{
    expect_share(LAYER(SHAPE("'type': 'cone', 'radius': 3, 'height': 4, 'even': true")), height, 0, 87.5, 0.03);
    expect_share(LAYER(SHAPE("'type': 'cylinder', 'radius': 1, 'height': 2, 'surface': true, 'even': true")), off_axis,
                 0.5, 8.33, 0.03);
    expect_share(LAYER(SHAPE("'type': 'box', 'size': [2, 4, 6], 'surface': true, 'even': true")), off_y, 1, 36.36,
                 0.03);
    expect_share(
        LAYER(SHAPE("'type': 'polyline', 'points': [[0, 0, 0], [3, 0, 0], [3, 0, 0], [3, 4, 0]], 'even': true")),
        height, 0, 42.86, 0.03);
    expect_share(LAYER(SHAPE("'type': 'mesh', 'even': true")), off_y, 0.25, 33.33, 0.03);
    expect_share(LAYER(SHAPE("'type': 'image', 'file': 'soft', 'even': true")), height, 0, 50, 0.03);
}

TEST(particles_launch_along_the_normal)
{
    expect_share(LAYER(NORMAL SHAPE("'type': 'sphere'")), degrees_from_outward, 0.01, 100, 0);
    expect_share(LAYER(NORMAL SHAPE("'type': 'disc'")), rise, 0.9999, 0, 0);
    expect_share(LAYER(NORMAL SHAPE("'type': 'cone', 'radius': 3, 'height': 4, 'surface': true, 'open': true")), rise,
                 0.5999, 0, 0);
    expect_share(LAYER(NORMAL SHAPE("'type': 'cone', 'radius': 3, 'height': 4, 'surface': true, 'open': true")), rise,
                 0.6001, 100, 0);
    expect_share(LAYER(NORMAL SHAPE("'type': 'mesh', 'file': 'sphere'")), degrees_from_outward, 6, 100, 0);
    expect_share(LAYER(NORMAL SHAPE("'type': 'line'")), degrees_from_x, 89.99, 0, 0);
    expect_share(LAYER(NORMAL SHAPE("'type': 'line'")), rise, 0.5, 66.67, 0.6);
    expect_share(PLANAR(NORMAL SHAPE("'type': 'line'")), rise, 0.9999, 0, 0);
    expect_share(LAYER(NORMAL SHAPE("'type': 'image', 'file': 'soft'")), speed_in_z, 0.9999, 0, 0);
    expect_share(LAYER(NORMAL SHAPE("'type': 'box', 'size': [2, 4, 6], 'surface': true")), rise, -0.9999, 13.64, 0.6);
    expect_share(LAYER(NORMAL SHAPE("'type': 'box', 'size': [2, 4, 6]")), degrees_from_outward, 90, 100, 0);
    expect_share(LAYER(NORMAL SHAPE("'type': 'box', 'size': [2, 4, 6], 'surface': true")), degrees_from_outward, 90,
                 100, 0);
    expect_share(PLANAR(NORMAL SHAPE("'type': 'box', 'size': [2, 4, 6], 'surface': true")), degrees_from_outward, 90,
                 100, 0);
    expect_share(LAYER(NORMAL SHAPE("'type': 'cylinder', 'radius': 1, 'height': 2, 'surface': true")),
                 degrees_from_outward, 90, 100, 0);
    expect_share(PLANAR(NORMAL SHAPE("'type': 'cone', 'radius': 3, 'height': 4, 'surface': true")),
                 degrees_from_outward, 90, 100, 0);
}

TEST(the_cone_follows_each_particle)
{
    expect_share(LAYER("'launch': 'outward', 'spread': 60, " SHAPE("'type': 'box', 'size': [2, 4, 6]")),
                 degrees_from_outward, 30, 26.79, 0.6);
    expect_share(LAYER("'launch': 'outward', 'spread': 60, " SHAPE("'type': 'box', 'size': [2, 4, 6]")), speed_error,
                 1e-5, 100, 0);
    expect_share(PLANAR("'launch': 'outward', 'spread': 60, " SHAPE("'type': 'box', 'size': [2, 4, 6]")),
                 degrees_from_outward, 30, 50, 0.6);
}

TEST(without_a_normal_any_direction_is_as_likely)
{
    expect_share(LAYER(NORMAL SHAPE("'type': 'point'")), rise, 0.5, 75, 0.6);
    expect_share(PLANAR(NORMAL SHAPE("'type': 'point'")), speed_in_z, 0, 100, 0);
    expect_share(LAYER(NORMAL SHAPE("'type': 'cone', 'radius': 0, 'height': 0, 'surface': true")), speed_error, 1e-5,
                 100, 0);
    expect_share(LAYER(NORMAL SHAPE("'type': 'box', 'size': [0, 0, 0], 'surface': true")), speed_error, 1e-5, 100, 0);
}

TEST(splashes_leave_along_the_colliders_normal)
{
    scene s = scene_of(LAYERS(ONE "'direction': [0, -1, 0], 'speed': 10, 'colliders': [{'type': 'plane', "
                                  "'position': [0, -1, 0], 'normal': [3, 4, 0], 'response': 'kill'}]",
                              NORMAL "'on': 'a', 'when': 'collision', 'bursts': [{'time': 0, 'count': 21}], "
                                     "'shape': 'sphere', 'inherit_velocity': 0"));
    scene_run(&s, 0.5, 60);
    scene_read(&s, "b");
    assert_int_equal(s.count, 21);
    for (size_t i = 0; i < s.count; i++) {
        assert_near(s.particles[i].velocity.x, 0.6, 1e-5);
        assert_near(s.particles[i].velocity.y, 0.8, 1e-5);
    }
    scene_end(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(round_shapes_do_not_crowd),
        cmocka_unit_test(straight_and_gaussian_shapes_have_their_size),
        cmocka_unit_test(even_shapes_are_far_closer_to_their_share_than_chance_allows),
        cmocka_unit_test(flat_shapes_lie_in_xz_or_in_xy_when_planar),
        cmocka_unit_test(a_cone_is_uniform_over_its_solid_angle),
        cmocka_unit_test(cones_and_cylinders_fill_their_volume),
        cmocka_unit_test(surfaces_share_births_by_area),
        cmocka_unit_test(an_arc_keeps_part_of_a_round_shape),
        cmocka_unit_test(planar_solids_are_their_sections),
        cmocka_unit_test(a_polyline_shares_births_by_length),
        cmocka_unit_test(a_mesh_shares_births_by_area),
        cmocka_unit_test(all_shapes_can_be_even),
        cmocka_unit_test(particles_launch_along_the_normal),
        cmocka_unit_test(the_cone_follows_each_particle),
        cmocka_unit_test(without_a_normal_any_direction_is_as_likely),
        cmocka_unit_test(splashes_leave_along_the_colliders_normal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
