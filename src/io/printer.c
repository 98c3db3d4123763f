#include "io/printer.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <json.h>

#include "base/error.h"
#include "effect/text.h"

#define LINE_WIDTH 120
#define INDENT 2

// As a depth: the value and all in it stay on the line.
#define ONE_LINE (-1)

static bool reserve(wick_printer *printer, size_t extra)
{
    size_t needed = printer->length + extra;
    if (!printer->failed && needed > printer->capacity) {
        char *grown = realloc(printer->text, 2 * needed);
        printer->failed = !grown;
        if (grown) {
            printer->text = grown;
            printer->capacity = 2 * needed;
        }
    }
    return !printer->failed;
}

void wick_print(wick_printer *printer, const char *format, ...)
{
    // The first try is with the room that there is, which is nearly always enough.
    for (size_t length = 0; reserve(printer, length + 1);) {
        size_t room = printer->capacity - printer->length;
        va_list arguments;
        va_start(arguments, format);
        length = (size_t)vsnprintf(printer->text + printer->length, room, format, arguments);
        va_end(arguments);
        if (length < room) {
            printer->length += length;
            return;
        }
    }
}

static void print_string(wick_printer *printer, const char *text)
{
    json_object *string = json_object_new_string(text);
    const char *quoted = string ? json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE) : NULL;
    if (quoted) {
        wick_print(printer, "%s", quoted);
    } else {
        printer->failed = true;
    }
    json_object_put(string);
}

size_t wick_printer_column(const wick_printer *printer)
{
    size_t start = printer->length;
    while (start > 0 && printer->text[start - 1] != '\n') {
        start--;
    }
    return printer->length - start;
}

bool wick_member_goes_unsaid(wick_setting member)
{
    // The version and a type say how to read the rest, so they stay even as defaults.
    return member.is_default && strcmp(member.key, "wick") != 0 && strcmp(member.key, "type") != 0;
}

// A state's keys are paths, so the filter is shown the property that each ends in. A state's own name is none.
static wick_setting filtered(const wick_printer *printer, wick_setting member)
{
    bool may_name_files = member.type == WICK_SETTING_TEXT || member.type == WICK_SETTING_LIST;
    if (!printer->filter || !(member.is_default || may_name_files)) {
        return member;
    }
    const char *dot = strrchr(member.key, '.');
    const char *property = dot ? dot + 1 : member.key;
    // Of the items that a path can end in, only those of `textures` are files.
    size_t list = strlen(".textures");
    if (dot && (size_t)(dot - member.key) >= list && strncmp(dot - list, ".textures", list) == 0) {
        property = "texture";
    }
    wick_setting result = printer->filter(wick_member(property, member), printer->context);
    return wick_member(result.key ? member.key : NULL, result);
}

static void print_value(wick_printer *printer, wick_setting setting, int depth);

static void print_items(wick_printer *printer, wick_setting setting, int depth)
{
    bool is_object = setting.type == WICK_SETTING_OBJECT;
    int printed = 0;
    wick_print(printer, "%c", is_object ? '{' : '[');
    for (int i = 0; i < setting.count; i++) {
        wick_setting item = wick_setting_item(setting, i);
        item = is_object ? filtered(printer, item) : item;
        if (is_object && !item.key) {
            continue;
        }
        if (depth == ONE_LINE) {
            wick_print(printer, "%s", printed++ > 0 ? ", " : "");
        } else {
            wick_print(printer, "%s\n%*s", printed++ > 0 ? "," : "", INDENT * (depth + 1), "");
        }
        if (is_object) {
            print_string(printer, item.key);
            wick_print(printer, ": ");
        }
        print_value(printer, item, depth == ONE_LINE ? ONE_LINE : depth + 1);
    }
    if (depth != ONE_LINE && printed > 0) {
        wick_print(printer, "\n%*s", INDENT * depth, "");
    }
    wick_print(printer, "%c", is_object ? '}' : ']');
}

// The top level and lists of several objects always open out. The rest does if it is too long for its line.
static void print_container(wick_printer *printer, wick_setting setting, int depth)
{
    bool lists_objects = setting.type == WICK_SETTING_LIST && setting.count > 1 &&
                         wick_setting_item(setting, 0).type == WICK_SETTING_OBJECT;
    if (depth > 0 && !lists_objects) {
        size_t start = printer->length;
        print_items(printer, setting, ONE_LINE);
        if (wick_printer_column(printer) < LINE_WIDTH) {
            return;
        }
        printer->length = start;
    }
    print_items(printer, setting, depth);
}

static void print_value(wick_printer *printer, wick_setting setting, int depth)
{
    switch (setting.type) {
    case WICK_SETTING_FLAG:
        wick_print(printer, "%s", setting.as.flag ? "true" : "false");
        break;
    case WICK_SETTING_NUMBER:
        wick_print(printer, "%s", wick_phrase_number(setting.as.number).text);
        break;
    case WICK_SETTING_TEXT:
        print_string(printer, setting.as.text);
        break;
    case WICK_SETTING_COLOR:
        if ((setting.as.color & 0xff) == 0xff) {
            wick_print(printer, "\"#%06" PRIx32 "\"", setting.as.color >> 8);
        } else {
            wick_print(printer, "\"#%08" PRIx32 "\"", setting.as.color);
        }
        break;
    case WICK_SETTING_LIST:
    case WICK_SETTING_OBJECT:
        print_container(printer, setting, depth);
        break;
    default:
        wick_print(printer, "null");
    }
}

void wick_print_setting(wick_printer *printer, wick_setting setting)
{
    print_value(printer, setting, ONE_LINE);
}

void wick_print_document(wick_printer *printer, wick_setting setting)
{
    print_value(printer, setting, 0);
    wick_print(printer, "\n");
}

char *wick_printer_finish(wick_printer *printer, wick_error *error)
{
    if (printer->failed) {
        free(printer->text);
        (void)wick_fail_memory(error);
        return NULL;
    }
    return printer->text;
}
