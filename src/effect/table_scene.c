// The properties of a scene's objects.
#include "effect/table_rows.h"

// clang-format off

#define OWNER wick_prop
static const wick_row prop_rows[] = {
    ROW("name", TEXT, AT_ONCE, name, "Lets a path name the object.", AT_MOST(WICK_MAX_NAME)),
    ROW("mesh", MESH, AT_ONCE, mesh.name, "A stock model, or a mesh file beside the effect's.",
        MODEL_NAME, .fallback_text = "cube"),
    ROW("visible", FLAG, AT_ONCE, visible, "Whether it is drawn.", DEFAULT(true)),
    ROW("space", CHOICE, AT_ONCE, space, "Whether it moves with the instance, or stays fixed in the world.", SPACES),
    ROW("position", VECTOR, AT_ONCE, position, "Where the model's origin is.", UNIT("m"), SIGNED),
    ROW("rotation", VECTOR, AT_ONCE, rotation, "Turns it about X, then Y, then Z, counter-clockwise.",
        UNIT("°"), SIGNED),
    ROW("scale", VECTOR, AT_ONCE, scale, "Multiplies its size along each of its own axes. One number stands for all.",
        POSITIVE, DEFAULT(1, 1, 1), .property.takes_number = true),
    ROW("fit", NUMBER, AT_ONCE, fit, "Centers it, and makes its longest side this long. Left out, it is as it came.",
        UNIT("m"), POSITIVE, ABSENT(0)),
    ROW("color", PLAIN_COLOR, AT_ONCE, color_code, "Multiplies the light that it reflects."),
    ROW("glow", VALUE, AT_ONCE, glow, "The light that it gives by itself. It dies down with the effect's lights.",
        UNSIGNED),
    ROW("glow_color", PLAIN_COLOR, AT_ONCE, glow_color_code, "Multiplies `glow`."),
};
const wick_table wick_prop_table = {TABLE("object", NULL, prop_rows), .name = offsetof(OWNER, name)};
#undef OWNER

// clang-format on
