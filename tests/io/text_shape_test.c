#include "support/scene.h"

#define TEXT(keys) LAYER("'bursts': [{'time': 0, 'count': 20000}], 'shape': {'type': 'text', " keys "}")

TEST(a_text_is_centered_at_its_font_size)
{
    scene s = scene_at(TEXT("'text': 'O', 'font': 'DejaVu Sans:bold', 'size': 2"), 0);
    float top = 0, bottom = 0, nearest = 1;
    for (size_t i = 0; i < s.count; i++) {
        wick_vec3 p = s.particles[i].position;
        top = fmaxf(top, p.y);
        bottom = fminf(bottom, p.y);
        nearest = fminf(nearest, hypotf(p.x, p.y));
    }
    // The letter is 0.756 of the font's size, and has a hole.
    assert_near(top, 0.756, 0.03);
    assert_near(bottom, -0.756, 0.03);
    assert_true(nearest > 0.3f);
    assert_true(wick_set_number(s.world, s.id, "a.shape.size", 1, NULL));
    assert_true(wick_set(s.world, s.id, "a.blend", wick_text("alpha"), NULL));
    scene_end(&s);
}

TEST(the_longest_text_fits_and_a_blank_one_is_refused)
{
    wick_effect *effect = effect_from(TEXT("'text': 'O'"));
    char text[WICK_MAX_TEXT + 1] = {0};
    memset(text, 'W', WICK_MAX_TEXT);
    assert_true(wick_effect_set(effect, "a.shape.text", wick_text(text), NULL) && wick_effect_check(effect, NULL));
    wick_error error;
    assert_false(wick_effect_set(effect, "a.shape.text", wick_text(" "), &error) && wick_effect_check(effect, &error));
    assert_contains(error.message, "a.shape.text");
    wick_effect_destroy(effect);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_is_centered_at_its_font_size),
        cmocka_unit_test(the_longest_text_fits_and_a_blank_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
