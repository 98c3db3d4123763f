#define _POSIX_C_SOURCE 200809L

#include <stdio.h>

#include "effect/helpers.h"
#include "support/folder.h"

static void assert_refused(const char *json, size_t size, wick_status status, const char *message)
{
    wick_error error = {0};
    assert_null(wick_effect_load_memory(json, size, &(wick_load_def){.name = "f.json"}, &error));
    assert_contains(error.message, message);
    assert_int_equal(error.status, status);
    assert_null(wick_effect_load_memory(json, size, NULL, NULL));
}

static void bad_files_name_the_line_the_key_and_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "f.json: it is empty"},
        {" // only a comment", "f.json: it is empty"},
        {"null", "expected an object"},
        {"[]", "expected an object"},
        {"{}", "\"layers\" is missing"},
        {"{\n\"layers\": [", "f.json:2: the JSON ends early"},
        {"{\"layers\": []}\n\n{}", "f.json:3: there is more text"},
        {"{\"layers\": []} /* open", "never closed"},
        {"{\"wick\": 1\n\"layers\": []}", "f.json:2: not valid JSON"},
        {"{\"name\": \"caf\xe9 \", \"layers\": []}", "not valid UTF-8"},
        {"{\"name\\u0000x\": \"a\", \"layers\": []}", "must not hold \\u0000"},
        {"{\"layers\": [{}],\n\"l\\u0061yers\": 1}", "f.json:2: duplicate key \"layers\""},
        {"{\"future\": 1,\n\"wick\": 2}", "f.json:2: wick: format version 2 needs a newer Wick"},
        {"{\"layers\": [{\"rate\": 1}]}", "layers.0: \"type\" is missing; expected particles"},
        {"{\"tick_rate\": 59.5}", "tick_rate: expected a whole number"},
        {"{\"quality\": 0}", "quality: 0 is out of range"},
        {LAYER("/* \"life\": {\n*/ \"rate\": [\n],\n\"lifetime\": 1"), "f.json:2: a.rate: expected a number,"},
        {LAYER("\"fields\": [{\"type\": \"wind\"},\n{\"type\": \"wind\",\n\"gusts\": 1}]"),
         "f.json:3: a.fields.1.gusts: unknown key; did you mean \"gust\"?"},
        {LAYER("\"lifetime\": 1"), "did you mean \"life\"?"},
        {LAYER("\"Colour\": 1"), "did you mean \"color\"?"},
        {LAYER("\"life\": {\"min\": 1,\r\n\"max\": -1}"), "f.json:2: a.life.max: -1 is out of range"},
        {LAYER("\"life\": {\"min\": 1}"), "a.life: expected either"},
        {LAYER("\"life\": 0"), "a.life: no particle would live"},
        {LAYER("\n\"life\": 1e"), "f.json:2: 1e is not a JSON number"},
        {LAYER("\"life\": 1.e+2"), "1.e+2 is not a JSON number"},
        {LAYER("\"life\": -.5"), "-.5 is not a JSON number"},
        {LAYER("\"life\": -1e+2"), "a.life: -100 is out of range"},
        {"{\"name\": \"a\\", "the JSON ends early"},
        {LAYER("\"life\": 010"), "010 is not a JSON number"},
        {LAYER("'life': 1"), "needs double quotes: 'life'"},
        {LAYER("\"life\": null"), "not null"},
        {LAYER("\"life\": \"2\""), "not the text \"2\""},
        {LAYER("\"life\": NaN"), "a.life: expected a finite number, not NaN"},
        {LAYER("\"life\": 1e999"), "a.life: expected a finite number"},
        {LAYER("\"color\": \"#fff\""), "a.color: expected a color"},
        {LAYER("\"position\": [1, 2]"), "a.position: expected three numbers"},
        {LAYER("\"direction\": [0, 0, 0]"), "points nowhere"},
        {LAYER("\"size_over_life\": [[1, 1],\n[0, 1]]"), "f.json:2: a.size_over_life.1.time: 0 is before"},
        {LAYER("\"shape\": {\"radius\": 1, \"type\": \"box\"}"),
         "a.shape.radius: a shape of type \"box\" has no such key"},
        {LAYER("\"shape\": {\"type\": \"ring\", \"inner_radius\": 2}"),
         "a.shape.inner_radius: 2 is above the radius, 0.5"},
        {LAYER("\"bursts\": [{\"time\": 1}]"), "a.bursts.0: \"count\" is missing"},
        {LAYER("\"when\": \"life\""), "a.when: it needs \"on\""},
        {LAYER("\n\"on\": \"a\""), "f.json:2: a.on: these layers emit from each other in a cycle: a on a"},
        {LAYER("\"on\": \"b\"}, {\"type\": \"particles\", \"name\": \"b\", \"on\": \"c\"},"
               "{\"type\": \"particles\", \"name\": \"c\", \"on\": \"b\""),
         "b on c on b"},
        {LAYER("}, {\"type\": \"particles\", \"name\": \"a\""), "an earlier layer has this name"},
        {LAYER("}, {\"type\": \"particles\", \"on\": \"a\", \"when\": \"death\""), "needs \"bursts\""},
        {LAYER("}, {\"type\": \"particles\", \"on\": \"a\", \"when\": \"birth\", \"rate\": 1, \"bursts\": [{\"count\": "
               "1}]"),
         "no rate"},
        {LAYER("}, {\"type\": \"particles\", \"on\": \"a\", \"when\": \"birth\", \"bursts\": [{\"count\": 1, \"time\": "
               "1}]"),
         "must be 0"},
    };
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        assert_refused(cases[i][0], strlen(cases[i][0]), WICK_ERROR_INVALID, cases[i][1]);
    }
    assert_refused("\xff\xfe{\0}\0", 6, WICK_ERROR_INVALID, "UTF-16");
    assert_refused("{\0}\0", 4, WICK_ERROR_INVALID, "UTF-16");
    assert_refused("{}\n\0", 4, WICK_ERROR_INVALID, "f.json:2: it holds a NUL byte");
}

