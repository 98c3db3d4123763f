// The properties of changes over life, and of a particle's own motion.
#include "effect/table_rows.h"

// clang-format off

#define OWNER wick_change
#define CHANGE_ROWS(...) {                                                                                             \
    ROW("to", VALUE, AT_ONCE, to, "Where it ends. Left out, where it began.", ABSENT(0), GIVEN(to_given), __VA_ARGS__),\
    ROW("by", VALUE, AT_ONCE, by, "Is added to that end.", SIGNED),                                                    \
    ROW("curve", CURVE, AT_ONCE, curve, "How much of the way it has gone, by age over life. Left out, evenly.",        \
        SIGNED)}
static const wick_row change_rows[] = CHANGE_ROWS(SIGNED);
static const wick_row size_change_rows[] = CHANGE_ROWS(UNSIGNED);
static const wick_row alpha_change_rows[] = CHANGE_ROWS(RANGE(0, 1));
const wick_table wick_change_table = {TABLE("change", NULL, change_rows)};
const wick_table wick_size_change_table = {TABLE("size_change", NULL, size_change_rows)};
const wick_table wick_alpha_change_table = {TABLE("alpha_change", NULL, alpha_change_rows)};
#undef OWNER

#define OWNER wick_axis_values
static const wick_row acceleration_rows[] = {
    ROW("x", VALUE, TO_BIRTHS, x, "Along the effect's x.", UNIT("m/s²"), SIGNED),
    ROW("y", VALUE, TO_BIRTHS, y, "Along its y.", UNIT("m/s²"), SIGNED),
    ROW("z", VALUE, TO_BIRTHS, z, "Along its z.", UNIT("m/s²"), SIGNED),
};
const wick_table wick_acceleration_table = {TABLE("acceleration", NULL, acceleration_rows)};
#undef OWNER

#define OWNER wick_slide
static const wick_row slide_rows[] = {
    ROW("x", VALUE, AT_ONCE, speeds[0], "Along the effect's x.", UNIT("m/s"), SIGNED),
    ROW("y", VALUE, AT_ONCE, speeds[1], "Along its y.", UNIT("m/s"), SIGNED),
    ROW("z", VALUE, AT_ONCE, speeds[2], "Along its z.", UNIT("m/s"), SIGNED),
    ROW("x_change", OBJECT, AT_ONCE, changes[0], "How `x` changes over life.", GROUP(wick_change_table)),
    ROW("y_change", OBJECT, AT_ONCE, changes[1], "How `y` changes over life.", GROUP(wick_change_table)),
    ROW("z_change", OBJECT, AT_ONCE, changes[2], "How `z` changes over life.", GROUP(wick_change_table)),
};
const wick_table wick_slide_table = {TABLE("slide", NULL, slide_rows)};
#undef OWNER

#define OWNER wick_fan
static const wick_row fan_rows[] = {
    ROW("count", INTEGER, TO_BIRTHS, count, "How many directions there are.", RANGE(1, 65536), DEFAULT(1)),
    ROW("step", NUMBER, TO_BIRTHS, step, "The angle from one to the next, counter-clockwise.", UNIT("°"),
        RANGE(-360, 360)),
};
const wick_table wick_fan_table = {TABLE("fan", NULL, fan_rows)};
#undef OWNER

// clang-format on
