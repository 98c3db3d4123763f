// Building and changing effects through paths.
#include "effect/description.h"
#include "effect/helpers.h"
#include "support/allocator.h"

static void an_effect_built_in_c_equals_its_file(void **state)
{
    (void)state;
    wick_effect *built = wick_effect_create(NULL, NULL);
    wick_key sizes[] = {{0, 1}, {0.3f, 0.1f}};
    wick_color_key colors[] = {{0, 0xffffffff}, {1, 0xff000000}};
    wick_setting vortex[] = {wick_member("on", wick_text("b")), wick_member("type", wick_text("vortex"))};
    assert_true(wick_effect_add_particles(built, "a", NULL));
    assert_true(wick_effect_set(built, "name", wick_text("made"), NULL));
    assert_true(wick_effect_set(built, "a.life", wick_min_max(0.1, 0.7), NULL));
    assert_true(wick_effect_set(built, "a.speed", wick_mean_sigma(2, 0.5), NULL));
    assert_true(wick_effect_set(built, "a.position", wick_vector(1, 2, 3), NULL));
    assert_true(wick_effect_set(built, "a.visible", wick_flag(false), NULL));
    assert_true(wick_effect_set(built, "a.color", wick_rgb(0xff8030), NULL));
    assert_true(wick_effect_set(built, "a.size_over_life", wick_keys(sizes, 2), NULL));
    assert_true(wick_effect_set(built, "a.color_over_life", wick_color_keys(colors, 2), NULL));
    assert_true(wick_effect_add(built, "a.fields", wick_text("gravity"), NULL));
    assert_true(wick_effect_add(built, "a.fields", wick_object(vortex, 2), NULL));

    wick_error error;
    assert_null(wick_effect_share(built, &error));
    assert_contains(error.message, "a.fields.1.on: there is no layer \"b\"");
    assert_true(wick_effect_add_particles(built, "b", NULL));

    wick_effect *loaded = load("{\"name\": \"made\", \"layers\": [{\"type\": \"particles\", \"name\": \"a\","
                               "\"life\": {\"min\": 0.1, \"max\": 0.7}, \"speed\": {\"mean\": 2, \"sigma\": 0.5},"
                               "\"position\": [1, 2, 3], \"visible\": false, \"color\": \"#FF8030\","
                               "\"size_over_life\": [[0, 1], [0.3, 0.1]],"
                               "\"color_over_life\": [[0, \"#ffffff\"], [1, \"#ff000000\"]],"
                               "\"fields\": [{\"type\": \"gravity\"}, {\"type\": \"vortex\", \"on\": \"b\"}]},"
                               "{\"type\": \"particles\", \"name\": \"b\"}]}");
    assert_same_effect(built, loaded);
    assert_string_equal(wick_effect_name(built), "made");
    wick_effect_destroy(built);
    wick_effect_destroy(loaded);
}

static void paths_reach_every_depth(void **state)
{
    (void)state;
    wick_effect *effect = load(
        LAYER("\"life\": 2, \"shape\": \"disc\", \"fields\": [\"gravity\", {\"type\": \"wind\", \"name\": \"w\"}]"));
    static const char *const paths[] = {"a.rate",         "post.bloom",          "a.shape.radius",  "a.flame.threshold",
                                        "a.life.max",     "a.fields.0.strength", "a.fields.w.gust", "a.position.y",
                                        "layers.0.start", "layers.a.size.sigma", "a.size.scale",    "camera.height"};
    for (size_t i = 0; i < WICK_COUNT_OF(paths); i++) {
        assert_true(wick_effect_set(effect, paths[i], wick_number(3.1), NULL));
        assert_near(get_number(effect, paths[i]), 3.1, 0);
    }
    assert_near(get_number(effect, "a.life.min"), 2, 0);
    assert_near(get_number(effect, "a.size.mean"), 0.1, 0);
    assert_int_equal(get(effect, "camera").type, WICK_SETTING_OBJECT);
    wick_effect_destroy(effect);
}

static void names_may_hold_dots_or_equal_a_key(void **state)
{
    (void)state;
    wick_effect *effect = load("{\"layers\": [{\"type\": \"particles\", \"name\": \"post\"},"
                               "{\"type\": \"particles\", \"name\": \"a\", \"shape\": \"disc\"},"
                               "{\"type\": \"particles\", \"name\": \"a.shape\"}]}");
    assign(effect, "post.rate=7");
    assign(effect, "post.bloom=0.5");
    assign(effect, "a.shape.rate=8");
    assign(effect, "a.shape.radius=9");
    assert_near(get_number(effect, "layers.0.rate"), 7, 0);
    assert_near(wick_setting_find(get(effect, "post"), "bloom").as.number, 0.5, 0);
    assert_near(get_number(effect, "layers.2.rate"), 8, 0);
    assert_near(get_number(effect, "layers.1.shape.radius"), 9, 0);
    wick_effect_destroy(effect);
}

