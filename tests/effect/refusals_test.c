// A setting of the wrong form is refused, with its place and its cause.
#include <wick/embed.h>

#include "support/allocator.h"
#include "support/samples.h"

#define EVERYTHING                                                                                                     \
    "{'lights': [{}], 'states': {'s': {'a.rate': 3}}, 'layers': [{'type': 'particles', 'name': 'a', "                  \
    "'fields': [{'type': 'vortex', 'axis': 'random', 'name': 'v'}, 'wind']}, "                                         \
    "{'type': 'heat', 'name': 'h', 'width': 8, 'height': 8, 'sources': [{'edge': 'top'}]}, "                           \
    "{'type': 'fluid', 'name': 'f', 'resolution': [4, 4], 'sources': [{'shape': 'sphere'}]}]}"

#define LONG "0123456789012345678901234567890123456789012345678901234567890"

// Each is an assignment, and what it gives then or in the check after it.
static const char *const cases[][2] = {
    {"a.spread=true", "a.spread: expected a number, not true"},
    {"a.spread={}", "a.spread: expected a number, not an object"},
    {"a.visible=1", "a.visible: expected true or false, not the number 1"},
    {"a.blend=3", "a.blend: expected a word such as \"add\", not the number 3"},
    {"a.texture=\"\"", "a.texture: expected the name of a stock texture or an image file, not the text \"\""},
    {"a.mesh=\"\"", "a.mesh: it is empty"},
    {"name=\"a\\u007fb\"", "name: it must not hold a line break, a tab or another control character"},
    {"a.position=1", "a.position: expected three numbers, [x, y, z], not the number 1"},
    {"a.position.w=1", "a.position: it has no part \"w\"; expected x, y, z, 0, 1 or 2"},
    {"a.fields.v.axis=up", "a.fields.v.axis: expected [x, y, z] or \"random\", not the text \"up\""},
    {"a.fields.v.axis.x=1", "a.fields.v.axis: \"random\" has no parts: set it as a whole"},
    {"a.fields.1.name=v", "a.fields.v.name: an earlier field has this name"},
    {"a.fields.3.strength=1", "a.fields: there is no field \"3\" among its 2, which count from 0; expected v"},
    {"a.fields=3", "a.fields: expected a list, [...], not the number 3"},
    {"a.palette=[]", "a.palette: expected the name of a stock palette, or a gradient, not a list of 0"},
    {"a.life={\"min\": 1, \"most\": 2}",
     "a.life.most: unknown key; expected min, max, mean, sigma, scale, speed or spread"},
    {"a.life={\"min\": -1, \"max\": 2}", "a.life.min: -1 is out of range: it must be from 0 to 1000000"},
    {"a.life={\"mean\": -1, \"sigma\": 2}", "a.life.mean: -1 is out of range: it must be from 0 to 1000000"},
    {"a.life={\"mean\": 1, \"sigma\": -2}", "a.life.sigma: -2 is out of range: it must be from 0 to 1000000"},
    {"a.life={\"mean\": 1, \"sigma\": 2, \"scale\": 0}",
     "a.life.scale: 0 is out of range: it must be from 1e-06 to 1000000"},
    {"a.life={\"mean\": 1, \"sigma\": 2, \"speed\": -1}",
     "a.life.speed: -1 is out of range: it must be from 0 to 1000000"},
    {"a.life={\"mean\": 1, \"sigma\": 2, \"spread\": 1}",
     "a.life: expected either \"min\" and \"max\", \"mean\" and \"spread\", or \"mean\" and \"sigma\" with an optional "
     "\"scale\" and \"speed\""},
    {"a.color=#ff0000x", "a.color: expected a color, \"#rrggbb\" or \"#rrggbbaa\", not the text \"#ff0000x\""},
    {"a.color={\"min\": 1, \"max\": \"#ffffff\"}",
     "a.color.min: expected a color, \"#rrggbb\" or \"#rrggbbaa\", not the number 1"},
    {"a.color={\"min\": \"#ffffff\", \"max\": \"white\"}",
     "a.color.max: expected a color, \"#rrggbb\" or \"#rrggbbaa\", not the text \"white\""},
    {"a.color={\"mean\": \"#ffffff\", \"sigma\": \"gray\"}",
     "a.color.sigma: expected a color, \"#rrggbb\" or \"#rrggbbaa\", not the text \"gray\""},
    {"a.color={\"mean\": \"#ffffff\", \"sigma\": \"#10101080\"}",
     "a.color.sigma: expected \"#rrggbb\" without alpha; to vary that, use the layer's \"alpha\""},
    {"a.size_over_life=1", "a.size_over_life: expected a curve such as [[0, 1], [1, 0]], not the number 1"},
    {"a.size_over_life=[1]", "a.size_over_life.0: expected a key, [time, value], not the number 1"},
    {"a.size_over_life=[[0, 1, 2]]", "a.size_over_life.0: expected a key, [time, value], not a list of 3"},
    {"a.size_over_life=[[2, 1]]", "a.size_over_life.0.time: 2 is out of range: it must be from 0 to 1"},
    {"a.size_over_life=[[0, -1]]", "a.size_over_life.0: -1 is out of range: it must be from 0 to 1000000"},
    {"a.color_over_life=[\"#ffffff\"]", "a.color_over_life.0: expected a key, [time, value], not the text \"#ffffff\""},
    {"a.color_over_life=[[0, 1]]",
     "a.color_over_life.0: expected a color, \"#rrggbb\" or \"#rrggbbaa\", not the number 1"},
    {"a." LONG "ééé=1", "7890é..."},
    {"h.sources.0.position=[1, 2, 3]", "h.sources.0.position: expected two numbers, [x, y], not a list of 3"},
    {"h.sources.0.position=[1, \"2\"]", "h.sources.0.position.1: expected a number, not the text \"2\""},
    {"h.cooling=cold", "h.cooling: expected a number or an object, {...}, not the text \"cold\""},
    {"f.resolution=[8]", "f.resolution: expected two or three whole numbers, [x, y] or [x, y, z], not a list of 1"},
    {"f.resolution=[3, 8]", "f.resolution: each side needs at least 4 cells"},
    {"f.sources.0.scale=0", "f.sources.0.scale: 0 is out of range: it must be from 0.001 to 1000"},
    {"f.sources.0.on=h", "f.sources.0.on: \"h\" is a heat layer, and has no particles to ride on"},
    {"scene=[{\"name\": \"x\", \"mesh\": \"cube\"}, {\"name\": \"x\", \"mesh\": \"cube\"}]",
     "scene.x.name: an earlier object has this name"},
    {"states.s={\"a.name\": \"b\"}", "states.s: a.name: it applies only on restart, so a state cannot change it"},
    {"states={\"a\\tb\": {}}", "states.a?b: a state's name must not be empty, or hold a dot or a control character"},
    {"states." LONG "123={}", "states: the name is 64 bytes long, over the limit of 63"},
};

