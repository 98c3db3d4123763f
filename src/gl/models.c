#include "gl/models.h"

#include "draw/model.h"
#include "draw/texture.h"
#include "gl/cache.h"

#define ROWS_AT_ONCE 32

static size_t bytes_of(const wick_part *part, GLenum target)
{
    return target == GL_ARRAY_BUFFER ? part->vertex_count * sizeof(wick_vertex)
                                     : part->triangle_count * sizeof(uint32_t[3]);
}

// Fills the buffer that is bound. Fails if the driver has no memory for it.
static bool send_parts(wick_gl_device *gl, const wick_model *model, GLenum target)
{
    size_t size = 0, end = 0;
    for (int i = 0; wick_model_part(model, i); i++) {
        size += bytes_of(wick_model_part(model, i), target);
    }
    (void)wick_gl_ran_out(gl);
    gl->BufferData(target, (ptrdiff_t)size, NULL, GL_STATIC_DRAW);
    if (wick_gl_ran_out(gl)) {
        return false;
    }
    for (int i = 0; end < size; i++) {
        const wick_part *part = wick_model_part(model, i);
        gl->BufferSubData(target, (ptrdiff_t)end, (ptrdiff_t)bytes_of(part, target),
                          target == GL_ARRAY_BUFFER ? (const void *)part->vertices : part->indices);
        end += bytes_of(part, target);
    }
    gl->stats.uploaded_bytes += size;
    return true;
}

bool wick_gl_bind_model(wick_gl_device *gl, const wick_model *model, wick_error *error)
{
    wick_gl_cached *found = wick_gl_cache_find(gl, wick_model_identity(model), error);
    if (!found) {
        return false;
    }
    const bool is_new = !found->buffers[0];
    if (is_new) {
        gl->GenBuffers(2, found->buffers);
    }
    gl->BindBuffer(GL_ARRAY_BUFFER, found->buffers[0]);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, found->buffers[1]);
    if (is_new && !(send_parts(gl, model, GL_ARRAY_BUFFER) && send_parts(gl, model, GL_ELEMENT_ARRAY_BUFFER))) {
        gl->DeleteBuffers(2, found->buffers);
        found->buffers[0] = found->buffers[1] = 0;
        return wick_fail(error, WICK_ERROR_MEMORY, "the driver has no memory for a model");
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

// Fills the texture that is bound, a few `rows` at a time. Fails if the driver has no memory for it.
static bool send_levels(wick_gl_device *gl, const wick_mipmaps *mipmaps, float *rows)
{
    int width = mipmaps->levels[0].width, height = mipmaps->levels[0].height;
    (void)wick_gl_ran_out(gl);
    for (int level = 0;; level++, width = WICK_MAX(width / 2, 1), height = WICK_MAX(height / 2, 1)) {
        gl->TexImage2D(GL_TEXTURE_2D, level, GL_RGBA16F, width, height, 0, GL_RGBA, GL_FLOAT, NULL);
        if (wick_gl_ran_out(gl)) {
            return false;
        }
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
            return true;
        }
    }
}

bool wick_gl_bind_model_texture(wick_gl_device *gl, const wick_texture *texture, int unit, wick_error *error)
{
    wick_gl_cached *found = wick_gl_cache_find(gl, wick_texture_identity(texture), error);
    if (!found) {
        return false;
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
    const bool sent = send_levels(gl, mipmaps, rows);
    wick_release(&gl->allocator, rows);
    if (!sent) {
        gl->DeleteTextures(1, &found->texture);
        found->texture = 0;
    }
    return sent || wick_fail(error, WICK_ERROR_MEMORY, "the driver has no memory for a model's texture of %dx%d texels",
                             largest->width, largest->height);
}
