#include "draw/texture.h"

#include <string.h>

#include "base/atomic.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "base/memory.h"
#include "draw/stock_textures.h"
#include "draw/texture_mipmaps.h"

typedef struct pyramids {
    wick_mipmaps *frames;
    uint32_t *words;
} pyramids;

// The image's pixels follow it in memory.
struct wick_texture {
    wick_atomic references;
    wick_allocator allocator;
    wick_texture_type type;
    wick_image image;
    uint64_t handle, identity;
    wick_frame_grid frames;
    pyramids linear, encoded; // Empty if it cannot be drawn so, or for a white one that needs only the first.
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
        .frames = {1, 1, 1},
        .identity = wick_hash_add(wick_hash_add(wick_hash_add(0, type), handle), (uint64_t)size.width),
    };
    return texture;
}

// The first of `size` pixels that lies wholly in one of `cells`. If none does, the one under the cell's middle.
static int find_start(int cell, int cells, int size)
{
    int first = (cell * size + cells - 1) / cells, end = (cell + 1) * size / cells;
    return end > first ? first : (2 * cell + 1) * size / (2 * cells);
}

// How many pixels every cell has from its start on.
static int find_length(int cells, int size)
{
    int length = size;
    for (int cell = 0; cell < cells; cell++) {
        length = WICK_MIN(length, (cell + 1) * size / cells - find_start(cell, cells, size));
    }
    return WICK_MAX(length, 1);
}

static wick_cell find_cell(const wick_texture *texture, const wick_image *originals, int frame)
{
    if (originals) {
        return wick_whole_cell(originals[frame]);
    }
    const wick_image image = texture->image;
    const wick_frame_grid frames = texture->frames;
    size_t left = (size_t)find_start(frame % frames.columns, frames.columns, image.width);
    size_t top = (size_t)find_start(frame / frames.columns, frames.rows, image.height), pitch = 4 * (size_t)image.width;
    return (wick_cell){find_length(frames.columns, image.width), find_length(frames.rows, image.height),
                       image.pixels + top * pitch + 4 * left, pitch};
}

// An image that is listed again shares the mipmaps of its first frame.
static int find_first_use(const wick_image *originals, int frame)
{
    int first = originals ? 0 : frame;
    while (first < frame && originals[first].pixels != originals[frame].pixels) {
        first++;
    }
    return first;
}

static bool make_mipmaps(wick_texture *texture, const wick_image *originals, bool encoded)
{
    const int count = texture->frames.count;
    pyramids *made = encoded ? &texture->encoded : &texture->linear;
    made->frames = wick_allocate(&texture->allocator, count, sizeof *made->frames);
    if (!made->frames) {
        return false;
    }
    int channels = 1;
    for (int frame = 0; frame < count; frame++) {
        if (find_first_use(originals, frame) == frame) {
            int needed = wick_count_channels(find_cell(texture, originals, frame));
            channels = WICK_MAX(channels, needed);
        }
    }
    size_t words = 0;
    for (int frame = 0; frame < count; frame++) {
        if (find_first_use(originals, frame) == frame) {
            words += wick_mipmaps_plan(&made->frames[frame], find_cell(texture, originals, frame), channels, count);
            made->frames[frame].uneven = originals != NULL;
        }
    }
    uint32_t *next = made->words = wick_allocate(&texture->allocator, words, sizeof *made->words);
    if (!next) {
        return false;
    }
    wick_float_mode host = wick_float_mode_enter();
    float values[256];
    wick_list_levels(values, encoded);
    for (int frame = 0; frame < count; frame++) {
        int first = find_first_use(originals, frame);
        if (first == frame) {
            next = wick_mipmaps_fill(&made->frames[frame], find_cell(texture, originals, frame), values, next);
        } else {
            made->frames[frame] = made->frames[first];
        }
    }
    wick_float_mode_leave(host);
    return true;
}

