// The properties of flames, flipbooks and lights.
#include "effect/table_rows.h"

// clang-format off

#define OWNER wick_flame_description
static const wick_row flame_rows[] = {
    ROW("sheets", INTEGER, AT_ONCE, sheets, "How many layers of heat the sprites are sorted into, front to back.",
        RANGE(1, 8), DEFAULT(3)),
    ROW("thickness", NUMBER, AT_ONCE, thickness, "The depth of source that feeds one sheet.",
        UNIT("m"), POSITIVE, DEFAULT(0.11)),
    ROW("scale", NUMBER, AT_ONCE, scale, "The size of a noise cell across the source.",
        UNIT("m"), POSITIVE, DEFAULT(0.16)),
    ROW("speed", NUMBER, AT_ONCE, speed, "How quickly the noise changes.", UNIT("cells/s"), UNSIGNED, DEFAULT(1.9)),
    ROW("warp", NUMBER, AT_ONCE, warp, "How far the noise displaces the heat.", UNIT("m"), UNSIGNED, DEFAULT(0.017)),
    ROW("ridges", NUMBER, AT_ONCE, ridges, "How strongly the noise folds the heat into tongues.",
        RANGE(0, 10), DEFAULT(1.3)),
    ROW("onset", NUMBER, AT_ONCE, onset, "The age at which the noise has its full strength.",
        UNIT("s"), UNSIGNED, DEFAULT(0.3)),
    ROW("threshold", NUMBER, AT_ONCE, threshold, "The heat at the flame's edge.", UNSIGNED, DEFAULT(0.55)),
    ROW("brightness", NUMBER, AT_ONCE, brightness, "Multiplies the palette's light.", UNSIGNED, DEFAULT(9.3)),
};
const wick_table wick_flame_table = {TABLE("flame", NULL, flame_rows)};
#undef OWNER

#define OWNER wick_frame_playing
static const wick_row flipbook_rows[] = {
    ROW("columns", INTEGER, AT_ONCE, columns, "Cells across the texture.", RANGE(1, 64), DEFAULT(1), .cuts = true),
    ROW("rows", INTEGER, AT_ONCE, rows, "Cells down the texture. Frames run along each row, from the top.",
        RANGE(1, 64), DEFAULT(1), .cuts = true),
    ROW("frames", INTEGER, AT_ONCE, frames, "How many cells hold a frame. Left out, all do.",
        RANGE(1, 4096), ABSENT(0), .cuts = true),
    ROW("fps", NUMBER, AT_ONCE, fps, "Frames a second. Left out, they play once over the life.",
        UNIT("1/s"), RANGE(0, 1000), ABSENT(-1)),
    ROW("loop", FLAG, AT_ONCE, loop, "With `fps`: starts again after the last frame, and does not stop on it.",
        DEFAULT(true)),
    ROW("random_start", FLAG, AT_ONCE, random_start, "Starts each particle at a frame of its own."),
    ROW("blend", FLAG, AT_ONCE, blend, "Fades from each frame into the next."),
};
const wick_table wick_flipbook_table = {TABLE("flipbook", NULL, flipbook_rows)};
#undef OWNER

#define OWNER wick_named_image
static const wick_row texture_set_rows[] = {
    ROW("texture", TEXTURE, AT_ONCE, name, "A stock texture, or an image file.", IMAGE_NAME, REQUIRED),
};
const wick_table wick_texture_set_table = {TABLE("texture", NULL, texture_set_rows), .group.bare = true};
#undef OWNER

#define OWNER wick_light_description
static const wick_row light_rows[] = {
    ROW("name", TEXT, AT_ONCE, name, "Lets a path name the light.", AT_MOST(WICK_MAX_NAME)),
    ROW("on", TEXT, AT_ONCE, on, "A layer. The light then exists once for each of its particles, scaled by its alpha.",
        AT_MOST(WICK_MAX_NAME)),
    ROW("position", VECTOR, AT_ONCE, position, "Where it is. With `on`, an offset from the carrier.",
        UNIT("m"), SIGNED),
    ROW("color", COLOR, AT_ONCE, color, "Its color."),
    ROW("intensity", VALUE, AT_ONCE, intensity, "Multiplies the color. A Gaussian with a `speed` flickers.",
        UNSIGNED, DEFAULT(1)),
    ROW("radius", NUMBER, AT_ONCE, radius, "The distance at which it has faded to nothing.",
        UNIT("m"), POSITIVE, DEFAULT(5)),
};
const wick_table wick_light_table = {TABLE("light", NULL, light_rows), .name = offsetof(OWNER, name)};
#undef OWNER

// clang-format on
