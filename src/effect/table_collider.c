// The properties of colliders.
#include "effect/table_rows.h"

// clang-format off

#define OWNER wick_collider
#define COLLIDER(TYPE) FOR(1U << WICK_COLLIDER_##TYPE)
#define EITHER(ONE, OTHER) FOR(1U << WICK_COLLIDER_##ONE | 1U << WICK_COLLIDER_##OTHER)
static const char *const collider_types[] = {"plane", "sphere", "box", "mesh", NULL};
static const wick_row collider_rows[] = {
    ROW("type", CHOICE, AT_ONCE, type, "The kind of collider.", CHOICES(collider_types), REQUIRED),
    ROW("name", TEXT, AT_ONCE, name, "Names it in paths and in events.", AT_MOST(WICK_MAX_NAME)),
    ROW("space", CHOICE, AT_ONCE, space, "Whether it moves with the instance, or stays fixed in the world.", SPACES),
    ROW("position", VECTOR, AT_ONCE, position, "Its center, or a point of the plane.", UNIT("m"), SIGNED),
    ROW("normal", DIRECTION, AT_ONCE, normal, "Points away from its solid side.",
        COLLIDER(PLANE), SIGNED, DEFAULT(0, 1, 0)),
    ROW("radius", NUMBER, AT_ONCE, radius, "Its radius.", COLLIDER(SPHERE), UNIT("m"), UNSIGNED, DEFAULT(0.5)),
    ROW("size", VECTOR, AT_ONCE, size, "The full extent on each axis.",
        COLLIDER(BOX), UNIT("m"), UNSIGNED, DEFAULT(1, 1, 1)),
    ROW("file", MESH, AT_ONCE, file.name, "A stock mesh, or a mesh file beside the effect's.",
        COLLIDER(MESH), CHOICES(wick_stock_mesh_names), AT_MOST(WICK_MAX_TEXTURE_NAME), .fallback_text = "cube"),
    ROW("rotation", VECTOR, AT_ONCE, rotation, "Turns it about X, then Y, then Z, counter-clockwise.",
        EITHER(BOX, MESH), UNIT("°"), SIGNED),
    ROW("scale", NUMBER, AT_ONCE, scale, "Multiplies the mesh's lengths.", COLLIDER(MESH), POSITIVE, DEFAULT(1)),
    ROW("inside", FLAG, AT_ONCE, inside, "Makes it a container, with everything around it solid.", EITHER(SPHERE, BOX)),
    ROW("response", CHOICE, AT_ONCE, response, "Whether a particle bounces off, dies, or is only reported.",
        CHOICES(WORDS("bounce", "kill", "sense"))),
    ROW("bounce", NUMBER, AT_ONCE, bounce, "The share of the speed toward it that is given back.",
        RANGE(0, 1), DEFAULT(0.5)),
    ROW("friction", NUMBER, AT_ONCE, friction, "The coefficient of friction.", RANGE(0, 100)),
};
const wick_table wick_collider_table = {TABLE("collider", collider_types, collider_rows), .name = offsetof(OWNER, name)};
#undef OWNER

// clang-format on
