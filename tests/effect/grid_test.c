// Heat and ripple layers as they are read, changed and written. The host's callbacks stand in for files and fonts.
#include <wick/instance.h>

#include "effect/description.h"
#include "effect/helpers.h"
#include "support/allocator.h"

#define HEAT(keys) "{\"layers\": [{\"type\": \"heat\", \"name\": \"a\", " keys "}]}"
#define SOURCE(keys) HEAT("\"width\": 100, \"height\": 40, \"sources\": [{" keys "}]")

static bool host_image(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)user, (void)error;
    static const uint8_t levels[] = {255, 255, 255, 255, 77, 77, 77, 255, 200, 0, 0, 255, 255, 255, 255, 51};
    static const uint8_t dark[] = {0, 0, 0, 255, 0, 0, 0, 0};
    static const uint8_t ends[] = {99, 99, 99, 255, 0, 0, 0, 255, 99, 99, 99, 255};
    asset->handle = 1;
    if (strcmp(name, "faint.png") == 0) {
        static const uint8_t faint[] = {9, 9, 9, 255};
        asset->image = (wick_image){1, 1, faint};
    } else if (strcmp(name, "dark.png") == 0) {
        asset->image = (wick_image){2, 1, dark};
    } else if (strcmp(name, "ends.png") == 0) {
        asset->image = (wick_image){3, 1, ends};
    } else if (strcmp(name, "red-on-white.png") == 0) {
        static uint8_t print[3][3][4];
        memset(print, 255, sizeof print);
        print[1][1][1] = print[1][1][2] = 5;
        asset->image = (wick_image){3, 3, print[0][0]};
    } else if (strcmp(name, "black-on-cream.png") == 0) {
        static uint8_t print[9][4];
        for (int i = 0; i < 9; i++) {
            memcpy(print[i], i == 4 ? (uint8_t[]){0, 0, 0, 255} : (uint8_t[]){230, 226, 216, 255}, 4);
        }
        asset->image = (wick_image){3, 3, print[0]};
    } else if (strcmp(name, "handle.png") != 0) {
        asset->image = (wick_image){2, 2, levels};
    }
    return true;
}

static bool host_font(const char *name, wick_font *font, void *user, wick_error *error)
{
    (void)user, (void)error;
    *font = (wick_font){name, strlen(name) + 1};
    return true;
}

// A cell for each byte. A question mark needs a font file.
static bool host_text(const wick_text_request *request, void *user, wick_error *error)
{
    (void)user;
    ptrdiff_t pitch = 0;
    size_t length = strlen(request->text);
    uint8_t *levels = request->create_bitmap(request, (int)length, 1, &pitch, error);
    if (levels) {
        memset(levels, 255, length);
    }
    return levels && (request->font.data || !strchr(request->text, '?'));
}

static const wick_load_def host = {.assets = {.texture = host_image, .font = host_font, .text = host_text}};

// It lasts until the effect changes.
static const wick_layer_description *layers_of(const wick_effect *effect)
{
    wick_error error;
    wick_description *description = wick_effect_share(effect, &error);
    if (!description) {
        fail_msg("%s", error.message);
        return NULL;
    }
    const wick_layer_description *layers = description->layers;
    wick_description_release(description);
    return layers;
}

static const wick_grid_source *source_of(const wick_effect *effect)
{
    return layers_of(effect)->grid.sources.items;
}

static void change(wick_effect *effect, const char *assignment)
{
    wick_error error;
    if (!wick_effect_assign(effect, assignment, &host, &error)) {
        fail_msg("%s: %s", assignment, error.message);
    }
}

