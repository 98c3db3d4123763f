#include "effect/table.h"

#include <math.h>

#include "base/compiler.h"
#include "draw/palette.h"
#include "draw/texture.h"

_Static_assert(sizeof(wick_blend) == sizeof(int), "choices are stored as int");
_Static_assert(offsetof(wick_description, layer_count) - offsetof(wick_description, layers) ==
                   offsetof(wick_items, count),
               "the layers are handled as a list");

// A row is its key, its type, when a change applies, its member of OWNER, its help, and any of the traits below.
#define ROW(key, TYPE, APPLIES, member, ...)                                                                           \
    {                                                                                                                  \
        .property.name = (key), .property.type = WICK_PROPERTY_##TYPE, .property.applies = WICK_APPLIES_##APPLIES,     \
        .offset = offsetof(OWNER, member), .size = SIZE_OF(member), .property.help = __VA_ARGS__                       \
    }
#define SIZE_OF(member) sizeof(((OWNER *)NULL)->member) // NOLINT(bugprone-sizeof-expression): one member is a pointer.
#define UNIT(text) .property.unit = (text)
#define RANGE(least, most) .property.low = (least), .property.high = (most)
#define SIGNED RANGE(-WICK_LARGEST, WICK_LARGEST)
#define UNSIGNED RANGE(0, WICK_LARGEST)
#define POSITIVE RANGE(WICK_SMALLEST, WICK_LARGEST)
#define AT_MOST(length) .property.high = (length)
#define DEFAULT(...) .fallback = {__VA_ARGS__}
#define ABSENT(mark) .optional = true, DEFAULT(mark)
#define REQUIRED .property.required = true
#define CHOICES(names) .property.choices = (names)
#define GROUP(table) .property.group = (&(table).group)
#define GIVEN(member) .given = offsetof(OWNER, member)
#define FOR(mask) .property.types = (mask)
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define TABLE(title, type_names, all_rows)                                                                             \
    .group.name = (title), .group.types = (type_names), .group.count = (int)WICK_COUNT_OF(all_rows),                   \
    .rows = (all_rows), .size = sizeof(OWNER)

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
static const wick_table shape_table = {TABLE("shape", shape_types, shape_rows)};
#undef OWNER

