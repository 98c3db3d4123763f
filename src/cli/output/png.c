#include "cli/output/png.h"

#include <png.h>
#include <stdio.h>

// libpng's own handler would print a second message.
static void give_up(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

static bool write_png(png_structp png, png_infop info, wick_image image, bool transparent)
{
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    // Several times faster than the defaults. On fire and sprays, Sub is a little quicker than Up and as small.
    png_set_compression_level(png, 1);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
    png_set_IHDR(png, info, (png_uint_32)image.width, (png_uint_32)image.height, 8,
                 transparent ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE,
                 PNG_FILTER_TYPE_BASE);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    if (!transparent) {
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    }
    for (int y = 0; y < image.height; y++) {
        png_write_row(png, image.pixels + (size_t)y * image.width * 4);
    }
    png_write_end(png, NULL);
    return true;
}

bool wick_png_encode(wick_image image, bool transparent, wick_bytes *bytes)
{
    FILE *memory = open_memstream(&bytes->data, &bytes->size);
    if (!memory) {
        return false;
    }
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, memory);
    bool done = info && write_png(png, info, image, transparent);
    png_destroy_write_struct(&png, &info);
    return fclose(memory) == 0 && done;
}
