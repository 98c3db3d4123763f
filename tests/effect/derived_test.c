// What the simulation is given for a file.
#include "effect/description.h"
#include "effect/helpers.h"

static wick_description *describe(const char *json)
{
    wick_effect *effect = load(json);
    wick_description *description = wick_effect_share(effect, NULL);
    wick_effect_destroy(effect);
    assert_non_null(description);
    return description;
}

static void bare_layers_emit_and_get_their_own_names(void **state)
{
    (void)state;
    wick_description *description =
        describe("{\"layers\": [\"particles\", {\"type\": \"particles\", \"name\": \"particles2\"},"
                 "{\"type\": \"particles\", \"bursts\": [{\"count\": 3}]}]}");
    const wick_layer_description *layers = description->layers;
    assert_string_equal(layers[0].name, "particles");
    assert_string_equal(layers[2].name, "particles3");
    assert_true(layers[0].visible && isinf(layers[0].duration) && !description->camera.given);
    assert_int_equal(wick_texture_get_type(layers[0].particles.texture), WICK_TEXTURE_SOFT);
    assert_ptr_equal(layers[0].particles.texture, layers[1].particles.texture);
    assert_near(layers[0].peak_count, 50, 0);
    assert_near(layers[2].peak_count, 3, 0);
    wick_description_release(description);
}

static void an_empty_list_of_bursts_emits_nothing_and_a_life_may_range_from_zero(void **state)
{
    (void)state;
    wick_description *description = describe(LAYER("\"bursts\": [], \"life\": {\"min\": 0, \"max\": 1}"));
    assert_near(description->layers[0].peak_count, 0, 0);
    assert_near(description->layers[0].particles.life.low, 1e-6, 1e-12);
    wick_description_release(description);
}

static void values_stay_within_their_range(void **state)
{
    (void)state;
    wick_description *description =
        describe(LAYER("\"life\": {\"mean\": 1, \"sigma\": 1}, \"speed\": {\"min\": -1, \"max\": 3},"
                       "\"alpha\": {\"mean\": 0.9, \"sigma\": 0.1, \"speed\": 2}, \"spin\": -0.0"));
    const wick_particles_description *particles = &description->layers[0].particles;
    assert_near(particles->life.low, 1e-6, 1e-12);
    assert_near(particles->life.high, 6, 0);
    assert_near(particles->speed.center, 1, 0);
    assert_near(particles->speed.spread, 2, 0);
    assert_int_equal(particles->alpha.distribution, WICK_NOISE);
    assert_near(particles->alpha.low, 0.4, 1e-6);
    assert_near(particles->alpha.high, 1, 0);
    assert_false(signbit(particles->spin.center));
    wick_description_release(description);
}

static void colors_are_linear_and_keys_have_slopes(void **state)
{
    (void)state;
    wick_description *description = describe(LAYER("\"color\": {\"min\": \"#ff000000\", \"max\": \"#008000\"},"
                                                   "\"size_over_life\": [[0, 1], [0.5, 2], [0.5, 0], [1, 0]],"
                                                   "\"color_over_life\": [[0.5, \"#ffffff\"], [1, \"#00ffff00\"]]"));
    const wick_particles_description *particles = &description->layers[0].particles;
    assert_near(particles->color.center.g, 0.21586 / 2, 1e-5);
    assert_near(particles->color.spread.r, -0.5, 1e-6);
    assert_near(particles->color.center.a, 0.5, 0);
    assert_near(particles->size_over_life.keys[0].slope, 2, 0);
    assert_near(particles->size_over_life.keys[1].slope, 0, 0);
    assert_near(particles->color_over_life.keys[0].slope.a, -2, 0);
    wick_description_release(description);
}

static void peaks_count_the_children_of_dead_parents(void **state)
{
    (void)state;
    wick_description *description =
        describe("{\"layers\": [{\"type\": \"particles\", \"on\": \"rockets\", \"when\": \"death\", \"bursts\": "
                 "[{\"count\": 100}], \"life\": 3},"
                 "{\"type\": \"particles\", \"name\": \"rockets\", \"rate\": 2, \"life\": {\"min\": 1, \"max\": 2}},"
                 "{\"type\": \"particles\", \"on\": \"rockets\", \"rate\": 10, \"life\": 5}]}");
    const wick_layer_description *layers = description->layers;
    assert_near(layers[1].peak_count, 4, 0);
    // Deaths within 3 s come from births within 4 s; trails within 5 s from births within 7 s, for 2 s each.
    assert_near(layers[0].peak_count, 8 * 100, 0);
    assert_near(layers[2].peak_count, 14 * 20, 0);
    assert_true(layers[1].carries && !layers[0].carries);
    assert_int_equal(layers[0].parent, 1);
    assert_int_equal(description->depth_count, 2);
    wick_description_release(description);
}

static void fields_keep_their_keys_when_others_come(void **state)
{
    (void)state;
    wick_description *few = describe(LAYER("\"fields\": [\"turbulence\"]"));
    wick_description *many =
        describe(LAYER("\"fields\": [{\"type\": \"wind\", \"on\": \"a\"}, \"turbulence\", \"turbulence\"]"));
    const wick_field *fields = many->layers[0].particles.fields.items;
    assert_int_equal(fields[1].key, few->layers[0].particles.fields.items[0].key);
    assert_int_not_equal(fields[1].key, fields[2].key);
    assert_int_equal(fields[0].carrier, 0);
    assert_int_equal(fields[1].carrier, -1);
    assert_int_equal(fields[0].space, WICK_SPACE_WORLD);
    assert_int_equal(fields[1].space, WICK_SPACE_EFFECT);
    wick_description_release(few);
    wick_description_release(many);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bare_layers_emit_and_get_their_own_names),
        cmocka_unit_test(an_empty_list_of_bursts_emits_nothing_and_a_life_may_range_from_zero),
        cmocka_unit_test(values_stay_within_their_range),
        cmocka_unit_test(colors_are_linear_and_keys_have_slopes),
        cmocka_unit_test(peaks_count_the_children_of_dead_parents),
        cmocka_unit_test(fields_keep_their_keys_when_others_come),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