#define OWNER wick_field
#define FIELD(TYPE) (1U << WICK_FIELD_##TYPE)
#define CENTERED (FIELD(VORTEX) | FIELD(ATTRACTOR))
#define SPACE_HELP "Whether its directions turn with the instance, or stay fixed in the world."
static const char *const field_types[] = {"gravity", "buoyancy", "wind", "vortex", "attractor", "turbulence", NULL};
static const char *const spaces[] = {"effect", "world", NULL};
static const wick_row field_rows[] = {
    ROW("type", CHOICE, AT_ONCE, type, "The kind of field.", CHOICES(field_types), REQUIRED),
    ROW("name", TEXT, AT_ONCE, name, "Lets a path name the field.", AT_MOST(WICK_MAX_NAME)),
    ROW("on", TEXT, AT_ONCE, on, "A layer. The field then exists once for each of its particles, scaled by its alpha.",
        AT_MOST(WICK_MAX_NAME)),
    ROW("space", CHOICE, AT_ONCE, space, SPACE_HELP,
        FOR(FIELD(GRAVITY) | FIELD(BUOYANCY) | FIELD(WIND)), CHOICES(spaces), DEFAULT(WICK_SPACE_WORLD)),
    ROW("space", CHOICE, AT_ONCE, space, SPACE_HELP,
        FOR(CENTERED | FIELD(TURBULENCE)), CHOICES(spaces), DEFAULT(WICK_SPACE_EFFECT)),
    ROW("position", VECTOR, AT_ONCE, position, "The center. With `on`, an offset from the carrier.",
        FOR(CENTERED | FIELD(TURBULENCE)), UNIT("m"), SIGNED),
    ROW("acceleration", VECTOR, AT_ONCE, acceleration, "The pull on every particle.",
        FOR(FIELD(GRAVITY)), UNIT("m/s²"), SIGNED, DEFAULT(0, -9.81, 0)),
    ROW("velocity", VECTOR, AT_ONCE, velocity, "The air's velocity.",
        FOR(FIELD(WIND)), UNIT("m/s"), SIGNED, DEFAULT(1, 0, 0)),
    ROW("axis", AXIS, AT_ONCE, axis, "What it turns about. With \"random\", each carrier has its own.",
        FOR(FIELD(VORTEX)), SIGNED, DEFAULT(0, 1, 0)),
    ROW("radius", VALUE, AT_ONCE, radius, "The distance at which it is strongest.",
        FOR(CENTERED), UNIT("m"), POSITIVE, DEFAULT(1)),
    ROW("strength", VALUE, AT_ONCE, strength, "Multiplies `acceleration`.", FOR(FIELD(GRAVITY)), SIGNED, DEFAULT(1)),
    ROW("strength", VALUE, AT_ONCE, strength, "The upward acceleration at a temperature of 1.",
        FOR(FIELD(BUOYANCY)), UNIT("m/s²"), SIGNED, DEFAULT(1)),
    ROW("strength", VALUE, AT_ONCE, strength, "How quickly particles take on the air's velocity.",
        FOR(FIELD(WIND)), UNIT("1/s"), UNSIGNED, DEFAULT(1)),
    ROW("strength", VALUE, AT_ONCE, strength, "The acceleration at one radius. Below 0, it acts the other way.",
        FOR(CENTERED), UNIT("m/s²"), SIGNED, DEFAULT(1)),
    ROW("strength", VALUE, AT_ONCE, strength, "The root-mean-square acceleration.",
        FOR(FIELD(TURBULENCE)), UNIT("m/s²"), SIGNED, DEFAULT(1)),
    ROW("gust", NUMBER, AT_ONCE, gust, "The standard deviation of sideways gusts.",
        FOR(FIELD(WIND)), UNIT("m/s"), UNSIGNED),
    ROW("scale", NUMBER, AT_ONCE, scale, "The size of a noise cell.",
        FOR(FIELD(TURBULENCE)), UNIT("m"), POSITIVE, DEFAULT(1)),
    ROW("speed", NUMBER, AT_ONCE, speed, "How quickly the noise changes.",
        FOR(FIELD(TURBULENCE)), UNIT("cells/s"), UNSIGNED, DEFAULT(1)),
};
static const wick_table field_table = {TABLE("field", field_types, field_rows), .name = offsetof(OWNER, name)};
#undef OWNER

#define OWNER wick_burst
static const wick_row burst_rows[] = {
    ROW("time", NUMBER, TO_BIRTHS, time, "When it fires, after the layer's start or the parent's birth.",
        UNIT("s"), UNSIGNED),
    ROW("count", INTEGER, TO_BIRTHS, count, "How many are born at once.", RANGE(0, WICK_MAX_PARTICLES), REQUIRED),
};
static const wick_table burst_table = {TABLE("burst", NULL, burst_rows)};
#undef OWNER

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
static const wick_table flame_table = {TABLE("flame", NULL, flame_rows)};
#undef OWNER

#define OWNER wick_grid_source
#define SOURCE(KEY) (1U << WICK_KEY_##KEY)
#define STENCILS (SOURCE(IMAGE) | SOURCE(TEXT))
#define IMAGE_NAME CHOICES(wick_stock_texture_names), AT_MOST(WICK_MAX_TEXTURE_NAME)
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
static const wick_table source_table = {TABLE("source", source_types, source_rows), .group.keyed = true};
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
static const wick_table cooling_table = {
    TABLE("cooling", cooling_types, cooling_rows), .group.keyed = true, .group.shorthand = "amount"};
#undef OWNER

#define OWNER wick_layer_description
#define GRID(key, TYPE, APPLIES, member, ...)                                                                          \
    ROW(key, TYPE, APPLIES, grid.member, __VA_ARGS__, FOR(1U << WICK_LAYER_HEAT | 1U << WICK_LAYER_RIPPLE))
#define HEAT(key, TYPE, APPLIES, member, ...)                                                                          \
    ROW(key, TYPE, APPLIES, heat.member, __VA_ARGS__, FOR(1U << WICK_LAYER_HEAT))