static void a_type_alone_has_a_name_and_defaults_that_follow_the_height(void **state)
{
    (void)state;
    wick_effect *effect = load("{\"layers\": [\"heat\", \"ripple\", \"heat\", \"particles\"]}");
    const wick_layer_description *layers = layers_of(effect);
    assert_string_equal(layers[2].name, "heat2");
    assert_string_equal(layers[3].name, "particles");
    assert_int_equal(layers[0].grid.sources.count, 1);
    assert_int_equal(layers[0].grid.sources.items->heat, 255);
    assert_near(layers[0].grid.sources.items->chance, 0.2, 1e-7);
    assert_non_null(layers[0].heat.palette);
    assert_int_equal(layers[1].grid.sources.count, 0);
    assert_near(get_number(effect, "heat.step_rate"), 60, 0);
    assert_near(get_number(effect, "heat.rise"), 3, 0);
    change(effect, "heat.height=960");
    assert_near(get_number(effect, "heat.rise"), 6, 0);
    change(effect, "heat.rise=0");
    change(effect, "heat.height=480");
    assert_near(get_number(effect, "heat.rise"), 0, 0);
    change(effect, "heat2.type=ripple");
    assert_int_equal(layers_of(effect)[2].grid.sources.count, 0);
    wick_effect_destroy(effect);
}

static void the_default_source_can_be_changed_replaced_and_restored(void **state)
{
    (void)state;
    wick_effect *effect = load_with(HEAT("\"wind\": 0"), &host);
    change(effect, "a.sources.0.chance=1");
    change(effect, "a.sources.0.text=2027");
    assert_string_equal(source_of(effect)->text, "2027");
    assert_near(source_of(effect)->chance, 1, 0);
    change(effect, "a.sources.0={\"image\": \"logo.png\"}");
    assert_int_equal(source_of(effect)->stencil->width, 2);
    change(effect, "a.sources=[]");
    assert_int_equal(layers_of(effect)->grid.sources.count, 0);
    change(effect, "a.sources=null");
    assert_int_equal(source_of(effect)->type, WICK_SOURCE_EDGE);

    wick_setting top = wick_member("edge", wick_text("top"));
    assert_true(wick_effect_add(effect, "a.sources", wick_object(&top, 1), NULL));
    assert_int_equal(layers_of(effect)->grid.sources.count, 1);
    assert_int_equal(source_of(effect)->edge, WICK_EDGE_TOP);
    wick_effect_destroy(effect);
}

static void an_image_is_centered_with_exact_levels(void **state)
{
    (void)state;
    wick_effect *effect = load_with(SOURCE("\"image\": \"logo.png\""), &host);
    const wick_grid_source *source = source_of(effect);
    assert_int_equal(source->left, 49);
    assert_int_equal(source->top, 19);
    assert_memory_equal(source->stencil->levels, ((uint8_t[]){255, 77, 0}), 3);
    assert_memory_equal(source->stencil->levels + source->stencil->pitch, ((uint8_t[]){200, 51}), 2);
    change(effect, "a.cooling.image=logo.png");
    const wick_stencil *cooling = layers_of(effect)->heat.cooling.image;
    assert_memory_equal(cooling->levels, ((uint8_t[]){255, 77}), 2);
    change(effect, "a.sources.0.size=1");
    assert_int_equal(source_of(effect)->stencil->levels[0], 146);
    change(effect, "a.sources.0={\"image\": \"dark.png\", \"invert\": true}");
    assert_memory_equal(source_of(effect)->stencil->levels, ((uint8_t[]){255, 0}), 2);
    wick_effect_destroy(effect);
}

static void an_inverted_logo_burns_in_any_color(void **state)
{
    (void)state;
    wick_effect *effect = load_with(SOURCE("\"image\": \"red-on-white.png\", \"invert\": true"), &host);
    const wick_stencil *stencil = source_of(effect)->stencil;
    assert_memory_equal(stencil->levels + stencil->pitch, ((uint8_t[]){0, 250, 0}), 3);
    wick_effect_destroy(effect);
}

