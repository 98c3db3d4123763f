// The input is an image file, perhaps gzipped. It takes the way of one that is embedded in a foreign effect.
#ifndef WICK_TESTS_FUZZ_IMAGE_H
#define WICK_TESTS_FUZZ_IMAGE_H

#include "fuzz/trial.h"
#include "io/assets.h"
#include "io/import/payload.h"

#define TRIAL_PIXELS (128 * 128)

static inline char *to_base64(const uint8_t *data, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = calloc(2 * size + 1, 1);
    for (size_t bit = 0; text && bit < 8 * size; bit += 6) {
        int pair = data[bit / 8] << 8 | (bit / 8 + 1 < size ? data[bit / 8 + 1] : 0);
        text[bit / 6] = digits[pair >> (10 - bit % 8) & 63];
    }
    return text;
}

static inline bool give_image(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)name, (void)error;
    asset->image = *(const wick_image *)user;
    return true;
}

static inline bool fuzz_image(const uint8_t *data, size_t size)
{
    wick_error error = {0};
    char *text = to_base64(data, size);
    uint8_t *bytes = wick_payload_unpack(text, &size, &error);
    free(text);

    wick_asset_files files = {.pixel_count = WICK_MAX_IMAGE_PIXELS - TRIAL_PIXELS};
    wick_image image = {0};
    bool decoded = bytes && wick_asset_files_decode(&files, bytes, size, &image, &error);
    free(bytes);
    if (decoded) {
        require(image.width * image.height <= TRIAL_PIXELS, "an image is as large as it was counted", &error);
        wick_load_def def = trial_def((wick_assets){.texture = give_image, .user = &image});
        (void)try_json("{\"layers\": [{\"type\": \"particles\", \"texture\": \"a.png\", \"rate\": 200, "
                       "\"shape\": {\"type\": \"image\", \"file\": \"a.png\", \"colored\": true}}, "
                       "{\"type\": \"heat\", \"width\": 16, \"height\": 16, \"cooling\": 1, "
                       "\"sources\": [{\"image\": \"a.png\", \"fit\": true}]}]}",
                       &def);
    } else {
        check_refusal(&error);
    }
    wick_asset_files_release(&files);
    return decoded;
}

#endif
