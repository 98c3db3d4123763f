// An effect as the simulation reads it. Lengths are in the file's units; angles in degrees; colors in linear light.
// Members marked "derived" are not properties: they are worked out after every change.
#ifndef WICK_EFFECT_DESCRIPTION_H
#define WICK_EFFECT_DESCRIPTION_H

#include <wick/draw.h>
#include <wick/effect.h>

#include "base/atomic.h"
#include "effect/grid_description.h"

// A Gaussian value never strays further than this many sigmas.
#define WICK_GAUSSIAN_LIMIT 5.0f

typedef enum wick_distribution {
    WICK_CONSTANT,
    WICK_UNIFORM,  // The deviate is uniform from -1 to 1.
    WICK_GAUSSIAN, // The deviate is normal.
    WICK_NOISE,    // The deviate is smooth noise with a sigma of 1.
} wick_distribution;

// Every value is clamp(center + spread × deviate, low, high), so a particle need only remember its deviate.
typedef struct wick_value {
    wick_distribution distribution;
    double center, spread;
    float scale, speed; // Noise only. 0 means that it does not vary with place, or with time.
    float low, high;    // Derived: the least and the most it can be, within the property's range.
    double min, max;    // Uniform only: as written, since `center` and `spread` are rounded.
} wick_value;

// The same for colors. One deviate serves all channels, which are clamped to 0 and 1.
typedef struct wick_color_value {
    wick_distribution distribution;
    wick_color center, spread;
    float scale, speed;
    uint32_t codes[2]; // As written, in sRGB: the color, or min and max, or mean and sigma (0 if that is a number).
} wick_color_value;

// Keys are in order of time. Two at one time make a step. No keys means 1 throughout.
typedef struct wick_curve {
    int count;
    struct wick_curve_key {
        float time, value;
        float slope; // Derived: toward the next key; 0 for the last, or before a step.
    } keys[WICK_MAX_KEYS];
} wick_curve;

typedef struct wick_gradient {
    int count;
    struct wick_gradient_key {
        float time;
        wick_color value;
        wick_color slope; // Derived, as for a curve.
        uint32_t code;    // `value` as written, in sRGB.
    } keys[WICK_MAX_KEYS];
} wick_gradient;

typedef enum wick_shape_type {
    WICK_SHAPE_POINT,
    WICK_SHAPE_LINE,
    WICK_SHAPE_BOX,
    WICK_SHAPE_DISC,
    WICK_SHAPE_RING,
    WICK_SHAPE_SPHERE,
    WICK_SHAPE_GAUSSIAN,
} wick_shape_type;

typedef struct wick_shape {
    wick_shape_type type;
    wick_vec3 from, to; // Line.
    wick_vec3 size;     // Box: its full extent.
    wick_vec3 sigma;    // Gaussian.
    float radius;       // Disc, ring and sphere.
    float inner_radius; // Ring. Negative when left out, which means the same as `radius`.
    bool surface;       // Sphere.
    bool even;
} wick_shape;

typedef enum wick_field_type {
    WICK_FIELD_GRAVITY,
    WICK_FIELD_BUOYANCY,
    WICK_FIELD_WIND,
    WICK_FIELD_VORTEX,
    WICK_FIELD_ATTRACTOR,
    WICK_FIELD_TURBULENCE,
} wick_field_type;

typedef enum wick_field_space {
    WICK_SPACE_EFFECT,
    WICK_SPACE_WORLD,
} wick_field_space;

typedef struct wick_axis_choice {
    bool random;
    wick_vec3 direction; // Of any length but 0.
} wick_axis_choice;

typedef struct wick_field {
    wick_field_type type;
    char name[WICK_NAME_SIZE]; // May be empty.
    char on[WICK_NAME_SIZE];   // May be empty.
    wick_field_space space;
    wick_vec3 position;
    wick_value strength;    // All types. For gravity it multiplies `acceleration`.
    wick_value radius;      // Vortex and attractor.
    wick_vec3 acceleration; // Gravity.
    wick_vec3 velocity;     // Wind.
    float gust;             // Wind.
    wick_axis_choice axis;  // Vortex.
    float scale, speed;     // Turbulence.

    int carrier;  // Derived: the index of the layer `on`, or -1.
    uint32_t key; // Derived: a hash of its layer's name, and of its own name or else its place among its type.
} wick_field;

typedef struct wick_field_list {
    wick_field *items;
    int count;
} wick_field_list;

