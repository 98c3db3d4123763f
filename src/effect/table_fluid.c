// The properties of a fluid's sources.
#include "effect/table_rows.h"

// clang-format off

#define OWNER wick_fluid_source
#define FEED(KEY) (1U << WICK_FEED_##KEY)
#define PICTURES (FEED(IMAGE) | FEED(TEXT))
#define FIGURES (FEED(SHAPE) | PICTURES | FEED(MESH))
#define AMOUNT RANGE(0, 1000)
static const char *const source_types[] = {"shape", "edge", "image", "text", "mesh", "on", NULL};
static const wick_row source_rows[] = {
    ROW("shape", OBJECT, AT_ONCE, shape, "A shape, about the layer's position.",
        FOR(FEED(SHAPE)), GROUP(wick_shape_table), REQUIRED),
    ROW("edge", CHOICE, AT_ONCE, edge, "A side of the grid.",
        FOR(FEED(EDGE)), CHOICES(WORDS("bottom", "top", "left", "right")), REQUIRED),
    ROW("image", TEXTURE, ON_RESTART, shape.image.name,
        "An image file, centered. Its brightness and alpha scale what it gives.", FOR(FEED(IMAGE)), IMAGE_NAME, REQUIRED),
    ROW("text", TEXT, ON_RESTART, shape.text, "Words in any script, on one line or several.",
        FOR(FEED(TEXT)), AT_MOST(WICK_MAX_TEXT), REQUIRED, .multiline = true),
    ROW("mesh", MESH, ON_RESTART, shape.file.name, "A stock mesh or a mesh file, centered. Its surface burns.",
        FOR(FEED(MESH)), CHOICES(wick_stock_mesh_names), AT_MOST(WICK_MAX_TEXTURE_NAME), REQUIRED),
    ROW("on", TEXT, ON_RESTART, on, "A particle layer. Each particle is a ball of its own size, scaled by its alpha.",
        FOR(FEED(ON)), AT_MOST(WICK_MAX_NAME), REQUIRED),
    ROW("position", VECTOR, AT_ONCE, position, "Moves it from its usual place.", UNIT("m"), SIGNED),
    ROW("scale", VECTOR, AT_ONCE, scale, "Multiplies its size on each axis.",
        FOR(FIGURES), RANGE(0.001, 1000), DEFAULT(1, 1, 1), .property.takes_number = true),
    ROW("size", NUMBER, AT_ONCE, size,
        "The image's height. Left out, a pixel is a cell, unless `fit` is set or it is larger than the grid.",
        FOR(FEED(IMAGE)), UNIT("m"), POSITIVE, ABSENT(0)),
    ROW("size", NUMBER, AT_ONCE, size, "The font's size, or the mesh's longest side. Left out, it is fitted to the grid.",
        FOR(FEED(TEXT) | FEED(MESH)), UNIT("m"), POSITIVE, ABSENT(0)),
    ROW("fit", FLAG, AT_ONCE, fit, "Without `size`: scales an image to the grid as text is, with room for flames.",
        FOR(PICTURES)),
    ROW("invert", FLAG, ON_RESTART, invert, "Lights the dark pixels in place of the bright ones.", FOR(FEED(IMAGE))),
    ROW("font", TEXT, ON_RESTART, shape.font_name,
        "A family, as in \"DejaVu Serif:bold\", or a file. Left out, a bold sans.",
        FOR(FEED(TEXT)), AT_MOST(WICK_MAX_TEXTURE_NAME)),
    ROW("align", CHOICE, ON_RESTART, shape.align, "How the lines line up with each other.",
        FOR(FEED(TEXT)), CHOICES(WORDS("center", "left", "right"))),
    ROW("thickness", NUMBER, AT_ONCE, thickness,
        "How far it reaches from a point, a line or a surface. Left out, 3% of the grid's height.",
        FOR(FIGURES | FEED(EDGE)), UNIT("m"), POSITIVE, ABSENT(0)),
    ROW("softness", NUMBER, AT_ONCE, softness, "The share of a ball's radius, or of `thickness`, over which it fades out.",
        FOR(~PICTURES), RANGE(0, 1), DEFAULT(0.4)),
    ROW("roughness", NUMBER, AT_ONCE, roughness, "The standard deviation of bumps on its outline, as the same share.",
        FOR(~PICTURES), RANGE(0, 0.5)),
    ROW("start", NUMBER, AT_ONCE, start, "When it begins, after the layer's start.", UNIT("s"), UNSIGNED),
    ROW("duration", NUMBER, AT_ONCE, duration, "How long it lasts. Left out, as long as the layer.",
        UNIT("s"), UNSIGNED, ABSENT(INFINITY)),
    ROW("fuel", NUMBER, AT_ONCE, fuel, "What it raises the fuel to.", FOR(FEED(SHAPE) | FEED(ON)), AMOUNT, DEFAULT(0.8)),
    ROW("fuel", NUMBER, AT_ONCE, fuel, "What it raises the fuel to. These are broad, so less gives flames as tall.",
        FOR(PICTURES | FEED(MESH) | FEED(EDGE)), AMOUNT, DEFAULT(0.5)),
    ROW("temperature", NUMBER, AT_ONCE, temperature, "What it raises the temperature to.", AMOUNT, DEFAULT(0.8)),
    ROW("smoke", NUMBER, AT_ONCE, smoke, "What it raises the smoke to.", AMOUNT),
    ROW("heat", INTEGER, AT_ONCE, heat, "Scales those three, as it does the source of a heat layer.",
        RANGE(0, 255), DEFAULT(255)),
    ROW("chance", NUMBER, AT_ONCE, chance, "How likely each of its cells is to be fed in a tick.",
        RANGE(0, 1), DEFAULT(1)),
    ROW("noise", NUMBER, AT_ONCE, noise, "The standard deviation of patches in what it gives, as a share of that.",
        RANGE(0, 10), DEFAULT(0.44)),
    ROW("noise_scale", NUMBER, AT_ONCE, noise_scale, "The size of the patches and the bumps.",
        UNIT("m"), POSITIVE, DEFAULT(0.04)),
    ROW("noise_speed", NUMBER, AT_ONCE, noise_speed, "How quickly they change.", UNIT("cells/s"), UNSIGNED, DEFAULT(5)),
    ROW("velocity", VECTOR, AT_ONCE, velocity, "The velocity that it brings the gas to.",
        UNIT("m/s"), SIGNED, DEFAULT(0, 0.3, 0)),
    ROW("outflow", NUMBER, AT_ONCE, outflow, "Adds a velocity away from its center, which is this at its rim.",
        UNIT("m/s"), SIGNED),
    ROW("inherit_velocity", NUMBER, AT_ONCE, inherit_velocity, "Adds this share of the particle's velocity.",
        FOR(FEED(ON)), RANGE(-10, 10), DEFAULT(0.25)),
    ROW("grip", NUMBER, AT_ONCE, grip, "How quickly the gas takes on that velocity.", UNIT("1/s"), UNSIGNED, DEFAULT(21)),
};
const wick_table wick_fluid_source_table = {TABLE("fluid-source", source_types, source_rows), .group.keyed = true};
#undef OWNER

// clang-format on
