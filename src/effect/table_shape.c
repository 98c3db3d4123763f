// The properties of shapes.
#include "effect/table_rows.h"

// clang-format off

#define OWNER wick_shape
#define SHAPE(TYPE) (1U << WICK_SHAPE_##TYPE)
static const char *const shape_types[] = {"point", "line", "box", "disc", "ring", "sphere", "gaussian", NULL};
static const wick_row shape_rows[] = {
    ROW("type", CHOICE, TO_BIRTHS, type, "The kind of shape. Flat ones lie in XZ, or in XY when the effect is planar.",
        CHOICES(shape_types), .planned = WORDS("mesh", "image")),
    ROW("from", VECTOR, TO_BIRTHS, from, "One end.", FOR(SHAPE(LINE)), UNIT("m"), SIGNED, DEFAULT(-0.5, 0, 0)),
    ROW("to", VECTOR, TO_BIRTHS, to, "The other end.", FOR(SHAPE(LINE)), UNIT("m"), SIGNED, DEFAULT(0.5, 0, 0)),
    ROW("size", VECTOR, TO_BIRTHS, size, "The full extent on each axis.",
        FOR(SHAPE(BOX)), UNIT("m"), UNSIGNED, DEFAULT(1, 1, 1)),
    ROW("radius", NUMBER, TO_BIRTHS, radius, "The distance from the center to the outer edge.",
        FOR(SHAPE(DISC) | SHAPE(RING) | SHAPE(SPHERE)), UNIT("m"), UNSIGNED, DEFAULT(0.5)),
    ROW("inner_radius", NUMBER, TO_BIRTHS, inner_radius, "The radius of the hole. Left out, the ring is a thin line.",
        FOR(SHAPE(RING)), UNIT("m"), UNSIGNED, ABSENT(-1)),
    ROW("surface", FLAG, TO_BIRTHS, surface, "Keeps births on the surface.", FOR(SHAPE(SPHERE))),
    ROW("sigma", VECTOR, TO_BIRTHS, sigma, "The standard deviation on each axis.",
        FOR(SHAPE(GAUSSIAN)), UNIT("m"), UNSIGNED, DEFAULT(0.25, 0.25, 0.25)),
    ROW("even", FLAG, TO_BIRTHS, even, "Spreads births without clumps."),
};
const wick_table wick_shape_table = {TABLE("shape", shape_types, shape_rows)};
#undef OWNER

// clang-format on
