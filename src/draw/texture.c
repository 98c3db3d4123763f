#include "draw/texture.h"

#include <string.h>

#include "base/atomic.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "base/memory.h"
#include "draw/stock_textures.h"
#include "draw/texture_mipmaps.h"

// The image's pixels follow it in memory.
struct wick_texture {
    wick_atomic references;
    wick_allocator allocator;
    wick_texture_type type;
    wick_image image;
    uint64_t handle, identity;
    wick_mipmaps mipmaps;
    uint32_t *words;
};

static size_t count_bytes(wick_image image)
{
    return (size_t)image.width * (size_t)image.height * 4;
}

static wick_texture *begin(wick_texture_type type, wick_image size, uint64_t handle, const wick_allocator *allocator,
                           wick_error *error)
{
    wick_texture *texture = wick_allocate(allocator, 1, sizeof *texture + count_bytes(size));
    if (!texture) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    *texture = (wick_texture){
        .references = 1,
        .allocator = allocator ? *allocator : (wick_allocator){0},
        .type = type,
        .image = {size.width, size.height, type == WICK_TEXTURE_HOST ? NULL : (const uint8_t *)(texture + 1)},
        .handle = handle,
        .identity = wick_hash_add(wick_hash_add(wick_hash_add(0, type), handle), (uint64_t)size.width),
    };
    return texture;
}

// Makes all that follows from the pixels.
static wick_texture *finish(wick_texture *texture, wick_error *error)
{
    size_t words = wick_mipmaps_plan(&texture->mipmaps, texture->image);
    texture->words = wick_allocate(&texture->allocator, words, sizeof *texture->words);
    if (!texture->words) {
        wick_texture_release(texture);
        (void)wick_fail_memory(error);
        return NULL;
    }
    wick_float_mode host = wick_float_mode_enter();
    wick_mipmaps_fill(&texture->mipmaps, texture->image, texture->words);
    wick_float_mode_leave(host);
    texture->identity = wick_hash_bytes(texture->identity, texture->image.pixels, count_bytes(texture->image));
    return texture;
}

wick_texture *wick_texture_create_stock(int index, const wick_allocator *allocator, wick_error *error)
{
    wick_texture_type type = index == 0 ? WICK_TEXTURE_SOFT : index == 1 ? WICK_TEXTURE_POINT : WICK_TEXTURE_IMAGE;
    int size = wick_stock_texture_size(index);
    wick_texture *texture = begin(type, (wick_image){size, size, NULL}, 0, allocator, error);
    if (!texture) {
        return NULL;
    }
    wick_float_mode host = wick_float_mode_enter();
    wick_stock_texture_paint(index, (uint8_t *)(texture + 1));
    wick_float_mode_leave(host);
    return finish(texture, error);
}

wick_texture *wick_texture_create_undrawn(wick_image image, uint64_t handle, const wick_allocator *allocator,
                                          wick_error *error)
{
    if (!image.pixels) {
        return begin(WICK_TEXTURE_HOST, (wick_image){0}, handle, allocator, error);
    }
    bool empty = image.width < 1 || image.height < 1;
    if (empty || image.width > WICK_MAX_TEXTURE_SIZE || image.height > WICK_MAX_TEXTURE_SIZE) {
        wick_error_set(error, empty ? WICK_ERROR_INVALID : WICK_ERROR_LIMIT,
                       "the image is %dx%d pixels; each side must be from 1 to %d", image.width, image.height,
                       WICK_MAX_TEXTURE_SIZE);
        return NULL;
    }
    wick_texture *texture = begin(WICK_TEXTURE_IMAGE, image, handle, allocator, error);
    if (texture) {
        memcpy(texture + 1, image.pixels, count_bytes(image));
    }
    return texture;
}

wick_texture *wick_texture_create(wick_image image, uint64_t handle, const wick_allocator *allocator, wick_error *error)
{
    wick_texture *texture = wick_texture_create_undrawn(image, handle, allocator, error);
    return texture && image.pixels ? finish(texture, error) : texture;
}

wick_texture *wick_texture_retain(wick_texture *texture)
{
    if (texture) {
        wick_atomic_add(&texture->references, 1);
    }
    return texture;
}

void wick_texture_release(wick_texture *texture)
{
    if (texture && wick_atomic_add(&texture->references, -1) == 1) {
        wick_allocator allocator = texture->allocator;
        wick_release(&allocator, texture->words);
        wick_release(&allocator, texture);
    }
}

wick_texture_type wick_texture_get_type(const wick_texture *texture)
{
    return texture->type;
}

wick_image wick_texture_image(const wick_texture *texture)
{
    return texture->image;
}

uint64_t wick_texture_handle(const wick_texture *texture)
{
    return texture->handle;
}

uint64_t wick_texture_identity(const wick_texture *texture)
{
    return texture->identity;
}

const wick_mipmaps *wick_texture_mipmaps(const wick_texture *texture)
{
    return &texture->mipmaps;
}
