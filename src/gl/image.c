// Images, and the tables that are sent in them.
#include "gl/device.h"

typedef struct layout {
    GLenum format, channels, type;
    int bytes;
    GLint filter;
} layout;

// The last stands in for any other.
static const layout layouts[] = {
    {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1, GL_LINEAR},
    {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, 3, GL_LINEAR},
    {GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, 2, GL_LINEAR},
    {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 4, GL_LINEAR},
    {GL_R11F_G11F_B10F, GL_RGB, GL_HALF_FLOAT, 6, GL_LINEAR},
    {GL_R16F, GL_RED, GL_HALF_FLOAT, 2, GL_LINEAR},
    {GL_RG16F, GL_RG, GL_HALF_FLOAT, 4, GL_LINEAR},
    {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8, GL_LINEAR},
    {GL_R32F, GL_RED, GL_FLOAT, 4, GL_NEAREST},
    {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16, GL_NEAREST},
    {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4, GL_NEAREST},
    {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16, GL_NEAREST},
    {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 2, GL_NEAREST},
    {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4, GL_NEAREST},
    {GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4, GL_NEAREST},
    {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4, GL_NEAREST},
    {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, 4, GL_NEAREST},
    {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 8, GL_NEAREST},
    {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, GL_LINEAR},
};

static const layout *layout_of(GLenum format)
{
    const layout *found = layouts;
    while (found->format != format && found + 1 < layouts + WICK_COUNT_OF(layouts)) {
        found++;
    }
    return found;
}

void wick_gl_bind(wick_gl_device *gl, int unit, GLuint texture)
{
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    gl->BindTexture(GL_TEXTURE_2D, texture);
}

bool wick_gl_is_texture(wick_gl_device *gl, uint64_t name)
{
    if (name > UINT32_MAX || !gl->IsTexture((GLuint)name)) {
        return false;
    }
    // Before OpenGL 4.5, only binding a texture tells its kind.
    GLint before = 0, bound = 0;
    gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &before);
    gl->BindTexture(GL_TEXTURE_2D, (GLuint)name);
    gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    gl->BindTexture(GL_TEXTURE_2D, (GLuint)before);
    return (GLuint)bound == name;
}

bool wick_gl_image_fit(wick_gl_device *gl, wick_gl_image *image, GLenum format, int width, int height,
                       const char *purpose, wick_error *error)
{
    if (image->format == format && image->width == width && image->height == height) {
        return true;
    }
    if (width > gl->largest_texture || height > gl->largest_texture) {
        return wick_fail(error, WICK_ERROR_LIMIT,
                         "%s needs %dx%d texels, but the driver allows %d a side; make it smaller, or use the CPU "
                         "renderer",
                         purpose, width, height, gl->largest_texture);
    }
    const layout *texels = layout_of(format);
    if (image->format != format) {
        wick_gl_image_release(gl, image);
        gl->GenTextures(1, &image->texture);
    }
    *image = (wick_gl_image){image->texture, image->framebuffer, format, width, height};
    wick_gl_bind(gl, WICK_GL_UNIT_SPARE, image->texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, texels->filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texels->filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    (void)wick_gl_ran_out(gl);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, texels->channels, texels->type, NULL);
    if (wick_gl_ran_out(gl)) {
        wick_gl_image_release(gl, image);
        return wick_fail(error, WICK_ERROR_MEMORY, "the driver has no memory for %s, of %dx%d texels", purpose, width,
                         height);
    }
    return true;
}

void wick_gl_image_write(wick_gl_device *gl, const wick_gl_image *image, int x, int y, int width, int height,
                         const void *texels)
{
    if (width > 0 && height > 0) {
        const layout *found = layout_of(image->format);
        wick_gl_bind(gl, WICK_GL_UNIT_SPARE, image->texture);
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, found->channels, found->type, texels);
        gl->stats.uploaded_bytes += (size_t)width * (size_t)height * (size_t)found->bytes;
    }
}

void wick_gl_draw_into(wick_gl_device *gl, wick_gl_image *image)
{
    bool is_new = !image->framebuffer;
    if (is_new) {
        gl->GenFramebuffers(1, &image->framebuffer);
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, image->framebuffer);
    if (is_new) {
        GLenum channels = layout_of(image->format)->channels, none = GL_NONE;
        GLenum attachment = channels == GL_DEPTH_STENCIL     ? GL_DEPTH_STENCIL_ATTACHMENT
                            : channels == GL_DEPTH_COMPONENT ? GL_DEPTH_ATTACHMENT
                                                             : GL_COLOR_ATTACHMENT0;
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, image->texture, 0);
        if (attachment != GL_COLOR_ATTACHMENT0) {
            gl->DrawBuffers(1, &none);
            gl->ReadBuffer(none);
        }
    }
    gl->Viewport(0, 0, image->width, image->height);
}

void wick_gl_image_release(wick_gl_device *gl, wick_gl_image *image)
{
    if (image->texture) {
        gl->DeleteFramebuffers(1, &image->framebuffer);
        gl->DeleteTextures(1, &image->texture);
    }
    *image = (wick_gl_image){0};
}

void *wick_gl_table_add(wick_gl_device *gl, wick_gl_table *table, size_t words)
{
    if (!wick_buffer_reserve_amply(&table->words, table->count + words + 1, sizeof(uint32_t), &gl->allocator)) {
        return NULL;
    }
    table->count += words;
    return (uint32_t *)table->words.data + (table->count - words);
}

bool wick_gl_table_send(wick_gl_device *gl, wick_gl_table *table, int texel_words, int unit, wick_error *error)
{
    const size_t width = (size_t)1 << wick_gl_table_shift(gl), texels = table->count / (size_t)texel_words;
    if (texels >= width * (size_t)gl->largest_texture) {
        return wick_fail(error, WICK_ERROR_LIMIT,
                         "the frame has %zu MB of data, but the driver's textures hold %zu MB; draw fewer particles or "
                         "smaller grids, or use the CPU renderer",
                         table->count >> 18, width * (size_t)gl->largest_texture * (size_t)texel_words >> 18);
    }
    table->turn = (table->turn + 1) % (int)WICK_COUNT_OF(table->images);
    wick_gl_image *image = &table->images[table->turn];
    int rows = (int)(texels / width);
    int height = rows < image->height ? image->height : WICK_MIN(rows + rows / 2 + 1, gl->largest_texture);
    if (!wick_gl_image_fit(gl, image, texel_words == 4 ? GL_RGBA32UI : GL_R32UI, (int)width, height, "the frame's data",
                           error)) {
        return false;
    }
    if (texels > 0) {
        const uint32_t *words = table->words.data;
        wick_gl_image_write(gl, image, 0, 0, (int)width, rows, words);
        wick_gl_image_write(gl, image, 0, rows, (int)(texels % width), 1, words + (size_t)rows * width * texel_words);
    }
    wick_gl_bind(gl, unit, image->texture);
    return true;
}

void wick_gl_table_release(wick_gl_device *gl, wick_gl_table *table)
{
    for (size_t i = 0; i < WICK_COUNT_OF(table->images); i++) {
        wick_gl_image_release(gl, &table->images[i]);
    }
    wick_buffer_release(&table->words, &gl->allocator);
    table->count = 0;
}
