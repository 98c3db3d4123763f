// The properties of a fluid's look.
#include "effect/table_rows.h"

// clang-format off

#define OWNER wick_fluid_look
static const wick_row look_rows[] = {
    ROW("brightness", NUMBER, AT_ONCE, brightness, "Multiplies the palette's light.", UNSIGNED, DEFAULT(24)),
    ROW("softness", NUMBER, AT_ONCE, softness, "The glow below which the light fades out. Less gives a crisper edge.",
        POSITIVE, DEFAULT(0.12)),
    ROW("flame", NUMBER, AT_ONCE, flame, "How strongly burning fuel glows. More glow picks a hotter color.",
        UNIT("1/m"), UNSIGNED, DEFAULT(25)),
    ROW("threshold", NUMBER, AT_ONCE, threshold, "The fuel at the flame's edge.", RANGE(0.001, 1000), DEFAULT(0.07)),
    ROW("core", NUMBER, AT_ONCE, core, "In 3D: how much the inside of a flame glows, as a share of its skin.",
        RANGE(0, 1), DEFAULT(0.04)),
    ROW("embers", NUMBER, AT_ONCE, embers, "How strongly hot smoke glows, as it does in a fireball.", UNSIGNED),
    ROW("cold", NUMBER, AT_ONCE, cold, "The temperature below which smoke, and in 3D a flame, does not glow.", UNSIGNED),
    ROW("smoke_density", NUMBER, AT_ONCE, smoke_density, "How quickly a smoke of 1 absorbs light.",
        UNIT("1/m"), UNSIGNED, DEFAULT(6)),
    ROW("fuel_density", NUMBER, AT_ONCE, fuel_density, "The same for a fuel of 1, which then counts as smoke.",
        UNIT("1/m"), UNSIGNED),
    ROW("clearing", NUMBER, AT_ONCE, clearing, "Taken off the density. It drops the haze, and gives billows an edge.",
        UNIT("1/m"), UNSIGNED, DEFAULT(0.05)),
    ROW("smoke_color", PLAIN_COLOR, AT_ONCE, smoke_color, "Multiplies the light that smoke reflects."),
    ROW("sunlight", NUMBER, AT_ONCE, sunlight, "The light of white smoke in the sun.", UNSIGNED, DEFAULT(0.025)),
    ROW("sun", VECTOR, AT_ONCE, sun, "Toward the sun, which is held within 45° of straight up on each axis.",
        SIGNED, DEFAULT(-0.6, 1, 0.6)),
    ROW("shadow", NUMBER, AT_ONCE, shadow, "How quickly smoke absorbs the sun, as a share of its density.",
        RANGE(0, 100), DEFAULT(0.6)),
    ROW("ambient", NUMBER, AT_ONCE, ambient, "The light that also reaches the shadows, as a share of `sunlight`.",
        RANGE(0, 100), DEFAULT(0.3)),
    ROW("ambient_color", PLAIN_COLOR, AT_ONCE, ambient_color, "Multiplies `ambient`."),
    ROW("detail", NUMBER, AT_ONCE, detail, "How far noise displaces what is drawn, to hide the grid.",
        UNIT("cells"), RANGE(0, 4), DEFAULT(0.3)),
    ROW("detail_scale", NUMBER, AT_ONCE, detail_scale, "The wavelength of that noise. In 2D it is four times this.",
        UNIT("cells"), RANGE(1, 1000), DEFAULT(6)),
    ROW("detail_rise", NUMBER, AT_ONCE, detail_rise, "How quickly it rises. It looks best at the speed of the gas.",
        UNIT("m/s"), RANGE(-1000, 1000), DEFAULT(0.7)),
    ROW("margin", NUMBER, AT_ONCE, margin,
        "The share of the grid, at its sides and its top, over which the gas fades out.", RANGE(0, 0.5), DEFAULT(0.15)),
};
const wick_table wick_fluid_look_table = {TABLE("look", NULL, look_rows)};
#undef OWNER

// clang-format on
