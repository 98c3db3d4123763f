/// The host's own fields, shapes and rules, which effect files then use like the built-in ones.
///
/// Each is a function over arrays of up to 256 particles. It may run on several threads at once, so it should only read
/// `user`. Places are on the effect's axes and in its units. Numbers that it gives are held within ±1e12, and a NaN
/// counts as 0. To keep the same bits everywhere, treat each particle alone, and avoid libm's sin, exp and the like.
#ifndef WICK_EXTENSION_H
#define WICK_EXTENSION_H

#include <wick/effect.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WICK_MAX_EXTENSIONS 16     ///< Of each kind, in one registry.
#define WICK_MAX_PROPERTY_BYTES 64 ///< Of the struct that holds an extension's properties.
#define WICK_MAX_RULES 16          ///< In each layer.

/// Points for a field to push, measured from its `position`.
typedef struct wick_field_block {
    int count;
    double time; ///< The instance's seconds, warm-up included. In a loop, it starts again with each period.
    const float *x, *y, *z;
    float *ax, *ay, *az; ///< Zeros, to be set to the acceleration. The field's `strength` then multiplies it.
} wick_field_block;

/// Births for a shape to place.
typedef struct wick_shape_block {
    int count;
    const float *u, *v, *w; ///< From 0 up to 1: random, or without clumps if the shape is `even`.
    float *x, *y, *z;       ///< Zeros, to be set to the place.
    float *nx, *ny, *nz;    ///< Zeros, which may be set to the normal.
} wick_shape_block;

/// Particles that have just moved by a step, and have yet to collide. Places are measured from the emitter.
/// Some may have died already: changes to those make no difference.
typedef struct wick_rule_block {
    int count;
    double time;          ///< As for a field. The step ends then.
    const float *seconds; ///< The step's length: a tick, or a newborn's age.
    const float *age;
    const float *random; ///< From 0 up to 1, and the same all through a particle's life.
    float *x, *y, *z, *vx, *vy, *vz;
    float *red, *green, *blue; ///< They multiply its color, in linear light, and keep their values.
    float *life;               ///< Can only be shortened. At or below `age`, it dies as the step ends.
} wick_rule_block;

/// One of an extension's own properties: a float, or a wick_vec3, in a struct of the host's.
typedef struct wick_parameter {
    const char *name;
    size_t offset;
    double low, high;   ///< The range of each number, within ±1e6.
    double fallback[3]; ///< The default.
    bool is_vector;
    const char *help; ///< May be NULL.
} wick_parameter;

/// Exactly one of the three functions is set. `properties` points at the struct that the parameters describe.
typedef struct wick_extension {
    const char *name; ///< Its `type` in a file.
    void (*field)(const wick_field_block *block, const void *properties, void *user);
    void (*shape)(const wick_shape_block *block, const void *properties, void *user);
    void (*rule)(const wick_rule_block *block, const void *properties, void *user);
    const wick_parameter *parameters;
    int parameter_count;
    void *user;
} wick_extension;

/// The property table with the extensions added. Give it to wick_effect_def or wick_load_def, and to wick_world_def for
/// wick_add_field. It must outlive what is made with it, and the texts in `extensions` must outlive it.
/// `allocator` may be NULL.
WICK_API wick_registry *wick_registry_create(const wick_extension *extensions, int count,
                                             const wick_allocator *allocator, wick_error *error);

/// Accepts NULL.
WICK_API void wick_registry_destroy(wick_registry *registry);

/// As wick_effect_group, with the extensions.
WICK_API const wick_group *wick_registry_group(const wick_registry *registry);

#ifdef __cplusplus
}
#endif

#endif
