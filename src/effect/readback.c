#include "effect/readback.h"

#include "effect/leaf.h"
#include "effect/script.h"

typedef wick_setting item_function(const wick_setting *setting, int index);

static wick_setting view(wick_setting_type type, int count, item_function *item, const void *data, const void *table)
{
    return (wick_setting){.type = type, .count = count, .as.pointers = {data, table}, .item = item};
}

static wick_setting single(float number)
{
    return wick_number(wick_as_written(number));
}

static wick_setting vector(const wick_vec3 *parts)
{
    return wick_vector(wick_as_written(parts->x), wick_as_written(parts->y), wick_as_written(parts->z));
}

static wick_setting distribution_member(wick_distribution distribution, bool around, const wick_setting pair[2],
                                        float scale, float speed, int index)
{
    if (around) {
        return wick_member(index == 0 ? "mean" : "spread", pair[index]);
    }
    if (index < 2) {
        return wick_member(wick_value_keys[distribution == WICK_UNIFORM ? index : index + 2], pair[index]);
    }
    return index == 2 && scale > 0 ? wick_member("scale", single(scale)) : wick_member("speed", single(speed));
}

static wick_setting value_member(const wick_setting *setting, int index)
{
    const wick_value *value = setting->as.pointers[0];
    bool uniform = value->distribution == WICK_UNIFORM && !value->around;
    wick_setting pair[2] = {wick_number(uniform ? value->min : value->center),
                            wick_number(uniform ? value->max : value->spread)};
    return distribution_member(value->distribution, value->around, pair, value->scale, value->speed, index);
}

static wick_setting color_member(const wick_setting *setting, int index)
{
    const wick_color_value *value = setting->as.pointers[0];
    bool two_colors = (value->distribution == WICK_UNIFORM && !value->around) || value->codes[1] != 0;
    wick_setting pair[2] = {wick_rgba(value->codes[0]),
                            two_colors ? wick_rgba(value->codes[1]) : single(value->spread.r)};
    return distribution_member(value->distribution, value->around, pair, value->scale, value->speed, index);
}

static wick_setting number_value(const wick_value *value)
{
    int count = 2 + (value->scale > 0) + (value->speed > 0);
    return value->distribution == WICK_CONSTANT ? wick_number(value->center)
                                                : view(WICK_SETTING_OBJECT, count, value_member, value, NULL);
}

static wick_setting color_value(const wick_color_value *value)
{
    int count = 2 + (value->scale > 0) + (value->speed > 0);
    return value->distribution == WICK_CONSTANT ? wick_rgba(value->codes[0])
                                                : view(WICK_SETTING_OBJECT, count, color_member, value, NULL);
}

static wick_setting curve_key_part(const wick_setting *setting, int index)
{
    const struct wick_curve_key *key = setting->as.pointers[0];
    return single(index == 0 ? key->time : key->value);
}

static wick_setting curve_key(const wick_setting *setting, int index)
{
    const wick_curve *curve = setting->as.pointers[0];
    return view(WICK_SETTING_LIST, 2, curve_key_part, &curve->keys[index], NULL);
}

static wick_setting gradient_key_part(const wick_setting *setting, int index)
{
    const struct wick_gradient_key *key = setting->as.pointers[0];
    return index == 0 ? single(key->time) : wick_rgba(key->code);
}

static wick_setting gradient_key(const wick_setting *setting, int index)
{
    const wick_gradient *gradient = setting->as.pointers[0];
    return view(WICK_SETTING_LIST, 2, gradient_key_part, &gradient->keys[index], NULL);
}

static wick_setting gradient_keys(const wick_gradient *gradient)
{
    return view(WICK_SETTING_LIST, gradient->count, gradient_key, gradient, NULL);
}

static bool is_given(const wick_row *row, const char *owner)
{
    return row->given && *(const bool *)(owner + row->given);
}

static double stored_number(const wick_row *row, const void *member)
{
    if (row->property.type == WICK_PROPERTY_INTEGER) {
        return *(const int *)member;
    }
    return row->size == sizeof(double) ? *(const double *)member : wick_as_written(*(const float *)member);
}

// Absent properties are no members of their object, so that what is read back can be set again.
static bool is_absent(const wick_row *row, const char *owner)
{
    if (row->optional && !row->given) {
        return stored_number(row, owner + row->offset) == row->fallback[0];
    }
    wick_property_type type = row->property.type;
    if (type == WICK_PROPERTY_TEXT || type == WICK_PROPERTY_TEXTURE || type == WICK_PROPERTY_MESH) {
        return row->size == 0 || owner[row->offset] == '\0';
    }
    if (type == WICK_PROPERTY_STATES) {
        return !*wick_row_script(row, owner);
    }
    bool varies = row->optional && (type == WICK_PROPERTY_VALUE || type == WICK_PROPERTY_COLOR);
    return row->given && (varies || type == WICK_PROPERTY_CHOICE || type == WICK_PROPERTY_OBJECT) &&
           !is_given(row, owner);
}

// The row of an object's member `index`. Past the last it is NULL, and `index` is lowered by their count.
static const wick_row *member_row(const wick_table *table, const char *object, int *index)
{
    int type = wick_object_type(table, object);
    for (int i = 0; i < table->group.count; i++) {
        const wick_row *row = &table->rows[i];
        if (wick_row_belongs(row, type) && !is_absent(row, object) && (*index)-- == 0) {
            return row;
        }
    }
    return NULL;
}

