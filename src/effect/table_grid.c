// The properties of the sources and the cooling of grids.
#include "effect/table_rows.h"

// clang-format off

#define OWNER wick_grid_source
#define SOURCE(KEY) (1U << WICK_KEY_##KEY)
#define STENCILS (SOURCE(IMAGE) | SOURCE(TEXT))
static const char *const source_types[] = {"edge", "image", "text", "on", NULL};
static const wick_row source_rows[] = {
    ROW("edge", CHOICE, AT_ONCE, edge, "A side of the grid.",
        FOR(SOURCE(EDGE)), CHOICES(WORDS("bottom", "top", "left", "right")), REQUIRED),
    ROW("image", TEXTURE, ON_RESTART, image.name, "An image file, centered. Its brightness and alpha scale `heat`.",
        FOR(SOURCE(IMAGE)), IMAGE_NAME, REQUIRED),
    ROW("text", TEXT, ON_RESTART, text, "Words in any script, on one line or several.",
        FOR(SOURCE(TEXT)), AT_MOST(WICK_MAX_TEXT), REQUIRED, .multiline = true),
    ROW("on", TEXT, ON_RESTART, on, "A particle layer. Each particle is a source of its own size, scaled by its alpha.",
        FOR(SOURCE(ON)), AT_MOST(WICK_MAX_NAME), REQUIRED),
    ROW("heat", INTEGER, AT_ONCE, heat, "The heat that it gives a cell, or how hard it strikes water.",
        RANGE(0, 255), DEFAULT(255)),
    ROW("chance", NUMBER, AT_ONCE, chance, "How likely each of its cells is to be lit in a step.",
        RANGE(0, 1), DEFAULT(0.2)),
    ROW("position", POINT, AT_ONCE, position, "Moves it right and up from its usual place.", UNIT("cells"), SIGNED),
    ROW("size", NUMBER, ON_RESTART, size, "The image's height. Left out, a pixel is a cell, unless `fit` is set.",
        FOR(SOURCE(IMAGE)), UNIT("cells"), RANGE(1, WICK_MAX_GRID_SIZE), ABSENT(0)),
    ROW("size", NUMBER, ON_RESTART, size, "The font's size. Left out, the text is fitted to the grid.",
        FOR(SOURCE(TEXT)), UNIT("cells"), RANGE(1, WICK_MAX_GRID_SIZE), ABSENT(0)),
    ROW("fit", FLAG, ON_RESTART, fit, "Without `size`: scales an image to the grid as text is, with room for flames.",
        FOR(STENCILS)),
    ROW("invert", FLAG, ON_RESTART, invert, "Lights the dark pixels in place of the bright ones.", FOR(SOURCE(IMAGE))),
    ROW("font", TEXT, ON_RESTART, font_name, "A family, as in \"DejaVu Serif:bold\", or a file. Left out, a bold sans.",
        FOR(SOURCE(TEXT)), AT_MOST(WICK_MAX_TEXTURE_NAME)),
    ROW("align", CHOICE, ON_RESTART, align, "How the lines line up with each other.",
        FOR(SOURCE(TEXT)), CHOICES(WORDS("center", "left", "right"))),
    ROW("solid", FLAG, AT_ONCE, solid, "Also draws its shape over the grid.", FOR(STENCILS)),
    ROW("color", PLAIN_COLOR, AT_ONCE, color, "With `solid`: the shape's color.", FOR(STENCILS)),
};
const wick_table wick_source_table = {TABLE("source", source_types, source_rows), .group.keyed = true};
#undef OWNER

#define OWNER wick_cooling_description
#define COOLING(TYPE) FOR(1U << WICK_COOLING_##TYPE)
static const char *const cooling_types[] = {"generated", "amount", "image", NULL};
static const wick_row cooling_rows[] = {
    ROW("amount", NUMBER, AT_ONCE, amount, "The heat that every cell loses in a step. The number alone means the same.",
        COOLING(CONSTANT), RANGE(0, 255), REQUIRED),
    ROW("image", TEXTURE, ON_RESTART, file.name, "An image file, tiled. A gray level is the heat lost in a step.",
        COOLING(IMAGE), IMAGE_NAME, REQUIRED),
    ROW("density", NUMBER, AT_ONCE, density, "The share of cells that get a dot.",
        COOLING(GENERATED), RANGE(0, 1), DEFAULT(0.05)),
    ROW("blur", NUMBER, AT_ONCE, blur, "Multiplies the smoothing that suits the grid's size.",
        COOLING(GENERATED), RANGE(0, 10), DEFAULT(1)),
    ROW("tallness", NUMBER, AT_ONCE, tallness, "The smoothing's height over its width.",
        COOLING(GENERATED), RANGE(0.1, 10), DEFAULT(5)),
    ROW("fold", NUMBER, AT_ONCE, fold, "0 leaves round spots, and 1 folds them into thin tongues.",
        COOLING(GENERATED), RANGE(0, 1), DEFAULT(1)),
};
const wick_table wick_cooling_table = {
    TABLE("cooling", cooling_types, cooling_rows), .group.keyed = true, .group.shorthand = "amount"};
#undef OWNER

// clang-format on
