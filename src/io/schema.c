// Turns the property table into a JSON Schema. It cannot express the rules that span properties.
#include <stdlib.h>

#include <wick/io.h>

#include "base/float_mode.h"
#include "effect/table.h"
#include "effect/text.h"
#include "io/document.h"
#include "io/notation.h"

// Each function prints members of a schema, without the braces around them.

#define COLOR "\"$ref\": \"#/definitions/color\""

static void print_group(wick_printer *out, const wick_group *group);

static wick_phrase number_schema(const char *type, double low, double high)
{
    wick_phrase schema = {0};
    wick_phrase_add(&schema, "\"type\": \"%s\", \"minimum\": %s, \"maximum\": %s", type, wick_phrase_number(low).text,
                    wick_phrase_number(high).text);
    return schema;
}

static void print_words(wick_printer *out, const char *keyword, const char *const *words)
{
    wick_print(out, "\"%s\": [", keyword);
    for (int i = 0; words[i]; i++) {
        wick_print(out, "%s\"%s\"", i > 0 ? ", " : "", words[i]);
    }
    wick_print(out, "]");
}

static void print_vector(wick_printer *out, const wick_property *property, const char *number)
{
    if (property->takes_number) {
        wick_print(out, "\"anyOf\": [{%s}, {", number);
    }
    wick_print(out, "\"type\": \"array\", \"minItems\": 3, \"maxItems\": 3, \"items\": {%s}", number);
    if (property->takes_number) {
        wick_print(out, "}]");
    }
    if (property->type != WICK_PROPERTY_VECTOR) {
        wick_print(out, ", \"not\": {\"const\": [0, 0, 0]}");
    }
}

static void print_distribution(wick_printer *out, const char *item, const char *sigma)
{
    static const char object[] = "\"type\": \"object\", \"additionalProperties\": false";
    wick_print(out, "\"anyOf\": [{%s}, ", item);
    wick_print(out, "{%s, \"required\": [\"min\", \"max\"], \"properties\": {\"min\": {%s}, \"max\": {%s}}}, ", object,
               item, item);
    wick_print(out, "{%s, \"required\": [\"mean\", \"spread\"], \"properties\": {\"mean\": {%s}, \"spread\": {%s}}}, ",
               object, item, sigma);
    wick_print(out, "{%s, \"required\": [\"mean\", \"sigma\"], \"properties\": {\"mean\": {%s}, \"sigma\": {%s}, ",
               object, item, sigma);
    wick_print(out, "\"scale\": {%s}, \"speed\": {%s}}}]", number_schema("number", WICK_SMALLEST, WICK_LARGEST).text,
               number_schema("number", 0, WICK_LARGEST).text);
}

static void print_keys(wick_printer *out, const char *value)
{
    wick_print(out, "\"type\": \"array\", \"maxItems\": %d, ", WICK_MAX_KEYS);
    wick_print(out, "\"items\": {\"type\": \"array\", \"minItems\": 2, \"maxItems\": 2, \"items\": [{%s}, {%s}]}",
               number_schema("number", 0, 1).text, value);
}

static void print_form(wick_printer *out, const wick_property *property)
{
    bool is_whole = property->type == WICK_PROPERTY_INTEGER || property->type == WICK_PROPERTY_RESOLUTION;
    wick_phrase number = number_schema(is_whole ? "integer" : "number", property->low, property->high);
    switch (property->type) {
    case WICK_PROPERTY_FLAG:
        wick_print(out, "\"type\": \"boolean\"");
        break;
    case WICK_PROPERTY_INTEGER:
    case WICK_PROPERTY_NUMBER:
        wick_print(out, "%s", number.text);
        break;
    case WICK_PROPERTY_TEXT:
        wick_print(out, "\"type\": \"string\", \"maxLength\": %d", (int)property->high);
        break;
    case WICK_PROPERTY_CHOICE:
        print_words(out, "enum", property->choices);
        break;
    case WICK_PROPERTY_VECTOR:
    case WICK_PROPERTY_DIRECTION:
        print_vector(out, property, number.text);
        break;
    case WICK_PROPERTY_POINT:
        wick_print(out, "\"type\": \"array\", \"minItems\": 2, \"maxItems\": 2, \"items\": {%s}", number.text);
        break;
    case WICK_PROPERTY_RESOLUTION:
        wick_print(out, "\"type\": \"array\", \"minItems\": 2, \"maxItems\": 3, \"items\": {%s}", number.text);
        break;
    case WICK_PROPERTY_PLAIN_COLOR:
        wick_print(out, COLOR);
        break;
    case WICK_PROPERTY_AXIS:
        wick_print(out, "\"anyOf\": [{\"const\": \"random\"}, {");
        print_vector(out, property, number.text);
        wick_print(out, "}]");
        break;
    case WICK_PROPERTY_VALUE:
        print_distribution(out, number.text, number_schema("number", 0, property->high).text);
        break;
    case WICK_PROPERTY_COLOR:
        print_distribution(out, COLOR,
                           "\"anyOf\": [{\"type\": \"number\", \"minimum\": 0, \"maximum\": 1}, {" COLOR "}]");
        break;
    case WICK_PROPERTY_CURVE:
        print_keys(out, number.text);
        break;
    case WICK_PROPERTY_GRADIENT:
        print_keys(out, COLOR);
        break;
    case WICK_PROPERTY_TEXTURE:
    case WICK_PROPERTY_MESH:
        wick_print(out, "\"type\": \"string\", \"minLength\": 1, \"maxLength\": %d, ", (int)property->high);
        print_words(out, "examples", property->choices);
        break;
    case WICK_PROPERTY_PALETTE:
        wick_print(out, "\"anyOf\": [{");
        print_words(out, "enum", property->choices);
        wick_print(out, "}, {\"minItems\": 1, ");
        print_keys(out, COLOR);
        wick_print(out, "}]");
        break;
    case WICK_PROPERTY_OBJECT:
        print_group(out, property->group);
        break;
    case WICK_PROPERTY_STATES:
        wick_print(out, "\"type\": \"object\", \"maxProperties\": %d, ", (int)property->high);
        wick_print(out, "\"propertyNames\": {\"pattern\": \"^[^.]+$\", \"maxLength\": %d}, ", WICK_MAX_NAME);
        wick_print(out, "\"additionalProperties\": {\"type\": \"object\", \"maxProperties\": %d}", WICK_MAX_CHANGES);
        break;
    case WICK_PROPERTY_LIST:
        wick_print(out, "\"type\": \"array\", \"maxItems\": %d, \"items\": {\"$ref\": \"#/definitions/%s\"}",
                   (int)property->high, property->group->name);
        break;
    }
}

