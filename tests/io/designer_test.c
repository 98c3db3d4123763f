// cocos2d's and Starling's files, against paths worked out by hand.
#include "io/designer_files.h"

// The oldest particle, when it is one second old.
typedef struct sprite {
    wick_particle particle;
    double degrees; // Counter-clockwise.
} sprite;

static sprite after_a_second(const char *text)
{
    scene run = scene_with(imported(text), NULL, NULL);
    wick_world_advance(run.world, 0.5);
    wick_world_advance(run.world, 1 - scene_read(&run, NULL)->age);
    const float *rotation = wick_view_draw(run.view, run.world, NULL)->batches[0].rotation;
    sprite oldest = {*scene_read(&run, NULL), rotation ? 360.0 * rotation[0] : 0};
    scene_end(&run);
    return oldest;
}

#define assert_reaches(text, x, y, tolerance)                                                                          \
    do {                                                                                                               \
        wick_vec3 position = after_a_second(text).particle.position;                                                   \
        assert_vec3_near(position, x, y, 0, tolerance);                                                                \
    } while (0)

static size_t count_at(const char *text, double seconds)
{
    scene run = scene_with(imported(text), NULL, NULL);
    wick_world_advance(run.world, seconds);
    size_t count = wick_world_particle_count(run.world);
    scene_end(&run);
    return count;
}

// clang-format off

TEST(a_plist_has_y_up_and_a_pex_has_it_down)
{
    // 100 at 30 degrees is (86.6, 50), and half of gravity is added.
    assert_reaches(PLIST(REAL(angle, 30) REAL(speed, 100) REAL(gravityx, 10) REAL(gravityy, -40)), 91.6, 30, 0.5);
    assert_reaches(PEX(VALUE(angle, 30) VALUE(speed, 100) "<gravity x='10' y='-40'/>"), 91.6, -30, 0.5);
    assert_reaches(PLIST(REAL(angle, 90) REAL(speed, -100) REAL(sourcePositionx, 160)), 0, -100, 0.01);
}

TEST(a_flipped_plist_steps_backward_on_both_axes)
{
    assert_reaches(PLIST(REAL(yCoordFlipped, -1) REAL(angle, 30) REAL(speed, 100) REAL(gravityy, -40)), -86.6, -30, 0.5);
    assert_reaches(PLIST(REAL(yCoordFlipped, -1) REAL(speed, 100) REAL(radialAcceleration, 40)), -80, 0, 1);
    assert_reaches(PEX(VALUE(yCoordFlipped, -1) VALUE(angle, 270) VALUE(speed, 100)), 0, 100, 0.01);
}

TEST(radial_pushes_out_and_tangential_turns_with_the_angles)
{
    assert_reaches(PLIST(REAL(speed, 100) REAL(radialAcceleration, 40)), 120, 0, 1);
    assert_reaches(PEX(VALUE(angle, 90) VALUE(speed, 100) VALUE(radialAcceleration, -40)), 0, -80, 1);
    assert_reaches(PLIST(REAL(speed, 1000) REAL(tangentialAcceleration, 40)), 1000, 20, 1);
    assert_reaches(PEX(VALUE(speed, 1000) VALUE(tangentialAcceleration, 40)), 1000, -20, 1);
}

#define ORBIT REAL(emitterType, 1.0) REAL(maxRadius, 100) REAL(rotatePerSecond, 90) REAL(speed, 500) REAL(gravityy, 500)

TEST(an_orbit_starts_on_the_left)
{
    // A quarter turn counter-clockwise from the left is the bottom, and half of life has passed.
    assert_reaches(PLIST(ORBIT REAL(minRadius, 20)), 0, -60, 0.5);
    assert_reaches(PLIST(ORBIT REAL(minRadius, -1)), 0, -100, 0.5);
    assert_reaches(PLIST(ORBIT REAL(minRadius, 300) REAL(angle, 90)), 200, 0, 0.5);
    assert_reaches(PLIST(ORBIT REAL(minRadius, 20) REAL(yCoordFlipped, -1)), 0, 60, 0.5);
    assert_reaches(PLIST(ORBIT REAL(maxRadius, 10.9) REAL(minRadius, 2.9) STRING(configName, "a")), 0, -6, 0.1);
    assert_reaches(PEX(VALUE(emitterType, 1) VALUE(maxRadius, 100) VALUE(minRadius, 20) VALUE(rotatePerSecond, 90)),
                   0, 60, 0.5);
}

TEST(sprites_turn_clockwise)
{
    assert_near(after_a_second(PLIST(REAL(rotationStart, 10) REAL(rotationEnd, 90))).degrees, -50, 0.1);
    assert_near(after_a_second(PEX(VALUE(rotationStart, 10) VALUE(rotationEnd, 90))).degrees, -50, 0.1);
#define FACING "<key>rotationIsDir</key><true/>" REAL(angle, 60) REAL(speed, 10) REAL(gravityy, -100)
    assert_near(after_a_second(PLIST(FACING)).degrees, 60, 0.1);
    assert_near(after_a_second(PLIST(FACING REAL(rotationStart, 10) REAL(rotationEnd, 90))).degrees, 20, 0.1);
    assert_near(after_a_second(PLIST(FACING REAL(yCoordFlipped, -1) REAL(rotationEnd, 80))).degrees, 20, 0.1);
}