TEST(each_mistake_has_its_message)
{
    wick_effect *original = effect_from(EVERYTHING);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        wick_effect *effect = wick_effect_copy(original, NULL);
        wick_error error = {0};
        assert_false(wick_effect_assign(effect, cases[i][0], NULL, &error) && wick_effect_check(effect, &error));
        assert_contains(error.message, cases[i][1]);
        wick_effect_destroy(effect);
    }
    wick_effect_destroy(original);
}

TEST(mistakes_that_only_c_can_make_are_refused)
{
    wick_effect *effect = effect_from(EVERYTHING);
    wick_setting setting, twins[] = {wick_member("t", wick_object(NULL, 0)), wick_member("t", wick_object(NULL, 0))};
    assert_call_fails(wick_effect_add(effect, "a.rate", wick_number(1), &error), "only a list");
    assert_call_fails(wick_effect_add(effect, "a.fields.0", wick_text("wind"), &error), "only a list");
    assert_call_fails(wick_effect_set(effect, "a.spread", wick_rgb(0), &error), "expected a number, not a color");
    assert_call_fails(wick_effect_set(effect, "name", wick_number(1), &error), "expected text, not the number 1");
    assert_call_fails(wick_effect_set(effect, "a.fields", wick_list(NULL, -1), &error), "not a list of -1");
    assert_call_fails(wick_effect_set(effect, "a.flame", wick_object(NULL, 1), &error), "unknown key");
    assert_call_fails(wick_effect_set(effect, "states", wick_object(twins, 2), &error), "states.t: ");
    assert_call_fails(wick_effect_get(effect, "a.rate", NULL, &error), "the setting to fill in is NULL");
    assert_call_fails(wick_effect_get(NULL, "a.rate", &setting, &error), "the effect is NULL");
    assert_call_fails(wick_effect_get(effect, "a.fields.2", &setting, &error), "there is no item 2");
    assert_call_fails(wick_effect_get(effect, "a.life.most", &setting, &error), "it has no part \"most\"");
    assert_call_fails(wick_effect_get(effect, "states.t", &setting, &error), "\"t\"");
    assert_call_fails(wick_effect_create(&(wick_effect_def){.allocator.release = counting_release}, &error),
                      "needs both");
    assert_call_fails(wick_effect_create_embedded(NULL, NULL, &error), "NULL");
    wick_effect_destroy(effect);
}