static wick_setting object_member(const wick_setting *setting, int index)
{
    const wick_row *row = member_row(setting->as.pointers[1], setting->as.pointers[0], &index);
    return row ? wick_readback(row, setting->as.pointers[0]) : wick_default();
}

static wick_setting object_members(const wick_table *table, const char *object)
{
    const char *shorthand = table->group.shorthand;
    const wick_row *only =
        shorthand ? wick_table_find(table, wick_object_type(table, object), shorthand, strlen(shorthand)) : NULL;
    if (only || table->group.bare) {
        return wick_readback(only ? only : table->rows, object);
    }
    int beyond = table->group.count;
    (void)member_row(table, object, &beyond);
    return view(WICK_SETTING_OBJECT, table->group.count - beyond, object_member, object, table);
}

static wick_setting list_item(const wick_setting *setting, int index)
{
    const wick_table *table = setting->as.pointers[1];
    return object_members(table, (const char *)setting->as.pointers[0] + index * table->size);
}

static wick_setting stored(const wick_row *row, const void *member)
{
    const wick_property *property = &row->property;
    int index;
    switch (property->type) {
    case WICK_PROPERTY_FLAG:
        return wick_flag(*(const bool *)member);
    case WICK_PROPERTY_INTEGER:
        return wick_number(row->size > 0 ? *(const int *)member : row->fallback[0]);
    case WICK_PROPERTY_NUMBER:
        return wick_number(stored_number(row, member));
    case WICK_PROPERTY_CHOICE:
        memcpy(&index, member, sizeof index);
        return wick_text(property->choices[index]);
    case WICK_PROPERTY_VECTOR:
    case WICK_PROPERTY_DIRECTION:
        return vector(member);
    case WICK_PROPERTY_POINT:
        return wick_point(wick_as_written(((const float *)member)[0]), wick_as_written(((const float *)member)[1]));
    case WICK_PROPERTY_RESOLUTION: {
        const int *sides = member;
        return sides[2] > 1 ? wick_vector(sides[0], sides[1], sides[2]) : wick_point(sides[0], sides[1]);
    }
    case WICK_PROPERTY_PLAIN_COLOR:
        return wick_rgba(*(const uint32_t *)member);
    case WICK_PROPERTY_AXIS: {
        const wick_axis_choice *axis = member;
        return axis->random ? wick_text("random") : vector(&axis->direction);
    }
    case WICK_PROPERTY_VALUE:
        return number_value(member);
    case WICK_PROPERTY_COLOR:
        return color_value(member);
    case WICK_PROPERTY_CURVE:
        return view(WICK_SETTING_LIST, ((const wick_curve *)member)->count, curve_key, member, NULL);
    case WICK_PROPERTY_GRADIENT:
        return gradient_keys(member);
    case WICK_PROPERTY_PALETTE: {
        const wick_palette_choice *palette = member;
        return palette->gradient.count > 0 ? gradient_keys(&palette->gradient)
                                           : wick_text(property->choices[palette->stock]);
    }
    case WICK_PROPERTY_OBJECT:
        return object_members(wick_row_table(row), member);
    case WICK_PROPERTY_STATES:
        return wick_script_states(*(wick_script *const *)member);
    case WICK_PROPERTY_LIST: {
        wick_items list = wick_items_load(member);
        return view(WICK_SETTING_LIST, list.count, list_item, list.items, wick_row_table(row));
    }
    default:
        return wick_text(member);
    }
}

// Only for what a default can be: nothing, a scalar or a vector.
static bool equals_default(wick_setting setting, wick_setting fallback)
{
    if (setting.type != fallback.type) {
        return setting.type == WICK_SETTING_LIST && setting.count == 0;
    }
    switch (setting.type) {
    case WICK_SETTING_FLAG:
        return setting.as.flag == fallback.as.flag;
    case WICK_SETTING_NUMBER:
        return setting.as.number == fallback.as.number;
    case WICK_SETTING_TEXT:
        return strcmp(setting.as.text, fallback.as.text) == 0;
    case WICK_SETTING_COLOR:
        return setting.as.color == fallback.as.color;
    default:
        for (int i = 0; i < WICK_MIN(setting.count, fallback.count); i++) {
            if (!equals_default(wick_setting_item(setting, i), wick_setting_item(fallback, i))) {
                return false;
            }
        }
        return setting.count == fallback.count;
    }
}

static bool is_default(const wick_row *row, const char *owner, wick_setting setting)
{
    if (row->property.required || row->given) {
        return row->given && !is_given(row, owner);
    }
    if (row->property.type != WICK_PROPERTY_OBJECT || setting.type != WICK_SETTING_OBJECT) {
        return equals_default(setting, wick_property_default(&row->property));
    }
    for (int i = 0; i < setting.count; i++) {
        if (!wick_setting_item(setting, i).is_default) {
            return false;
        }
    }
    return true;
}

wick_setting wick_readback(const wick_row *row, const char *owner)
{
    bool absent = is_absent(row, owner);
    wick_setting setting = absent ? wick_default() : stored(row, owner + row->offset);
    setting.is_default = absent || is_default(row, owner, setting);
    return wick_member(row->property.name, setting);
}
