// The top level of the property table, and looking properties up.
#include "effect/table_rows.h"

_Static_assert(sizeof(wick_blend) == sizeof(int), "choices are stored as int");
_Static_assert(WICK_MAX_SCENE <= WICK_MAX_LAYERS, "no list of names is longer than the layers'");
_Static_assert(offsetof(wick_description, layer_count) - offsetof(wick_description, layers) ==
                   offsetof(wick_items, count),
               "the layers are handled as a list");

// clang-format off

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
    ROW("blending", CHOICE, ON_RESTART, blending, "Whether colors mix as light, or as stored sRGB values like most 2D engines.",
        CHOICES(WORDS("linear", "srgb"))),
};
static const wick_table post_table = {TABLE("post", NULL, post_rows)};
#undef OWNER

#define OWNER wick_cue
static const wick_row cue_rows[] = {
    ROW("time", NUMBER, ON_RESTART, time, "When the change begins, after the warm-up.", UNIT("s"), UNSIGNED, REQUIRED),
    ROW("state", TEXT, ON_RESTART, name, "One of the `states`. Left out or empty, the effect with no state.",
        AT_MOST(WICK_MAX_NAME)),
    ROW("over", NUMBER, ON_RESTART, over, "How long the blend takes. At 0, it switches at once.", UNIT("s"), UNSIGNED),
};
static const wick_table cue_table = {TABLE("cue", NULL, cue_rows)};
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
    ROW("fields", LIST, AT_ONCE, fields, "Forces on every layer.", GROUP(wick_field_table), AT_MOST(WICK_MAX_FIELDS)),
    ROW("colliders", LIST, AT_ONCE, colliders, "What every layer runs into.",
        GROUP(wick_collider_table), AT_MOST(WICK_MAX_COLLIDERS)),
    ROW("lights", LIST, AT_ONCE, lights, "Given to the host, and shining on solids and on `lit` layers.",
        GROUP(wick_light_table), AT_MOST(WICK_MAX_LIGHTS)),
    ROW("ambient", NUMBER, AT_ONCE, ambient.level,
        "The light on solids from all around. Left out, 0.03, or 0.8 with no `lights`.", UNSIGNED, ABSENT(-1)),
    ROW("ambient_color", PLAIN_COLOR, AT_ONCE, ambient.code, "Multiplies `ambient`."),
    ROW("scene", LIST, AT_ONCE, scene, "Solid objects that stand around the effect.",
        GROUP(wick_prop_table), AT_MOST(WICK_MAX_SCENE), GIVEN(scene_given)),
    ROW("layers", LIST, ON_RESTART, layers, "What the effect is made of, in the order of drawing.",
        GROUP(wick_layer_table), AT_MOST(WICK_MAX_LAYERS), REQUIRED),
    ROW("states", STATES, ON_RESTART, states.script,
        "Named sets of changes, such as `{\"blue\": {\"flames.palette\": \"gas\"}}`.", AT_MOST(WICK_MAX_STATES)),
    ROW("timeline", LIST, ON_RESTART, timeline, "Changes of state that happen by themselves, in order of time.",
        GROUP(cue_table), AT_MOST(WICK_MAX_TIMELINE)),
};
const wick_table wick_effect_table = {TABLE("effect", NULL, effect_rows)};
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
    case WICK_PROPERTY_RESOLUTION:
        return wick_point(row->fallback[0], row->fallback[1]);
    case WICK_PROPERTY_COLOR:
    case WICK_PROPERTY_PLAIN_COLOR:
        return wick_rgb(0xffffff);
    case WICK_PROPERTY_TEXTURE:
    case WICK_PROPERTY_MESH:
        return row->fallback_text ? wick_text(row->fallback_text) : wick_default();
    default:
        return wick_default();
    }
}
