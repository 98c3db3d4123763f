// Reading, checking, editing and writing an effect's states and timeline.
#include <stdio.h>

#include "effect/helpers.h"

// The rest starts on line 2.
#define WITH(rest) "{\"layers\": [{\"type\": \"particles\", \"name\": \"a\", \"life\": 9}],\n" rest "}"
#define STATE(change) WITH("\"states\": {\"ok\": {},\n\"b\": {\"a.size\": 1,\n" change ",\n\"a.spin\": 1}}")

static void errors_name_the_line_the_state_and_the_path(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {STATE("\"a.rat\": 1"), "effect:4: states.b: a.rat: unknown key; did you mean \"rate\"?"},
        {STATE("\"a.rate\": -1"), "effect:4: states.b: a.rate: -1 is out of range"},
        {STATE("\"tick_rate\": 30"), "effect:4: states.b: tick_rate: it applies only on restart"},
        {STATE("\"states.c\": {}"), "effect:4: states.b: states: it applies only on restart"},
        {STATE("\"a.texture\": \"embr\""), "effect:4: states.b: a.texture: \"embr\" is neither"},
        {STATE("\"a.rate\": 1e8"), "states.b: a: the effect can have 900000000 particles at once"},
        {WITH("\"states\": {\n\"b\": 1}"), "effect:3: states.b: expected an object of changes"},
        {WITH("\"states\": {\n\"b.c\": {}}"), "effect:3: states.b.c: a state's name must not"},
        {WITH("\"states\": []"), "effect:2: states: expected an object"},
        {WITH("\"states\": {\"blue\": {}}, \"timeline\": [{\"time\": 1,\n\"state\": \"blu\"}]"),
         "effect:3: timeline.0.state: there is no state \"blu\"; did you mean \"blue\"?"},
        {WITH("\"timeline\": [{\"time\": 2},\n{\"time\": 1}]"), "effect:3: timeline.1.time: 1 is before"},
    };
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        wick_error error;
        assert_null(wick_effect_load_memory(cases[i][0], strlen(cases[i][0]), NULL, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static void they_are_built_and_edited_through_settings(void **state)
{
    (void)state;
    wick_effect *effect = wick_effect_create(NULL, NULL);
    wick_setting change = wick_member("a.life", wick_min_max(1, 2));
    wick_setting cue[] = {wick_member("time", wick_number(2)), wick_member("state", wick_text("long"))};
    assert_true(wick_effect_add(effect, "timeline", wick_object(cue, 2), NULL));
    assert_true(wick_effect_set(effect, "states.long", wick_object(&change, 1), NULL));
    assert_false(wick_effect_check(effect, NULL));
    assert_true(wick_effect_add_particles(effect, "a", NULL));
    assign(effect, "states.gone.a.size=4");
    assign(effect, "states.fast.a.speed=4");
    assign(effect, "states.fast.a.rate=3");
    assign(effect, "states.fast.a.speed=null");
    assign(effect, "states.gone=null");
    assert_false(wick_effect_set(effect, "states.gone", wick_default(), NULL));
    assert_true(get_number(effect, "states.fast.a.rate") == 3);
    assert_string_equal(wick_effect_state(effect, 1), "fast");
    assert_null(wick_effect_state(effect, 2));
    assert_null(wick_effect_state(effect, -1));

    wick_effect *written =
        load("{\"layers\": [{\"type\": \"particles\", \"name\": \"a\"}], \"timeline\": [{\"time\": 2,"
             "\"state\": \"long\"}], \"states\": {\"long\": {\"a.life\": {\"min\": 1, \"max\": 2}},"
             "\"fast\": {\"a.rate\": 3}}}");
    assert_same_effect(effect, written);
    assert_false(wick_effect_apply_state(effect, "slow", NULL));
    assert_true(wick_effect_apply_state(effect, "long", NULL));
    assert_true(get_number(effect, "a.life.max") == 2 && !wick_effect_state(effect, 0));
    assert_int_equal(get(effect, "timeline").count, 0);
    wick_effect_destroy(effect);
    wick_effect_destroy(written);
}

static bool count_loads(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)name, (void)error;
    static const uint8_t white[] = {255, 255, 255, 255};
    ++*(int *)user;
    asset->image = (wick_image){1, 1, white};
    return true;
}

static void their_images_are_loaded_once_listed_and_renamed(void **state)
{
    (void)state;
    int loads = 0;
    wick_load_def def = {.assets = {.texture = count_loads, .user = &loads}};
    wick_effect *effect = load_with(
        "{\"layers\": [{\"type\": \"particles\", \"name\": \"a\", \"texture\": \"own.png\"}], \"states\": {"
        "\"texture\": {\"a.texture\": null, \"a.size\": 0.1}, \"b\": {\"a.texture\": \"b.png\"}, \"same\": {},"
        "\"c\": {\"a.texture\": \"b.png\"}, \"set\": {\"a.textures.0\": \"b.png\"}}}",
        &def);
    // Not even by way of an effect that is not valid.
    assert_true(wick_effect_set(effect, "a.on", wick_text("nothing"), NULL));
    assert_true(wick_effect_set(effect, "a.on", wick_default(), NULL));
    assert_int_equal(loads, 2);
    const char *name = NULL;
    assert_non_null(wick_effect_image(effect, 1, &name));
    assert_string_equal(name, "b.png");
    assert_null(wick_effect_image(effect, 2, NULL));

    char *json =
        wick_effect_to_json(effect, &(wick_write_def){.image_names = (const char *[]){"1.png", "2.png"}}, NULL);
    assert_non_null(json);
    assert_contains(json, "\"texture\": {\"a.texture\": null, \"a.size\": 0.1}");
    assert_contains(json, "\"b\": {\"a.texture\": \"2.png\"}");
    assert_null(strstr(json, "b.png"));
    wick_json_destroy(json);
    wick_effect_destroy(effect);
}

static void limits_are_kept(void **state)
{
    (void)state;
    wick_effect *effect = load(LAYER("\"rate\": 1"));
    wick_error error;
    for (int i = 0; i <= WICK_MAX_STATES; i++) {
        char path[32];
        (void)snprintf(path, sizeof path, "states.s%d", i);
        assert_int_equal(wick_effect_set(effect, path, wick_object(NULL, 0), &error), i < WICK_MAX_STATES);
    }
    assert_int_equal(error.status, WICK_ERROR_LIMIT);
    wick_setting layers[WICK_MAX_STATE_LAYERS / WICK_MAX_STATES + 1];
    for (size_t i = 0; i < WICK_COUNT_OF(layers); i++) {
        layers[i] = wick_text("particles");
    }
    assert_true(wick_effect_set(effect, "layers", wick_list(layers, WICK_COUNT_OF(layers)), NULL));
    assert_false(wick_effect_check(effect, &error));
    assert_contains(error.message, "64 states times 33 layers are over the limit");

    wick_setting endless = {0};
    endless = wick_list(&endless, 1);
    assert_false(wick_effect_set(effect, "states.s0.post", endless, &error));
    assert_int_equal(error.status, WICK_ERROR_LIMIT);
    wick_effect_destroy(effect);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_name_the_line_the_state_and_the_path),
        cmocka_unit_test(they_are_built_and_edited_through_settings),
        cmocka_unit_test(their_images_are_loaded_once_listed_and_renamed),
        cmocka_unit_test(limits_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
