// The files in v1 are what users have stored. Add to them when the format gains a key, but never change one.
#include <glob.h>
#include <json.h>
#include <stdio.h>

#include <wick/io.h>
#include <wick/wick.h>

#include "support/test.h"

#define FOLDER WICK_SOURCE_DIR "/tests/format/v1/"

static wick_effect *load(const char *path)
{
    wick_error error;
    wick_effect *effect = wick_effect_load(path, NULL, &error);
    if (!effect) {
        fail_msg("%s", error.message);
    }
    return effect;
}

static bool is_color(const char *text, uint32_t color)
{
    uint32_t digits = (uint32_t)strtoul(text + 1, NULL, 16);
    return text[0] == '#' && color == (strlen(text) == 7 ? digits << 8 | 0xff : digits);
}

// Whether `setting` has all that was written. It may have more, as defaults are read back too.
static bool holds(wick_setting setting, json_object *written)
{
    switch (json_object_get_type(written)) {
    case json_type_null:
        return setting.type == WICK_SETTING_DEFAULT;
    case json_type_boolean:
        return setting.type == WICK_SETTING_FLAG && setting.as.flag == json_object_get_boolean(written);
    case json_type_int:
    case json_type_double:
        return setting.type == WICK_SETTING_NUMBER &&
               (float)setting.as.number == (float)json_object_get_double(written);
    case json_type_string:
        if (setting.type == WICK_SETTING_OBJECT) {
            return holds(wick_setting_find(setting, "type"), written);
        }
        return setting.type == WICK_SETTING_COLOR
                   ? is_color(json_object_get_string(written), setting.as.color)
                   : setting.type == WICK_SETTING_TEXT && strcmp(setting.as.text, json_object_get_string(written)) == 0;
    case json_type_array:
        for (int i = 0; i < (int)json_object_array_length(written); i++) {
            if (!holds(wick_setting_item(setting, i), json_object_array_get_idx(written, (size_t)i))) {
                print_error("in item %d\n", i);
                return false;
            }
        }
        return setting.count == (int)json_object_array_length(written);
    case json_type_object:
        break;
    }
    if (setting.type == WICK_SETTING_NUMBER) { // A cooling's amount is read back in its short form.
        return holds(setting, json_object_object_get(written, "amount"));
    }
    json_object_object_foreach(written, key, member)
    {
        // The schema's address is for editors, and no part of the effect.
        if (strcmp(key, "$schema") != 0 && !holds(wick_setting_find(setting, key), member)) {
            print_error("in %s\n", key);
            return false;
        }
    }
    return setting.type == WICK_SETTING_OBJECT;
}

static void assert_holds(const wick_effect *effect, const char *path)
{
    json_object *written = json_object_from_file(path);
    assert_non_null(written);
    wick_setting whole;
    assert_true(wick_effect_get(effect, "", &whole, NULL));
    if (!holds(whole, written)) {
        fail_msg("the effect differs from %s", path);
    }
    json_object_put(written);
}

static void each_file_opens_whole_and_plays(void **state)
{
    const glob_t *files = *state;
    for (size_t i = 0; i < files->gl_pathc; i++) {
        wick_effect *effect = load(files->gl_pathv[i]);
        assert_holds(effect, files->gl_pathv[i]);
        wick_world *world = wick_world_create(NULL, NULL);
        wick_error error;
        assert_true(wick_spawn(world, effect, NULL, &error));
        wick_world_update(world, 0.1);
        assert_true(wick_world_particle_count(world) > 0);
        wick_world_destroy(world);
        wick_effect_destroy(effect);
    }
}

static void a_key_that_was_left_out_keeps_its_default(void **state)
{
    (void)state;
    wick_effect *effect = load(FOLDER "bare.json");
    assert_holds(effect, FOLDER "bare.defaults");
    wick_effect_destroy(effect);
}

// A key of one type of object, and one of its stock words or NULL.
typedef struct wanted {
    const wick_group *group;
    const char *type, *key, *word;
} wanted;

