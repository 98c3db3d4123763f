// The host's new meshes and images for a running instance.
#include "base/error.h"
#include "base/float_mode.h"
#include "effect/meshes.h"
#include "effect/pictures.h"
#include "effect/shapes.h"
#include "world/world.h"

// One of the two, and whom it is for.
typedef struct supply {
    const char *name;
    const wick_triangles *triangles;
    const wick_image *image;
} supply;

static bool is_for(const supply *given, const char *name)
{
    return !given->name || strcmp(given->name, name) == 0;
}

static bool refuse_name(const supply *given, const char *what, wick_error *error)
{
    return given->name ? wick_fail(error, WICK_ERROR_INVALID, "the instance has no %s whose file is \"%s\"", what,
                                   wick_phrase_excerpt(given->name, SIZE_MAX).text)
                       : wick_fail(error, WICK_ERROR_INVALID, "the instance has no %s", what);
}

static bool replace_mesh(wick_description *description, wick_mesh *old, wick_triangles triangles, wick_error *error)
{
    int holders = 0;
    for (wick_mesh_cursor at = {0}; wick_next_mesh(description, &at);) {
        holders += at.file->mesh == old;
    }
    if (wick_atomic_load(&old->references) == holders && wick_mesh_can_hold(old, triangles)) {
        return wick_mesh_refill(old, triangles, error);
    }
    wick_mesh *mesh = wick_mesh_create(triangles, old->tree != NULL, &description->allocator, error);
    for (wick_mesh_cursor at = {0}; mesh && holders > 0 && wick_next_mesh(description, &at);) {
        if (at.file->mesh == old) {
            at.file->mesh = wick_mesh_retain(mesh);
            holders--;
            wick_mesh_release(old);
        }
    }
    wick_mesh_release(mesh);
    return holders == 0;
}

static bool supply_meshes(wick_description *description, const supply *given, wick_error *error)
{
    const wick_named_mesh *files[WICK_MAX_MESHES];
    int count = wick_meshes_list(description, files);
    bool found = false;
    for (int i = 0; i < count; i++) {
        if (is_for(given, files[i]->name)) {
            found = true;
            if (!replace_mesh(description, files[i]->mesh, *given->triangles, error)) {
                return false;
            }
        }
    }
    return found || refuse_name(given, "mesh shape or collider", error);
}

// Shapes that share a picture all get the new one, when the first of them is reached.
static bool replace_picture(wick_description *description, const wick_shape *shape, wick_pixel_rows rows,
                            wick_error *error)
{
    wick_picture *old = shape->picture;
    int holders = 0;
    for (wick_shape_cursor at = {0}; wick_next_shape(description, &at);) {
        if (at.shape->picture == old && holders == 0 && at.shape != shape) {
            return true;
        }
        holders += at.shape->picture == old;
    }
    if (wick_atomic_load(&old->references) == holders && (size_t)rows.width * (size_t)rows.height <= old->room) {
        wick_picture_refill(old, rows);
        return true;
    }
    wick_picture *picture = wick_picture_create(rows, old->weight, &description->allocator, error);
    for (wick_shape_cursor at = {0}; picture && holders > 0 && wick_next_shape(description, &at);) {
        if (at.shape->picture == old) {
            at.shape->picture = wick_picture_retain(picture);
            holders--;
            wick_picture_release(old);
        }
    }
    wick_picture_release(picture);
    return holders == 0;
}

static bool takes_image(const wick_shape *shape, const supply *given)
{
    return shape->type == WICK_SHAPE_IMAGE && is_for(given, shape->image.name);
}

static bool supply_images(wick_description *description, const supply *given, wick_error *error)
{
    wick_pixel_rows rows = wick_rows_of(*given->image);
    bool found = false;
    for (wick_shape_cursor at = {0}; wick_next_shape(description, &at);) {
        if (takes_image(at.shape, given)) {
            found = true;
            if (!wick_picture_check(rows, at.shape->picture->weight, error)) {
                return false;
            }
        }
    }
    for (wick_shape_cursor at = {0}; wick_next_shape(description, &at);) {
        if (takes_image(at.shape, given) && !replace_picture(description, at.shape, rows, error)) {
            return false;
        }
    }
    return found || refuse_name(given, "image shape", error);
}

static WICK_NOINLINE bool deliver(wick_world *world, wick_instance *instance, const supply *given, wick_error *error)
{
    wick_description **description = &instance->stage.description;
    // Setting a property to what it is makes a private copy.
    if (wick_atomic_load(&(*description)->references) > 1 &&
        !wick_description_set_live(description, "quality", wick_number((*description)->quality),
                                   &world->services.host_allocator, error)) {
        return false;
    }
    bool done = (given->triangles ? supply_meshes : supply_images)(*description, given, error);
    bool tuned = wick_instance_tune(world, instance);
    return done && (tuned || wick_fail_memory(error));
}

static bool set(wick_world *world, wick_id id, supply given, wick_error *error)
{
    wick_instance *instance = wick_world_find(world, id, error);
    if (!instance) {
        return false;
    }
    wick_float_mode host = wick_float_mode_enter();
    bool done = deliver(world, instance, &given, error);
    wick_float_mode_leave(host);
    return done;
}

bool wick_set_mesh(wick_world *world, wick_id id, const char *name, wick_triangles triangles, wick_error *error)
{
    return set(world, id, (supply){.name = name, .triangles = &triangles}, error);
}

bool wick_set_image(wick_world *world, wick_id id, const char *name, wick_image image, wick_error *error)
{
    return set(world, id, (supply){.name = name, .image = &image}, error);
}