static void every_truncation_is_refused(void **state)
{
    (void)state;
    static const char json[] =
        LAYER("\"life\": {\"min\": 1e-1, \"max\": 2}, /* é */ \"visible\": true, \"color\": \"#ff8030\"");
    for (size_t size = 1; size < strlen(json); size++) {
        assert_refused(json, size, WICK_ERROR_INVALID, "f.json:1: ");
    }
}

static void files_as_editors_save_them_read_the_same(void **state)
{
    (void)state;
    static const char *const spellings[] = {
        "\xef\xbb\xbf{\"layers\": [{\"type\": \"particles\", \"name\": \"a//b\", \"rate\": 7}]}",
        "{\r\n\"layers\": [{\"rate\": 7.0, // caf\xe9\r\n\"name\": \"a//b\", \"type\": \"particles\",},],}\r\n// end",
        "{\"layers\": [{\"type\": \"particles\", /** a **/ \"name\": \"a\\/\\/b\", /* it's */ \"rate\": 0.7E1/**/}]}",
        "{\"$schema\": \"s\", \"layers\": [{\"type\": \"particles\", \"name\": \"a//b\", \"rate\": 7}]}",
    };
    for (size_t i = 0; i < WICK_COUNT_OF(spellings); i++) {
        wick_effect *effect = load(spellings[i]);
        assert_near(get_number(effect, "a//b.rate"), 7, 0);
        wick_effect_destroy(effect);
    }
}

static void bad_assignments_name_their_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{NULL, "expected PATH=VALUE"},
                                           {"=1", "expected PATH=VALUE"},
                                           {"a.life={\"min\"", "a.life: the JSON ends early"},
                                           {"a.blend=\"add", "a.blend: the JSON ends early"},
                                           {"name=\xc0\x80", "name: it is not valid UTF-8"},
                                           {"a.life=[[[[[[[[[[[[[[[[[[1", "nested deeper"}};
    wick_effect *effect = load(LAYER("\"rate\": 1"));
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        wick_error error;
        assert_false(wick_effect_assign(effect, cases[i][0], NULL, &error));
        assert_contains(error.message, cases[i][1]);
    }
    wick_effect_destroy(effect);
}

static void assert_over_limit(const char *head, const char *repeated, size_t count, const char *tail,
                              const char *message)
{
    size_t capacity = strlen(head) + count * (strlen(repeated) + 8) + strlen(tail) + 1;
    char *json = malloc(capacity);
    assert_non_null(json);
    size_t size = (size_t)snprintf(json, capacity, "%s", head);
    // A '#' stands for the repeat's number, and a '+' for the next one's.
    for (size_t i = 0; i < count; i++) {
        for (const char *letter = repeated; *letter; letter++) {
            if (*letter == '#' || *letter == '+') {
                size += (size_t)snprintf(json + size, capacity - size, "%zu", i + (*letter == '+'));
            } else {
                json[size++] = *letter;
            }
        }
    }
    size += (size_t)snprintf(json + size, capacity - size, "%s", tail);
    assert_refused(json, size, WICK_ERROR_LIMIT, message);
    free(json);
}

