// The properties of shapes.
#include "effect/table_rows.h"

// clang-format off

#define OWNER wick_corner
static const wick_row corner_rows[] = {
    ROW("point", VECTOR, TO_BIRTHS, position, "A corner of the polyline.", UNIT("m"), SIGNED, REQUIRED),
};
static const wick_table corner_table = {TABLE("point", NULL, corner_rows), .group.bare = true};
#undef OWNER

#define OWNER wick_shape
#define SHAPE(TYPE) (1U << WICK_SHAPE_##TYPE)
#define TUBES (SHAPE(CONE) | SHAPE(CYLINDER))
#define ROUND (SHAPE(DISC) | SHAPE(RING) | SHAPE(SPHERE) | TUBES)
static const char *const shape_types[] = {"point", "line", "box", "disc", "ring", "sphere", "gaussian", "cone",
                                          "cylinder", "polyline", "mesh", "image", "text", NULL};
static const wick_row shape_rows[] = {
    ROW("type", CHOICE, TO_BIRTHS, type,
        "The kind of shape. A disc or a ring lies in XZ, or in XY when the effect is planar.", CHOICES(shape_types)),
    ROW("from", VECTOR, TO_BIRTHS, from, "One end.", FOR(SHAPE(LINE)), UNIT("m"), SIGNED, DEFAULT(-0.5, 0, 0)),
    ROW("to", VECTOR, TO_BIRTHS, to, "The other end.", FOR(SHAPE(LINE)), UNIT("m"), SIGNED, DEFAULT(0.5, 0, 0)),
    ROW("size", VECTOR, TO_BIRTHS, size, "The full extent on each axis.",
        FOR(SHAPE(BOX)), UNIT("m"), UNSIGNED, DEFAULT(1, 1, 1)),
    ROW("radius", NUMBER, TO_BIRTHS, radius, "The distance from the center to the outer edge. A cone's is at its base.",
        FOR(ROUND), UNIT("m"), UNSIGNED, DEFAULT(0.5)),
    ROW("inner_radius", NUMBER, TO_BIRTHS, inner_radius, "The radius of the hole. Left out, the ring is a thin line.",
        FOR(SHAPE(RING)), UNIT("m"), UNSIGNED, ABSENT(-1)),
    ROW("aspect", NUMBER, TO_BIRTHS, aspect, "Makes an ellipse: its other extent over that along X. Normals stay a circle's.",
        FOR(SHAPE(DISC) | SHAPE(RING)), POSITIVE, DEFAULT(1)),
    ROW("dense_center", FLAG, TO_BIRTHS, dense_center, "Gives each radius as many births, so the middle is denser.",
        FOR(SHAPE(DISC) | SHAPE(RING))),
    ROW("top_radius", NUMBER, TO_BIRTHS, top_radius, "The radius at its top.", FOR(SHAPE(CONE)), UNIT("m"), UNSIGNED),
    ROW("height", NUMBER, TO_BIRTHS, height, "Its full extent along Y.", FOR(TUBES), UNIT("m"), UNSIGNED, DEFAULT(1)),
    ROW("arc", NUMBER, TO_BIRTHS, arc, "How far around it goes, from +X. Half a sphere is a dome.",
        FOR(ROUND), UNIT("°"), RANGE(0, 360), DEFAULT(360)),
    ROW("surface", FLAG, TO_BIRTHS, surface, "Keeps births on the surface.", FOR(SHAPE(BOX) | SHAPE(SPHERE) | TUBES)),
    ROW("open", FLAG, TO_BIRTHS, open, "With `surface`: leaves out the two ends.", FOR(TUBES)),
    ROW("sigma", VECTOR, TO_BIRTHS, sigma, "The standard deviation on each axis.",
        FOR(SHAPE(GAUSSIAN)), UNIT("m"), UNSIGNED, DEFAULT(0.25, 0.25, 0.25)),
    ROW("points", LIST, TO_BIRTHS, points, "Its corners, in order.",
        FOR(SHAPE(POLYLINE)), GROUP(corner_table), AT_MOST(WICK_MAX_POLYLINE_POINTS)),
    ROW("closed", FLAG, TO_BIRTHS, closed, "Joins the last corner to the first.", FOR(SHAPE(POLYLINE))),
    ROW("file", MESH, TO_BIRTHS, file.name, "A stock mesh, or a mesh file beside the effect's.",
        FOR(SHAPE(MESH)), CHOICES(wick_stock_mesh_names), AT_MOST(WICK_MAX_TEXTURE_NAME), .fallback_text = "cube"),
    ROW("fit", NUMBER, TO_BIRTHS, fit, "Centers it, and makes its longest side this long. Left out, it is as it came.",
        FOR(SHAPE(MESH)), UNIT("m"), POSITIVE, ABSENT(0)),
    ROW("scale", NUMBER, TO_BIRTHS, scale, "Multiplies its size: 0.01 suits a file in centimeters.",
        FOR(SHAPE(MESH)), POSITIVE, DEFAULT(1)),
    ROW("file", TEXTURE, TO_BIRTHS, image.name, "A stock texture or an image file. It stands in XY, centered.",
        FOR(SHAPE(IMAGE)), IMAGE_NAME, REQUIRED),
    ROW("size", NUMBER, TO_BIRTHS, height, "The image's height.", FOR(SHAPE(IMAGE)), UNIT("m"), UNSIGNED, DEFAULT(1)),
    ROW("weight", CHOICE, TO_BIRTHS, weight, "What gives a pixel its share of the births, along with its alpha.",
        FOR(SHAPE(IMAGE)), CHOICES(WORDS("brightness", "darkness", "alpha"))),
    ROW("colored", FLAG, TO_BIRTHS, colored, "The pixel's color multiplies the particle's.", FOR(SHAPE(IMAGE))),
    ROW("text", TEXT, ON_RESTART, text, "Words in any script, on one line or several. They stand in XY, centered.",
        FOR(SHAPE(TEXT)), AT_MOST(WICK_MAX_TEXT), REQUIRED, .multiline = true),
    ROW("size", NUMBER, TO_BIRTHS, height, "The font's size.", FOR(SHAPE(TEXT)), UNIT("m"), UNSIGNED, DEFAULT(1)),
    ROW("font", TEXT, ON_RESTART, font_name, "A family, as in \"DejaVu Serif:bold\", or a file. Left out, a bold sans.",
        FOR(SHAPE(TEXT)), AT_MOST(WICK_MAX_TEXTURE_NAME)),
    ROW("align", CHOICE, ON_RESTART, align, "How the lines line up with each other.",
        FOR(SHAPE(TEXT)), CHOICES(WORDS("center", "left", "right"))),
    ROW("rotation", VECTOR, TO_BIRTHS, rotation, "Turns it about X, then Y, then Z, counter-clockwise.",
        UNIT("°"), SIGNED),
    ROW("even", FLAG, TO_BIRTHS, even, "Spreads births without clumps."),
};
const wick_table wick_shape_table = {TABLE("shape", shape_types, shape_rows)};
#undef OWNER

// clang-format on
