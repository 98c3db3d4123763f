#include "effect/meshes.h"

#include <string.h>

#include "effect/check.h"
#include "effect/shapes.h"
#include "effect/states.h"

static const wick_collider_list *colliders_of(const wick_description *description, int owner)
{
    return owner > 0 ? &description->layers[owner - 1].particles.colliders : &description->colliders;
}

bool wick_next_mesh(const wick_description *description, wick_mesh_cursor *at)
{
    for (; at->owner <= description->layer_count; at->owner++, at->passed = 0) {
        const wick_collider_list *colliders = colliders_of(description, at->owner);
        int shapes = at->owner > 0 ? wick_shape_count(&description->layers[at->owner - 1]) : 0;
        while (at->passed < shapes + colliders->count) {
            int item = at->passed++;
            at->collider = item < shapes ? -1 : item - shapes;
            if (at->collider >= 0 && colliders->items[at->collider].type == WICK_COLLIDER_MESH) {
                at->file = &colliders->items[at->collider].file;
                return true;
            }
            wick_shape *shape = at->collider < 0 ? wick_shape_of(&description->layers[at->owner - 1], item) : NULL;
            if (at->collider < 0 && shape->type == WICK_SHAPE_MESH) {
                at->file = &shape->file;
                return true;
            }
        }
    }
    return false;
}

static wick_place *go_to(wick_place *place, const wick_description *description, const wick_mesh_cursor *at)
{
    if (at->collider < 0) {
        return wick_place_at_shape(place, description, at->owner - 1, at->passed - 1, "file");
    }
    if (at->owner > 0) {
        wick_place_at_layer(place, description, at->owner - 1, "colliders");
    } else {
        place->depth = 0;
        wick_place_enter(place, "colliders");
    }
    wick_place_enter_item(place, at->collider, colliders_of(description, at->owner)->items[at->collider].name);
    wick_place_enter(place, "file");
    return place;
}

static wick_mesh *find(const wick_named_mesh *const *files, int count, const char *name)
{
    for (int i = 0; i < count; i++) {
        if (strcmp(files[i]->name, name) == 0) {
            return files[i]->mesh;
        }
    }
    return NULL;
}

static int list_more(const wick_description *description, const wick_named_mesh *files[WICK_MAX_MESHES], int count)
{
    for (wick_mesh_cursor at = {0}; count < WICK_MAX_MESHES && wick_next_mesh(description, &at);) {
        if (!find(files, count, at.file->name)) {
            files[count++] = at.file;
        }
    }
    return count;
}

int wick_meshes_list(const wick_description *description, const wick_named_mesh *files[WICK_MAX_MESHES])
{
    return list_more(description, files, 0);
}

static wick_mesh *create(const char *name, bool collides, const wick_assets *assets, const wick_allocator *allocator,
                         wick_error *error)
{
    int stock = wick_word_index(wick_stock_mesh_names, name);
    if (stock >= 0) {
        return wick_mesh_create_stock(stock, collides, allocator, error);
    }
    if (!assets) {
        wick_error_set(error, WICK_ERROR_INVALID,
                       "a running instance gets a new mesh only through wick_set_mesh or wick_replace");
        return NULL;
    }
    wick_triangles triangles = {0};
    wick_error_set(error, WICK_ERROR_INVALID, "%s",
                   assets->mesh ? "the mesh callback did not find it" : "the effect has no mesh callback");
    if (!assets->mesh || !assets->mesh(name, &triangles, assets->user, error)) {
        return NULL;
    }
    return wick_mesh_create(triangles, collides, allocator, error);
}

// Gives a mesh to the property at `first`, and to all later ones of the same name.
static bool resolve_name(wick_description *draft, wick_mesh_cursor first, wick_mesh *twin, const wick_assets *assets,
                         wick_error *error)
{
    const char *name = first.file->name;
    bool collides = first.collider >= 0;
    for (wick_mesh_cursor at = first; !collides && wick_next_mesh(draft, &at);) {
        collides = at.collider >= 0 && strcmp(at.file->name, name) == 0;
    }
    if (!twin) {
        first.file->mesh = create(name, collides, assets, &draft->allocator, error);
    } else if (collides && !twin->tree) {
        first.file->mesh = wick_mesh_create(twin->triangles, true, &draft->allocator, error);
    } else {
        first.file->mesh = wick_mesh_retain(twin);
    }
    for (wick_mesh_cursor at = first; wick_next_mesh(draft, &at);) {
        if (strcmp(at.file->name, name) == 0) {
            at.file->mesh = wick_mesh_retain(first.file->mesh);
        }
    }
    return first.file->mesh != NULL;
}

bool wick_refuse_mesh(wick_place *place, const char *name, const char *const *stock, const wick_error *cause)
{
    wick_phrase shown = wick_phrase_excerpt(name, SIZE_MAX);
    if (cause->status == WICK_ERROR_MEMORY || strpbrk(name, "./")) {
        wick_place_report(place, cause->status, "cannot use \"%s\": %s", shown.text, cause->message);
    } else {
        wick_place_report(place, cause->status, "\"%s\" is neither a usable mesh (%s) nor a stock mesh; %s", shown.text,
                          cause->message, wick_phrase_suggest(name, stock).text);
    }
    return false;
}

bool wick_meshes_resolve(wick_description *draft, const wick_description *original, const wick_assets *assets,
                         wick_place *place)
{
    const wick_named_mesh *known[WICK_MAX_MESHES];
    int known_count = wick_meshes_list(original, known), count = 0;
    for (wick_mesh_cursor at = {0}; wick_next_mesh(draft, &at);) {
        if (at.file->mesh) {
            continue;
        }
        if (++count > WICK_MAX_MESHES) {
            return wick_refuse_limit(go_to(place, draft, &at), "the effect is over the limit of %d different meshes",
                                     WICK_MAX_MESHES);
        }
        wick_error cause = {0};
        if (!resolve_name(draft, at, find(known, known_count, at.file->name), assets, &cause)) {
            return wick_refuse_mesh(go_to(place, draft, &at), at.file->name, wick_stock_mesh_names, &cause);
        }
    }
    return true;
}

const wick_triangles *wick_effect_mesh(const wick_effect *effect, int index, const char **name)
{
    wick_description *description = effect && index >= 0 ? wick_effect_share(effect, NULL) : NULL;
    const wick_named_mesh *files[WICK_MAX_MESHES], *found = NULL;
    int count = description ? wick_meshes_list(description, files) : 0;
    if (description && description->states.variants) {
        count = list_more(description->states.variants->library, files, count);
    }
    for (int i = 0; i < count && !found; i++) {
        found = wick_word_index(wick_stock_mesh_names, files[i]->name) < 0 && index-- == 0 ? files[i] : NULL;
    }
    wick_description_release(description);
    if (found && name) {
        *name = found->name;
    }
    return found ? &found->mesh->triangles : NULL;
}
