// Textures as images that an sRGB blend can use.
#include "bake/flat_parts.h"
#include "base/error.h"

// A sheet that no frame has used for this long gives its place to a new one.
#define STALE_FRAMES 600

static void read_texel(const wick_mipmap *mipmap, int channels, int x, int y, float texel[4])
{
    const uint32_t *words = mipmap->words + ((ptrdiff_t)y * (mipmap->width + 1) + x) * channels;
    for (int i = 0; i < 4; i++) {
        texel[i] = (float)(words[i == 3 ? channels - 1 : channels == 4 ? i : 0] & 0xffffU) / WICK_TEXEL_ONE;
    }
}

static float brightest_of(const float texel[4])
{
    return WICK_MAX(texel[0], WICK_MAX(texel[1], texel[2]));
}

static void encode_texel(const wick_flat_sheet *sheet, const float texel[4], float peak, uint8_t pixel[4])
{
    if (sheet->is_veil) {
        memset(pixel, (int)(wick_srgb_level(WICK_MIN(brightest_of(texel) / peak, 1.0f)) + 0.5f), 4);
        return;
    }
    const wick_flat_blend blend = sheet->blend;
    float alpha = WICK_MIN(texel[3], 1.0f);
    float over = blend == WICK_FLAT_ADD ? peak : texel[3], cover = blend == WICK_FLAT_MULTIPLY ? alpha : 1.0f;
    for (int i = 0; i < 3; i++) {
        // Clear texels are white, so that they do not darken their neighbors when filtered.
        float straight = over > 0.0f ? WICK_MIN(texel[i] / over, 1.0f) : 1.0f;
        pixel[i] = (uint8_t)(wick_flat_level_of(straight, sheet->encoded) * cover + 0.5f);
    }
    pixel[3] = blend == WICK_FLAT_ADD ? 255 : (uint8_t)wick_vf_round(alpha * 255.0f);
}

// Gives a clear texel the color of its neighbors, so that filtering straight alpha leaves no pale fringe.
static void bleed_into(const wick_flat_sheet *sheet, const wick_mipmap *mipmap, int channels, int x, int y,
                       uint8_t pixel[4])
{
    float sum[4] = {0};
    for (int i = 0; i < 9; i++) {
        float texel[4];
        read_texel(mipmap, channels, WICK_CLAMP(x + i % 3 - 1, 0, mipmap->width - 1),
                   WICK_CLAMP(y + i / 3 - 1, 0, mipmap->height - 1), texel);
        for (int channel = 0; channel < 4; channel++) {
            sum[channel] += texel[channel];
        }
    }
    encode_texel(sheet, sum, 1.0f, pixel);
    pixel[3] = 0;
}

// Finds a level's brightest texel. The first also gives the sheet its means.
static void measure_level(wick_flat_sheet *sheet, wick_flat_level *level, const wick_mipmaps *mipmaps)
{
    double light = 0, encoded = 0;
    size_t count = 0;
    level->peak = 1.0f / WICK_TEXEL_ONE;
    for (int frame = 0; frame < sheet->frames.count; frame++) {
        const wick_mipmap *mipmap = wick_flat_mipmap(sheet, &mipmaps[frame], level);
        for (int at = 0; at < mipmap->width * mipmap->height; at++, count++) {
            float texel[4];
            read_texel(mipmap, mipmaps->channels, at % mipmap->width, at / mipmap->width, texel);
            level->peak = WICK_MAX(level->peak, brightest_of(texel));
            light += brightest_of(texel);
            encoded += wick_srgb_level(brightest_of(texel)) / 255.0f;
        }
    }
    if (level == sheet->levels) {
        sheet->mean = (float)(light / (double)count);
        sheet->crowded = encoded > 0 ? (float)(light / encoded) : 1.0f;
    }
}

static void paint_level(const wick_flat_sheet *sheet, const wick_flat_level *level, const wick_mipmaps *mipmaps,
                        int image_width)
{
    for (int frame = 0; frame < sheet->frames.count; frame++) {
        const wick_mipmap *mipmap = wick_flat_mipmap(sheet, &mipmaps[frame], level);
        int left = frame % sheet->frames.columns * (level->width + 2) + 1;
        int top = level->top + frame / sheet->frames.columns * (level->height + 2) + 1;
        for (int y = -1; y <= mipmap->height; y++) {
            for (int x = -1; x <= mipmap->width; x++) {
                int near_x = WICK_CLAMP(x, 0, mipmap->width - 1), near_y = WICK_CLAMP(y, 0, mipmap->height - 1);
                uint8_t *pixel = (uint8_t *)sheet->pixels.data + 4 * ((ptrdiff_t)(top + y) * image_width + left + x);
                float texel[4];
                read_texel(mipmap, mipmaps->channels, near_x, near_y, texel);
                encode_texel(sheet, texel, level->peak, pixel);
                if (sheet->encoded && sheet->blend == WICK_FLAT_ALPHA && texel[3] == 0.0f) {
                    bleed_into(sheet, mipmap, mipmaps->channels, near_x, near_y, pixel);
                }
                if (x != near_x || y != near_y) {
                    memset(pixel, 0, sheet->blend == WICK_FLAT_ALPHA ? 0 : 3);
                    pixel[3] = sheet->blend == WICK_FLAT_ADD ? 255 : 0;
                }
            }
        }
    }
}

