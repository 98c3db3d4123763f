// Small effects that between them use every layer type and feature, with a host that supplies all that they name.
#ifndef WICK_TESTS_SUPPORT_SAMPLES_H
#define WICK_TESTS_SUPPORT_SAMPLES_H

#include "support/scene.h"

// Each has the layers "a", "b" and "c", of which the first has particles from the emitter, and the state "other".
#define SAMPLE(top, a, b, c, other)                                                                                    \
    "{" top ", 'states': {'other': {" other "}}, 'layers': [{'name': 'a', 'type': 'particles', " a "}, "               \
    "{'name': 'b', " b "}, {'name': 'c', " c "}]}"
#define PARTICLES "'type': 'particles', "

static const char *const samples[] = {
    // Flames, fields and a timeline.
    SAMPLE("'warmup': 0.1, 'camera': {'position': [0, 0.5, 3.3]}, 'lights': [{'on': 'a'}, {'radius': 2.5}], "
           "'timeline': [{'time': 0.03, 'state': 'other', 'over': 0.07}, {'time': 0.17}]",
           "'rate': 30, 'life': 0.3, 'visible': false",
           PARTICLES "'rate': 400, 'life': 0.3, 'blend': 'flame', 'cooling': 2.1, 'stretch': 0.1, 'shape': 'gaussian', "
                     "'fields': ['buoyancy', 'turbulence', {'type': 'vortex', 'on': 'a', 'axis': 'random'}]",
           PARTICLES "'rate': {'mean': 50, 'sigma': 9, 'speed': 2}, 'blend': 'alpha', 'sort': 'depth', 'lit': 0.5, "
                     "'color_over_life': [[0, '#ffa040'], [0.7, '#30080000']], 'fields': [{'type': 'wind', 'gust': 1}]",
           "'b.palette': 'gas', 'c.texture': 'image.png', 'c.size': {'min': 0.1, 'max': 0.3}, 'b.rate': 100"),
    // Collisions, and what is born of them.
    SAMPLE("'fields': ['gravity'], 'colliders': [{'type': 'plane', 'position': [0, -0.1, 0], 'friction': 0.3}, "
           "{'type': 'mesh', 'file': 'mesh.obj', 'position': [0, 0.2, 0]}, {'type': 'box', 'inside': true}]",
           "'rate': 150, 'life': 0.4, 'spread': 180, 'speed': 4.1, 'collision_radius': 0.01, "
           "'colliders': [{'type': 'sphere', 'radius': 0.3, 'response': 'sense'}]",
           PARTICLES "'on': 'a', 'when': 'collision', 'bursts': [{'count': 2}], 'life': 0.1, 'inherit_color': true",
           PARTICLES "'on': 'a', 'when': 'death', 'bursts': [{'count': 2}], 'life': 0.1, 'texture': 'point'",
           "'colliders.0.response': 'kill', 'a.life': 0.05"),
    // Ribbons, frames and solids.
    SAMPLE("'scene': [{'mesh': 'model.obj', 'glow': 0.3}, {'mesh': 'cube', 'space': 'world'}], 'lights': [{}]",
           "'rate': 20, 'life': 0.3, 'space': 'local', 'orbit': 90, 'facing': 'upright', 'texture': 'image.png', "
           "'flipbook': {'columns': 2, 'rows': 2, 'blend': true}",
           PARTICLES "'on': 'a', 'draw': 'ribbon', 'rate_over_distance': 30, 'life': 0.2",
           PARTICLES "'draw': 'mesh', 'mesh': 'model.obj', 'bursts': [{'count': 3, 'every': 0.1}], 'life': 0.2, "
                     "'spin': 200",
           "'scene.0.mesh': 'second.obj', 'a.orbit': -20.5"),
    // Shapes from assets, as in a 2D engine.
    SAMPLE("'planar': true, 'unit': 0.7, 'tick_rate': 49, 'quality': 0.6, 'post': {'blending': 'srgb'}",
           "'rate': 90, 'life': 0.2, 'shape': {'type': 'image', 'file': 'image.png', 'colored': true}, 'height': 0.2, "
           "'textures': ['image.png', 'second.png'], 'texture_fit': 'width', 'end_color': '#ff0000'",
           PARTICLES "'min_count': 5, 'max_count': 9, 'shape': {'type': 'mesh', 'file': 'mesh.obj'}, "
                     "'launch': 'normal', 'blend': 'multiply', 'sort': 'reverse', 'radial_acceleration': 2",
           PARTICLES "'rate': 60, 'life': 0.2, 'shape': {'type': 'text', 'text': 'Wick', 'font': 'font.ttf'}, "
                     "'speed_over_life': [[0, 1], [1, 0.1]], 'rate_over_cycle': [[0, 0], [0.1, 2]]",
           "'c.shape': {'type': 'polyline', 'points': [[0, 0, 0], [1, 1, 0], [0, 1, 0]]}"),
    // Grids.
    SAMPLE(
        "'camera': {'height': 2.2}", "'rate': 20, 'life': 0.3",
        "'type': 'heat', 'width': 21, 'height': 13, 'warp': 0.3, 'wind': 0.4, 'sources': [{'edge': 'bottom'}, "
        "{'on': 'a'}, {'image': 'image.png', 'solid': true}, {'text': 'Wick', 'font': 'font.ttf'}]",
        "'type': 'ripple', 'width': 13, 'height': 9, 'rain': 30, 'background': 'image.png', 'sources': [{'on': 'a'}]",
        "'b.palette': [[0, '#000000'], [1, '#20ff40']], 'b.cooling': 2.5, 'c.damping': 0.5"),
    // Fluids.
    SAMPLE("'tick_rate': 30, 'colliders': [{'type': 'sphere', 'position': [0.1, 0.6, 0], 'radius': 0.2}]",
           "'rate': 20, 'life': 0.3, 'fields': [{'type': 'flow', 'layer': 'c'}]",
           "'type': 'fluid', 'resolution': [9, 7], 'sources': [{'edge': 'bottom'}, {'image': 'image.png'}]",
           "'type': 'fluid', 'resolution': [4, 5, 4], 'fields': ['turbulence'], 'colliders': [{'type': 'mesh', "
           "'scale': 0.2}], 'sources': [{'shape': 'sphere'}, {'on': 'a'}, {'mesh': 'mesh.obj'}]",
           "'b.palette': 'gas', 'c.soot': 2.5"),
    // The host's extensions, and an end.
    SAMPLE("'fields': [{'type': 'spring', 'amount': 0.3}]",
           "'rate': 90, 'life': 0.1, 'duration': 0.1, 'shape': 'rail', 'rules': ['ceiling']",
           PARTICLES "'on': 'a', 'when': 'birth', 'bursts': [{'count': 2}], 'life': 0.1, 'facing': 'velocity'",
           PARTICLES "'on': 'b', 'rate': 30, 'life': 0.05, 'facing': 'fixed', 'blend': 'screen'",
           "'a.rules.0.amount': 0.01"),
};

