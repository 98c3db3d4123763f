#include "io/import/pixi_emitter.h"

#include <string.h>

#define MOST_BEHAVIORS 256

static wick_pixi_range read_range(wick_pixi_node node, const char *from, const char *to, double fallback)
{
    return (wick_pixi_range){wick_pixi_number(node, from, fallback), wick_pixi_number(node, to, fallback)};
}

// For a behavior that has nothing else.
static wick_pixi_range read_required_range(wick_pixi_node config)
{
    double from = wick_pixi_number(wick_pixi_required(config, "min"), NULL, 0);
    return (wick_pixi_range){from, wick_pixi_number(wick_pixi_required(config, "max"), NULL, 0)};
}

static wick_pixi_scaled read_scaled(wick_pixi_node curve, double least_factor)
{
    return (wick_pixi_scaled){curve, {least_factor, 1}};
}

static wick_pixi_scaled without_curve(const wick_pixi_emitter *emitter, wick_pixi_range range)
{
    return (wick_pixi_scaled){{.file = emitter->config.file}, range};
}

static void note(const wick_pixi_emitter *emitter, const char *key, const char *reason)
{
    wick_import_note(emitter->config.file->import, key, reason);
}

static void follow_path(wick_pixi_emitter *emitter, const char *key)
{
    emitter->follows_path = true;
    note(emitter, key, "the path's formula is left out, so particles fly straight");
}

static void read_alpha(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    emitter->alpha = wick_pixi_required(config, "alpha");
}

static void read_color(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    emitter->color = wick_pixi_required(config, "color");
}

static void read_scale(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    emitter->scale = read_scaled(wick_pixi_required(config, "scale"), wick_pixi_number(config, "minMult", 1));
}

static void read_static_scale(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    emitter->scale = without_curve(emitter, read_required_range(config));
}

static void read_speed(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    emitter->speed = read_scaled(wick_pixi_required(config, "speed"), wick_pixi_number(config, "minMult", 1));
}

static void read_path(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    read_speed(emitter, config);
    follow_path(emitter, "movePath");
}

static void read_static_speed(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    emitter->speed = without_curve(emitter, read_required_range(config));
}

static void read_acceleration(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    emitter->speed = without_curve(emitter, read_range(config, "minStart", "maxStart", 0));
    emitter->acceleration = wick_pixi_member(config, "accel");
    emitter->speed_limit = wick_pixi_limit(config, "maxSpeed", 0);
    emitter->faces_velocity = wick_pixi_flag(config, "rotate", false);
}

static void read_rotation(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    emitter->angle = read_range(config, "minStart", "maxStart", 0);
    emitter->spin = read_range(config, "minSpeed", "maxSpeed", 0);
    emitter->spin_acceleration = wick_pixi_number(config, "accel", 0);
}

static void read_static_rotation(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    emitter->angle = read_required_range(config);
}

static void read_no_rotation(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    emitter->has_own_rotation = true;
    emitter->own_rotation = wick_pixi_number(config, "rotation", 0);
}

static void read_blend_mode(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    emitter->blend_mode = wick_pixi_member(config, "blendMode");
}

static void read_texture(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    emitter->art = WICK_PIXI_TEXTURE;
    emitter->art_data = wick_pixi_required(config, "texture");
}

static void read_textures(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    emitter->art = WICK_PIXI_TEXTURES;
    emitter->art_data = wick_pixi_required(config, "textures");
}

static void read_ordered_textures(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    read_textures(emitter, config);
    if (wick_pixi_count(emitter->art_data) > 1) {
        note(emitter, "textureOrdered", "particles take their textures at random, and not in turn");
    }
}

static void read_animation(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    emitter->art = WICK_PIXI_ANIMATION;
    emitter->art_data = wick_pixi_required(config, "anim");
}

static void read_animations(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    emitter->art = WICK_PIXI_ANIMATIONS;
    emitter->art_data = wick_pixi_required(config, "anims");
}

static void read_burst(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    emitter->has_burst = true;
    emitter->burst_start = wick_pixi_number(config, "start", 0);
    emitter->burst_spacing = wick_pixi_number(config, "spacing", 0);
    emitter->burst_distance = wick_pixi_number(config, "distance", 0);
    emitter->launches_outward = false;
    if (emitter->shape != WICK_PIXI_POINT && emitter->burst_distance != 0) {
        note(emitter, "spawnBurst", "after a spawnShape, its distance is simply added to the shape");
    }
}