static void text_sets_words_objects_and_defaults(void **state)
{
    (void)state;
    wick_effect *effect = load(LAYER("\"duration\": 2, \"fields\": [\"gravity\", \"wind\"]"));
    assign(effect, "a.blend=alpha");
    assign(effect, "post.tonemap=none");
    assign(effect, "a.color=#102030");
    assign(effect, "a.shape={\"type\": \"disc\", \"radius\": 3, \"even\": true}");
    assign(effect, "a.shape.type=ring");
    assign(effect, "a.duration=null");
    assign(effect, "a.fields.0=null");
    assign(effect, "a.fields.1=vortex");
    wick_effect *expected =
        load(LAYER("\"blend\": \"alpha\", \"color\": \"#102030\", \"fields\": [\"wind\", \"vortex\"],"
                   "\"shape\": {\"type\": \"ring\", \"radius\": 3, \"even\": true}"));
    assign(expected, "post={\"tonemap\": \"none\"}");
    assert_same_effect(effect, expected);
    wick_effect_destroy(effect);
    wick_effect_destroy(expected);
}

static void a_refused_setting_says_why_and_changes_nothing(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"a.rate", "expected PATH=VALUE"},
        {"b.rate=1", "b: unknown layer or key; expected a, wick, "},
        {"a.rtae=1", "a.rtae: unknown key; did you mean \"rate\"?"},
        {"a.rate=fast", "a.rate: expected a number,"},
        {"a.rate=nan", "a.rate: expected a finite number"},
        {"a.life.min=5", "a.life: min (5) is above max (2)"},
        {"a.life.mean=5", "a.life: expected either \"min\" and \"max\""},
        {"a.name=a\tb", "layers.0.name: it must not hold"},
        {"a.name=a\xff", "a.name: it is not valid UTF-8"},
        {"a.life.maks=5", "did you mean \"max\"?"},
        {"a.visible.x=1", "set it as a whole"},
        {"a.fields.1.strength=1", "a.fields: there is no field \"1\""},
        {"a.fields.1=null", "a.fields.1: expected an object"},
        {"a.shape.radius=1", "a shape of type \"point\" has no such key"},
        {"a.position=[1, 2", "a.position: the JSON ends early"},
        {"a.fields=[\"wind\", \"windy\"]", "a.fields.1: unknown type \"windy\""},
        {"a.texture=smok", "did you mean \"smoke\"?"},
        {"layers=null", "layers: expected a list"},
    };
    wick_effect *effect = load(LAYER("\"life\": {\"min\": 1, \"max\": 2}, \"fields\": [\"gravity\"]"));
    wick_effect *before = wick_effect_copy(effect, NULL);
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        wick_error error;
        assert_false(wick_effect_assign(effect, cases[i][0], NULL, &error));
        assert_contains(error.message, cases[i][1]);
        assert_false(wick_effect_assign(effect, cases[i][0], NULL, NULL));
        assert_same_effect(effect, before);
    }
    wick_effect_destroy(effect);
    wick_effect_destroy(before);
}

static void what_is_read_back_can_be_set(void **state)
{
    (void)state;
    wick_effect *campfire = wick_effect_load(WICK_SOURCE_DIR "/effects/campfire.json", NULL, NULL);
    wick_effect *copy = wick_effect_create(NULL, NULL);
    assert_true(wick_effect_set(copy, "", get(campfire, ""), NULL));
    assert_true(wick_effect_set(copy, "flames", get(copy, "flames"), NULL));
    assert_near(get_number(copy, "flames.flame.threshold"), get_number(campfire, "flames.flame.threshold"), 0);
    assert_int_equal(get(copy, "layers").count, get(campfire, "layers").count);
    assert_int_equal(get(copy, "flames.fields").count, get(campfire, "flames.fields").count);
    wick_effect_destroy(campfire);
    wick_effect_destroy(copy);
}

static void a_live_change_copies_once_then_allocates_nothing(void **state)
{
    (void)state;
    allocation_counter counter = {0};
    wick_allocator allocator = counting_allocator(&counter);
    wick_effect *effect = load(LAYER("\"rate\": 10, \"fields\": [\"wind\"]"));
    wick_description *running = wick_effect_share(effect, NULL);
    assert_true(wick_description_set_live(&running, "a.rate", wick_number(20), &allocator, NULL));
    assert_near(get_number(effect, "a.rate"), 10, 0);

    size_t calls = counter.calls;
    assert_true(calls > 0);
    assert_true(wick_description_set_live(&running, "a.life.max", wick_number(3), &allocator, NULL));
    assert_true(wick_description_set_live(&running, "a.fields.0.velocity.x", wick_number(4), &allocator, NULL));
    assert_true(wick_description_set_live(&running, "a.color", wick_rgb(0xff0000), &allocator, NULL));
    assert_int_equal(counter.calls, calls);
    assert_near(running->layers[0].peak_count, 60, 0);
    assert_near(running->layers[0].particles.fields.items[0].velocity.x, 4, 0);

    wick_effect_destroy(effect);
    wick_description_release(running);
    assert_int_equal(counter.live_bytes, 0);
}