static void a_fitted_image_follows_the_grid(void **state)
{
    (void)state;
    wick_effect *effect = load_with(SOURCE("\"image\": \"logo.png\", \"fit\": true"), &host);
    assert_int_equal(source_of(effect)->stencil->height, 18);
    assert_int_equal(source_of(effect)->top, 15);
    change(effect, "a.height=400");
    assert_int_equal(source_of(effect)->stencil->width, 85);
    wick_effect_destroy(effect);
}

static void properties_that_need_each_other_can_be_set_in_any_order(void **state)
{
    (void)state;
    wick_effect *effect = load_with(HEAT("\"cooling\": {\"image\": \"logo.png\"}"), &host);
    wick_error error;
    change(effect, "a.sources.0.image=dark.png");
    assert_false(wick_effect_check(effect, &error));
    assert_contains(error.message, "would light nothing");
    change(effect, "a.sources.0.invert=true");
    assert_true(wick_effect_check(effect, NULL));
    change(effect, "a.sources.0.text=?");
    assert_false(wick_effect_check(effect, NULL));
    change(effect, "a.sources.0.font=title.ttf");
    assert_int_equal(source_of(effect)->stencil->levels[0], 255);
    wick_effect_destroy(effect);
}

static void an_image_that_cannot_be_seen_loads_with_a_warning(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {SOURCE("\"image\": \"faint.png\""), "set \"invert\": true", "a.sources.0.invert=true"},
        {SOURCE("\"image\": \"red-on-white.png\""), "has a white background", "a.sources.0.invert=true"},
        {HEAT("\"width\": 1, \"sources\": [{\"image\": \"ends.png\", \"position\": [0, 5]}]"), "set \"fit\": true",
         "a.sources.0.fit=true"},
        {SOURCE("\"image\": \"ends.png\", \"size\": 40"),
         "\"ends.png\" is cut off at both sides of the grid; a \"size\" of 33 fits", "a.sources.0.size=33"},
    };
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        wick_effect *effect = load_with(cases[i][0], &host);
        wick_error warning;
        assert_true(wick_effect_warning(effect, &warning));
        assert_contains(warning.message, cases[i][1]);
        change(effect, cases[i][2]);
        change(effect, "a.sources.0.position=[5000, 0]");
        assert_true(wick_effect_warning(effect, &warning));
        assert_contains(warning.message, "its \"position\" moves it off the grid");
        change(effect, "states.calm={\"a.sources.0.chance\": 0.1}");
        assert_true(wick_effect_warning(effect, NULL));
        change(effect, "states.arrived={\"a.sources.0.position\": [0, 0]}");
        assert_false(wick_effect_warning(effect, NULL));
        wick_effect_destroy(effect);
    }
}

static void cream_paper_is_taken_for_white(void **state)
{
    (void)state;
    wick_effect *effect = load_with(SOURCE("\"image\": \"black-on-cream.png\""), &host);
    assert_true(wick_effect_warning(effect, NULL));
    change(effect, "a.sources.0.invert=true");
    const wick_stencil *stencil = source_of(effect)->stencil;
    assert_memory_equal(stencil->levels + stencil->pitch, ((uint8_t[]){0, 255, 0}), 3);
    wick_effect_destroy(effect);
}

