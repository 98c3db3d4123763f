#include "effect/embedded_assets.h"

#include <string.h>

#include "base/error.h"
#include "effect/text.h"

static void copy_bytes(uint8_t *to, const wick_embedded_pixels *pixels, size_t first, size_t count)
{
    while (count > 0) {
        size_t within = first % WICK_EMBED_PIECE, length = WICK_MIN(count, WICK_EMBED_PIECE - within);
        memcpy(to, pixels->pieces[first / WICK_EMBED_PIECE] + within, length);
        to += length;
        first += length;
        count -= length;
    }
}

static size_t image_bytes(const wick_embedded_pixels *pixels)
{
    return 4 * (size_t)pixels->width * (size_t)pixels->height;
}

static wick_image join_image(const wick_embedded_pixels *pixels, uint8_t *room)
{
    copy_bytes(room, pixels, 0, image_bytes(pixels));
    return (wick_image){pixels->width, pixels->height, room};
}

static bool make_room(wick_embedded_finder *finder, size_t bytes, wick_error *error)
{
    wick_buffer_release(&finder->latest, finder->allocator);
    return wick_buffer_reserve(&finder->latest, bytes, 1, finder->allocator) || wick_fail_memory(error);
}

static bool fail_absent(const char *callback, wick_error *error)
{
    return wick_fail(error, WICK_ERROR_INVALID, "it was not converted with the effect, which has no %s callback",
                     callback);
}

static bool find_texture(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    wick_embedded_finder *finder = user;
    for (int i = 0; i < finder->embedded->image_count; i++) {
        const wick_embedded_image *image = &finder->embedded->images[i];
        if (strcmp(image->name, name) == 0) {
            if (!make_room(finder, image_bytes(&image->pixels), error)) {
                return false;
            }
            asset->image = join_image(&image->pixels, finder->latest.data);
            return true;
        }
    }
    const wick_assets *host = finder->host;
    return host->texture ? host->texture(name, asset, host->user, error) : fail_absent("texture", error);
}

// A text that is already drawn needs no font, so an empty one stands in unless the host has the real one.
static bool find_font(const char *name, wick_font *font, void *user, wick_error *error)
{
    const wick_embedded_finder *finder = user;
    const wick_assets *host = finder->host;
    if (host->font && host->font(name, font, host->user, error)) {
        return true;
    }
    for (int i = 0; i < finder->embedded->text_count; i++) {
        if (strcmp(finder->embedded->texts[i].font_name, name) == 0) {
            *font = (wick_font){"", 0};
            return true;
        }
    }
    return !host->font && fail_absent("font", error);
}

wick_embedded_text wick_embedded_text_for(const wick_text_request *request)
{
    bool fitted = request->size == 0;
    return (wick_embedded_text){.text = request->text,
                                .font_name = request->font_name,
                                .align = request->align,
                                .size = request->size,
                                .width = fitted ? request->width : 0,
                                .height = fitted ? request->height : 0};
}

bool wick_embedded_texts_match(const wick_embedded_text *a, const wick_embedded_text *b)
{
    return strcmp(a->text, b->text) == 0 && strcmp(a->font_name, b->font_name) == 0 && a->align == b->align &&
           a->size == b->size && a->width == b->width && a->height == b->height;
}

static bool paint_text(const wick_embedded_pixels *pixels, const wick_text_request *request, wick_error *error)
{
    ptrdiff_t pitch = 0;
    uint8_t *rows = request->create_bitmap(request, pixels->width, pixels->height, &pitch, error);
    for (int y = 0; rows && y < pixels->height; y++) {
        copy_bytes(rows + y * pitch, pixels, (size_t)y * (size_t)pixels->width, (size_t)pixels->width);
    }
    return rows != NULL;
}

static bool find_text(const wick_text_request *request, void *user, wick_error *error)
{
    const wick_embedded_finder *finder = user;
    wick_embedded_text wanted = wick_embedded_text_for(request);
    for (int i = 0; i < finder->embedded->text_count; i++) {
        if (wick_embedded_texts_match(&finder->embedded->texts[i], &wanted)) {
            return paint_text(&finder->embedded->texts[i].pixels, request, error);
        }
    }
    const wick_assets *host = finder->host;
    return host->text ? host->text(request, host->user, error)
                      : wick_fail(error, WICK_ERROR_INVALID,
                                  "\"%s\" was not converted with the effect in this font, size and alignment; "
                                  "convert it again, or give the effect a text callback",
                                  wick_phrase_excerpt(request->text, SIZE_MAX).text);
}

static bool find_mesh(const char *name, wick_triangles *triangles, void *user, wick_error *error)
{
    const wick_embedded_finder *finder = user;
    for (int i = 0; i < finder->embedded->mesh_count; i++) {
        if (strcmp(finder->embedded->meshes[i].name, name) == 0) {
            *triangles = finder->embedded->meshes[i].triangles;
            return true;
        }
    }
    const wick_assets *host = finder->host;
    return host->mesh ? host->mesh(name, triangles, host->user, error) : fail_absent("mesh", error);
}

static bool join_model(wick_embedded_finder *finder, const wick_embedded_model *model, wick_model_asset *asset,
                       wick_error *error)
{
    size_t bytes = (size_t)model->part_count * (sizeof(wick_part) + sizeof(wick_image));
    for (int i = 0; i < model->texture_count; i++) {
        bytes += sizeof(wick_image) + image_bytes(&model->textures[i]);
    }
    if (!make_room(finder, bytes, error)) {
        return false;
    }
    wick_part *parts = finder->latest.data;
    wick_image *images = (wick_image *)(parts + model->part_count), *textures = images + model->part_count;
    uint8_t *room = (uint8_t *)(textures + model->texture_count);
    for (int i = 0; i < model->texture_count; i++) {
        textures[i] = join_image(&model->textures[i], room);
        room += image_bytes(&model->textures[i]);
    }
    for (int i = 0; i < model->part_count; i++) {
        parts[i] = model->parts[i].part;
        images[i] = model->parts[i].texture < 0 ? (wick_image){0} : textures[model->parts[i].texture];
    }
    *asset = (wick_model_asset){parts, model->part_count, images};
    return true;
}

static bool find_model(const char *name, wick_model_asset *asset, void *user, wick_error *error)
{
    wick_embedded_finder *finder = user;
    for (int i = 0; i < finder->embedded->model_count; i++) {
        if (strcmp(finder->embedded->models[i].name, name) == 0) {
            return join_model(finder, &finder->embedded->models[i], asset, error);
        }
    }
    const wick_assets *host = finder->host;
    return host->model ? host->model(name, asset, host->user, error) : fail_absent("model", error);
}

wick_assets wick_embedded_assets(wick_embedded_finder *finder)
{
    // With no model callback, the host's meshes serve as models.
    bool has_models = finder->embedded->model_count > 0 || finder->host->model;
    return (wick_assets){.texture = find_texture,
                         .font = find_font,
                         .text = find_text,
                         .mesh = find_mesh,
                         .model = has_models ? find_model : NULL,
                         .user = finder};
}