static void limits_are_refused(void **state)
{
    (void)state;
    assert_over_limit("", "[", 1000, "", "nested deeper than the limit of 16");
    assert_over_limit("{\"layers\": [", "{},", WICK_MAX_LAYERS + 1, "]}", "257 layers are over the limit of 256");
    assert_over_limit("{\"fields\": [", "{},", WICK_MAX_FIELDS + 1, "]}", "65 fields");
    assert_over_limit("{\"name\": \"", "n", WICK_MAX_NAME + 1, "\"}", "64 bytes long");
    assert_over_limit("{\"layers\": [{\"type\": \"particles\", \"palette\": [", "1,", WICK_MAX_KEYS + 1, "]}]}",
                      "65 keys");
    assert_over_limit("{\"layers\": [", "{\"type\": \"particles\", \"name\": \"#\", \"on\": \"+\"},", WICK_MAX_CHAIN,
                      "{\"type\": \"particles\", \"name\": \"8\"}]}", "a chain of 9 layers");
    assert_over_limit(LAYER("\"rate\": 1e8, \"life\": 1.5"), "", 0, "", "a: the effect can have 150000000 particles");
    assert_over_limit(
        LAYER(
            "\"rate\": 1e4}, {\"type\": \"particles\", \"name\": \"b\", \"on\": \"a\", \"rate\": 1e8, \"life\": 1e-6"),
        "", 0, "", "b: the effect can have");
    assert_over_limit(LAYER("\"rate\": 4097, \"fields\": [{\"type\": \"wind\", \"on\": \"a\"}]"), "", 0, "",
                      "limit of 4096");
    assert_over_limit("{\"warmup\": 600, \"layers\": [{\"type\": \"particles\", \"rate\": 1e8, \"life\": 1e-3}]}", "",
                      0, "", "warmup: it can take");
    wick_effect_destroy(load("{\"warmup\": 10, \"layers\": [{\"type\": \"particles\", \"rate\": 1e7}]}"));
    wick_effect_destroy(load(LAYER("\"rate\": 1e8, \"life\": 5, \"duration\": 1")));
    wick_effect_destroy(load(LAYER("\"rate\": 4096, \"fields\": [{\"type\": \"wind\", \"on\": \"a\"}]")));
}

static void assert_file_refused(const char *path, wick_status status, const char *message)
{
    wick_error error = {0};
    assert_null(wick_effect_load(path, NULL, &error));
    assert_contains(error.message, message);
    assert_int_equal(error.status, status);
}

static void images_are_found_beside_the_file(void **state)
{
    (void)state;
    char folder[] = "read_test_XXXXXX";
    assert_non_null(mkdtemp(folder));
    char path[64];
    char image[64];
    (void)snprintf(path, sizeof path, "%s/effect.json", folder);
    (void)snprintf(image, sizeof image, "%s/dot.ppm", folder);

    assert_file_refused(folder, WICK_ERROR_SYSTEM, "directory");
    assert_file_refused(path, WICK_ERROR_SYSTEM, "effect.json: No such file");
    write_file(path, LAYER("\n\"texture\": \"dot.ppm\""));
    assert_file_refused(path, WICK_ERROR_SYSTEM, "effect.json:2: a.texture: cannot use \"dot.ppm\"");
    write_file(image, "not an image");
    assert_file_refused(path, WICK_ERROR_INVALID, "not a readable PNG");
    write_file(image, "P6 9000 1 255\n");
    assert_file_refused(path, WICK_ERROR_LIMIT, "9000 by 1 pixels");
    write_file(image, "P6 2 1 255\nABCDE");
    assert_file_refused(path, WICK_ERROR_INVALID, "cut short");
    write_file(image, "P5 2 1 65535\nABCD");
    assert_file_refused(path, WICK_ERROR_INVALID, "maximum value must be 255");
    write_file(image, "P5 2 1 #255\n99\nAB");
    assert_file_refused(path, WICK_ERROR_INVALID, "maximum value must be 255");

    write_file(image, "P6 # 15 15 15\n2 1 255\nABCDEF");
    wick_effect *effect = wick_effect_load(path, NULL, NULL);
    assert_non_null(effect);
    wick_image pixels = wick_texture_image(wick_effect_image(effect, 0, NULL));
    assert_int_equal(pixels.width, 2);
    assert_memory_equal(pixels.pixels, "ABC\377DEF\377", 8);

    char *json = wick_effect_to_json(effect, &(wick_write_def){.image_names = (const char *[]){"copy.png"}}, NULL);
    assert_contains(json, "\"texture\": \"copy.png\"");
    wick_json_destroy(json);
    wick_effect_destroy(effect);
    assert_true(remove(image) == 0 && remove(path) == 0 && remove(folder) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_files_name_the_line_the_key_and_the_cause),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(files_as_editors_save_them_read_the_same),
        cmocka_unit_test(bad_assignments_name_their_cause),
        cmocka_unit_test(limits_are_refused),
        cmocka_unit_test(images_are_found_beside_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