static void a_bad_grid_is_refused_with_its_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {HEAT("\"width\": 0"), "a.width: 0 is out of range: it must be from 1 to 8192"},
        {HEAT("\"width\": 8192, \"height\": 8192"), "67108864 cells, over the limit of 33554432"},
        {"{\"warmup\": 600, \"layers\": [{\"type\": \"heat\", \"width\": 8000, \"height\": 4000}]}", "warmup: it can"},
        {HEAT("\"rate\": 1"), "a layer of type \"heat\" has no such key"},
        {HEAT("\"cooling\": 256"), "a.cooling: 256 is out of range"},
        {HEAT("\"cooling\": \"map.png\""), "expected a number or an object"},
        {HEAT("\"cooling\": {\"image\": \"a.png\", \"blur\": 1}"),
         "a.cooling.blur: a cooling of type \"image\" has no"},
        {SOURCE("\"heat\": 1"), "expected edge, image, text or on"},
        {SOURCE("\"txet\": \"a\""), "did you mean \"text\"?"},
        {SOURCE("\"edge\": \"top\", \"text\": \"a\""), "\"edge\" or \"text\", but not both"},
        {SOURCE("\"text\": \"\""), "a.sources.0.text: it is empty"},
        {SOURCE("\"on\": \"b\""), "a.sources.0.on: there is no layer \"b\""},
        {SOURCE("\"on\": \"a\""), "\"a\" is a heat layer"},
        {"{\"layers\": [\"ripple\", {\"type\": \"particles\", \"on\": \"ripple\"}]}", "is a ripple layer"},
        {"{\"layers\": [\"heat\"], \"fields\": [{\"type\": \"wind\", \"on\": \"heat\"}]}", "is a heat layer"},
        {SOURCE("\"image\": \"handle.png\""), "a grid needs pixels"},
        {SOURCE("\"image\": \"ends.png\", \"size\": 8192"), "24576 by 8192 cells"},
    };
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        wick_error error;
        assert_null(wick_effect_load_memory(cases[i][0], strlen(cases[i][0]), &host, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static void live_numbers_allocate_nothing_and_keep_stencils(void **state)
{
    (void)state;
    allocation_counter counter = {0};
    wick_allocator allocator = counting_allocator(&counter);
    wick_effect *effect = load_with(SOURCE("\"text\": \"Hi\""), &host);
    wick_description *running = wick_effect_share(effect, NULL);
    assert_true(wick_description_set_live(&running, "a.blend", wick_text("alpha"), &allocator, NULL));
    assert_true(running->layers->heat.covers);

    size_t calls = counter.calls;
    static const char *const paths[] = {"a.sources.0.position.x", "a.sources.0.position.y",
                                        "a.sources.0.heat",       "a.rise",
                                        "a.cooling.blur",         "a.step_rate",
                                        "a.flame_height",         "a.cooling"};
    for (size_t i = 0; i < WICK_COUNT_OF(paths); i++) {
        assert_true(wick_description_set_live(&running, paths[i], wick_number(4), &allocator, NULL));
    }
    assert_false(wick_description_set_live(&running, "a.cooling", wick_number(-1), &allocator, NULL));
    assert_int_equal(counter.calls, calls);
    const wick_grid_source *moved = running->layers->grid.sources.items;
    assert_ptr_equal(moved->stencil, source_of(effect)->stencil);
    assert_int_equal(moved->left, source_of(effect)->left + 4);
    assert_int_equal(moved->top, source_of(effect)->top - 4);
    assert_int_equal(running->layers->heat.cooling.type, WICK_COOLING_CONSTANT);
    assert_near(running->layers->heat.cooling.amount, 4, 0);

    wick_error error;
    wick_setting text = wick_member("text", wick_text("New"));
    assert_false(wick_description_set_live(&running, "a.sources.0", wick_object(&text, 1), &allocator, &error));
    assert_contains(error.message, "wick_replace");
    wick_description_release(running);
    wick_effect_destroy(effect);
    assert_int_equal(counter.live_bytes, 0);
}

static bool is_warm(const wick_world *world, wick_id id)
{
    wick_heat_cells grid = {0};
    assert_true(wick_read_heat(world, id, "a", &grid, NULL));
    int sum = 0;
    for (int y = 0; y < grid.height; y++) {
        for (int x = 0; x < grid.width; x++) {
            sum += grid.cells[y * grid.pitch + x];
        }
    }
    return sum > 0;
}

static void every_kind_of_source_moves_in_the_layer(void **state)
{
    (void)state;
    static const char *const sources[] = {"a.sources.0.edge=left", "a.sources.0.edge=bottom", "a.sources.0.text=Hi",
                                          "a.sources.0.on=dot"};
    wick_effect *effect =
        load_with("{\"layers\": [{\"type\": \"heat\", \"name\": \"a\", \"width\": 32, \"height\": 32},"
                  "{\"type\": \"particles\", \"name\": \"dot\", \"position\": [0, 0.5, 0]}]}",
                  &host);
    for (size_t i = 0; i < 2 * WICK_COUNT_OF(sources); i++) {
        change(effect, sources[i / 2]);
        change(effect, i % 2 ? "a.sources.0.position=[40, 40]" : "a.sources.0.position=[2, 2]");
        wick_world *world = wick_world_create(NULL, NULL);
        wick_id id = wick_spawn(world, effect, NULL, NULL);
        wick_world_update(world, 0.5);
        assert_int_equal(is_warm(world, id), i % 2 == 0);
        wick_world_destroy(world);
    }
    wick_effect_destroy(effect);
}

static void files_are_listed_once_and_renamed_when_written(void **state)
{
    (void)state;
    wick_effect *effect = wick_effect_load(WICK_SOURCE_DIR "/tests/fuzz/seeds/effect/json/grids.json", &host, NULL);
    const char *name = NULL;
    assert_non_null(wick_effect_image(effect, 1, &name));
    assert_string_equal(name, "logo.png");
    assert_null(wick_effect_image(effect, 2, NULL));
    assert_string_equal(wick_effect_font(effect, 0, NULL)->data, "title.ttf");
    assert_null(wick_effect_font(effect, 1, NULL));

    wick_write_def def = {.image_names = (const char *[]){"1.png", "2.png"}, .font_names = (const char *[]){"3.ttf"}};
    char *json = wick_effect_to_json(effect, &def, NULL);
    assert_contains(json, "{\"type\": \"heat\", \"name\": \"heat2\", \"cooling\": 2.5}");
    assert_contains(json, "\"sources\": []");
    wick_effect *again = load_with(json, &host);
    change(effect, "heat.cooling.image=1.png");
    change(effect, "ripple.background=1.png");
    change(effect, "heat.sources.2.image=2.png");
    change(effect, "heat.sources.3.font=3.ttf");
    assert_same_effect(effect, again);
    wick_json_destroy(json);
    wick_effect_destroy(again);
    wick_effect_destroy(effect);
}

static void any_allocation_for_a_grid_may_fail(void **state)
{
    (void)state;
    for (size_t fail_at = 1;; fail_at++) {
        allocation_counter counter = {.fail_at = fail_at};
        wick_load_def def = host;
        def.allocator = counting_allocator(&counter);
        wick_error error = {0};
        wick_effect *effect =
            wick_effect_load(WICK_SOURCE_DIR "/tests/fuzz/seeds/effect/json/grids.json", &def, &error);
        bool done = effect && wick_effect_set(effect, "heat.width", wick_number(50), &error);
        wick_effect_destroy(effect);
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
        cmocka_unit_test(a_type_alone_has_a_name_and_defaults_that_follow_the_height),
        cmocka_unit_test(the_default_source_can_be_changed_replaced_and_restored),
        cmocka_unit_test(an_image_is_centered_with_exact_levels),
        cmocka_unit_test(an_inverted_logo_burns_in_any_color),
        cmocka_unit_test(a_fitted_image_follows_the_grid),
        cmocka_unit_test(properties_that_need_each_other_can_be_set_in_any_order),
        cmocka_unit_test(an_image_that_cannot_be_seen_loads_with_a_warning),
        cmocka_unit_test(cream_paper_is_taken_for_white),
        cmocka_unit_test(a_bad_grid_is_refused_with_its_cause),
        cmocka_unit_test(live_numbers_allocate_nothing_and_keep_stencils),
        cmocka_unit_test(every_kind_of_source_moves_in_the_layer),
        cmocka_unit_test(files_are_listed_once_and_renamed_when_written),
        cmocka_unit_test(any_allocation_for_a_grid_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
