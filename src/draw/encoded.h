// What the renderers share for lists that blend sRGB values. Such values are called encoded.
#ifndef WICK_DRAW_ENCODED_H
#define WICK_DRAW_ENCODED_H

#include <wick/draw.h>

static inline bool wick_list_is_encoded(const wick_draw_list *list)
{
    return list->post.blending == WICK_BLENDING_SRGB;
}

// If so, encoded values are shown as they are. Otherwise they are decoded first, since `post` acts on light.
static inline bool wick_post_is_plain(wick_post post)
{
    return post.exposure == 1.0f && post.bloom == 0.0f && post.tonemap == WICK_TONEMAP_NONE;
}

// Whether any of a batch's colors has alpha.
static inline bool wick_colors_cover(const uint16_t *colors, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (colors[4 * i + 3]) {
            return true;
        }
    }
    return false;
}

#endif
