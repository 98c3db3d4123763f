// Generates docs/properties.md from the property table. To rewrite the page, run this with WICK_UPDATE_DOCS=1.
#include <stdio.h>

#include "effect/helpers.h"
#include "effect/text.h"
#include "io/file.h"
#include "io/notation.h"

#define PAGE WICK_SOURCE_DIR "/docs/properties.md"
#define MOST_GROUPS 32

static void print_words(wick_printer *page, const char *const *words, uint32_t mask)
{
    for (int i = 0, printed = 0; words[i]; i++) {
        if (mask == 0 || (mask >> i & 1)) {
            wick_print(page, "%s`%s`", printed++ > 0 ? ", " : "", words[i]);
        }
    }
}

static void print_range(wick_printer *page, const wick_property *property)
{
    if (property->choices) {
        print_words(page, property->choices, 0);
    } else if (property->type == WICK_PROPERTY_TEXT || property->type == WICK_PROPERTY_LIST ||
               property->type == WICK_PROPERTY_STATES) {
        wick_print(page, "up to %d%s", (int)property->high, property->type == WICK_PROPERTY_TEXT ? " bytes" : "");
    } else if (property->low < property->high) {
        wick_print(page, "%s to %s", wick_phrase_number(property->low).text, wick_phrase_number(property->high).text);
    }
}

static void print_row(wick_printer *page, const wick_group *group, const wick_property *property)
{
    static const char *const forms[] = {"flag",
                                        "integer",
                                        "number",
                                        "text",
                                        "word",
                                        "vector",
                                        "direction",
                                        "axis",
                                        "value",
                                        "color",
                                        "curve",
                                        "gradient",
                                        "texture",
                                        "palette",
                                        "",
                                        "list of ",
                                        "point",
                                        "plain color",
                                        "mesh",
                                        "[states](states.md)",
                                        "2 or 3 whole numbers"};
    static const char *const moments[] = {"at once", "to later births", "on restart"};
    wick_print(page, "| `%s` | ", property->name);
    if (group->types) {
        wick_print(page, "%s", property->types == 0 ? "all" : "");
        if (property->types != 0) {
            print_words(page, group->types, property->types);
        }
        wick_print(page, " | ");
    }
    wick_print(page, "%s", forms[property->type]);
    if (property->group) {
        wick_print(page, "[%s](#%s)", property->group->name, property->group->name);
    }
    wick_print(page, " | %s | %s", property->unit ? property->unit : "", property->required ? "required" : "");
    wick_setting fallback = wick_property_default(property);
    if (fallback.type != WICK_SETTING_DEFAULT) {
        wick_print(page, "`");
        wick_print_setting(page, fallback);
        wick_print(page, "`");
    }
    wick_print(page, " | ");
    print_range(page, property);
    wick_print(page, " | %s | %s |\n", moments[property->applies], property->help);
}

static char *generate(void)
{
    wick_printer page = {0};
    wick_print(&page,
               "# Properties\n\n"
               "<!-- Generated from src/effect/table.c: run effect_reference_test with WICK_UPDATE_DOCS=1. -->\n\n"
               "Every key of an effect file. [effects.md](effects.md) explains the forms and the paths.\n"
               "\"m\" is one of the file's lengths: a meter, unless `unit` says otherwise.\n"
               "\"Applies\" says when a change reaches a running instance.\n");
    const wick_group *groups[MOST_GROUPS] = {wick_effect_group()};
    int count = 1;
    for (int next = 0; next < count; next++) {
        const wick_group *group = groups[next];
        wick_print(&page, "\n## %c%s\n\n", group->name[0] - 'a' + 'A', group->name + 1);
        wick_print(&page, "| Key |%s Form | Unit | Default | Range | Applies | Meaning |\n",
                   group->types ? " Types |" : "");
        wick_print(&page, "|---|%s---|---|---|---|---|---|\n", group->types ? "---|" : "");
        for (int i = 0; i < group->count; i++) {
            const wick_property *property = wick_group_property(group, i);
            print_row(&page, group, property);
            bool is_new = property->group != NULL;
            for (int seen = 0; seen < count; seen++) {
                is_new = is_new && groups[seen] != property->group;
            }
            if (is_new) {
                assert_true(count < MOST_GROUPS);
                groups[count++] = property->group;
            }
        }
    }
    return wick_printer_finish(&page, NULL);
}

static void the_reference_page_is_current(void **state)
{
    (void)state;
    char *expected = generate();
    assert_non_null(expected);
    if (getenv("WICK_UPDATE_DOCS")) {
        FILE *file = fopen(PAGE, "wb");
        assert_non_null(file);
        assert_true(fputs(expected, file) >= 0);
        assert_int_equal(fclose(file), 0);
    }
    size_t size = 0;
    char *page = wick_file_read(PAGE, WICK_MAX_FILE_SIZE, &size, NULL);
    bool current = page && size == strlen(expected) && memcmp(page, expected, size) == 0;
    free(page);
    free(expected);
    if (!current) {
        fail_msg("%s is out of date: run this test with WICK_UPDATE_DOCS=1", PAGE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_reference_page_is_current)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