static bool is_of_type(const wick_group *group, json_object *object, const char *type)
{
    if (!type) {
        return true;
    }
    if (!group->keyed) {
        const char *said = json_object_get_string(json_object_object_get(object, "type"));
        return said && strcmp(said, type) == 0;
    }
    const char *found = group->types[0];
    for (const char *const *name = group->types; *name; name++) {
        found = json_object_object_get(object, *name) ? *name : found;
    }
    return found == type;
}

static bool uses(const wick_group *group, json_object *value, const wanted *sought)
{
    if (json_object_is_type(value, json_type_array) && !group->bare) {
        for (size_t i = 0; i < json_object_array_length(value); i++) {
            if (uses(group, json_object_array_get_idx(value, i), sought)) {
                return true;
            }
        }
        return false;
    }
    if (!json_object_is_type(value, json_type_object)) {
        return value && group->bare && group == sought->group;
    }
    json_object *member = json_object_object_get(value, sought->key);
    if (member && group == sought->group && is_of_type(group, value, sought->type) &&
        (!sought->word || strcmp(json_object_get_string(member), sought->word) == 0)) {
        return true;
    }
    for (int i = 0; i < group->count; i++) {
        const wick_property *property = wick_group_property(group, i);
        if (property->group && uses(property->group, json_object_object_get(value, property->name), sought)) {
            return true;
        }
    }
    return false;
}

static int count_unused(json_object *effects, wanted sought, const wick_property *property)
{
    int unused = 0;
    // Stock names repeat among many keys; a choice's words are its own.
    bool has_words = property->type == WICK_PROPERTY_CHOICE && strcmp(property->name, "type") != 0;
    for (int i = 0; has_words ? property->choices[i] != NULL : i == 0; i++) {
        sought.word = has_words ? property->choices[i] : NULL;
        if (!uses(wick_effect_group(), effects, &sought)) {
            print_error("no file has %s %s.%s %s\n", sought.type ? sought.type : "", sought.group->name, sought.key,
                        has_words ? sought.word : "");
            unused++;
        }
    }
    return unused;
}

static int count_unused_in(json_object *effects, const wick_group *group)
{
    int unused = 0;
    for (int i = 0; i < group->count; i++) {
        const wick_property *property = wick_group_property(group, i);
        for (int type = 0; group->types ? group->types[type] != NULL : type == 0; type++) {
            if (property->types == 0 || (property->types >> type & 1)) {
                wanted sought = {group, group->types ? group->types[type] : NULL, property->name, NULL};
                unused += count_unused(effects, sought, property);
            }
        }
        unused += property->group ? count_unused_in(effects, property->group) : 0;
    }
    return unused;
}

static void the_files_use_every_key_of_every_type(void **state)
{
    const glob_t *files = *state;
    json_object *effects = json_object_new_array();
    for (size_t i = 0; i < files->gl_pathc; i++) {
        json_object_array_add(effects, json_object_from_file(files->gl_pathv[i]));
    }
    assert_int_equal(count_unused_in(effects, wick_effect_group()), 0);
    json_object_put(effects);
}

static void a_file_from_a_later_version_is_refused_as_that(void **state)
{
    (void)state;
    const char *const files[] = {
        "{\"wick\": 2, \"layers\": []}",
        "{\"portals\": [], \"layers\": [{\"type\": \"lightning\"}], \"wick\": 2}",
        "{\"wick\": 37}",
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        wick_error error;
        assert_null(wick_effect_load_memory(files[i], strlen(files[i]), NULL, &error));
        assert_contains(error.message, "version");
        assert_contains(error.message, "newer");
    }
}

int main(void)
{
    glob_t files;
    if (glob(FOLDER "*.json", 0, NULL, &files) != 0) {
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(each_file_opens_whole_and_plays, &files),
        cmocka_unit_test(a_key_that_was_left_out_keeps_its_default),
        cmocka_unit_test_prestate(the_files_use_every_key_of_every_type, &files),
        cmocka_unit_test(a_file_from_a_later_version_is_refused_as_that),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    globfree(&files);
    return failures;
}