static void read_shape(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    wick_pixi_node type = wick_pixi_required(config, "type");
    const char *name = wick_pixi_word(type, NULL, "");
    emitter->shape_data = wick_pixi_member(config, "data");
    emitter->burst_distance = 0;
    emitter->launches_outward = false;
    if (strcmp(name, "rect") == 0) {
        emitter->shape = WICK_PIXI_RECTANGLE;
    } else if (strcmp(name, "polygonalChain") == 0) {
        emitter->shape = WICK_PIXI_CHAIN;
    } else if (strcmp(name, "torus") == 0 || strcmp(name, "circle") == 0) {
        emitter->shape = WICK_PIXI_TORUS;
        emitter->radius = read_range(emitter->shape_data, "innerRadius", "radius", 0);
        emitter->launches_outward = wick_pixi_flag(emitter->shape_data, "affectRotation", false);
    } else {
        emitter->shape = WICK_PIXI_POINT;
        note(emitter, "spawnShape", "its type is unknown, so particles are born at one point");
    }
}

typedef enum role {
    NO_ROLE,
    ALPHA,
    COLOR,
    SCALE,
    MOVE,
    ROTATE,
    UNROTATE,
    BLEND,
    ART,
    BURST,
    SHAPE,
    ROLE_COUNT
} role;

static const struct behavior {
    const char *type;
    role role;
    void (*read)(wick_pixi_emitter *emitter, wick_pixi_node config);
} behaviors[] = {
    {"alpha", ALPHA, read_alpha},
    {"alphaStatic", ALPHA, read_alpha},
    {"color", COLOR, read_color},
    {"colorStatic", COLOR, read_color},
    {"scale", SCALE, read_scale},
    {"scaleStatic", SCALE, read_static_scale},
    {"moveSpeed", MOVE, read_speed},
    {"moveSpeedStatic", MOVE, read_static_speed},
    {"moveAcceleration", MOVE, read_acceleration},
    {"movePath", MOVE, read_path},
    {"rotation", ROTATE, read_rotation},
    {"rotationStatic", ROTATE, read_static_rotation},
    {"noRotation", UNROTATE, read_no_rotation},
    {"blendMode", BLEND, read_blend_mode},
    {"textureSingle", ART, read_texture},
    {"textureRandom", ART, read_textures},
    {"textureOrdered", ART, read_ordered_textures},
    {"animatedSingle", ART, read_animation},
    {"animatedRandom", ART, read_animations},
    {"spawnPoint", NO_ROLE, NULL},
    {"spawnBurst", BURST, read_burst},
    {"spawnShape", SHAPE, read_shape},
};

static const struct behavior *find_behavior(const char *type)
{
    for (size_t i = 0; i < WICK_COUNT_OF(behaviors); i++) {
        if (strcmp(behaviors[i].type, type) == 0) {
            return &behaviors[i];
        }
    }
    return NULL;
}

static void read_behaviors(wick_pixi_emitter *emitter, wick_pixi_node list)
{
    bool taken[ROLE_COUNT] = {0};
    int count = wick_pixi_count_up_to(list, MOST_BEHAVIORS);
    for (int i = 0; i < count && !list.file->refused; i++) {
        wick_pixi_node item = wick_pixi_item(list, i);
        const char *type = wick_pixi_word(wick_pixi_required(item, "type"), NULL, "");
        const struct behavior *behavior = find_behavior(type);
        if (!behavior) {
            note(emitter, wick_phrase_excerpt(type, SIZE_MAX).text, "this behavior is unknown, and is left out");
        } else if (behavior->read) {
            if (taken[behavior->role]) {
                note(emitter, type, "it replaces an earlier behavior of its kind, and does not add to it");
            }
            taken[behavior->role] = true;
            behavior->read(emitter, wick_pixi_member(item, "config"));
        }
    }
}

// The multiplier is inside a curve with a start and an end, and beside a list.
static wick_pixi_scaled read_old_scaled(wick_pixi_node config, const char *key, const char *multiplier)
{
    wick_pixi_node curve = wick_pixi_member(config, key);
    bool has_ends = wick_pixi_member(curve, "start").value != NULL;
    return read_scaled(curve, curve.value ? wick_pixi_number(has_ends ? curve : config, multiplier, 1) : 1);
}

