// The properties of fields.
#include "effect/table_rows.h"

// clang-format off

#define OWNER wick_field
#define FIELD(TYPE) (1U << WICK_FIELD_##TYPE)
#define CENTERED (FIELD(VORTEX) | FIELD(ATTRACTOR))
#define SPACE_HELP "Whether its directions turn with the instance, or stay fixed in the world."
#define BLOWING (FIELD(WIND) | FIELD(AIR))
static const char *const field_types[] = {
    "gravity", "buoyancy", "wind", "air", "vortex", "attractor", "turbulence", "flow", NULL};
static const wick_row field_rows[] = {
    ROW("type", CHOICE, AT_ONCE, type, "The kind of field.", CHOICES(field_types), REQUIRED),
    ROW("name", TEXT, AT_ONCE, name, "Lets a path name the field.", AT_MOST(WICK_MAX_NAME)),
    ROW("on", TEXT, AT_ONCE, on, "A layer. The field then exists once for each of its particles, scaled by its alpha.",
        FOR(~FIELD(FLOW)), AT_MOST(WICK_MAX_NAME)),
    ROW("layer", TEXT, AT_ONCE, layer, "The fluid layer that carries particles along. Left out, the first.",
        FOR(FIELD(FLOW)), AT_MOST(WICK_MAX_NAME)),
    ROW("space", CHOICE, AT_ONCE, space, SPACE_HELP,
        FOR(FIELD(GRAVITY) | FIELD(BUOYANCY) | BLOWING), SPACES, DEFAULT(WICK_SPACE_WORLD)),
    ROW("space", CHOICE, AT_ONCE, space, SPACE_HELP,
        FOR(CENTERED | FIELD(TURBULENCE)), SPACES, DEFAULT(WICK_SPACE_EFFECT)),
    ROW("position", VECTOR, AT_ONCE, position, "The center. With `on`, an offset from the carrier.",
        FOR(CENTERED | FIELD(TURBULENCE)), UNIT("m"), SIGNED),
    ROW("acceleration", VECTOR, AT_ONCE, acceleration, "The pull on every particle.",
        FOR(FIELD(GRAVITY)), UNIT("m/s²"), SIGNED, DEFAULT(0, -9.81, 0)),
    ROW("velocity", VECTOR, AT_ONCE, velocity, "The air's velocity.",
        FOR(BLOWING), UNIT("m/s"), SIGNED, DEFAULT(1, 0, 0)),
    ROW("axis", AXIS, AT_ONCE, axis, "What it turns about. With \"random\", each carrier has its own.",
        FOR(FIELD(VORTEX)), SIGNED, DEFAULT(0, 1, 0)),
    ROW("radius", VALUE, AT_ONCE, radius, "The distance at which it is strongest.",
        FOR(CENTERED), UNIT("m"), POSITIVE, DEFAULT(1)),
    ROW("strength", VALUE, AT_ONCE, strength, "Multiplies `acceleration`.", FOR(FIELD(GRAVITY)), SIGNED, DEFAULT(1)),
    ROW("strength", VALUE, AT_ONCE, strength, "The upward acceleration at a temperature of 1.",
        FOR(FIELD(BUOYANCY)), UNIT("m/s²"), SIGNED, DEFAULT(1)),
    ROW("strength", VALUE, AT_ONCE, strength, "How quickly particles take on the air's velocity.",
        FOR(FIELD(WIND)), UNIT("1/s"), UNSIGNED, DEFAULT(1)),
    ROW("strength", VALUE, AT_ONCE, strength, "Multiplies `velocity`, which particles follow through drag and winds.",
        FOR(FIELD(AIR)), SIGNED, DEFAULT(1)),
    ROW("strength", VALUE, AT_ONCE, strength, "The acceleration at one radius. Below 0, it acts the other way.",
        FOR(CENTERED), UNIT("m/s²"), SIGNED, DEFAULT(1)),
    ROW("strength", VALUE, AT_ONCE, strength, "The root-mean-square acceleration.",
        FOR(FIELD(TURBULENCE)), UNIT("m/s²"), SIGNED, DEFAULT(1)),
    ROW("strength", VALUE, AT_ONCE, strength, "How quickly particles within the fluid take on its velocity.",
        FOR(FIELD(FLOW)), UNIT("1/s"), UNSIGNED, DEFAULT(10)),
    ROW("gust", NUMBER, AT_ONCE, gust, "The standard deviation of sideways gusts.",
        FOR(BLOWING), UNIT("m/s"), UNSIGNED),
    ROW("scale", NUMBER, AT_ONCE, scale, "The size of a noise cell.",
        FOR(FIELD(TURBULENCE)), UNIT("m"), POSITIVE, DEFAULT(1)),
    ROW("speed", NUMBER, AT_ONCE, speed, "How quickly the noise changes.",
        FOR(FIELD(TURBULENCE)), UNIT("cells/s"), UNSIGNED, DEFAULT(1)),
};
const wick_table wick_field_table = {TABLE("field", field_types, field_rows), .name = offsetof(OWNER, name)};
#undef OWNER

// clang-format on
