#include "effect/leaf.h"

#include <math.h>

// Anything smaller becomes 0, so that no setting is denormal or negative zero.
#define NEGLIGIBLE 1e-30

bool wick_read_number(wick_setting setting, double low, double high, double *number, wick_place *place)
{
    if (setting.type != WICK_SETTING_NUMBER) {
        return wick_refuse_type(place, "a number", setting);
    }
    double given = setting.as.number;
    if (!isfinite(given)) {
        return wick_refuse(place, "expected a finite number, not %s",
                           isnan(given) ? "NaN" : "one that is infinite or too large to hold");
    }
    if (given < low || given > high) {
        return wick_refuse(place, "%s is out of range: it must be from %s to %s", wick_phrase_number(given).text,
                           wick_phrase_number(low).text, wick_phrase_number(high).text);
    }
    *number = fabs(given) < NEGLIGIBLE ? 0 : given;
    return true;
}

static void store_number(const wick_row *row, void *member, double number)
{
    if (row->property.type == WICK_PROPERTY_INTEGER) {
        *(int *)member = (int)number;
    } else if (row->size == sizeof(double)) {
        *(double *)member = number;
    } else {
        *(float *)member = (float)number;
    }
}

static bool assign_number(const wick_row *row, void *member, wick_setting setting, wick_place *place)
{
    double number;
    if (!wick_read_number(setting, row->property.low, row->property.high, &number, place)) {
        return false;
    }
    store_number(row, member, number);
    return true;
}

static bool assign_integer(const wick_row *row, int *member, wick_setting setting, wick_place *place)
{
    bool is_version = row->size == 0; // The only whole number that is not kept.
    if (is_version && setting.type == WICK_SETTING_NUMBER && setting.as.number >= WICK_FORMAT_VERSION + 1) {
        return wick_refuse(place, "format version %s needs a newer Wick: this one reads version %d",
                           wick_phrase_number(setting.as.number).text, WICK_FORMAT_VERSION);
    }
    double number;
    if (!wick_read_number(setting, row->property.low, row->property.high, &number, place)) {
        return false;
    }
    if (number != floor(number)) {
        return wick_refuse_type(place, "a whole number", setting);
    }
    if (row->size > 0) {
        *member = (int)number;
    }
    return true;
}

static bool assign_text(const wick_row *row, char *member, wick_setting setting, wick_place *place)
{
    if (setting.type != WICK_SETTING_TEXT) {
        return wick_refuse_type(place, "text", setting);
    }
    size_t length = strlen(setting.as.text);
    if (length > (size_t)row->property.high) {
        return wick_refuse_limit(place, "it is %zu bytes long, over the limit of %d", length, (int)row->property.high);
    }
    if (length == 0 && row->property.type == WICK_PROPERTY_TEXTURE) {
        return wick_refuse_type(place, "the name of a stock texture or an image file", setting);
    }
    if (length == 0 && (row->property.required || row->property.type == WICK_PROPERTY_MESH)) {
        return wick_refuse(place, "it is empty");
    }
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)setting.as.text[i];
        if ((byte < ' ' || byte == 0x7f) && !(row->multiline && byte == '\n')) {
            return wick_refuse(place, "it must not hold %sa tab or another control character",
                               row->multiline ? "" : "a line break, ");
        }
    }
    if (row->size > 0) {
        memcpy(member, setting.as.text, length + 1);
    }
    return true;
}

static bool assign_choice(const wick_row *row, void *member, wick_setting setting, wick_place *place)
{
    const char *const *choices = row->property.choices;
    if (setting.type != WICK_SETTING_TEXT) {
        wick_phrase expected = {0};
        wick_phrase_add(&expected, "a word such as \"%s\"", choices[0]);
        return wick_refuse_type(place, expected.text, setting);
    }
    const char *word = setting.as.text;
    int index = wick_word_index(choices, word);
    if (index < 0) {
        return wick_refuse(place, "unknown %s \"%s\"; %s", row->property.name, wick_phrase_excerpt(word, SIZE_MAX).text,
                           wick_phrase_suggest(word, choices).text);
    }
    memcpy(member, &index, sizeof index);
    return true;
}

static bool read_parts(const wick_property *property, wick_setting list, double *parts, wick_place *place)
{
    for (int i = 0; i < list.count; i++) {
        wick_place_enter_item(place, i, NULL);
        if (!wick_read_number(wick_setting_item(list, i), property->low, property->high, &parts[i], place)) {
            return false;
        }
        wick_place_leave(place);
    }
    return true;
}

static bool assign_point(const wick_property *property, float point[2], wick_setting setting, wick_place *place)
{
    if (setting.type != WICK_SETTING_LIST || setting.count != 2) {
        return wick_refuse_type(place, "two numbers, [x, y]", setting);
    }
    double parts[2];
    if (!read_parts(property, setting, parts, place)) {
        return false;
    }
    point[0] = (float)parts[0];
    point[1] = (float)parts[1];
    return true;
}