typedef struct wick_burst {
    double time; // After the layer's start, or the parent's birth.
    int count;
} wick_burst;

typedef struct wick_burst_list {
    wick_burst *items; // In the file's order, which need not be that of time.
    int count;
} wick_burst_list;

typedef enum wick_blend {
    WICK_BLEND_ADD,
    WICK_BLEND_ALPHA,
    WICK_BLEND_FLAME,
} wick_blend;

typedef enum wick_when {
    WICK_WHEN_LIFE,
    WICK_WHEN_BIRTH,
    WICK_WHEN_DEATH,
} wick_when;

typedef struct wick_flame_description {
    int sheets;
    float thickness, scale, speed, warp, ridges, onset, threshold, brightness;
} wick_flame_description;

typedef struct wick_palette_choice {
    int stock; // An index into wick_stock_palette_names, if the gradient has no keys.
    wick_gradient gradient;
} wick_palette_choice;

typedef struct wick_particles_description {
    wick_value rate; // Already 0 if it was left out and there are bursts.
    wick_burst_list bursts;
    char on[WICK_NAME_SIZE];
    wick_when when;
    bool rate_given, bursts_given, when_given;

    wick_shape shape;
    wick_vec3 direction; // Of any length but 0.
    float spread;
    wick_value speed;
    float inherit_velocity; // The share of the emitter's or the parent's velocity that a newborn gets.
    wick_value life, temperature, rotation, spin;

    wick_value drag, cooling;
    wick_field_list fields;

    wick_value size, alpha, intensity;
    wick_color_value color;
    float stretch;
    wick_blend blend;
    wick_texture *texture; // Derived from its name. Never NULL.
    wick_palette *palette; // Derived. Never NULL when `blend` is flame.
    wick_flame_description flame;
    wick_curve size_over_life, alpha_over_life;
    wick_gradient color_over_life;
    char texture_name[WICK_MAX_TEXTURE_NAME + 1];
    wick_palette_choice palette_choice;
} wick_particles_description;

typedef enum wick_layer_type {
    WICK_LAYER_PARTICLES,
    WICK_LAYER_HEAT,
    WICK_LAYER_RIPPLE,
    WICK_LAYER_TYPE_COUNT,
} wick_layer_type;

typedef struct wick_layer_description {
    wick_layer_type type;
    char name[WICK_NAME_SIZE]; // Unique and never empty.
    wick_vec3 position;
    double start, duration; // `duration` is INFINITY when left out.
    bool visible;

    uint32_t key;      // Derived: wick_hash_text(name).
    int parent;        // Derived: the index of the layer it emits from, or -1.
    int depth;         // Derived: how many layers lie above it through `parent`.
    bool carries;      // Derived: a field or a layer rides on it.
    double peak_count; // Derived: an upper bound on its live particles.

    // Only those of its type mean anything.
    wick_particles_description particles;
    wick_grid_description grid;
    wick_heat_description heat;
    wick_ripple_description ripple;
    wick_palette_choice heat_palette;
} wick_layer_description;

typedef struct wick_camera_description {
    bool given;
    wick_vec3 position, target;
    float fov;
    float height; // Above 0, the view is orthographic.
} wick_camera_description;

// Shared by reference count, and immutable while it is shared.
typedef struct wick_description {
    wick_atomic references;
    wick_allocator allocator;
    char name[WICK_NAME_SIZE]; // May be empty.
    float unit;
    int tick_rate;
    double warmup;
    bool planar;
    float quality;
    wick_camera_description camera;
    wick_post post;
    wick_field_list fields;
    wick_layer_description *layers; // With the count, this is laid out like the other lists.
    int layer_count;
    int depth_count; // Derived: one more than the greatest `depth`.
} wick_description;

// Returns a new reference to the effect as it is now, or NULL if it is not valid as a whole.
wick_description *wick_effect_share(const wick_effect *effect, wick_error *error);

wick_camera_description wick_effect_camera_description(const wick_effect *effect, float *unit);

wick_description *wick_description_retain(wick_description *description);
void wick_description_release(wick_description *description);

// Changes one property of a running instance's description, which is first replaced by a private copy from
// `allocator` if it is shared. It refuses what applies only on restart. On failure `*description` is the same pointer
// with the same content. Setting a number in a private copy allocates nothing.
bool wick_description_set_live(wick_description **description, const char *path, wick_setting setting,
                               const wick_allocator *allocator, wick_error *error);

#endif