#define RIPPLE(key, TYPE, APPLIES, member, ...)                                                                        \
    ROW(key, TYPE, APPLIES, ripple.member, __VA_ARGS__, FOR(1U << WICK_LAYER_RIPPLE))
#define PARTICLES(key, TYPE, APPLIES, member, ...)                                                                     \
    ROW(key, TYPE, APPLIES, particles.member, __VA_ARGS__, FOR(1U << WICK_LAYER_PARTICLES))
const char *const wick_layer_type_names[] = {"particles", "heat", "ripple", NULL};
static const wick_row layer_rows[] = {
    ROW("type", CHOICE, ON_RESTART, type, "The kind of layer.",
        CHOICES(wick_layer_type_names), REQUIRED, .planned = WORDS("fluid")),
    ROW("name", TEXT, ON_RESTART, name, "Names it in paths and in `on`, and seeds it. Left out, its type, numbered.",
        AT_MOST(WICK_MAX_NAME)),
    ROW("visible", FLAG, AT_ONCE, visible, "Whether it is drawn. A hidden layer still runs.", DEFAULT(true)),
    ROW("position", VECTOR, TO_BIRTHS, position, "Where it is within the effect.", UNIT("m"), SIGNED),
    ROW("start", NUMBER, AT_ONCE, start, "When it begins to emit.", UNIT("s"), UNSIGNED),
    ROW("duration", NUMBER, AT_ONCE, duration, "How long it emits. Left out, it never stops.",
        UNIT("s"), UNSIGNED, ABSENT(INFINITY)),
    PARTICLES("on", TEXT, ON_RESTART, on, "A layer, from each of whose particles this one emits.",
        AT_MOST(WICK_MAX_NAME)),
    PARTICLES("when", CHOICE, ON_RESTART, when, "With `on`: emit during the parent's life, or burst at one end of it.",
        CHOICES(WORDS("life", "birth", "death")), GIVEN(particles.when_given), .planned = WORDS("collision")),
    PARTICLES("rate", VALUE, TO_BIRTHS, rate, "Births a second. If `bursts` is given, the default is 0.",
        UNIT("1/s"), RANGE(0, WICK_MAX_PARTICLES), DEFAULT(WICK_DEFAULT_RATE), GIVEN(particles.rate_given)),
    PARTICLES("bursts", LIST, TO_BIRTHS, bursts, "Many births at one instant.",
        GROUP(burst_table), AT_MOST(WICK_MAX_BURSTS), GIVEN(particles.bursts_given)),
    PARTICLES("shape", OBJECT, TO_BIRTHS, shape, "Where particles are born.", GROUP(shape_table)),
    PARTICLES("direction", DIRECTION, TO_BIRTHS, direction, "The axis of the launch cone.", SIGNED, DEFAULT(0, 1, 0)),
    PARTICLES("spread", NUMBER, TO_BIRTHS, spread, "The half-angle of the launch cone.", UNIT("°"), RANGE(0, 180)),
    PARTICLES("speed", VALUE, TO_BIRTHS, speed, "The speed at birth.", UNIT("m/s"), SIGNED, DEFAULT(1)),
    PARTICLES("inherit_velocity", NUMBER, TO_BIRTHS, inherit_velocity,
        "The share of the emitter's or the parent's velocity that a newborn gets.", RANGE(-10, 10)),
    PARTICLES("life", VALUE, TO_BIRTHS, life, "How long a particle lives. Only a range can start at 0.",
        UNIT("s"), UNSIGNED, DEFAULT(1)),
    PARTICLES("temperature", VALUE, TO_BIRTHS, temperature, "The temperature at birth, for buoyancy and flames.",
        UNSIGNED, DEFAULT(1)),
    PARTICLES("cooling", VALUE, AT_ONCE, cooling, "How quickly the temperature decays.", UNIT("1/s"), UNSIGNED),
    PARTICLES("drag", VALUE, AT_ONCE, drag, "How quickly the velocity decays.", UNIT("1/s"), UNSIGNED),
    PARTICLES("fields", LIST, AT_ONCE, fields, "Forces on this layer alone.",
        GROUP(field_table), AT_MOST(WICK_MAX_FIELDS)),
    PARTICLES("size", VALUE, AT_ONCE, size, "The sprite's full width.", UNIT("m"), UNSIGNED, DEFAULT(0.1)),
    PARTICLES("size_over_life", CURVE, AT_ONCE, size_over_life, "Multiplies `size`, by age over life.", UNSIGNED),
    PARTICLES("rotation", VALUE, TO_BIRTHS, rotation, "The sprite's angle at birth, counter-clockwise.",
        UNIT("°"), SIGNED),
    PARTICLES("spin", VALUE, TO_BIRTHS, spin, "How quickly the sprite turns, counter-clockwise.", UNIT("°/s"), SIGNED),
    PARTICLES("stretch", NUMBER, AT_ONCE, stretch, "Draws the sprite out along its velocity by this much travel.",
        UNIT("s"), RANGE(0, 1000)),
    PARTICLES("color", COLOR, AT_ONCE, color, "Multiplies the texture's color."),
    PARTICLES("color_over_life", GRADIENT, AT_ONCE, color_over_life, "Multiplies `color`, by age over life."),
    PARTICLES("alpha", VALUE, AT_ONCE, alpha, "The opacity. It also dims added light.", RANGE(0, 1), DEFAULT(1)),
    PARTICLES("alpha_over_life", CURVE, AT_ONCE, alpha_over_life, "Multiplies `alpha`, by age over life.", RANGE(0, 1)),
    PARTICLES("intensity", VALUE, AT_ONCE, intensity, "Multiplies the light.", UNSIGNED, DEFAULT(1)),
    PARTICLES("texture", TEXTURE, AT_ONCE, texture_name, "A stock texture, or an image file beside the effect's.",
        CHOICES(wick_stock_texture_names), AT_MOST(WICK_MAX_TEXTURE_NAME), .fallback_text = "soft"),
    PARTICLES("blend", CHOICE, AT_ONCE, blend, "Whether sprites add light, cover what is behind, or add up heat.",
        CHOICES(WORDS("add", "alpha", "flame"))),
    PARTICLES("palette", PALETTE, AT_ONCE, palette_choice, "With the flame blend: the colors, from cold to hot.",
        CHOICES(wick_stock_palette_names)),
    PARTICLES("flame", OBJECT, AT_ONCE, flame, "With the flame blend: how the heat is shaped.", GROUP(flame_table)),
    GRID("width", INTEGER, ON_RESTART, width, "The number of columns.",
        UNIT("cells"), RANGE(1, WICK_MAX_GRID_SIZE), DEFAULT(640)),
    GRID("height", INTEGER, ON_RESTART, height, "The number of rows.",
        UNIT("cells"), RANGE(1, WICK_MAX_GRID_SIZE), DEFAULT(480)),
    GRID("size", NUMBER, AT_ONCE, size, "How high it stands in a scene, on the middle of its bottom edge.",
        UNIT("m"), POSITIVE, DEFAULT(1)),
    GRID("step_rate", NUMBER, AT_ONCE, step_rate, "Steps a second. Left out, it follows the height.",
        UNIT("1/s"), RANGE(0, 2000), ABSENT(0), GIVEN(grid.step_rate_given)),
    GRID("sources", LIST, AT_ONCE, sources, "What feeds it. Left out, heat has its bottom edge, and a ripple nothing.",
        GROUP(source_table), AT_MOST(WICK_MAX_SOURCES), GIVEN(grid.sources_given)),
    HEAT("rise", INTEGER, AT_ONCE, rise, "How far the heat is lifted in a step. Left out, it follows the height.",
        UNIT("cells"), RANGE(0, 255), ABSENT(0), GIVEN(heat.rise_given)),
    HEAT("cooling", OBJECT, AT_ONCE, cooling, "The heat lost in a step: a number, an image, or a generated map.",
        GROUP(cooling_table)),
    HEAT("flame_height", NUMBER, AT_ONCE, flame_height,
        "With a generated map: about how far flames reach, as a share of the height.", RANGE(0.01, 10), DEFAULT(0.55)),
    HEAT("wind", NUMBER, AT_ONCE, wind, "Cells to the right for each row risen, or each step if `rise` is 0.",
        RANGE(-4, 4)),
    HEAT("warp", NUMBER, AT_ONCE, warp, "The standard deviation of random sway, in the unit of `wind`.", RANGE(0, 1)),
    HEAT("wrap", FLAG, AT_ONCE, wrap, "Joins the left and right sides, for tiles and round lamps."),
    HEAT("smooth", FLAG, AT_ONCE, smooth, "Blends between steps when it is drawn, a step behind."),
    HEAT("blend", CHOICE, AT_ONCE, blend, "In a scene: whether it adds light, or covers what is behind.",
        CHOICES(WORDS("add", "alpha"))),
    ROW("palette", PALETTE, AT_ONCE, heat_palette, "The colors, from cold to hot.",
        FOR(1U << WICK_LAYER_HEAT), CHOICES(wick_stock_palette_names)),
    RIPPLE("damping", NUMBER, AT_ONCE, damping, "How quickly waves die away.", UNIT("1/s"), RANGE(0, 100), DEFAULT(1)),
    RIPPLE("rain", NUMBER, AT_ONCE, rain, "Drops a second, at random places.",
        UNIT("1/s"), RANGE(0, 10000), DEFAULT(8)),
    RIPPLE("drop_size", NUMBER, AT_ONCE, drop_size, "The radius of a drop, as a share of the height.",
        RANGE(0, 0.5), DEFAULT(0.04)),
    RIPPLE("refraction", NUMBER, AT_ONCE, refraction, "Multiplies how far slopes displace the background.",
        RANGE(0, 10), DEFAULT(1)),
    RIPPLE("shading", NUMBER, AT_ONCE, shading, "Multiplies how much slopes lighten and darken the background.",
        RANGE(0, 10), DEFAULT(1)),
    RIPPLE("background", TEXTURE, AT_ONCE, background_name,
        "An image file, stretched over the grid. Left out, a stock picture.", IMAGE_NAME),
};
static const wick_table layer_table = {
    TABLE("layer", wick_layer_type_names, layer_rows), .name = offsetof(OWNER, name), .planned = WORDS("colliders")};
