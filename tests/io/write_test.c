#include "effect/helpers.h"
#include "effect/table.h"
#include "fuzz/effect.h"
#include "io/document.h"

static const char everything[] =
    "{\"name\": \"é \\\"q\\\" \\\\\", \"unit\": 0.01, \"tick_rate\": 30, \"warmup\": 0.30000000000000004,"
    "\"planar\": true, \"quality\": 0.000001, \"camera\": {}, \"post\": {\"tonemap\": \"none\"},"
    "\"fields\": [{\"type\": \"wind\", \"space\": \"effect\", \"name\": \"w\", \"gust\": 1e-20},"
    "{\"type\": \"vortex\", \"axis\": \"random\", \"on\": \"a\"}],"
    "\"layers\": [{\"type\": \"particles\", \"name\": \"a\", \"rate\": 50, \"duration\": 0,"
    "\"bursts\": [{\"time\": 0.1, \"count\": 2}], \"life\": {\"min\": 0.1, \"max\": 0.7},"
    "\"shape\": {\"type\": \"ring\", \"inner_radius\": 0}, \"position\": [0.1, 123456.789, -1e-7],"
    "\"speed\": {\"mean\": 1, \"sigma\": 0, \"speed\": 2}, \"size\": {\"mean\": 1, \"sigma\": 1, \"scale\": 2},"
    "\"color\": {\"mean\": \"#01020304\", \"sigma\": \"#000000\"}, \"blend\": \"flame\","
    "\"palette\": [[0, \"#000000\"], [0.3333333333, \"#ff000080\"]], \"flame\": {\"sheets\": 1}},"
    "{\"type\": \"particles\", \"on\": \"a\", \"when\": \"life\", \"shape\": {\"even\": true},"
    "\"color\": {\"mean\": \"#ffffff\", \"sigma\": 0.1}, \"alpha_over_life\": [[0.5, 0]], \"palette\": \"gas\"},"
    "{\"type\": \"particles\", \"color\": {\"min\": \"#00000000\", \"max\": \"#00000000\"}}]}";

static void assert_same_bytes(const wick_table *table, const char *a, const char *b)
{
    for (int i = 0; i < table->group.count; i++) {
        const wick_row *row = &table->rows[i];
        if (row->given) {
            assert_int_equal(a[row->given], b[row->given]);
        }
        if (row->property.type == WICK_PROPERTY_LIST) {
            wick_items a_list = wick_items_load(a + row->offset);
            wick_items b_list = wick_items_load(b + row->offset);
            assert_int_equal(a_list.count, b_list.count);
            size_t size = wick_row_table(row)->size;
            for (int item = 0; item < a_list.count; item++) {
                assert_same_bytes(wick_row_table(row), a_list.items + item * size, b_list.items + item * size);
            }
        } else if (row->property.type != WICK_PROPERTY_STATES &&
                   memcmp(a + row->offset, b + row->offset, row->size) != 0) {
            fail_msg("%s.%s differs", table->group.name, row->property.name);
        }
    }
}

static void assert_round_trip(wick_effect *effect)
{
    char *json = wick_effect_to_json(effect, NULL, NULL);
    assert_non_null(json);
    wick_effect *again = load(json);
    wick_description *before = wick_effect_share(effect, NULL);
    wick_description *after = wick_effect_share(again, NULL);
    assert_same_bytes(&wick_effect_table, (const char *)before, (const char *)after);
    assert_same_effect(effect, again);
    wick_description_release(before);
    wick_description_release(after);
    wick_json_destroy(json);
    wick_effect_destroy(again);
    wick_effect_destroy(effect);
}

static void what_is_written_reads_back_to_the_same_bytes(void **state)
{
    (void)state;
    assert_round_trip(load(everything));
    assert_round_trip(wick_effect_create(NULL, NULL));
    assert_round_trip(wick_effect_load(WICK_SOURCE_DIR "/effects/campfire.json", NULL, NULL));
    assert_round_trip(wick_effect_load(WICK_SOURCE_DIR "/effects/classic.json", NULL, NULL));
}

