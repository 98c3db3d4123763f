#include "support/scene.h"

#define MANY "'bursts': [{'time': 0, 'count': 100000}], 'life': 9, "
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(round_shapes_do_not_crowd),
        cmocka_unit_test(straight_and_gaussian_shapes_have_their_size),
        cmocka_unit_test(even_shapes_are_far_closer_to_their_share_than_chance_allows),
        cmocka_unit_test(flat_shapes_lie_in_xz_or_in_xy_when_planar),
        cmocka_unit_test(a_cone_is_uniform_over_its_solid_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
