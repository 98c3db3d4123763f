#include "effect/library.h"

#include <string.h>

#include "base/memory.h"

wick_description *wick_library_create(int descriptions, int layers, const wick_allocator *allocator)
{
    size_t places = (size_t)layers + (size_t)descriptions;
    wick_description *library = wick_allocate(allocator, 1, sizeof *library + places * sizeof *library->layers);
    if (library) {
        memset(library, 0, sizeof *library);
        library->layers = (wick_layer_description *)(library + 1);
    }
    return library;
}

void wick_library_add(wick_description *library, const wick_description *description)
{
    // The effect's own colliders and scene go in a layer that has nothing else.
    if (description->colliders.count > 0 || description->scene.count > 0) {
        wick_layer_description *holder = &library->layers[library->layer_count++];
        memset(holder, 0, sizeof *holder);
        holder->particles.colliders = description->colliders;
        holder->held_scene = description->scene;
    }
    for (int i = 0; i < description->layer_count; i++) {
        library->layers[library->layer_count++] = description->layers[i];
    }
}