// Cuts the image into frames, and makes all that follows from the pixels.
static wick_texture *finish(wick_texture *texture, wick_texture_use use, wick_error *error)
{
    if (use.frames.columns * use.frames.rows > 1) {
        texture->type = texture->image.pixels ? WICK_TEXTURE_IMAGE : WICK_TEXTURE_HOST;
        texture->frames = use.frames;
        texture->identity = wick_hash_bytes(texture->identity, &use.frames, sizeof use.frames);
    }
    if (!texture->image.pixels) {
        return texture;
    }
    if (!make_mipmaps(texture, use.originals, false) ||
        (use.encoded && !wick_texture_mipmaps_for(texture, true) && !make_mipmaps(texture, use.originals, true))) {
        wick_texture_release(texture);
        (void)wick_fail_memory(error);
        return NULL;
    }
    texture->identity = wick_hash_bytes(texture->identity, texture->image.pixels, count_bytes(texture->image));
    for (int frame = 0; use.originals && frame < use.frames.count; frame++) {
        const wick_image original = use.originals[frame];
        texture->identity = wick_hash_add(wick_hash_add(texture->identity, original.width), original.height);
    }
    return texture;
}

wick_texture *wick_texture_create_stock_for(int index, wick_texture_use use, const wick_allocator *allocator,
                                            wick_error *error)
{
    wick_texture_type type = index == 0 ? WICK_TEXTURE_SOFT : index == 1 ? WICK_TEXTURE_POINT : WICK_TEXTURE_IMAGE;
    int size = wick_stock_texture_size(index);
    wick_texture *texture = begin(type, (wick_image){size, size, NULL}, 0, allocator, error);
    if (!texture) {
        return NULL;
    }
    wick_float_mode host = wick_float_mode_enter();
    wick_stock_texture_paint(index, wick_isa_best(), (uint8_t *)(texture + 1));
    wick_float_mode_leave(host);
    return finish(texture, use, error);
}

wick_texture *wick_texture_create_stock(int index, const wick_allocator *allocator, wick_error *error)
{
    return wick_texture_create_stock_for(index, (wick_texture_use){.frames = {1, 1, 1}}, allocator, error);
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

wick_texture *wick_texture_create_for(wick_image image, uint64_t handle, wick_texture_use use,
                                      const wick_allocator *allocator, wick_error *error)
{
    wick_texture *texture = wick_texture_create_undrawn(image, handle, allocator, error);
    return texture ? finish(texture, use, error) : NULL;
}

wick_texture *wick_texture_create(wick_image image, uint64_t handle, const wick_allocator *allocator, wick_error *error)
{
    return wick_texture_create_for(image, handle, (wick_texture_use){.frames = {1, 1, 1}}, allocator, error);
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
        wick_release(&allocator, texture->encoded.words);
        wick_release(&allocator, texture->encoded.frames);
        wick_release(&allocator, texture->linear.words);
        wick_release(&allocator, texture->linear.frames);
        wick_release(&allocator, texture);
    }
}

wick_texture_type wick_texture_get_type(const wick_texture *texture)
{
    return texture ? texture->type : WICK_TEXTURE_HOST;
}

wick_image wick_texture_image(const wick_texture *texture)
{
    return texture ? texture->image : (wick_image){0};
}

wick_frame_grid wick_texture_frames(const wick_texture *texture)
{
    return texture ? texture->frames : (wick_frame_grid){1, 1, 1};
}

uint64_t wick_texture_handle(const wick_texture *texture)
{
    return texture ? texture->handle : 0;
}

uint64_t wick_texture_identity(const wick_texture *texture)
{
    return texture->identity;
}

const wick_mipmaps *wick_texture_mipmaps(const wick_texture *texture)
{
    return texture->linear.frames;
}

const wick_mipmaps *wick_texture_mipmaps_for(const wick_texture *texture, bool encoded)
{
    const wick_mipmaps *linear = texture->linear.frames;
    return encoded && linear && linear->channels > 1 ? texture->encoded.frames : linear;
}
