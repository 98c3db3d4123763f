// An effect as the simulation reads it. Lengths are in the file's units; angles in degrees; colors in linear light.
// Members marked "derived" are not properties: they are worked out after every change.
#ifndef WICK_EFFECT_DESCRIPTION_H
#define WICK_EFFECT_DESCRIPTION_H

#include <math.h>

#include <wick/draw.h>
#include <wick/effect.h>

#include "base/atomic.h"
#include "effect/collider_description.h"
#include "effect/fluid_description.h"
#include "effect/look_description.h"
#include "effect/motion_description.h"
#include "effect/scene_description.h"
#include "effect/state_description.h"

typedef enum wick_field_type {
    WICK_FIELD_GRAVITY,
    WICK_FIELD_BUOYANCY,
    WICK_FIELD_WIND,
    WICK_FIELD_AIR,
    WICK_FIELD_VORTEX,
    WICK_FIELD_ATTRACTOR,
    WICK_FIELD_TURBULENCE,
    WICK_FIELD_FLOW,
} wick_field_type;

typedef struct wick_axis_choice {
    bool random;
    wick_vec3 direction; // Of any length but 0.
} wick_axis_choice;

typedef struct wick_field {
    wick_field_type type;
    char name[WICK_NAME_SIZE]; // May be empty.
    char on[WICK_NAME_SIZE];   // May be empty.
    wick_anchor space;
    wick_vec3 position;
    wick_value strength;        // All types. For gravity it multiplies `acceleration`.
    wick_value radius;          // Vortex and attractor.
    wick_vec3 acceleration;     // Gravity.
    wick_vec3 velocity;         // Wind and air.
    float gust;                 // Wind and air.
    wick_axis_choice axis;      // Vortex.
    float scale, speed;         // Turbulence.
    char layer[WICK_NAME_SIZE]; // Flow. May be empty.
    wick_custom custom;

    int fluid;    // Derived, for a flow: the index of `layer`.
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
    double every; // INFINITY when left out.
    int times;    // 0 when left out, which means no end.
} wick_burst;

// The most times that it fires within any `window` of seconds.
static inline double wick_burst_firings(const wick_burst *burst, double window)
{
    double firings = floor(window / burst->every) + 1;
    return burst->times > 0 && burst->times < firings ? burst->times : firings;
}

typedef struct wick_burst_list {
    wick_burst *items; // In the file's order, which need not be that of time.
    int count;
} wick_burst_list;

typedef enum wick_when {
    WICK_WHEN_LIFE,
    WICK_WHEN_BIRTH,
    WICK_WHEN_DEATH,
    WICK_WHEN_COLLISION,
} wick_when;

// Which of the rarer groups of properties a layer uses, so that one test spares the others all of a group's.
typedef enum wick_trait {
    WICK_TRAIT_AIMED = 1,     // Its births have more to them than a shape, a cone, a speed and a life.
    WICK_TRAIT_PROPELLED = 2, // Its launch velocity changes over life, so that is kept apart from what forces add.
    WICK_TRAIT_SLIDES = 4,
    WICK_TRAIT_WHIRLS = 8,   // It has a radial or a tangential acceleration.
    WICK_TRAIT_SHAPED = 16,  // Its sprites are not squares of `size` × `size_over_life`.
    WICK_TRAIT_TURNED = 32,  // Their angle is more than a rotation and a spin.
    WICK_TRAIT_PAINTED = 64, // Their color is more than a product of linear ones.
    WICK_TRAIT_OBLONG = 128, // They have a height of their own. They are shaped too.
} wick_trait;

// Ages are divided by lives, so none is shorter.
#define WICK_SHORTEST_LIFE 1e-6f