TEST(size_and_alpha_change_evenly)
{
    wick_particle particle = after_a_second(PLIST(REAL(finishParticleSize, 30) REAL(finishColorAlpha, 0.5))).particle;
    assert_near(particle.size, 20, 0.01);
    assert_near(particle.color.a, 0.75, 0.01);
    assert_near(after_a_second(PLIST("")).particle.size, 10, 0.01);
    assert_near(after_a_second(PEX(VALUE(finishParticleSize, -1))).particle.size, 5, 0.1);
}

TEST(the_pool_sets_the_rate)
{
    assert_near((double)count_at(PLIST(""), 1.05), 10.5, 0.5);
    assert_near((double)count_at(PEX(""), 1.05), 10.5, 0.5);
    assert_near((double)count_at(PLIST(REAL(duration, 1)), 1.9), 10, 1);
    assert_int_equal(count_at(PLIST(REAL(duration, 1)), 3.1), 0);
#define NO_LIFE REAL(maxParticles, 1000) REAL(particleLifespan, 0) REAL(particleLifespanVariance, 5)
    assert_near((double)count_at(PLIST(NO_LIFE REAL(duration, 0)), 0.025), 500, 60);
    assert_near((double)count_at(PLIST(NO_LIFE), 1.005), 990, 10);
}

#define WITH_PNG STRING(textureImageData, COLOR_PNG)
#define WITH_GRAY STRING(textureImageData, GRAY_PNG)
#define PEX_PNG "<texture data='" COLOR_PNG "'/>"

TEST(blend_factors_decide_how_often_alpha_applies)
{
    static const struct {
        const char *text, *blend;
        uint32_t pixel;
        double alpha; // Of a particle whose own is 0.5.
    } cases[] = {
        {PLIST(WITH_PNG FACTORS(770, 1)), "add", 0x64321980, 0.5},
        {PLIST(WITH_GRAY FACTORS(770, 772)), "add", 0xc8c8c880, 0.5},
        {PLIST(WITH_PNG FACTORS(1, 1)), "add", 0xc8643280, 1},
        {PLIST(WITH_GRAY FACTORS(1, 1)), "add", 0xc8c8c8ff, 1},
        {PLIST(WITH_PNG FACTORS(1, 771)), "alpha", 0xc8643280, 0.5},
        {PLIST(WITH_GRAY FACTORS(1, 771)), "alpha", 0xc8c8c880, 0.5},
        {PLIST(WITH_PNG FACTORS(770, 771)), "alpha", 0x64321980, 0.5},
        {PLIST(WITH_PNG FACTORS(775, 1)), "screen", 0xc8643280, 1},
        {PLIST(WITH_PNG FACTORS(1, 769)), "screen", 0xc8643280, 1},
        {PLIST(WITH_PNG FACTORS(773, 771)), "alpha", 0xc8643280, 0.5},
        {PLIST(WITH_GRAY FACTORS(772, 771) REAL(finishColorAlpha, 1)), "alpha", 0xffffff80, 1},
        {PEX(PEX_PNG PEX_FACTORS(1, 1)), "add", 0xc8643280, 0.5},
        {PEX(PEX_PNG PEX_FACTORS(770, 1)), "add", 0x64321980, 0.25},
        {PEX(PEX_PNG PEX_FACTORS(772, 771)), "alpha", 0xc8643280, 0.5},
        {PEX(PEX_PNG PEX_FACTORS(774, 771)), "multiply", 0xc8643280, 0.5},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        wick_effect *effect = imported(cases[i].text);
        assert_false(wick_effect_warning(effect, NULL));
        assert_string_equal(setting_at(effect, "particles.blend").as.text, cases[i].blend);
        assert_int_equal(first_pixel(effect), cases[i].pixel);
        assert_near(after_a_second(cases[i].text).particle.color.a, cases[i].alpha, 0.01);
        wick_effect_destroy(effect);
    }
}

