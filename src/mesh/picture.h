// The pixels of an image or a text, as places to be born. Shared by reference count.
#ifndef WICK_MESH_PICTURE_H
#define WICK_MESH_PICTURE_H

#include "base/atomic.h"
#include "mesh/odds.h"

#define WICK_MAX_PICTURE_SIZE 16384
#define WICK_MAX_PICTURE_PIXELS 33554432

// What multiplies a pixel's alpha, to give its share of the births.
typedef enum wick_pixel_weight {
    WICK_WEIGHT_BRIGHTNESS,
    WICK_WEIGHT_DARKNESS,
    WICK_WEIGHT_ALPHA,
    WICK_WEIGHT_INK, // A source's `invert`: see wick_pixel_darkness.
} wick_pixel_weight;

// Laid out as in wick_image.
typedef struct wick_pixel_rows {
    int width, height;
    const uint8_t *bytes;
} wick_pixel_rows;

// Immutable while it is shared. Its arrays follow it in memory.
typedef struct wick_picture {
    wick_atomic references;
    wick_allocator allocator;
    wick_pixel_rows rows;
    wick_pixel_weight weight;
    int paper;
    // The pixels that have a share, as x + 65536 y. They follow a Hilbert curve, so that picks which are even along
    // the list are even over the picture.
    int32_t *places;
    wick_odds odds;
    size_t room; // In pixels.
} wick_picture;

// That of the strongest channel, so that a red or a blue logo burns as hot as a white one.
static inline int wick_pixel_brightness(const uint8_t *pixel)
{
    int red_or_green = WICK_MAX(pixel[0], pixel[1]);
    return WICK_MAX(red_or_green, pixel[2]);
}

// How far it is from white, by the weakest channel, so that a red or a blue logo on white burns as a black one does.
static inline int wick_pixel_darkness(const uint8_t *pixel)
{
    int red_or_green = WICK_MIN(pixel[0], pixel[1]);
    return 255 - WICK_MIN(red_or_green, pixel[2]);
}

// For an image with a pale border and clear print inside it: how far that border is from white. Otherwise -1.
int wick_paper_darkness(wick_pixel_rows rows);

// The darkness that counts as no ink: 0, but for ink on paper.
int wick_paper_for(wick_pixel_rows rows, wick_pixel_weight weight);

// From 0 to 255 × (255 - `paper`).
static inline int wick_pixel_share(const uint8_t *pixel, wick_pixel_weight weight, int paper)
{
    int brightness = wick_pixel_brightness(pixel);
    return pixel[3] * (weight == WICK_WEIGHT_ALPHA      ? 255
                       : weight == WICK_WEIGHT_INK      ? WICK_MAX(wick_pixel_darkness(pixel) - paper, 0)
                       : weight == WICK_WEIGHT_DARKNESS ? 255 - brightness
                                                        : brightness);
}

bool wick_picture_check_size(int width, int height, wick_error *error);

// Whether the size is within the limits, and some pixel has a share.
bool wick_picture_check(wick_pixel_rows rows, wick_pixel_weight weight, wick_error *error);

// Checks and copies `rows`.
wick_picture *wick_picture_create(wick_pixel_rows rows, wick_pixel_weight weight, const wick_allocator *allocator,
                                  wick_error *error);

// Gives an unshared picture other pixels, which have been checked and fit its room.
void wick_picture_refill(wick_picture *picture, wick_pixel_rows rows);

// Safe from any thread. Both accept NULL.
wick_picture *wick_picture_retain(wick_picture *picture);
void wick_picture_release(wick_picture *picture);

#endif