static void print_property(wick_printer *out, const wick_property *property)
{
    wick_phrase help = {0};
    wick_phrase_add(&help, "%s", property->help);
    if (property->unit) {
        wick_phrase_add(&help, " Unit: %s.", property->unit);
    }
    wick_print(out, "\"description\": ");
    wick_print_setting(out, wick_text(help.text));
    wick_setting fallback = wick_property_default(property);
    if (fallback.type != WICK_SETTING_DEFAULT) {
        wick_print(out, ", \"default\": ");
        wick_print_setting(out, fallback);
    }
    wick_print(out, ", ");
    print_form(out, property);
}

static void print_object(wick_printer *out, const wick_table *table, int type)
{
    const char *joint = "";
    wick_phrase required = {0};
    wick_print(out, "\"type\": \"object\", \"additionalProperties\": false, \"properties\": {");
    for (int i = 0; i < table->group.count; i++) {
        const wick_property *property = &table->rows[i].property;
        if (!wick_row_belongs(&table->rows[i], type)) {
            continue;
        }
        wick_print(out, "%s\"%s\": {", joint, property->name);
        joint = ", ";
        if (wick_table_has_type_row(table) && i == 0) {
            wick_print(out, "\"const\": \"%s\"", table->group.types[type]);
        } else {
            print_property(out, property);
        }
        wick_print(out, "}");
        // Only the default type can go without saying.
        if (property->required || (i == 0 && type > 0)) {
            wick_phrase_add(&required, "%s\"%s\"", required.text[0] ? ", " : "", property->name);
        }
    }
    wick_print(out, "}, \"required\": [%s]", required.text);
}

static void print_group(wick_printer *out, const wick_group *group)
{
    if (group->bare) {
        print_property(out, wick_group_property(group, 0));
        return;
    }
    if (!group->types) {
        print_object(out, (const wick_table *)group, 0);
        return;
    }
    wick_print(out, "\"anyOf\": [{");
    if (!group->keyed) {
        print_words(out, "enum", group->types);
    }
    for (int type = 0; group->types[type]; type++) {
        wick_print(out, "%s", type > 0 || !group->keyed ? "}, {" : "");
        print_object(out, (const wick_table *)group, type);
    }
    for (int i = 0; group->shorthand && i < group->count; i++) {
        const wick_property *property = wick_group_property(group, i);
        if (strcmp(property->name, group->shorthand) == 0) {
            wick_print(out, "}, {");
            print_form(out, property);
        }
    }
    wick_print(out, "}]");
}

// Defines the items of every list in `group` and below, each once. `defined` holds their names.
static void print_definitions(wick_printer *out, const wick_group *group, wick_phrase *defined)
{
    for (int i = 0; i < group->count; i++) {
        const wick_property *property = wick_group_property(group, i);
        if (property->type != WICK_PROPERTY_LIST) {
            continue;
        }
        wick_phrase name = {0};
        wick_phrase_add(&name, "\"%s\"", property->group->name);
        if (!strstr(defined->text, name.text)) {
            wick_phrase_add(defined, "%s", name.text);
            wick_print(out, ", %s: {", name.text);
            print_group(out, property->group);
            wick_print(out, "}");
            print_definitions(out, property->group, defined);
        }
    }
}

static WICK_NOINLINE char *make_schema(wick_error *error)
{
    wick_printer compact = {0};
    wick_print(&compact, "{\"$schema\": \"http://json-schema.org/draft-07/schema#\", \"title\": \"Wick effect\", ");
    print_group(&compact, wick_effect_group());
    wick_print(&compact,
               ", \"definitions\": {\"color\": {\"type\": \"string\", \"pattern\": \"^#([0-9a-fA-F]{2}){3,4}$\"}");
    print_definitions(&compact, wick_effect_group(), &(wick_phrase){0});
    wick_print(&compact, "}}");
    char *text = wick_printer_finish(&compact, error);
    if (!text) {
        return NULL;
    }

    wick_document document;
    char *tidy = NULL;
    if (wick_document_parse(&document, text, compact.length, error)) {
        wick_printer printer = {0};
        wick_notation json = wick_json_notation();
        wick_print_lines(&printer, &json, wick_document_setting(&document));
        wick_print(&printer, "\n");
        tidy = wick_printer_finish(&printer, error);
    }
    wick_document_release(&document);
    free(text);
    return tidy;
}

char *wick_schema_json(wick_error *error)
{
    wick_float_mode host = wick_float_mode_enter();
    char *text = make_schema(error);
    wick_float_mode_leave(host);
    return text;
}
