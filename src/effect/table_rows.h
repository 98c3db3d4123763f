// What the files that declare the property table share.
#ifndef WICK_EFFECT_TABLE_ROWS_H
#define WICK_EFFECT_TABLE_ROWS_H

#include <math.h>

#include "base/compiler.h"
#include "draw/model_stock.h"
#include "draw/palette.h"
#include "draw/texture.h"
#include "effect/table.h"

// A row is its key, its type, when a change applies, its member of OWNER, its help, and any of the traits below.
#define ROW(key, TYPE, APPLIES, member, ...)                                                                           \
    {                                                                                                                  \
        .property.name = (key), .property.type = WICK_PROPERTY_##TYPE, .property.applies = WICK_APPLIES_##APPLIES,     \
        .offset = offsetof(OWNER, member), .size = SIZE_OF(member), .property.help = __VA_ARGS__                       \
    }
#define SIZE_OF(member) sizeof(((OWNER *)NULL)->member) // NOLINT(bugprone-sizeof-expression): one member is a pointer.
#define UNIT(text) .property.unit = (text)
#define RANGE(least, most) .property.low = (least), .property.high = (most)
#define SIGNED RANGE(-WICK_LARGEST, WICK_LARGEST)
#define UNSIGNED RANGE(0, WICK_LARGEST)
#define POSITIVE RANGE(WICK_SMALLEST, WICK_LARGEST)
#define AT_MOST(length) .property.high = (length)
#define DEFAULT(...) .fallback = {__VA_ARGS__}
#define ABSENT(mark) .optional = true, DEFAULT(mark)
#define REQUIRED .property.required = true
#define CHOICES(names) .property.choices = (names)
#define GROUP(table) .property.group = (&(table).group)
#define GIVEN(member) .given = offsetof(OWNER, member)
#define FOR(mask) .property.types = (mask)
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define TABLE(title, type_names, all_rows)                                                                             \
    .group.name = (title), .group.types = (type_names), .group.count = (int)WICK_COUNT_OF(all_rows),                   \
    .rows = (all_rows), .size = sizeof(OWNER)

#define IMAGE_NAME CHOICES(wick_stock_texture_names), AT_MOST(WICK_MAX_TEXTURE_NAME)
#define MODEL_NAME CHOICES(wick_stock_model_names), AT_MOST(WICK_MAX_TEXTURE_NAME)
#define SPACES CHOICES(WORDS("effect", "world"))

extern const wick_table wick_shape_table, wick_field_table, wick_collider_table, wick_layer_table;
extern const wick_table wick_flame_table, wick_flipbook_table, wick_texture_set_table, wick_light_table;
extern const wick_table wick_change_table, wick_size_change_table, wick_alpha_change_table;
extern const wick_table wick_acceleration_table, wick_slide_table, wick_fan_table;
extern const wick_table wick_source_table, wick_cooling_table, wick_prop_table;
extern const wick_table wick_fluid_source_table, wick_fluid_look_table;

#endif