typedef struct wick_particles_description {
    wick_value rate; // Already 0 if it was left out and there are bursts.
    wick_burst_list bursts;
    char on[WICK_NAME_SIZE];
    wick_when when;
    bool rate_given, bursts_given, when_given, normal_given;
    bool thinning, inherit_color;
    int local;     // A choice: whether its particles move with the instance.
    int max_count; // Negative when left out.
    float rate_over_distance;
    double cycle;
    wick_launch launch;

    wick_vec3 direction; // Of any length but 0.
    float spread;
    wick_value speed;
    float inherit_velocity; // The share of the emitter's or the parent's velocity that a newborn gets.
    wick_value life, temperature, rotation, spin;

    wick_value drag, cooling;
    wick_field_list fields;
    wick_collider_list colliders;
    wick_rule_list rules;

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

    wick_shape shape;
    wick_axis_values acceleration;
    wick_value orbit, spin_decay, alpha_decay;
    wick_vec3 orbit_axis; // Of any length but 0.
    float speed_limit;    // INFINITY when left out.
    float collision_radius;
    wick_form form;
    wick_facing facing;
    wick_vec3 normal; // Of any length but 0.
    wick_sorting sort;
    float lit;
    wick_frame_playing flipbook;
    wick_image_list textures;
    wick_curve rate_over_cycle, speed_over_life;
    float glow;
    wick_named_model mesh;

    int min_count;
    float chance, alpha_power;
    wick_vec3 scatter;
    wick_fan fan;
    wick_texture_fit texture_fit;
    wick_rotation_origin rotation_from;
    bool angle_given, end_distance_given, height_given, end_color_given;
    unsigned traits; // Derived: a bit for each wick_trait.
    wick_value angle, distance, end_distance, radial_acceleration, tangential_acceleration, spin_acceleration, height;
    wick_color_value end_color;
    wick_curve life_over_cycle, shape_over_cycle;
    wick_change angle_change, speed_change, size_change, height_change, rotation_change, alpha_change;
    wick_slide slide;
    float largest_size;                                // Derived: no width is greater.
    wick_proportion proportions[WICK_MAX_TEXTURE_SET]; // Derived, for each of `textures`, or else for the one.
    wick_gradient encoded_gradient; // Derived: `color_over_life` as sRGB values, if the effect blends those.
} wick_particles_description;

typedef enum wick_layer_type {
    WICK_LAYER_PARTICLES,
    WICK_LAYER_HEAT,
    WICK_LAYER_RIPPLE,
    WICK_LAYER_FLUID,
    WICK_LAYER_TYPE_COUNT,
} wick_layer_type;

typedef struct wick_layer_description {
    wick_layer_type type;
    char name[WICK_NAME_SIZE]; // Unique and never empty.
    wick_vec3 position;
    double start, duration; // `duration` is INFINITY when left out.
    bool visible;

    uint32_t key;       // Derived: wick_hash_text(name).
    int parent;         // Derived: the index of the layer it emits from, or -1.
    int depth;          // Derived: how many layers lie above it through `parent`.
    bool carries;       // Derived: a field or a layer rides on it.
    bool carries_field; // Derived.
    bool is_ridden;     // Derived: a flow field follows it.
    bool reports_hits;  // Derived: a layer emits at its collisions.
    bool odometer;      // Derived: a layer emits by the distance that its particles travel.
    bool unbounded;     // Derived: it emits by distance or at collisions, so `peak_count` is only a guess.
    double peak_count;  // Derived: an upper bound on its live particles.

    // Only those of its type mean anything.
    wick_particles_description particles;
    wick_grid_description grid;
    wick_heat_description heat;
    wick_ripple_description ripple;
    wick_palette_choice heat_palette;
    wick_fluid_description fluid;

    wick_prop_list held_scene; // Only in a library: see wick_library_add.
} wick_layer_description;

// Whether it is a heat or a ripple layer.
static inline bool wick_layer_is_grid(const wick_layer_description *layer)
{
    return layer->type == WICK_LAYER_HEAT || layer->type == WICK_LAYER_RIPPLE;
}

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
    const wick_registry *registry; // May be NULL.
    char name[WICK_NAME_SIZE];     // May be empty.
    float unit;
    int tick_rate;
    double warmup;
    bool planar;
    float quality;
    wick_camera_description camera;
    wick_post post;
    wick_field_list fields;
    wick_collider_list colliders;
    wick_light_list lights;
    wick_prop_list scene;
    bool scene_given;
    wick_ambient ambient;
    wick_states states;
    wick_timeline timeline;
    wick_layer_description *layers; // With the count, this is laid out like the other lists.
    int layer_count;
    int depth_count; // Derived: one more than the greatest `depth`.
} wick_description;

// Returns a new reference to the effect as it is now, or NULL if it is not valid as a whole.
WICK_API wick_description *wick_effect_share(const wick_effect *effect, wick_error *error);

wick_camera_description wick_effect_camera_description(const wick_effect *effect, float *unit);

wick_description *wick_description_retain(wick_description *description);
WICK_API void wick_description_release(wick_description *description);

// Changes one property of a running instance's description, which is first replaced by a private copy from
// `allocator` if it is shared. It refuses what applies only on restart. On failure `*description` is the same pointer
// with the same content. Setting a number in a private copy allocates nothing.
bool wick_description_set_live(wick_description **description, const char *path, wick_setting setting,
                               const wick_allocator *allocator, wick_error *error);

#endif
