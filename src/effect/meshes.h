// The meshes that an effect names, in shapes and colliders. A description holds one for each name.
#ifndef WICK_EFFECT_MESHES_H
#define WICK_EFFECT_MESHES_H

#include "effect/description.h"
#include "effect/place.h"

// A property that names a mesh. Start from all zeros, and call wick_next_mesh before each.
typedef struct wick_mesh_cursor {
    wick_named_mesh *file;
    int owner;    // 0 for the effect itself, and then 1 for its first layer.
    int passed;   // How many of the owner's properties have been looked at: its shapes, then each collider.
    int collider; // Which one it belongs to, or -1 for a shape.
} wick_mesh_cursor;

bool wick_next_mesh(const wick_description *description, wick_mesh_cursor *at);

// As wick_materials_resolve.
bool wick_meshes_resolve(wick_description *draft, const wick_description *original, const wick_assets *assets,
                         wick_place *place);

// Says why `name`, which is none of `stock`, cannot be used. It is false.
bool wick_refuse_mesh(wick_place *place, const char *name, const char *const *stock, const wick_error *cause);

// Lists the first property of each name, and returns how many there are.
int wick_meshes_list(const wick_description *description, const wick_named_mesh *files[WICK_MAX_MESHES]);

#endif