TEST(what_is_not_carried_over_is_named)
{
    static const char *const cases[][2] = {
        {PLIST(FACTORS(771, 1)), "factors 771 and 1"},
        {PLIST(FACTORS(0, 0)), "blendFuncSource"},
        {PLIST(FACTORS(770, 769)), "uses \"screen\""},
        {PLIST(FACTORS(775, 0)), "uses \"screen\""},
        {PLIST(FACTORS(774, 0)), "uses \"multiply\""},
        {PLIST(FACTORS(0, 768)), "uses \"multiply\""},
        {PLIST(FACTORS(776, 771)), "factors 776 and 771, and uses \"alpha\""},
        {PLIST(WITH_GRAY FACTORS(772, 771)), "a particle's alpha dims its color"},
        {PEX(PEX_FACTORS(770, 771) "<startColorVariance alpha='0.5'/>"), "the mean alpha darkens each particle"},
        {PLIST(REAL(emissionRate, 5)), "emissionRate"},
        {PLIST(REAL(particleLifespan, 0)), "particleLifespan"},
        {PEX(VALUE(yCoordFlipped, 1) VALUE(angle, 90) VALUE(speed, 5)), "yCoordFlipped"},
        {PLIST(REAL(emissionRate, 50)), "emissionRate"},
        {PLIST(REAL(maxParticles, 0)), "maxParticles"},
        {PLIST(REAL(particleLifespan, -1)), "particleLifespan"},
        {PLIST(FACING REAL(speedVariance, 50)), "rotationIsDir"},
        {PEX(VALUE(yCoordFlipped, 1) "<gravity y='-750'/>"), "yCoordFlipped"},
        {PEX("<startColorVariance red='1'/>"), "startColorVariance"},
        {"<particleEmitterConfig>" VALUE(maxParticles, 9) "<speed>90</speed></particleEmitterConfig>", "speed (it is missing"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        wick_effect *effect = imported(cases[i][0]);
        wick_error warning;
        assert_true(wick_effect_warning(effect, &warning));
        assert_contains(warning.message, cases[i][1]);
        wick_effect_destroy(effect);
    }
}

TEST(files_are_read_as_leniently_as_at_home)
{
    assert_reaches("\r\n\n" PLIST("<key>speed</key><integer>7</integer><key>extra</key><array><real>1</real></array>"),
                   7, 0, 0.01);
    assert_reaches(PLIST(STRING(speed, " 7.0 ") STRING(angle, "") STRING(configName, "caf\xe9") REAL(minRadius, nan)
                         REAL(finishColorVarianceAlpha, 3) REAL(finishColorRed, 2)),
                   7, 0, 0.01);
    assert_reaches("<!-- <plist> --><lanicaAnimoParticles>" VALUE(maxParticles, 21) VALUE(particleLifespan, 2)
                   VALUE(startParticleSize, 1) "<startColor red='1' alpha='1'/><speed value='7'></speed></lanicaAnimoParticles>",
                   7, 0, 0.01);
}

TEST(other_files_are_refused_with_the_cause)
{
    assert_refused("<plist><dict><key>frames</key><dict><key>maxParticles</key></dict></dict></plist>", "sprite sheet");
    assert_refused("<plist><array/></plist>", "no maxParticles");
    assert_refused("bplist00", "binary property list");
    assert_refused("<TextureAtlas/>", "its root is <TextureAtlas>");
    assert_refused("<particleEmitterConfig/>", "maxParticles is missing");
    assert_refused("<plist><dict></plist>", "not valid XML (mismatched tag)");
    assert_refused("<!DOCTYPE plist [<!ENTITY a 'b'>]><plist>&a;</plist>", "does not expand");
    assert_refused("<!DOCTYPE plist SYSTEM 'absent.dtd'><plist>&a;</plist>", "does not expand the entity &a;");
    assert_refused(PLIST(REAL(emitterType, 2)), ":12: emitterType: expected 0");
    assert_refused(PLIST(REAL(speed, 1e30)), "speed: expected a number from");
    assert_refused(PEX("<gravity x='1,5'/>"), "gravity x: expected a number, not \"1,5\"");
    assert_refused(PEX("<speed value=''/>"), "speed: expected a number");
    assert_refused("<plist><![CDATA[", "cut short");
    assert_refused("<plist>\xc3", "cut short");
    assert_refused("<!-- a comment", "cut short");
    assert_refused("<1>", "not valid JSON");
    assert_refused(PLIST(REAL(maxParticles, 1000000) REAL(particleLifespan, 0.02) REAL(startParticleSize, 1000000)
                         REAL(sourcePositionVariancex, 1000000)), "it asks for more than Wick can play");
    assert_refused(PEX(PEX_FACTORS(1, 5)), "blendFuncDestination: expected");
}

// clang-format on

TEST(a_file_that_is_cut_anywhere_says_so)
{
    char texts[][1024] = {PLIST(""), PEX("")};
    for (int i = 0; i < 2; i++) {
        for (size_t length = strlen(texts[i]) - 2; length > 1; length--) {
            texts[i][length] = '\0';
            assert_refused(texts[i], "cut short");
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plist_has_y_up_and_a_pex_has_it_down),
        cmocka_unit_test(a_flipped_plist_steps_backward_on_both_axes),
        cmocka_unit_test(radial_pushes_out_and_tangential_turns_with_the_angles),
        cmocka_unit_test(an_orbit_starts_on_the_left),
        cmocka_unit_test(sprites_turn_clockwise),
        cmocka_unit_test(size_and_alpha_change_evenly),
        cmocka_unit_test(the_pool_sets_the_rate),
        cmocka_unit_test(blend_factors_decide_how_often_alpha_applies),
        cmocka_unit_test(what_is_not_carried_over_is_named),
        cmocka_unit_test(files_are_read_as_leniently_as_at_home),
        cmocka_unit_test(other_files_are_refused_with_the_cause),
        cmocka_unit_test(a_file_that_is_cut_anywhere_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