#undef OWNER

#define OWNER wick_camera_description
static const wick_row camera_rows[] = {
    ROW("position", VECTOR, AT_ONCE, position, "Where the camera is.", UNIT("m"), SIGNED, DEFAULT(0, 0, 5)),
    ROW("target", VECTOR, AT_ONCE, target, "What it looks at.", UNIT("m"), SIGNED),
    ROW("fov", NUMBER, AT_ONCE, fov, "The vertical angle of view.", UNIT("°"), RANGE(0.01, 179), DEFAULT(40)),
    ROW("height", NUMBER, AT_ONCE, height, "Makes the view orthographic and this high, in place of `fov`.",
        UNIT("m"), POSITIVE, ABSENT(0)),
};
static const wick_table camera_table = {TABLE("camera", NULL, camera_rows)};
#undef OWNER

#define OWNER wick_post
static const wick_row post_rows[] = {
    ROW("exposure", NUMBER, AT_ONCE, exposure, "Multiplies the light.", UNSIGNED, DEFAULT(1)),
    ROW("bloom", NUMBER, AT_ONCE, bloom, "The share of blurred light that is added.", RANGE(0, 10), DEFAULT(0.07)),
    ROW("tonemap", CHOICE, AT_ONCE, tonemap, "Whether bright light rolls off toward white, or clips.",
        CHOICES(WORDS("exponential", "none"))),
};
static const wick_table post_table = {TABLE("post", NULL, post_rows)};
#undef OWNER

