// Random values, curves and thinning.
#include "support/scene.h"

#define MANY "'bursts': [{'time': 0, 'count': 100000}], "
#define CLOUD MANY "'shape': {'type': 'box', 'size': [2, 2, 2]}, 'spread': 60, 'size': {'min': 1, 'max': 3}, 'life': 9"

typedef struct moments {
    double mean, deviation, least, most;
} moments;

static moments moments_of(const scene *s, size_t member)
{
    moments found = {0, 0, INFINITY, -INFINITY};
    for (size_t i = 0; i < s->count; i++) {
        float value;
        memcpy(&value, (const char *)&s->particles[i] + member, sizeof value);
        found = (moments){found.mean + value, found.deviation + value * value, fmin(found.least, value),
                          fmax(found.most, value)};
    }
    found.mean /= (double)s->count;
    found.deviation = sqrt(found.deviation / (double)s->count - found.mean * found.mean);
    return found;
}

TEST(values_have_the_distribution_asked_for)
{
    scene s = scene_at(LAYER(MANY "'size': {'min': 1, 'max': 3}, 'speed': {'mean': 5, 'sigma': 0.5},"
                                  "'life': {'mean': 20, 'sigma': 2}, 'alpha': {'min': 0.2, 'max': 0.4},"
                                  "'color': {'min': '#000000', 'max': '#ff0000'}"),
                       0);
    moments size = moments_of(&s, offsetof(wick_particle, size));
    assert_near(size.mean, 2, 0.01);
    assert_near(size.deviation, 1 / sqrt(3), 0.01);
    assert_true(size.least >= 1 && size.most <= 3);
    assert_near(moments_of(&s, offsetof(wick_particle, velocity.y)).mean, 5, 0.01);
    assert_near(moments_of(&s, offsetof(wick_particle, velocity.y)).deviation, 0.5, 0.01);
    assert_near(moments_of(&s, offsetof(wick_particle, life)).deviation, 2, 0.03);
    assert_near(moments_of(&s, offsetof(wick_particle, color.a)).mean, 0.3, 0.002);
    assert_near(moments_of(&s, offsetof(wick_particle, color.r)).mean, 0.5, 0.01);
    assert_near(moments_of(&s, offsetof(wick_particle, color.g)).most, 0, 0);
    scene_end(&s);
}

TEST(a_noisy_value_gives_neighbors_like_values)
{
    scene s = scene_at(LAYER("'rate': 600, 'life': 999, 'size': {'mean': 10, 'sigma': 1, 'speed': 4}"), 200);
    for (size_t i = 1; i < s.count; i++) {
        assert_near(s.particles[i].size, s.particles[i - 1].size, 0.1);
    }
    assert_near(moments_of(&s, offsetof(wick_particle, size)).mean, 10, 0.1);
    assert_near(moments_of(&s, offsetof(wick_particle, size)).deviation, 1, 0.1);
    scene_end(&s);
}

TEST(editing_one_property_leaves_the_others_alone)
{
    scene plain = scene_at(LAYER(CLOUD), 0.1);
    scene edited = scene_of("{'wick': 1, 'layers': [{'type': 'particles', 'name': 'extra'}, {'type': 'particles',"
                            "'name': 'a', 'color': {'min': '#102030', 'max': '#ffffff'}, " CLOUD "}]}");
    wick_effect *other = built_in("classic");
    assert_true(wick_spawn(edited.world, other, NULL, NULL) != 0);
    wick_world_update(edited.world, 0.1);
    scene_read(&edited, "a");
    wick_spawn_def seeded = wick_default_spawn_def();
    seeded.seed = 1;
    scene reseeded = scene_with(effect_from(LAYER(CLOUD)), NULL, &seeded);
    wick_world_update(reseeded.world, 0.1);
    scene_read(&reseeded, "a");

    double covariance = 0;
    for (size_t i = 0; i < plain.count; i++) {
        assert_memory_equal(&plain.particles[i].position, &edited.particles[i].position, sizeof(wick_vec3));
        assert_memory_not_equal(&plain.particles[i].position, &reseeded.particles[i].position, sizeof(wick_vec3));
        covariance += (plain.particles[i].size - 2.0) * plain.particles[i].position.x / (double)plain.count;
    }
    assert_near(covariance / (moments_of(&plain, offsetof(wick_particle, size)).deviation *
                              moments_of(&plain, offsetof(wick_particle, position.x)).deviation),
                0, 0.02);
    wick_effect_destroy(other);
    scene_end(&plain);
    scene_end(&edited);
    scene_end(&reseeded);
}

TEST(curves_are_linear_between_keys_and_flat_outside)
{
    scene s = scene_at(
        LAYER("'rate': 10, 'life': 1, 'size': 2, 'color': '#ff00ff', 'alpha': 0.5,"
              "'size_over_life': [[0.2, 1], [0.4, 3], [0.65, 3], [0.65, 0.5], [0.8, 2]],"
              "'color_over_life': [[0, '#ffffffff'], [1, '#00ffff00']], 'alpha_over_life': [[0, 0], [0.5, 1]]"),
        0.9);
    const double sizes[] = {2, 2, 2, 4, 6, 6, 6, 2, 4, 4};
    for (int tenths = 0; tenths < 10; tenths++) {
        const wick_particle *p = &s.particles[9 - tenths];
        assert_near(p->size, sizes[tenths], 1e-4);
        assert_near(p->color.r, 1 - tenths / 10.0, 1e-6);
        assert_near(p->color.g, 0, 0);
        assert_near(p->color.a, 0.5 * (1 - tenths / 10.0) * fmin(tenths / 5.0, 1), 1e-6);
    }
    scene_end(&s);
}

TEST(quality_keeps_an_even_subset_of_the_same_births)
{
    scene full = scene_at(LAYER("'rate': 1000, 'spread': 90, 'life': 9"), 1);
    scene thin = scene_of(LAYER("'rate': 1000, 'spread': 90, 'life': 9, 'intensity': 1, 'color': '#ffffff'"));
    assert_true(wick_set_number(thin.world, thin.id, "quality", 0.25, NULL));
    wick_world_update(thin.world, 1);
    const wick_particle *p = scene_read(&thin, "a");
    assert_between(thin.count, 250, 251);
    for (size_t i = 0; i < thin.count; i++) {
        assert_int_equal(p[i].id, p[0].id + 4 * i);
        assert_memory_equal(&p[i].position, &full.particles[p[i].id].position, sizeof(wick_vec3));
    }
    // Each stands for four. It is at full light already, so it has four times the area.
    assert_near(wick_view_draw(thin.view, thin.world, NULL)->batches[0].size[0], 0.2, 1e-6);
    scene_end(&full);
    scene_end(&thin);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_have_the_distribution_asked_for),
        cmocka_unit_test(a_noisy_value_gives_neighbors_like_values),
        cmocka_unit_test(editing_one_property_leaves_the_others_alone),
        cmocka_unit_test(curves_are_linear_between_keys_and_flat_outside),
        cmocka_unit_test(quality_keeps_an_even_subset_of_the_same_births),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
