#include "effect/materials.h"

#include "draw/model.h"
#include "draw/palette.h"
#include "draw/texture.h"
#include "effect/fonts.h"
#include "effect/images.h"
#include "effect/meshes.h"
#include "effect/models.h"
#include "effect/shapes.h"

static bool same_palette(const wick_palette_choice *a, const wick_palette_choice *b)
{
    bool same = a->stock == b->stock && a->gradient.count == b->gradient.count;
    for (int i = 0; same && i < a->gradient.count; i++) {
        same = a->gradient.keys[i].time == b->gradient.keys[i].time &&
               a->gradient.keys[i].code == b->gradient.keys[i].code;
    }
    return same;
}

static wick_palette *find_palette(const wick_description *description, const wick_palette_choice *choice)
{
    for (int i = 0; i < description->layer_count; i++) {
        const wick_layer_description *layer = &description->layers[i];
        if (layer->particles.palette && same_palette(&layer->particles.palette_choice, choice)) {
            return layer->particles.palette;
        }
        if (layer->heat.palette && same_palette(&layer->heat_palette, choice)) {
            return layer->heat.palette;
        }
        if (layer->fluid.look.palette && same_palette(&layer->fluid.look.palette_choice, choice)) {
            return layer->fluid.look.palette;
        }
    }
    return NULL;
}

static wick_palette *obtain_palette(const wick_description *draft, const wick_description *original,
                                    const wick_palette_choice *choice, wick_error *error)
{
    wick_palette *twin = find_palette(original, choice);
    twin = twin ? twin : find_palette(draft, choice);
    if (twin) {
        return wick_palette_retain(twin);
    }
    const wick_gradient *gradient = &choice->gradient;
    if (gradient->count == 0) {
        return wick_palette_create_stock(choice->stock, &draft->allocator, error);
    }
    float times[WICK_MAX_KEYS];
    wick_color colors[WICK_MAX_KEYS];
    for (int i = 0; i < gradient->count; i++) {
        times[i] = gradient->keys[i].time;
        colors[i] = gradient->keys[i].value;
    }
    return wick_palette_create(times, colors, gradient->count, &draft->allocator, error);
}

static bool resolve_palette(wick_description *draft, wick_layer_description *layer, const wick_description *original,
                            wick_error *error)
{
    if (layer->type == WICK_LAYER_HEAT) {
        layer->heat.palette = obtain_palette(draft, original, &layer->heat_palette, error);
        return layer->heat.palette != NULL;
    }
    if (layer->type == WICK_LAYER_FLUID) {
        layer->fluid.look.palette = obtain_palette(draft, original, &layer->fluid.look.palette_choice, error);
        return layer->fluid.look.palette != NULL;
    }
    if (layer->type == WICK_LAYER_PARTICLES && layer->particles.blend == WICK_BLEND_FLAME) {
        layer->particles.palette = obtain_palette(draft, original, &layer->particles.palette_choice, error);
        return layer->particles.palette != NULL;
    }
    return true;
}

bool wick_materials_resolve(wick_description *draft, const wick_description *original, const wick_assets *assets,
                            wick_place *place)
{
    for (int i = 0; i < draft->layer_count; i++) {
        if (!resolve_palette(draft, &draft->layers[i], original, place->error)) {
            return false;
        }
    }
    return wick_images_resolve(draft, original, assets, place) && wick_fonts_resolve(draft, original, assets, place) &&
           wick_meshes_resolve(draft, original, assets, place) && wick_models_resolve(draft, original, assets, place);
}

void wick_materials_release(wick_description *description)
{
    for (wick_mesh_cursor at = {0}; wick_next_mesh(description, &at);) {
        wick_mesh_release(at.file->mesh);
    }
    for (wick_shape_cursor at = {0}; wick_next_shape(description, &at);) {
        wick_texture_release(at.shape->image.texture);
        wick_picture_release(at.shape->picture);
        wick_font_file_release(at.shape->font);
    }
    for (wick_model_cursor at = {0}; wick_next_model(description, &at);) {
        wick_model_release(at.file->model);
    }
    for (int i = 0; i < description->layer_count; i++) {
        wick_layer_description *layer = &description->layers[i];
        wick_texture_release(layer->particles.texture);
        for (int j = 0; j < layer->particles.textures.count; j++) {
            wick_texture_release(layer->particles.textures.items[j].texture);
        }
        wick_palette_release(layer->fluid.look.palette);
        wick_palette_release(layer->particles.palette);
        wick_palette_release(layer->heat.palette);
        wick_texture_release(layer->heat.cooling.file.texture);
        wick_stencil_release(layer->heat.cooling.image);
        wick_texture_release(layer->ripple.background);
        for (int j = 0; j < layer->grid.sources.count; j++) {
            wick_grid_source *source = &layer->grid.sources.items[j];
            wick_texture_release(source->image.texture);
            wick_font_file_release(source->font);
            wick_stencil_release(source->stencil);
        }
    }
}

void wick_materials_forget(wick_description *description)
{
    for (wick_mesh_cursor at = {0}; wick_next_mesh(description, &at);) {
        at.file->mesh = NULL;
    }
    for (wick_shape_cursor at = {0}; wick_next_shape(description, &at);) {
        at.shape->image.texture = NULL;
        at.shape->picture = NULL;
        at.shape->font = NULL;
    }
    for (int i = 0; i < description->scene.count; i++) {
        description->scene.items[i].mesh.model = NULL;
    }
    for (int i = 0; i < description->layer_count; i++) {
        wick_layer_description *layer = &description->layers[i];
        layer->particles.texture = NULL;
        layer->particles.mesh.model = NULL;
        for (int j = 0; j < layer->particles.textures.count; j++) {
            layer->particles.textures.items[j].texture = NULL;
        }
        layer->fluid.look.palette = NULL;
        layer->particles.palette = NULL;
        layer->heat.palette = NULL;
        layer->heat.cooling.file.texture = NULL;
        layer->heat.cooling.image = NULL;
        layer->ripple.background = NULL;
        for (int j = 0; j < layer->grid.sources.count; j++) {
            wick_grid_source *source = &layer->grid.sources.items[j];
            source->image.texture = NULL;
            source->font = NULL;
            source->stencil = NULL;
        }
    }
}
