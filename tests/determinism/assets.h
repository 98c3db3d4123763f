// The one image that the test effects name.
#ifndef WICK_TESTS_DETERMINISM_ASSETS_H
#define WICK_TESTS_DETERMINISM_ASSETS_H

#include <wick/effect.h>

// Neither side is a power of two, so its mipmaps have odd sizes.
static inline bool find_pattern(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)name, (void)user, (void)error;
    static uint8_t pixels[37 * 21 * 4];
    for (uint32_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)(i * i * 2654435761U >> 24);
    }
    asset->image = (wick_image){37, 21, pixels};
    return true;
}

#endif
