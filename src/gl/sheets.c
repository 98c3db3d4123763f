#include "gl/sheets.h"

#include <string.h>

#include "base/lanes_pack.h"
#include "draw/texture.h"
#include "gl/cache.h"

static void fill_cell(const wick_gl_sheet *sheet, const wick_mipmaps *mipmaps, uint16_t *cell)
{
    const int channels = mipmaps->channels;
    int left = 1, top = 1;
    for (int index = 0; index < mipmaps->count; index++) {
        const wick_mipmap *level = &mipmaps->levels[index];
        for (int y = 0; y < level->height; y++) {
            const uint32_t *from = level->words + (size_t)y * (level->width + 1) * channels;
            uint16_t *to = cell + ((size_t)(top + y) * sheet->cell_width + left) * channels;
            for (int i = 0; i < level->width * channels; i++) {
                to[i] = (uint16_t)wick_vf_to_halves((float)(from[i] & 0xffff) / WICK_TEXEL_ONE, 0);
            }
        }
        left = mipmaps->levels[0].width + 2;
        top = index == 0 ? 1 : top + level->height + 1;
    }
}

static void lay_out(wick_gl_sheet *sheet, const wick_mipmaps *mipmaps, int frame_count)
{
    sheet->width = mipmaps->levels[0].width;
    sheet->height = mipmaps->levels[0].height;
    sheet->channels = mipmaps->channels;
    sheet->uneven = mipmaps->uneven;
    for (const wick_mipmaps *frame = mipmaps; frame < mipmaps + frame_count; frame++) {
        const int width = frame->levels[0].width;
        int stacked = 1;
        for (int i = 1; i < frame->count; i++) {
            stacked += frame->levels[i].height + 1;
        }
        sheet->cell_width = WICK_MAX(sheet->cell_width, width + (width + 1) / 2 + 3);
        sheet->cell_height = WICK_MAX(sheet->cell_height, WICK_MAX(frame->levels[0].height + 2, stacked));
    }
    sheet->columns = 1;
    while (sheet->columns < frame_count &&
           (sheet->columns + 1) * sheet->cell_width <=
               (frame_count + sheet->columns - 1) / sheet->columns * sheet->cell_height) {
        sheet->columns++;
    }
}

static bool make(wick_gl_sheet *sheet, wick_gl_device *gl, const wick_texture *texture, bool encoded, wick_error *error)
{
    const wick_mipmaps *frames = wick_texture_mipmaps_for(texture, encoded);
    const int count = wick_texture_frames(texture).count;
    if (!frames) {
        return wick_fail(error, WICK_ERROR_INVALID, "a batch has a texture that is not for drawing");
    }
    lay_out(sheet, frames, count);
    const GLenum format = sheet->channels == 1 ? GL_R16F : sheet->channels == 2 ? GL_RG16F : GL_RGBA16F;
    const int width = sheet->cell_width, height = sheet->cell_height,
              rows = (count + sheet->columns - 1) / sheet->columns;
    if (!wick_gl_image_fit(gl, &sheet->image, format, sheet->columns * width, rows * height,
                           "a texture, with its mipmaps,", error)) {
        return false;
    }
    uint16_t *cell = wick_allocate_zeroed(&gl->allocator, (size_t)width * height * sheet->channels, sizeof *cell);
    if (!cell) {
        wick_gl_image_release(gl, &sheet->image);
        return wick_fail_memory(error);
    }
    // Spare cells go first, while this one is blank. A driver would leave any bits in them, NaN too.
    for (int i = sheet->columns * rows - 1; i >= 0; i--) {
        if (sheet->uneven) {
            memset(cell, 0, (size_t)width * height * sheet->channels * sizeof *cell);
        }
        if (i < count) {
            fill_cell(sheet, &frames[i], cell);
        }
        wick_gl_image_write(gl, &sheet->image, i % sheet->columns * width, i / sheet->columns * height, width, height,
                            cell);
    }
    wick_release(&gl->allocator, cell);
    return true;
}

const wick_gl_sheet *wick_gl_sheet_of(wick_gl_device *gl, const wick_texture *texture, bool encoded, wick_error *error)
{
    wick_gl_cached *found = wick_gl_cache_find(gl, wick_mipmaps_identity(texture, encoded), error);
    return found && (found->sheet.image.texture || make(&found->sheet, gl, texture, encoded, error)) ? &found->sheet
                                                                                                     : NULL;
}