static void a_refused_live_change_leaves_the_same_bytes(void **state)
{
    (void)state;
    wick_effect *effect = load(LAYER("\"life\": 2"));
    wick_description *running = wick_effect_share(effect, NULL);
    wick_effect_destroy(effect);
    const wick_description *address = running;
    unsigned char before[sizeof(wick_layer_description)];
    memcpy(before, running->layers, sizeof before);
    const struct {
        const char *path;
        wick_setting setting;
        const char *message;
    } cases[] = {
        {"a.rate", wick_number(1e8), "over the limit of 100000000"},
        {"a.life", wick_number(-1), "out of range"},
        {"tick_rate", wick_number(30), "tick_rate: it applies only on restart"},
        {"a.name", wick_text("b"), "only on restart"},
        {"a", wick_default(), "only on restart"},
        {"a.texture", wick_text("new.png"), "wick_replace"},
        {"camera.position", wick_vector(0, 0, 0), "the same point"},
        {NULL, wick_number(1), "NULL"},
    };
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        wick_error error;
        assert_false(wick_description_set_live(&running, cases[i].path, cases[i].setting, NULL, &error));
        assert_contains(error.message, cases[i].message);
        assert_ptr_equal(running, address);
        assert_memory_equal(running->layers, before, sizeof before);
        assert_false(running->camera.given);
    }
    wick_description_release(running);
}

static bool host_texture(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)error;
    static const uint8_t red[] = {255, 0, 0, 255};
    ++*(int *)user;
    *asset = strcmp(name, "red") == 0 ? (wick_texture_asset){.image = {1, 1, red}} : (wick_texture_asset){.handle = 42};
    return strcmp(name, "lost.png") != 0;
}

static void the_host_is_asked_once_for_each_texture(void **state)
{
    (void)state;
    int calls = 0;
    wick_effect *effect = load_with("{\"layers\": [{\"type\": \"particles\", \"texture\": \"red\"}, \"particles\","
                                    "{\"type\": \"particles\", \"texture\": \"red\"}]}",
                                    &(wick_load_def){.assets = {.texture = host_texture, .user = &calls}});
    assert_true(wick_effect_set(effect, "particles2.texture", wick_text("atlas"), NULL));
    assert_int_equal(calls, 2);
    const char *name = "";
    assert_int_equal(wick_texture_image(wick_effect_image(effect, 0, &name)).pixels[0], 255);
    assert_string_equal(name, "red");
    assert_int_equal(wick_texture_handle(wick_effect_image(effect, 1, NULL)), 42);
    assert_null(wick_effect_image(effect, 2, NULL));

    wick_error error;
    assert_false(wick_effect_set(effect, "particles.texture", wick_text("lost.png"), &error));
    assert_contains(error.message, "particles.texture: cannot use \"lost.png\"");
    wick_effect_destroy(effect);
}

// Stops at the first failure.
static bool load_and_change(const wick_allocator *allocator, wick_error *error)
{
    wick_load_def def = {.allocator = *allocator};
    wick_effect *effect = wick_effect_load(WICK_SOURCE_DIR "/effects/campfire.json", &def, error);
    wick_effect *copy = effect ? wick_effect_copy(effect, error) : NULL;
    bool changed = copy &&
                   wick_effect_assign(copy, "flames.palette=[[0, \"#000000\"], [1, \"#00ff00\"]]", NULL, error) &&
                   wick_effect_add(copy, "fields", wick_text("wind"), error);
    wick_description *running = changed ? wick_effect_share(copy, error) : NULL;
    bool done = running && wick_description_set_live(&running, "flames.texture", wick_text("point"), allocator, error);
    wick_description_release(running);
    wick_effect_destroy(copy);
    wick_effect_destroy(effect);
    return done;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    for (size_t fail_at = 1;; fail_at++) {
        allocation_counter counter = {.fail_at = fail_at};
        wick_allocator allocator = counting_allocator(&counter);
        wick_error error = {0};
        bool done = load_and_change(&allocator, &error);
        assert_int_equal(counter.live_bytes, 0);
        assert_int_equal(done, counter.failures == 0);
        if (done) {
            assert_true(fail_at > 20);
            return;
        }
        assert_int_equal(error.status, WICK_ERROR_MEMORY);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_effect_built_in_c_equals_its_file),
        cmocka_unit_test(paths_reach_every_depth),
        cmocka_unit_test(names_may_hold_dots_or_equal_a_key),
        cmocka_unit_test(text_sets_words_objects_and_defaults),
        cmocka_unit_test(a_refused_setting_says_why_and_changes_nothing),
        cmocka_unit_test(what_is_read_back_can_be_set),
        cmocka_unit_test(a_live_change_copies_once_then_allocates_nothing),
        cmocka_unit_test(a_refused_live_change_leaves_the_same_bytes),
        cmocka_unit_test(the_host_is_asked_once_for_each_texture),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