static void defaults_are_left_out(void **state)
{
    (void)state;
    wick_effect *effect =
        load(LAYER("\"life\": 1, \"size\": 0.3, \"color\": \"#FFFFFFff\", \"flame\": {\"sheets\": 3},"
                   "\"shape\": \"point\", \"fields\": [{\"type\": \"gravity\", \"acceleration\": [0, -9.81, 0]}]"));
    char *json = wick_effect_to_json(effect, NULL, NULL);
    assert_string_equal(json, "{\n  \"wick\": 1,\n"
                              "  \"layers\": [{\"type\": \"particles\", \"name\": \"a\", \"fields\": [{\"type\": "
                              "\"gravity\"}], \"size\": 0.3}]\n}\n");
    wick_json_destroy(json);
    wick_effect_destroy(effect);
}

static void a_fluids_mesh_is_renamed(void **state)
{
    (void)state;
    wick_effect *effect = load_with("{\"layers\": [{\"type\": \"fluid\", \"sources\": [{\"mesh\": \"a.obj\"}]}]}",
                                    &(wick_load_def){.assets.mesh = any_mesh});
    char *json = wick_effect_to_json(effect, &(wick_write_def){.mesh_names = (const char *[]){"copy.ply"}}, NULL);
    assert_contains(json, "\"mesh\": \"copy.ply\"");
    wick_json_destroy(json);
    wick_effect_destroy(effect);
}

static void any_name_becomes_an_identifier(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{NULL, "*effect_create("},        {"", "*effect_create("},
                                           {"Wick", "*effect_Wick_create("}, {"timer-2", "*effect_timer_2_create("},
                                           {"wicker", "*wicker_create("},    {"w2~", "*w27e_create("}};
    wick_effect *effect = wick_effect_create(NULL, NULL);
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        char *code = wick_effect_to_c(effect, cases[i][0], NULL);
        assert_non_null(code);
        assert_contains(code, cases[i][1]);
        wick_json_destroy(code);
    }
    wick_effect_destroy(effect);
}

static void an_invalid_effect_is_not_written(void **state)
{
    (void)state;
    wick_effect *effect = load(LAYER("\"rate\": 1"));
    assign(effect, "a.on=a");
    wick_error errors[3];
    assert_null(wick_effect_to_json(effect, NULL, &errors[0]));
    assert_null(wick_effect_to_c(effect, "a", &errors[1]));
    assert_null(wick_effect_to_heat_header(effect, "a", &errors[2]));
    for (size_t i = 0; i < WICK_COUNT_OF(errors); i++) {
        assert_contains(errors[i].message, "in a cycle");
    }
    wick_effect_destroy(effect);
}

static void the_schema_follows_the_table(void **state)
{
    (void)state;
    char *json = wick_schema_json(NULL);
    assert_non_null(json);
    wick_document document;
    assert_true(wick_document_parse(&document, json, strlen(json), NULL));
    wick_setting schema = wick_document_setting(&document);
    wick_setting properties = wick_setting_find(schema, "properties");
    assert_int_equal(properties.count, wick_effect_group()->count);
    assert_near(wick_setting_find(wick_setting_find(properties, "tick_rate"), "default").as.number, 60, 0);

    // The bare words come first, then one object for each type.
    wick_setting field = wick_setting_find(wick_setting_find(schema, "definitions"), "field");
    wick_setting wind = wick_setting_item(wick_setting_find(field, "anyOf"), 1 + WICK_FIELD_WIND);
    assert_non_null(wick_setting_find(wick_setting_find(wind, "properties"), "gust").key);
    assert_null(wick_setting_find(wick_setting_find(wind, "properties"), "radius").key);
    wick_document_release(&document);
    wick_json_destroy(json);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_reads_back_to_the_same_bytes),
        cmocka_unit_test(defaults_are_left_out),
        cmocka_unit_test(a_fluids_mesh_is_renamed),
        cmocka_unit_test(any_name_becomes_an_identifier),
        cmocka_unit_test(an_invalid_effect_is_not_written),
        cmocka_unit_test(the_schema_follows_the_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