// Stacks the mipmaps from the sheet's `first_level` on, and gives the image's size.
static void lay_out(wick_flat_sheet *sheet, const wick_mipmaps *mipmaps, wick_flat_image *image)
{
    image->height = sheet->level_count = 0;
    wick_flat_level *level;
    do {
        level = &sheet->levels[sheet->level_count++];
        *level = (wick_flat_level){1, 1, image->height, 1.0f};
        for (int frame = 0; frame < sheet->frames.count; frame++) {
            const wick_mipmap *mipmap = wick_flat_mipmap(sheet, &mipmaps[frame], level);
            level->width = WICK_MAX(level->width, mipmap->width);
            level->height = WICK_MAX(level->height, mipmap->height);
        }
        image->height += sheet->frames.rows * (level->height + 2);
    } while (level->width > 1 || level->height > 1);
    image->width = sheet->frames.columns * (sheet->levels[0].width + 2);
}

static bool paint(const wick_flat *flat, wick_flat_sheet *sheet, const wick_mipmaps *mipmaps, wick_flat_image *image,
                  wick_error *error)
{
    for (lay_out(sheet, mipmaps, image); WICK_MAX(image->width, image->height) > flat->def.max_image_size;
         lay_out(sheet, mipmaps, image)) {
        if (sheet->level_count == 1) {
            return wick_fail(error, WICK_ERROR_LIMIT, "a texture of %dx%d frames needs a max_image_size above %d",
                             sheet->frames.columns, sheet->frames.rows, flat->def.max_image_size);
        }
        sheet->first_level++;
    }
    sheet->pixels.bytes = 4 * (size_t)image->width * (size_t)image->height;
    image->pixels = sheet->pixels.data = wick_allocate_zeroed(&flat->def.allocator, sheet->pixels.bytes, 1);
    if (!image->pixels) {
        return wick_fail_memory(error);
    }
    for (int i = 0; i < sheet->level_count; i++) {
        if (sheet->blend == WICK_FLAT_ADD || sheet->is_veil) {
            measure_level(sheet, &sheet->levels[i], mipmaps);
        }
        paint_level(sheet, &sheet->levels[i], mipmaps, image->width);
    }
    image->used_rows = image->height;
    return true;
}

int wick_flat_find_sheet(wick_flat *flat, const wick_texture *texture, wick_flat_blend blend, bool is_veil,
                         wick_error *error)
{
    const wick_allocator *allocator = &flat->def.allocator;
    const bool encoded = wick_list_is_encoded(flat->list);
    const uint64_t identity = wick_mipmaps_identity(texture, encoded);
    int count = (int)flat->frame.image_count, vacant = count;
    for (int place = 1; place < count; place++) {
        wick_flat_sheet *sheet = wick_flat_sheet_at(flat, place);
        if (sheet->identity == identity && sheet->blend == blend && sheet->is_veil == is_veil) {
            sheet->last_frame = flat->frame_number;
            return place;
        }
        vacant = flat->frame_number - sheet->last_frame > STALE_FRAMES ? place : vacant;
    }
    if (!wick_buffer_reserve_amply(&flat->sheets, (size_t)vacant + 1, sizeof(wick_flat_sheet), allocator) ||
        !wick_buffer_reserve_amply(&flat->images, (size_t)vacant + 1, sizeof(wick_flat_image), allocator)) {
        (void)wick_fail_memory(error);
        return 0;
    }
    wick_flat_sheet sheet = {.identity = identity,
                             .last_frame = flat->frame_number,
                             .blend = blend,
                             .is_veil = is_veil,
                             .frames = wick_texture_frames(texture),
                             .encoded = encoded,
                             .mean = 0.25f, // A guess, for a texture that only the host has.
                             .crowded = 1.0f};
    wick_flat_image image = {.version = ++flat->last_version, .handle = wick_texture_handle(texture)};
    const wick_mipmaps *mipmaps = wick_texture_mipmaps_for(texture, encoded);
    if (mipmaps && !paint(flat, &sheet, mipmaps, &image, error)) {
        return 0;
    }
    if (vacant < count) {
        wick_buffer_release(&wick_flat_sheet_at(flat, vacant)->pixels, allocator);
    } else {
        flat->frame.image_count++;
    }
    *wick_flat_sheet_at(flat, vacant) = sheet;
    *wick_flat_image_at(flat, vacant) = image;
    return vacant;
}
