#include "gl/solid_cache.h"

#include <string.h>

#include "draw/model.h"
#include "draw/texture.h"

#define FRAMES_KEPT 120

#define ROWS_AT_ONCE 32

typedef struct entry {
    uint64_t identity, last_frame;
    GLuint texture, buffers[2];
} entry;

// Adds an empty entry if there is none. Returns NULL if memory runs out.
static entry *find(wick_gl_cache *cache, wick_gl_device *gl, uint64_t identity)
{
    entry *entries = cache->entries.data;
    size_t at = 0;
    for (size_t end = cache->count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (entries[middle].identity < identity) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    if (at == cache->count || entries[at].identity != identity) {
        if (!wick_buffer_reserve_amply(&cache->entries, cache->count + 1, sizeof(entry), &gl->allocator)) {
            return NULL;
        }
        entries = cache->entries.data;
        memmove(entries + at + 1, entries + at, (cache->count++ - at) * sizeof(entry));
        entries[at] = (entry){.identity = identity};
    }
    entries[at].last_frame = gl->frame_number;
    return entries + at;
}

static void send_parts(wick_gl_device *gl, const wick_model *model, GLenum target)
{
    const bool vertices = target == GL_ARRAY_BUFFER;
    size_t end = 0;
    for (int sending = 0; sending < 2; sending++) {
        if (sending) {
            gl->BufferData(target, (ptrdiff_t)end, NULL, GL_STATIC_DRAW);
            gl->stats.uploaded_bytes += end;
            end = 0;
        }
        for (int i = 0; wick_model_part(model, i); i++) {
            const wick_part *part = wick_model_part(model, i);
            size_t bytes =
                vertices ? part->vertex_count * sizeof(wick_vertex) : part->triangle_count * sizeof(uint32_t[3]);
            if (sending && bytes > 0) {
                gl->BufferSubData(target, (ptrdiff_t)end, (ptrdiff_t)bytes,
                                  vertices ? (const void *)part->vertices : part->indices);
            }
            end += bytes;
        }
    }
}

bool wick_gl_cache_bind_model(wick_gl_cache *cache, wick_gl_device *gl, const wick_model *model, wick_error *error)
{
    entry *found = find(cache, gl, wick_model_identity(model));
    if (!found) {
        return wick_fail_memory(error);
    }
    const bool is_new = !found->buffers[0];
    if (is_new) {
        gl->GenBuffers(2, found->buffers);
    }
    gl->BindBuffer(GL_ARRAY_BUFFER, found->buffers[0]);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, found->buffers[1]);
    if (is_new) {
        send_parts(gl, model, GL_ARRAY_BUFFER);
        send_parts(gl, model, GL_ELEMENT_ARRAY_BUFFER);
    }
    return true;
}

// OpenGL rounds a level's size down, and Wick up. Where they agree, this is a plain copy.
static void resample_row(const wick_mipmap *level, int channels, int width, int height, int row, float *to)
{
    const float y = ((float)row + 0.5f) * ((float)level->height / (float)height) - 0.5f, lower = y - (float)(int)y;
    const uint32_t *words = level->words + (size_t)y * (size_t)(level->width + 1) * (size_t)channels;
    for (int column = 0; column < width; column++) {
        const float x = ((float)column + 0.5f) * ((float)level->width / (float)width) - 0.5f, right = x - (float)(int)x;
        for (int plane = 0; plane < 4; plane++) {
            const int channel = channels == 4 ? plane : plane == 3 ? channels - 1 : 0;
            float sum = 0.0f;
            for (int side = 0; side < 2; side++) {
                const uint32_t word = words[((int)x + side) * channels + channel];
                sum += ((float)(word & 0xffffU) * (1.0f - lower) + (float)(word >> 16) * lower) *
                       (side ? right : 1.0f - right);
            }
            *to++ = sum / WICK_TEXEL_ONE;
        }
    }
}

// Fills the texture that is bound, a few `rows` at a time.
static void send_levels(wick_gl_device *gl, const wick_mipmaps *mipmaps, float *rows)
{
    int width = mipmaps->levels[0].width, height = mipmaps->levels[0].height;
    for (int level = 0;; level++, width = WICK_MAX(width / 2, 1), height = WICK_MAX(height / 2, 1)) {
        gl->TexImage2D(GL_TEXTURE_2D, level, GL_RGBA16F, width, height, 0, GL_RGBA, GL_FLOAT, NULL);
        for (int top = 0; top < height; top += ROWS_AT_ONCE) {
            const int count = WICK_MIN(height - top, ROWS_AT_ONCE);
            for (int row = 0; row < count; row++) {
                resample_row(&mipmaps->levels[level], mipmaps->channels, width, height, top + row,
                             rows + 4 * (size_t)(row * width));
            }
            gl->TexSubImage2D(GL_TEXTURE_2D, level, 0, top, width, count, GL_RGBA, GL_FLOAT, rows);
        }
        gl->stats.uploaded_bytes += (size_t)width * (size_t)height * sizeof(float[4]);
        if (width == 1 && height == 1) {
            return;
        }
    }
}

bool wick_gl_cache_bind_texture(wick_gl_cache *cache, wick_gl_device *gl, const wick_texture *texture, int unit,
                                wick_error *error)
{
    entry *found = find(cache, gl, wick_texture_identity(texture));
    if (!found) {
        return wick_fail_memory(error);
    }
    if (found->texture) {
        wick_gl_bind(gl, unit, found->texture);
        return true;
    }
    const wick_mipmaps *mipmaps = wick_texture_mipmaps(texture);
    const wick_mipmap *largest = mipmaps->levels;
    if (WICK_MAX(largest->width, largest->height) > gl->largest_texture) {
        return wick_fail(
            error, WICK_ERROR_LIMIT,
            "a texture is %dx%d, but the driver allows %d a side; make it smaller, or use the CPU renderer",
            largest->width, largest->height, gl->largest_texture);
    }
    float *rows = wick_allocate(&gl->allocator, (size_t)largest->width * ROWS_AT_ONCE, sizeof(float[4]));
    if (!rows) {
        return wick_fail_memory(error);
    }
    gl->GenTextures(1, &found->texture);
    wick_gl_bind(gl, unit, found->texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    send_levels(gl, mipmaps, rows);
    wick_release(&gl->allocator, rows);
    return true;
}

static void drop_before(wick_gl_cache *cache, wick_gl_device *gl, uint64_t frame)
{
    entry *entries = cache->entries.data;
    size_t kept = 0;
    for (size_t i = 0; i < cache->count; i++) {
        if (entries[i].last_frame >= frame) {
            entries[kept++] = entries[i];
        } else {
            gl->DeleteTextures(1, &entries[i].texture);
            gl->DeleteBuffers(2, entries[i].buffers);
        }
    }
    cache->count = kept;
}

void wick_gl_cache_drop_unused(wick_gl_cache *cache, wick_gl_device *gl)
{
    drop_before(cache, gl, gl->frame_number - WICK_MIN(gl->frame_number, FRAMES_KEPT));
}

void wick_gl_cache_release(wick_gl_cache *cache, wick_gl_device *gl)
{
    drop_before(cache, gl, UINT64_MAX);
    wick_buffer_release(&cache->entries, &gl->allocator);
}
