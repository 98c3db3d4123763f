// Reads the text of a libGDX 2D particle effect, an emitter at a time.
#ifndef WICK_IO_IMPORT_LIBGDX_PARSER_H
#define WICK_IO_IMPORT_LIBGDX_PARSER_H

#include "io/import/libgdx_curve.h"

typedef struct wick_gdx_line {
    const char *text; // Without the spaces around it. NULL past the end of the file.
    size_t length;
    int number;
} wick_gdx_line;

typedef struct wick_gdx_parser {
    wick_import *import;
    wick_gdx_line line; // The next one to read.
    const char *rest, *end;
    const char *section;
} wick_gdx_parser;

typedef enum wick_gdx_shape {
    WICK_GDX_POINT,
    WICK_GDX_LINE,
    WICK_GDX_SQUARE,
    WICK_GDX_ELLIPSE,
} wick_gdx_shape;

typedef enum wick_gdx_side {
    WICK_GDX_BOTH,
    WICK_GDX_TOP,
    WICK_GDX_BOTTOM,
} wick_gdx_side;

typedef enum wick_gdx_sprite_mode {
    WICK_GDX_SINGLE,
    WICK_GDX_RANDOM,
    WICK_GDX_ANIMATED,
} wick_gdx_sprite_mode;

// Times are in milliseconds.
typedef struct wick_gdx_emitter {
    char name[WICK_MAX_NAME + 1];
    wick_gdx_range delay, duration;
    int min_count, max_count;
    wick_gdx_value emission, life, life_offset, spawn_width, spawn_height;     // Their curves run over a cycle.
    wick_gdx_value x_scale, y_scale, velocity, angle, rotation, wind, gravity; // These run over a particle's life.
    wick_gdx_value transparency;
    wick_gdx_curve tint;
    wick_gdx_range x_offset, y_offset;
    wick_gdx_shape shape;
    wick_gdx_side side;
    bool edges, attached, continuous, aligned, additive, premultiplied;
    wick_gdx_sprite_mode sprite_mode;
    int image_count;
    wick_gdx_line images[WICK_MAX_TEXTURE_SET];
} wick_gdx_emitter;

// Whether one of the first lines is the heading of a section.
bool wick_gdx_has_heading(const char *text, size_t size);

wick_gdx_parser wick_gdx_parser_for(wick_import *import, const char *text, size_t size);

// Afterward the parser's line is the next emitter's first, or past the end.
bool wick_gdx_read_emitter(wick_gdx_parser *parser, wick_gdx_emitter *emitter);

#endif