#define OWNER wick_description
#define UNKEPT(key, TYPE, ...)                                                                                         \
    {.property.name = (key), .property.type = WICK_PROPERTY_##TYPE, .property.help = __VA_ARGS__}
static const wick_row effect_rows[] = {
    UNKEPT("wick", INTEGER, "The version of the format.", RANGE(1, WICK_FORMAT_VERSION), DEFAULT(WICK_FORMAT_VERSION)),
    UNKEPT("$schema", TEXT, "Tells an editor where the schema is. Wick ignores it.", AT_MOST(4096)),
    ROW("name", TEXT, AT_ONCE, name, "What the effect is called.", AT_MOST(WICK_MAX_NAME)),
    ROW("unit", NUMBER, ON_RESTART, unit, "Meters in one of the file's lengths, for effects measured in pixels.",
        POSITIVE, DEFAULT(1)),
    ROW("tick_rate", INTEGER, ON_RESTART, tick_rate, "Steps of the simulation a second.",
        UNIT("1/s"), RANGE(1, 1000), DEFAULT(60)),
    ROW("warmup", NUMBER, ON_RESTART, warmup, "How long it has already run when it appears.", UNIT("s"), RANGE(0, 600)),
    ROW("planar", FLAG, ON_RESTART, planar, "Keeps shapes, spread and turbulence in the XY plane."),
    ROW("quality", NUMBER, TO_BIRTHS, quality, "About this share of the particles is kept, at the same brightness.",
        RANGE(WICK_SMALLEST, 1), DEFAULT(1)),
    ROW("camera", OBJECT, AT_ONCE, camera, "The view to render from. Left out, the effect is framed to fit.",
        GROUP(camera_table), GIVEN(camera.given)),
    ROW("post", OBJECT, AT_ONCE, post, "What happens to the summed light.", GROUP(post_table)),
    ROW("fields", LIST, AT_ONCE, fields, "Forces on every layer.", GROUP(field_table), AT_MOST(WICK_MAX_FIELDS)),
    ROW("layers", LIST, ON_RESTART, layers, "What the effect is made of, in the order of drawing.",
        GROUP(layer_table), AT_MOST(WICK_MAX_LAYERS), REQUIRED),
};
const wick_table wick_effect_table = {
    TABLE("effect", NULL, effect_rows), .planned = WORDS("colliders", "states", "timeline", "scene")};
#undef OWNER

// clang-format on

const wick_row wick_effect_row = {
    .property = {.type = WICK_PROPERTY_OBJECT, .applies = WICK_APPLIES_ON_RESTART, .group = &wick_effect_table.group},
    .size = sizeof(wick_description),
};

const wick_row *wick_table_find(const wick_table *table, int type, const char *key, size_t length)
{
    for (int i = 0; i < table->group.count; i++) {
        const wick_row *row = &table->rows[i];
        const char *name = row->property.name;
        if (name[0] == key[0] && strncmp(name, key, length) == 0 && !name[length] && wick_row_belongs(row, type)) {
            return row;
        }
    }
    return NULL;
}

const wick_group *wick_effect_group(void)
{
    return &wick_effect_table.group;
}

const wick_property *wick_group_property(const wick_group *group, int index)
{
    return group && index >= 0 && index < group->count ? &((const wick_table *)group)->rows[index].property : NULL;
}

wick_setting wick_property_default(const wick_property *property)
{
    const wick_row *row = (const wick_row *)property;
    if (!row || row->optional || property->required) {
        return wick_default();
    }
    switch (property->type) {
    case WICK_PROPERTY_FLAG:
        return wick_flag(row->fallback[0] != 0);
    case WICK_PROPERTY_INTEGER:
    case WICK_PROPERTY_NUMBER:
    case WICK_PROPERTY_VALUE:
        return wick_number(row->fallback[0]);
    case WICK_PROPERTY_CHOICE:
    case WICK_PROPERTY_PALETTE:
        return wick_text(property->choices[(int)row->fallback[0]]);
    case WICK_PROPERTY_VECTOR:
    case WICK_PROPERTY_DIRECTION:
    case WICK_PROPERTY_AXIS:
        return wick_vector(row->fallback[0], row->fallback[1], row->fallback[2]);
    case WICK_PROPERTY_POINT:
        return wick_point(row->fallback[0], row->fallback[1]);
    case WICK_PROPERTY_COLOR:
    case WICK_PROPERTY_PLAIN_COLOR:
        return wick_rgb(0xffffff);
    case WICK_PROPERTY_TEXTURE:
        return row->fallback_text ? wick_text(row->fallback_text) : wick_default();
    default:
        return wick_default();
    }
}
