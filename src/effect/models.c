#include "effect/models.h"

#include <string.h>

#include "base/memory.h"
#include "draw/model.h"
#include "draw/model_stock.h"
#include "draw/texture.h"
#include "effect/check.h"
#include "effect/meshes.h"
#include "effect/scene.h"
#include "mesh/mesh.h"

bool wick_next_model(const wick_description *description, wick_model_cursor *at)
{
    for (; at->owner <= description->layer_count; at->owner++, at->passed = 0) {
        wick_layer_description *layer = at->owner > 0 ? &description->layers[at->owner - 1] : NULL;
        const wick_prop_list *props = layer ? &layer->held_scene : &description->scene;
        int index = at->passed++;
        if (index < props->count) {
            at->file = &props->items[index].mesh;
            return true;
        }
        if (index == props->count && layer && layer->particles.form == WICK_FORM_MESH) {
            at->file = &layer->particles.mesh;
            return true;
        }
    }
    return false;
}

// The first property of this name, or NULL.
static const wick_named_model *find(const wick_description *description, const char *name)
{
    for (wick_model_cursor at = {0}; wick_next_model(description, &at);) {
        if (strcmp(at.file->name, name) == 0) {
            return at.file;
        }
    }
    return NULL;
}

// Parts whose images have the same pixels share a texture. `*made` is only set to a new one.
static bool give_texture(wick_part *parts, const wick_image *images, int index, wick_texture **made,
                         const wick_allocator *allocator, wick_error *error)
{
    for (int earlier = 0; earlier < index; earlier++) {
        if (images[earlier].pixels == images[index].pixels && images[earlier].width == images[index].width &&
            images[earlier].height == images[index].height) {
            parts[index].texture = parts[earlier].texture;
            return true;
        }
    }
    parts[index].texture = *made = wick_texture_create(images[index], 0, allocator, error);
    return *made != NULL;
}

static wick_model *create_from_asset(const wick_model_asset *asset, const wick_allocator *allocator, wick_error *error)
{
    int count = asset->part_count;
    if (!asset->images || !asset->parts || count < 1 || count > WICK_MAX_MODEL_PARTS) {
        return wick_model_create_welded(asset->parts, count, WICK_USUAL_CREASE, allocator, error);
    }
    wick_part *parts = wick_allocate_zeroed(allocator, (size_t)count, sizeof *parts + sizeof(wick_texture *));
    if (!parts) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    wick_texture **textures = (wick_texture **)(parts + count);
    bool done = true;
    for (int i = 0; done && i < count; i++) {
        parts[i] = asset->parts[i];
        done = !asset->images[i].pixels || give_texture(parts, asset->images, i, &textures[i], allocator, error);
    }
    wick_model *model = done ? wick_model_create_welded(parts, count, WICK_USUAL_CREASE, allocator, error) : NULL;
    for (int i = 0; i < count; i++) {
        wick_texture_release(textures[i]);
    }
    wick_release(allocator, parts);
    return model;
}

static wick_model *create_from_triangles(wick_triangles given, const wick_allocator *allocator, wick_error *error)
{
    wick_mesh *mesh = wick_mesh_create(given, false, allocator, error);
    if (!mesh) {
        return NULL;
    }
    const wick_triangles *sound = &mesh->triangles;
    wick_vertex *vertices = wick_allocate(allocator, sound->position_count, sizeof *vertices);
    wick_model *model = NULL;
    if (vertices || wick_fail_memory(error)) {
        for (size_t i = 0; i < sound->position_count; i++) {
            vertices[i] = (wick_vertex){.position = sound->positions[i], .color = {255, 255, 255, 255}};
        }
        wick_part part = {vertices, sound->position_count, sound->indices, sound->triangle_count, {1, 1, 1}, NULL};
        model = wick_model_create_welded(&part, 1, WICK_USUAL_CREASE, allocator, error);
    }
    wick_release(allocator, vertices);
    wick_mesh_release(mesh);
    return model;
}

static wick_model *create(const char *name, const wick_assets *assets, const wick_allocator *allocator,
                          wick_error *error)
{
    int stock = wick_word_index(wick_stock_model_names, name);
    if (stock >= 0) {
        return wick_model_create_stock(stock, allocator, error);
    }
    if (!assets || !(assets->model || assets->mesh)) {
        wick_error_set(error, WICK_ERROR_INVALID, "%s",
                       assets ? "the effect has no model callback"
                              : "a running instance gets a new model only through a state or wick_replace");
        return NULL;
    }
    wick_error_set(error, WICK_ERROR_INVALID, "the %s callback did not find it", assets->model ? "model" : "mesh");
    if (assets->model) {
        wick_model_asset asset = {0};
        return assets->model(name, &asset, assets->user, error) ? create_from_asset(&asset, allocator, error) : NULL;
    }
    wick_triangles triangles = {0};
    return assets->mesh(name, &triangles, assets->user, error) ? create_from_triangles(triangles, allocator, error)
                                                               : NULL;
}

bool wick_models_resolve(wick_description *draft, const wick_description *original, const wick_assets *assets,
                         wick_place *place)
{
    for (wick_model_cursor at = {0}; wick_next_model(draft, &at);) {
        const char *name = at.file->name;
        const wick_named_model *twin = find(draft, name);
        twin = twin->model ? twin : find(original, name);
        wick_error cause = {0};
        at.file->model = twin ? wick_model_retain(twin->model) : create(name, assets, &draft->allocator, &cause);
        if (!at.file->model) {
            return wick_refuse_mesh(at.owner > 0 ? wick_place_at_layer(place, draft, at.owner - 1, "mesh")
                                                 : wick_place_at_prop(place, draft, at.passed - 1, "mesh"),
                                    name, wick_stock_model_names, &cause);
        }
    }
    return true;
}

const wick_model *wick_models_get(const wick_description *description, int index, const char **name)
{
    for (wick_model_cursor at = {0}; index >= 0 && wick_next_model(description, &at);) {
        *name = at.file->name;
        if (wick_word_index(wick_stock_model_names, *name) < 0 && find(description, *name) == at.file && index-- == 0) {
            return at.file->model;
        }
    }
    return NULL;
}
