// The property table, as the JSON that web/src/properties.ts describes.
#include "io/notation.h"
#include "web.h"

static const char *const type_names[] = {"flag",      "integer", "number",    "text",  "choice", "vector",
                                         "direction", "axis",    "value",     "color", "curve",  "gradient",
                                         "texture",   "palette", "object",    "list",  "point",  "plain_color",
                                         "mesh",      "states",  "resolution"};
_Static_assert(WICK_COUNT_OF(type_names) == WICK_PROPERTY_RESOLUTION + 1, "each type has a name");

static const char *const applies_names[] = {"at_once", "to_births", "on_restart"};

static void print_member(wick_printer *printer, const char *key, wick_setting setting)
{
    wick_print(printer, "\"%s\":", key);
    wick_print_setting(printer, setting);
    wick_print(printer, ",");
}

static void print_text(wick_printer *printer, const char *key, const char *text)
{
    if (text) {
        print_member(printer, key, wick_text(text));
    }
}

// Those of `names` whose bit is set, or all if none is.
static void print_names(wick_printer *printer, const char *key, const char *const *names, uint32_t bits)
{
    if (!names) {
        return;
    }
    wick_print(printer, "\"%s\":[", key);
    for (int i = 0, printed = 0; names[i]; i++) {
        if (!bits || bits >> i & 1) {
            wick_print(printer, "%s", printed++ ? "," : "");
            wick_print_setting(printer, wick_text(names[i]));
        }
    }
    wick_print(printer, "],");
}

static void print_group(wick_printer *printer, const wick_group *group);

static void print_property(wick_printer *printer, const wick_property *property, const wick_group *group)
{
    wick_print(printer, "{");
    print_text(printer, "name", property->name);
    print_text(printer, "type", type_names[property->type]);
    print_text(printer, "help", property->help);
    print_text(printer, "unit", property->unit);
    print_text(printer, "applies", applies_names[property->applies]);
    print_member(printer, "low", wick_number(property->low));
    print_member(printer, "high", wick_number(property->high));
    print_names(printer, "choices", property->choices, 0);
    print_names(printer, "types", property->types ? group->types : NULL, property->types);
    print_member(printer, "required", wick_flag(property->required));
    print_member(printer, "takesNumber", wick_flag(property->takes_number));
    if (property->group) {
        wick_print(printer, "\"group\":");
        print_group(printer, property->group);
        wick_print(printer, ",");
    }
    wick_print(printer, "\"default\":");
    wick_print_setting(printer, wick_property_default(property));
    wick_print(printer, "}");
}

static void print_group(wick_printer *printer, const wick_group *group)
{
    wick_print(printer, "{");
    print_text(printer, "name", group->name);
    print_names(printer, "types", group->types, 0);
    print_member(printer, "keyed", wick_flag(group->keyed));
    print_text(printer, "shorthand", group->shorthand);
    print_member(printer, "bare", wick_flag(group->bare));
    wick_print(printer, "\"properties\":[");
    for (int i = 0; i < group->count; i++) {
        wick_print(printer, "%s", i ? "," : "");
        print_property(printer, wick_group_property(group, i), group);
    }
    wick_print(printer, "]}");
}

WEB_EXPORT char *web_property_table(wick_error *error)
{
    wick_printer printer = {0};
    print_group(&printer, wick_effect_group());
    return wick_printer_finish(&printer, error);
}
