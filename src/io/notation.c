#include "io/notation.h"

#include <inttypes.h>
#include <string.h>

#include <json.h>

#include "effect/text.h"

// As a depth: the value and all in it stay on the line.
#define ONE_LINE (-1)

wick_setting wick_drop_default(wick_setting member, const void *context)
{
    (void)context;
    // The version and a type say how to read the rest, so they stay even as defaults.
    bool goes_unsaid = member.is_default && strcmp(member.key, "wick") != 0 && strcmp(member.key, "type") != 0;
    return goes_unsaid ? wick_default() : member;
}

// The bytes so far on the last line.
static size_t column_of(const wick_printer *printer)
{
    size_t start = printer->length;
    while (start > 0 && printer->text[start - 1] != '\n') {
        start--;
    }
    return printer->length - start;
}

static void print_value(wick_printer *printer, const wick_notation *notation, wick_setting setting, int depth);

static void print_items(wick_printer *printer, const wick_notation *notation, wick_setting setting, int depth)
{
    bool is_object = setting.type == WICK_SETTING_OBJECT;
    const wick_brackets *brackets = is_object ? &notation->object : &notation->list;
    int printed = 0;
    for (int i = 0; i < setting.count; i++) {
        wick_setting item = wick_setting_item(setting, i);
        item = is_object && notation->filter ? notation->filter(item, notation->context) : item;
        if (is_object && !item.key) {
            continue;
        }
        wick_print(printer, "%s", printed++ == 0 ? brackets->open : depth == ONE_LINE ? ", " : ",");
        if (depth != ONE_LINE) {
            wick_print(printer, "\n%*s", notation->indent * (depth + 1), "");
        }
        if (is_object) {
            wick_print(printer, "%s", notation->before_key);
            notation->print_key(printer, item.key);
            wick_print(printer, "%s", notation->after_key);
        }
        print_value(printer, notation, item, depth == ONE_LINE ? ONE_LINE : depth + 1);
        wick_print(printer, "%s", is_object ? notation->after_member : "");
    }
    if (notation->is_airy && depth != ONE_LINE && printed > 0) {
        wick_print(printer, "\n%*s", notation->indent * depth, "");
    }
    wick_print(printer, "%s", printed > 0 ? brackets->close : brackets->empty);
}

static void print_value(wick_printer *printer, const wick_notation *notation, wick_setting setting, int depth)
{
    if (setting.type != WICK_SETTING_LIST && setting.type != WICK_SETTING_OBJECT) {
        notation->print_plain(printer, setting);
        return;
    }
    bool opens_out = notation->is_airy && setting.type == WICK_SETTING_LIST && setting.count > 1 &&
                     wick_setting_item(setting, 0).type == WICK_SETTING_OBJECT;
    if (depth > 0 && !opens_out) {
        size_t start = printer->length;
        print_items(printer, notation, setting, ONE_LINE);
        if (column_of(printer) <= notation->line_width) {
            return;
        }
        printer->length = start;
    }
    print_items(printer, notation, setting, depth);
}

void wick_print_lines(wick_printer *printer, const wick_notation *notation, wick_setting setting)
{
    print_value(printer, notation, setting, 0);
}

static void print_json_string(wick_printer *printer, const char *text)
{
    json_object *string = json_object_new_string(text);
    const char *quoted = string ? json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE) : NULL;
    printer->failed |= !quoted;
    wick_print(printer, "%s", quoted ? quoted : "");
    json_object_put(string);
}

static void print_plain_json(wick_printer *printer, wick_setting setting)
{
    switch (setting.type) {
    case WICK_SETTING_FLAG:
        wick_print(printer, "%s", setting.as.flag ? "true" : "false");
        break;
    case WICK_SETTING_NUMBER:
        wick_print(printer, "%s", wick_phrase_number(setting.as.number).text);
        break;
    case WICK_SETTING_TEXT:
        print_json_string(printer, setting.as.text);
        break;
    case WICK_SETTING_COLOR:
        if ((setting.as.color & 0xff) == 0xff) {
            wick_print(printer, "\"#%06" PRIx32 "\"", setting.as.color >> 8);
        } else {
            wick_print(printer, "\"#%08" PRIx32 "\"", setting.as.color);
        }
        break;
    default:
        wick_print(printer, "null");
    }
}

wick_notation wick_json_notation(void)
{
    return (wick_notation){.list = {"[", "]", "[]"},
                           .object = {"{", "}", "{}"},
                           .before_key = "",
                           .after_key = ": ",
                           .after_member = "",
                           .indent = 2,
                           .line_width = 119, // Leaves room for a comma.
                           .is_airy = true,
                           .print_key = print_json_string,
                           .print_plain = print_plain_json};
}

void wick_print_setting(wick_printer *printer, wick_setting setting)
{
    wick_notation json = wick_json_notation();
    print_value(printer, &json, setting, ONE_LINE);
}
