/// Puts frames into one image, and describes it for game engines. See docs/baking.md.
#ifndef WICK_FLIPBOOK_H
#define WICK_FLIPBOOK_H

#include <wick/raster.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most pixels that a flipbook's image has on each side, which is as much as graphics cards take.
#define WICK_MAX_FLIPBOOK_SIZE 16384
/// The most frames in a flipbook.
#define WICK_MAX_FLIPBOOK_FRAMES 65536
/// The most that `padding` can be.
#define WICK_MAX_PADDING 64

/// Frames on their way into one image. One thread uses it at a time, but for wick_flipbook_add.
typedef struct wick_flipbook wick_flipbook;

/// The frames, and how they are laid out. Start from wick_default_flipbook_def.
typedef struct wick_flipbook_def {
    wick_surface surface; ///< The frames' size, background and alpha. They are RGBA with no gaps.
    int frame_count;
    /// Above 0, the image is a plain grid of whole frames, in rows from the top left. Otherwise the frames are trimmed
    /// to what they show, and packed.
    int columns, rows;
    int padding; ///< Packed frames repeat their edges this far on every side. Default: 2.
    wick_allocator allocator;
} wick_flipbook_def;

/// Where a frame is, in pixels from the top left.
typedef struct wick_flipbook_cell {
    int x, y, width, height; ///< In the image, without padding.
    int left, top;           ///< Of that part, in the whole frame.
} wick_flipbook_cell;

/// Which engines read an atlas.
typedef enum wick_atlas_format {
    WICK_ATLAS_JSON,  ///< For PixiJS and Phaser.
    WICK_ATLAS_GODOT, ///< A SpriteFrames resource of Godot 4, for a .tres file.
} wick_atlas_format;

/// What an atlas says, besides where the frames are.
typedef struct wick_atlas_def {
    wick_atlas_format format;
    const char *image; ///< The image's path from the atlas's folder, in UTF-8. JSON gives it as a URL.
    const char *name;  ///< The animation's, in UTF-8.
    double fps;        ///< Frames a second.
    bool loops;
    float anchor_x, anchor_y; ///< As shares of the whole frame.
} wick_atlas_def;

/// 64 opaque frames of 256x256, packed.
WICK_API wick_flipbook_def wick_default_flipbook_def(void);

/// `def` is copied, and may be NULL. Returns NULL if it is not valid, if memory runs out, or if the frames might not
/// fit in the largest image, however little trimming takes off.
WICK_API wick_flipbook *wick_flipbook_create(const wick_flipbook_def *def, wick_error *error);

/// Accepts NULL.
WICK_API void wick_flipbook_destroy(wick_flipbook *book);

/// Copies a frame of width × height × 4 bytes, once. Several threads may add different frames at once, if the allocator
/// allows that. If memory runs out, it can be tried again.
WICK_API bool wick_flipbook_add(wick_flipbook *book, int frame, const uint8_t *pixels, wick_error *error);

/// Gives the image, which lasts as long as the flipbook. Fails if a frame is missing or memory runs out, and can then
/// be tried again.
WICK_API bool wick_flipbook_finish(wick_flipbook *book, wick_image *image, wick_error *error);

/// All zeros if the flipbook is not finished, or has no such frame.
WICK_API wick_flipbook_cell wick_flipbook_get_cell(const wick_flipbook *book, int frame);

/// Whether a frame's edge cuts through more than a few sparks, which shows as a straight line in a game.
WICK_API bool wick_flipbook_is_cut(const wick_flipbook *book);

/// The text of an atlas file for a finished flipbook, or NULL on failure. It lasts until the next call, or as long as
/// the flipbook.
WICK_API const char *wick_flipbook_describe(wick_flipbook *book, const wick_atlas_def *def, wick_error *error);

#ifdef __cplusplus
}
#endif

#endif
