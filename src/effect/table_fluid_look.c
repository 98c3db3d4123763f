// The properties of a fluid's look.
#include "effect/table_rows.h"

// clang-format off

#define OWNER wick_fluid_look
static const wick_row look_rows[] = {
    ROW("glow", CHOICE, AT_ONCE, glow, "Whether light comes from thin sheets of flame, or from hot soot.",
        CHOICES(WORDS("sheets", "soot"))),
    ROW("brightness", NUMBER, AT_ONCE, brightness, "Multiplies the light.", UNSIGNED, DEFAULT(1)),
    ROW("smoke_color", PLAIN_COLOR, AT_ONCE, smoke_color, "Multiplies the smoke's color."),
    ROW("smoke_density", NUMBER, AT_ONCE, smoke_density, "How quickly a smoke of 1 absorbs light.",
        UNIT("1/m"), UNSIGNED, DEFAULT(6)),
    ROW("detail", NUMBER, AT_ONCE, detail, "How far noise displaces what is drawn, to hide the grid.",
        UNIT("cells"), RANGE(0, 4)),
};
const wick_table wick_fluid_look_table = {TABLE("look", NULL, look_rows)};
#undef OWNER

// clang-format on