#define SAMPLE_COUNT ((int)(sizeof samples / sizeof *samples))

static const uint8_t sample_pixels[4 * 4 * 4] = {255, 255, 255, 255, 40,  200, 90,  255, 255, 99,  0,   128,
                                                 0,   0,   0,   0,   200, 200, 200, 255, 9,   255, 255, 77};
static const wick_vec3 sample_corners[] = {{-1, 0, -1}, {-1, 0.1f, 1}, {1, 0, 1}, {1, 0.1f, -1}};
static const uint32_t sample_indices[] = {0, 1, 2, 0, 2, 3};
static const wick_image sample_image = {4, 4, sample_pixels};
static const wick_triangles sample_triangles = {sample_corners, 4, sample_indices, 2};

static inline bool sample_texture(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)name, (void)user, (void)error;
    asset->image = sample_image;
    return true;
}

static inline bool sample_font(const char *name, wick_font *font, void *user, wick_error *error)
{
    (void)name, (void)user, (void)error;
    *font = (wick_font){"font", 4};
    return true;
}

// A cell for each byte.
static inline bool sample_text(const wick_text_request *request, void *user, wick_error *error)
{
    (void)user;
    ptrdiff_t pitch;
    uint8_t *levels = request->create_bitmap(request, (int)strlen(request->text), 1, &pitch, error);
    return levels && memset(levels, 255, strlen(request->text));
}

static inline bool sample_mesh(const char *name, wick_triangles *triangles, void *user, wick_error *error)
{
    (void)name, (void)user, (void)error;
    *triangles = sample_triangles;
    return true;
}

static inline bool sample_model(const char *name, wick_model_asset *asset, void *user, wick_error *error)
{
    (void)name, (void)user, (void)error;
    static const wick_vertex vertices[] = {{.position = {-1, 0, 0}, .color = {255, 255, 255}},
                                           {.position = {1, 0, 0}, .u = 1, .color = {255, 0, 255}},
                                           {.position = {0, 1, 0.3f}, .v = 1, .color = {255, 255, 0}}};
    static const wick_part part = {vertices, 3, sample_indices, 1, {1, 1, 1}, NULL};
    *asset = (wick_model_asset){&part, 1, &sample_image};
    return true;
}

static const wick_assets sample_assets = {sample_texture, NULL, sample_font, sample_text, sample_mesh, sample_model};

static inline void sample_spring(const wick_field_block *block, const void *amount, void *user)
{
    (void)user;
    for (int i = 0; i < block->count; i++) {
        block->ax[i] = -*(const float *)amount * block->x[i];
    }
}

static inline void sample_rail(const wick_shape_block *block, const void *amount, void *user)
{
    (void)user;
    for (int i = 0; i < block->count; i++) {
        block->x[i] = *(const float *)amount * block->u[i];
    }
}

static inline void sample_ceiling(const wick_rule_block *block, const void *amount, void *user)
{
    (void)user;
    for (int i = 0; i < block->count; i++) {
        block->life[i] = block->y[i] > *(const float *)amount ? 0 : block->life[i];
    }
}

// `allocator` may be NULL.
static inline wick_registry *sample_registry(const wick_allocator *allocator, wick_error *error)
{
    static const wick_parameter amount = {.name = "amount", .high = 100, .fallback = {1}};
    const wick_extension extensions[] = {
        {.name = "spring", .field = sample_spring, .parameters = &amount, .parameter_count = 1},
        {.name = "rail", .shape = sample_rail, .parameters = &amount, .parameter_count = 1},
        {.name = "ceiling", .rule = sample_ceiling, .parameters = &amount, .parameter_count = 1},
    };
    return wick_registry_create(extensions, 3, allocator, error);
}

static inline wick_effect *load_sample(int index, const wick_registry *registry, wick_allocator allocator,
                                       wick_error *error)
{
    char json[2048];
    size_t length = 0;
    for (const char *letter = samples[index]; *letter; letter++) {
        json[length++] = *letter == '\'' ? '"' : *letter;
    }
    wick_load_def def = {.allocator = allocator, .assets = sample_assets, .registry = registry};
    return wick_effect_load_memory(json, length, &def, error);
}

#endif