TEST(no_effect_has_no_name_states_or_files)
{
    assert_string_equal(wick_effect_name(NULL), "");
    assert_true(!wick_effect_state(NULL, 0) && !wick_effect_warning(NULL, NULL));
    assert_true(!wick_effect_image(NULL, 0, NULL) && !wick_effect_font(NULL, 0, NULL));
    assert_true(!wick_effect_mesh(NULL, 0, NULL) && !wick_effect_model(NULL, 0, NULL));
    assert_true(!wick_group_property(NULL, 0) && !wick_group_property(wick_effect_group(), -1));
}

// A path, a file that was not embedded, and the message if the host cannot give it either.
static const char *const asset_cases[][3] = {
    {"a.texture", "other.png", "no texture callback"},
    {"a.shape.file", "other.obj", "no mesh callback"},
    {"scene.0.mesh", "other.obj", "no mesh callback"},
    {"b.shape.font", "other.ttf", "no font callback"},
};

TEST(an_embedded_effect_asks_the_host_for_any_other_asset)
{
    static const wick_token tokens[] = {{WICK_TOKEN_OBJECT, 0, NULL},
                                        {WICK_TOKEN_KEY, 0, "layers"},
                                        {WICK_TOKEN_LIST, 0, NULL},
                                        {WICK_TOKEN_END, 0, NULL},
                                        {WICK_TOKEN_END, 0, NULL}};
    static const wick_embedded nothing = {.tokens = tokens};
    wick_effect *source =
        effect_from("{'scene': [{'mesh': 'cube'}], 'layers': [{'type': 'particles', 'name': 'a', "
                    "'shape': {'type': 'mesh', 'file': 'cube'}}, {'type': 'particles', 'name': 'b'}]}");
    wick_setting whole, words[] = {wick_member("type", wick_text("text")), wick_member("text", wick_text("W"))};
    assert_true(wick_effect_get(source, "", &whole, NULL));
    wick_effect_def hosts[] = {{.assets.text = sample_text}, {.assets = sample_assets}, {.assets = sample_assets}};
    hosts[2].assets.model = NULL; // Its meshes then serve as models.
    for (int host = 0; host < 3; host++) {
        wick_effect *effect = wick_effect_create_embedded(&nothing, &hosts[host], NULL);
        assert_true(wick_effect_set(effect, "", whole, NULL));
        assert_true(wick_effect_set(effect, "b.shape", wick_object(words, 2), NULL));
        for (size_t i = 0; i < sizeof asset_cases / sizeof *asset_cases; i++) {
            wick_error error = {0};
            assert_int_equal(wick_effect_set(effect, asset_cases[i][0], wick_text(asset_cases[i][1]), &error),
                             host > 0);
            assert_contains(error.message, host > 0 ? "" : asset_cases[i][2]);
        }
        if (host > 0) {
            assert_int_equal(wick_model_part(wick_effect_model(effect, 0, NULL), 0)->triangle_count, host);
        }
        wick_effect_destroy(effect);
    }
    wick_effect_destroy(source);
}

TEST(a_flawed_extension_is_refused)
{
    wick_parameter parameters[2] = {{.name = "one", .high = 1}, {.name = "two", .high = 1}};
    wick_extension spring = {.name = "spring", .field = sample_spring, .parameters = parameters, .parameter_count = 2};
    assert_call_fails(wick_registry_create(&spring, 1, NULL, &error), "parameter 1 of \"spring\": it overlaps");
    parameters[1] = (wick_parameter){.name = "two", .offset = 4, .low = -2e6, .high = 1};
    assert_call_fails(wick_registry_create(&spring, 1, NULL, &error), "lie within ±1e6");
    parameters[1] = (wick_parameter){.name = "two", .offset = 4, .low = 1, .high = 2};
    assert_call_fails(wick_registry_create(&spring, 1, NULL, &error), "its range must hold its default");
    spring.parameters = NULL;
    assert_call_fails(wick_registry_create(&spring, 1, NULL, &error), "counts 2 parameters that it does not have");
    spring.name = NULL;
    assert_call_fails(wick_registry_create(&spring, 1, NULL, &error), "extension 0: its name must be");
    assert_call_fails(wick_registry_create(&spring, -1, NULL, &error), "their count is negative");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_has_its_message),
        cmocka_unit_test(mistakes_that_only_c_can_make_are_refused),
        cmocka_unit_test(no_effect_has_no_name_states_or_files),
        cmocka_unit_test(an_embedded_effect_asks_the_host_for_any_other_asset),
        cmocka_unit_test(a_flawed_extension_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
