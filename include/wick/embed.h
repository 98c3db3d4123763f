/// Effects as constant data, which is what `wick convert -o effect.c` writes. Only that file needs this header.
#ifndef WICK_EMBED_H
#define WICK_EMBED_H

#include <wick/effect.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Pixels come in strings of this many bytes, but for the last. A compiler reads strings far faster than numbers, and
/// need not take long ones.
#define WICK_EMBED_PIECE 1000

typedef enum wick_token_type {
    WICK_TOKEN_DEFAULT,
    WICK_TOKEN_FLAG,
    WICK_TOKEN_NUMBER,
    WICK_TOKEN_TEXT,
    WICK_TOKEN_COLOR,
    WICK_TOKEN_LIST,   ///< Its items follow, and then an end.
    WICK_TOKEN_OBJECT, ///< Likewise, with a key before each.
    WICK_TOKEN_KEY,
    WICK_TOKEN_END,
} wick_token_type;

/// A step in writing out a wick_setting.
typedef struct wick_token {
    wick_token_type type;
    double number; ///< Also a flag, or a color as 0xrrggbbaa.
    const char *text;
} wick_token;

/// Rows from the top, tightly packed.
typedef struct wick_embedded_pixels {
    int width, height;
    const char *const *pieces;
} wick_embedded_pixels;

typedef struct wick_embedded_image {
    const char *name;
    wick_embedded_pixels pixels; ///< As in a wick_image.
} wick_embedded_image;

/// The answer to a wick_text_request.
typedef struct wick_embedded_text {
    const char *text, *font_name;
    wick_align align;
    float size;
    int width, height;           ///< Only if `size` is 0.
    wick_embedded_pixels pixels; ///< A byte each.
} wick_embedded_text;

typedef struct wick_embedded_mesh {
    const char *name;
    wick_triangles triangles;
} wick_embedded_mesh;

typedef struct wick_embedded_part {
    wick_part part;
    int texture; ///< Which of its model's textures it has, or -1.
} wick_embedded_part;

typedef struct wick_embedded_model {
    const char *name;
    const wick_embedded_part *parts;
    int part_count;
    const wick_embedded_pixels *textures;
    int texture_count;
} wick_embedded_model;

typedef struct wick_embedded {
    const wick_token *tokens; ///< The whole effect, as one object.
    const wick_embedded_image *images;
    int image_count;
    const wick_embedded_text *texts;
    int text_count;
    const wick_embedded_mesh *meshes;
    int mesh_count;
    const wick_embedded_model *models;
    int model_count;
} wick_embedded;

/// Makes and checks an effect. `embedded` must outlive it and its copies. The callbacks of `def`, which may be NULL,
/// are asked only for what `embedded` lacks.
WICK_API wick_effect *wick_effect_create_embedded(const wick_embedded *embedded, const wick_effect_def *def,
                                                  wick_error *error);

#ifdef __cplusplus
}
#endif

#endif
