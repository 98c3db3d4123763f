#include "io/import/pixi_node.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "effect/table.h"
#include "io/document.h"
#include "io/outline.h"

int wick_pixi_line(wick_pixi_node node)
{
    return wick_outline_line(node.file->text, wick_outline_find(node.file->text, &node.place));
}

static void report(wick_pixi_node node, const wick_error *error)
{
    if (!node.file->refused) {
        node.file->refused = true;
        wick_import_refuse(node.file->import, wick_pixi_line(node), "%s", error->message);
    }
}

void wick_pixi_refuse(wick_pixi_node node, const char *format, ...)
{
    wick_phrase cause;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);

    wick_error error;
    node.place.error = &error;
    wick_place_report(&node.place, WICK_ERROR_INVALID, "%s", cause.text);
    report(node, &error);
}

// Refuses a value of any other type, unless it is missing.
static bool has_type(wick_pixi_node node, json_type type, const char *expected)
{
    bool matches = json_object_is_type(node.value, type);
    if (node.value && !matches) {
        wick_error error;
        node.place.error = &error;
        wick_place_report_type(&node.place, expected, wick_document_setting(&(wick_document){.root = node.value}));
        report(node, &error);
    }
    return matches;
}

wick_pixi_node wick_pixi_member(wick_pixi_node object, const char *key)
{
    if (key) {
        bool is_object = has_type(object, json_type_object, "an object");
        object.value = is_object ? json_object_object_get(object.value, key) : NULL;
        wick_place_enter(&object.place, key);
    }
    return object;
}

wick_pixi_node wick_pixi_required(wick_pixi_node object, const char *key)
{
    wick_pixi_node member = wick_pixi_member(object, key);
    if (!member.value) {
        wick_pixi_refuse(member, "it is missing");
    }
    return member;
}

int wick_pixi_count(wick_pixi_node list)
{
    return has_type(list, json_type_array, "a list") ? (int)json_object_array_length(list.value) : 0;
}

int wick_pixi_count_up_to(wick_pixi_node list, int limit)
{
    int count = wick_pixi_count(list);
    if (count > limit) {
        wick_pixi_refuse(list, "it has %d items, over the limit of %d", count, limit);
        return 0;
    }
    return count;
}

wick_pixi_node wick_pixi_item(wick_pixi_node list, int index)
{
    list.value = index < wick_pixi_count(list) ? json_object_array_get_idx(list.value, (size_t)index) : NULL;
    wick_place_enter_item(&list.place, index, NULL);
    return list;
}

double wick_pixi_limit(wick_pixi_node node, const char *key, double fallback)
{
    node = wick_pixi_member(node, key);
    double number;
    if (json_object_is_type(node.value, json_type_string) &&
        wick_import_parse_number(json_object_get_string(node.value), &number)) {
        return number;
    }
    if (!json_object_is_type(node.value, json_type_int) && !has_type(node, json_type_double, "a number")) {
        return fallback;
    }
    number = json_object_get_double(node.value);
    if (isnan(number)) {
        wick_pixi_refuse(node, "it is not a number");
        return fallback;
    }
    return number;
}

double wick_pixi_number(wick_pixi_node node, const char *key, double fallback)
{
    double number = wick_pixi_limit(node, key, fallback);
    if (fabs(number) > WICK_LARGEST) {
        wick_pixi_refuse(wick_pixi_member(node, key), "it is out of range: it must be within %d of 0",
                         (int)WICK_LARGEST);
        return fallback;
    }
    return number;
}

const char *wick_pixi_word(wick_pixi_node node, const char *key, const char *fallback)
{
    node = wick_pixi_member(node, key);
    return has_type(node, json_type_string, "text") ? json_object_get_string(node.value) : fallback;
}

bool wick_pixi_flag(wick_pixi_node node, const char *key, bool fallback)
{
    node = wick_pixi_member(node, key);
    return node.value ? json_object_get_boolean(node.value) : fallback;
}