static bool assign_resolution(const wick_row *row, int sides[3], wick_setting setting, wick_place *place)
{
    if (setting.type != WICK_SETTING_LIST || setting.count < 2 || setting.count > 3) {
        return wick_refuse_type(place, "two or three whole numbers, [x, y] or [x, y, z]", setting);
    }
    sides[2] = 1;
    for (int i = 0; i < setting.count; i++) {
        wick_place_enter_item(place, i, NULL);
        if (!assign_integer(row, &sides[i], wick_setting_item(setting, i), place)) {
            return false;
        }
        wick_place_leave(place);
    }
    return true;
}

static bool assign_vector(const wick_property *property, wick_vec3 *vector, wick_setting setting, wick_place *place)
{
    if (property->takes_number && setting.type == WICK_SETTING_NUMBER) {
        double all;
        if (!wick_read_number(setting, property->low, property->high, &all, place)) {
            return false;
        }
        *vector = (wick_vec3){(float)all, (float)all, (float)all};
        return true;
    }
    if (setting.type != WICK_SETTING_LIST || setting.count != 3) {
        bool is_axis = property->type == WICK_PROPERTY_AXIS;
        return wick_refuse_type(place, is_axis ? "[x, y, z] or \"random\"" : "three numbers, [x, y, z]", setting);
    }
    double parts[3];
    if (!read_parts(property, setting, parts, place)) {
        return false;
    }
    if (property->type != WICK_PROPERTY_VECTOR && parts[0] == 0 && parts[1] == 0 && parts[2] == 0) {
        return wick_refuse(place, "[0, 0, 0] points nowhere");
    }
    *vector = (wick_vec3){(float)parts[0], (float)parts[1], (float)parts[2]};
    return true;
}

static bool assign_axis(const wick_property *property, wick_axis_choice *axis, wick_setting setting, wick_place *place)
{
    axis->random = setting.type == WICK_SETTING_TEXT && strcmp(setting.as.text, "random") == 0;
    return assign_vector(property, &axis->direction, axis->random ? wick_property_default(property) : setting, place);
}

static bool assign_palette(const wick_row *row, wick_palette_choice *palette, wick_setting setting, wick_place *place)
{
    if (setting.type == WICK_SETTING_TEXT) {
        return assign_choice(row, &palette->stock, setting, place);
    }
    if (setting.type != WICK_SETTING_LIST || setting.count < 1) {
        return wick_refuse_type(place, "the name of a stock palette, or a gradient", setting);
    }
    return wick_read_gradient(setting, &palette->gradient, place);
}

bool wick_leaf_assign(const wick_row *row, void *member, wick_setting setting, wick_place *place)
{
    const wick_property *property = &row->property;
    memset(member, 0, row->size);
    switch (property->type) {
    case WICK_PROPERTY_FLAG:
        if (setting.type != WICK_SETTING_FLAG) {
            return wick_refuse_type(place, "true or false", setting);
        }
        *(bool *)member = setting.as.flag;
        return true;
    case WICK_PROPERTY_INTEGER:
        return assign_integer(row, member, setting, place);
    case WICK_PROPERTY_NUMBER:
        return assign_number(row, member, setting, place);
    case WICK_PROPERTY_CHOICE:
        return assign_choice(row, member, setting, place);
    case WICK_PROPERTY_VECTOR:
    case WICK_PROPERTY_DIRECTION:
        return assign_vector(property, member, setting, place);
    case WICK_PROPERTY_POINT:
        return assign_point(property, member, setting, place);
    case WICK_PROPERTY_RESOLUTION:
        return assign_resolution(row, member, setting, place);
    case WICK_PROPERTY_PLAIN_COLOR:
        return wick_read_color(setting, member, place);
    case WICK_PROPERTY_AXIS:
        return assign_axis(property, member, setting, place);
    case WICK_PROPERTY_VALUE:
        return wick_read_value(property, setting, member, place);
    case WICK_PROPERTY_COLOR:
        return wick_read_color_value(setting, member, place);
    case WICK_PROPERTY_CURVE:
        return wick_read_curve(property, setting, member, place);
    case WICK_PROPERTY_GRADIENT:
        return wick_read_gradient(setting, member, place);
    case WICK_PROPERTY_PALETTE:
        return assign_palette(row, member, setting, place);
    default:
        return assign_text(row, member, setting, place);
    }
}

void wick_leaf_reset(const wick_row *row, void *member)
{
    wick_setting fallback = wick_property_default(&row->property);
    if (fallback.type != WICK_SETTING_DEFAULT) {
        (void)wick_leaf_assign(row, member, fallback, &(wick_place){0});
    } else if (row->optional) {
        store_number(row, member, row->fallback[0]);
    } else {
        memset(member, 0, row->size);
    }
}