static void read_old_motion(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    wick_pixi_scaled speed = read_old_scaled(config, "speed", "minimumSpeedMultiplier");
    wick_pixi_node list = wick_pixi_member(speed.curve, "list");
    double start =
        list.value ? wick_pixi_number(wick_pixi_item(list, 0), "value", 0) : wick_pixi_number(speed.curve, "start", 0);
    bool steady = list.value ? wick_pixi_count(list) == 1 : wick_pixi_number(speed.curve, "end", 0) == start;

    wick_pixi_node acceleration = wick_pixi_member(config, "acceleration");
    bool accelerates = wick_pixi_number(acceleration, "x", 0) != 0 || wick_pixi_number(acceleration, "y", 0) != 0;
    emitter->speed =
        steady || accelerates ? without_curve(emitter, (wick_pixi_range){start * speed.factor.from, start}) : speed;
    if (accelerates) {
        emitter->acceleration = acceleration;
        emitter->speed_limit = wick_pixi_limit(config, "maxSpeed", 0);
        // As in version 4, for which this form was written, a spin wins.
        bool spins = emitter->spin.from != 0 || emitter->spin.to != 0 || emitter->spin_acceleration != 0;
        emitter->faces_velocity = !emitter->has_own_rotation && !spins;
    } else if (json_object_get_boolean(json_object_object_get(wick_pixi_member(config, "extraData").value, "path"))) {
        follow_path(emitter, "extraData.path");
    }
}

static void read_old_spawn(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    const char *type = wick_pixi_word(config, "spawnType", "point");
    bool is_ring = strcmp(type, "ring") == 0;
    if (is_ring || strcmp(type, "circle") == 0) {
        emitter->shape = WICK_PIXI_TORUS;
        emitter->shape_data = wick_pixi_required(config, "spawnCircle");
        emitter->radius.from = is_ring ? wick_pixi_number(emitter->shape_data, "minR", 0) : 0;
        emitter->radius.to = wick_pixi_number(emitter->shape_data, "r", 0);
        emitter->launches_outward = is_ring;
    } else if (strcmp(type, "rect") == 0) {
        emitter->shape = WICK_PIXI_RECTANGLE;
        emitter->shape_data = wick_pixi_required(config, "spawnRect");
    } else if (strcmp(type, "polygonalChain") == 0) {
        emitter->shape = WICK_PIXI_CHAIN;
        emitter->shape_data = wick_pixi_member(config, "spawnPolygon");
    } else if (strcmp(type, "burst") == 0) {
        emitter->has_burst = true;
        emitter->burst_start = wick_pixi_number(config, "angleStart", 0);
        emitter->burst_spacing = wick_pixi_number(config, "particleSpacing", 0);
    } else if (strcmp(type, "point") != 0) {
        note(emitter, "spawnType", "it is unknown, so particles are born at one point");
    }
}

static void read_old_form(wick_pixi_emitter *emitter, wick_pixi_node config)
{
    emitter->alpha = wick_pixi_member(config, "alpha");
    emitter->color = wick_pixi_member(config, "color");
    emitter->scale = read_old_scaled(config, "scale", "minimumScaleMultiplier");
    emitter->blend_mode = wick_pixi_member(config, "blendMode");
    emitter->angle = read_range(wick_pixi_member(config, "startRotation"), "min", "max", 0);
    emitter->spin = read_range(wick_pixi_member(config, "rotationSpeed"), "min", "max", 0);
    emitter->spin_acceleration = wick_pixi_number(config, "rotationAcceleration", 0);
    emitter->has_own_rotation = wick_pixi_flag(config, "noRotation", false);
    read_old_motion(emitter, config);
    read_old_spawn(emitter, config);
}

void wick_pixi_read_emitter(wick_pixi_node config, wick_pixi_emitter *emitter)
{
    wick_pixi_node missing = {.file = config.file};
    *emitter = (wick_pixi_emitter){.config = config,
                                   .shape_data = missing,
                                   .speed = {missing, {0, 0}},
                                   .acceleration = missing,
                                   .scale = {missing, {1, 1}},
                                   .alpha = missing,
                                   .color = missing,
                                   .blend_mode = missing,
                                   .art_data = missing};
    wick_pixi_node list = wick_pixi_member(config, "behaviors");
    if (list.value) {
        read_behaviors(emitter, list);
    } else {
        read_old_form(emitter, config);
    }
}
