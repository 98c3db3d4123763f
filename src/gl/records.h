// What the batches' shaders read: a record for each batch, and its arrays as they are in the draw list.
#ifndef WICK_GL_RECORDS_H
#define WICK_GL_RECORDS_H

#include "gl/device.h"

// Where a batch's words start is counted in blocks of this many, so that a float can say it.
#define WICK_GL_BLOCK_WORDS 16

// The shaders have the same names and values.
typedef enum wick_gl_shape {
    WICK_GL_FACING,
    WICK_GL_ORIENTED,
    WICK_GL_RIBBON,
    WICK_GL_GRID,
    WICK_GL_FLAME,
} wick_gl_shape;

// The bits of a record's `extras`. The shaders have the same names and values.
enum {
    WICK_GL_HAS_FRAMES = 1,
    WICK_GL_HAS_HEIGHTS = 2,
    WICK_GL_HAS_FRAME_SIZES = 4,
};

// Six vec4. A batch's arrays follow each other: color, x, y, z, size or along, those that turn it, frame and
// height. Last, for frames of uneven sizes, come each one's width and height in the halves of a word.
typedef struct wick_gl_record {
    float shape, first_quad, block, count;
    union {
        struct {
            float type, slot, turning_arrays, extras; // `type` is a wick_texture_type.
            float width, height, channels, frame_count;
            float columns, rows, cell_width, cell_height;
            float right[3], per_sheet_width, up[3], per_sheet_height;
        } sprites;
        struct {
            float width, height, has_colors, covers;
            float overlay_count, fills_target, unused[2];
            float corner[4], across[4], down[4];
        } grid;
        float flame[12]; // A wick_gl_flame_quad.
    };
} wick_gl_record;

// These two add a batch's words to the table and set the record's `block`. They fail if memory runs out.
bool wick_gl_pack_sprites(wick_gl_device *gl, wick_gl_table *words, const wick_batch *batch, wick_gl_record *record,
                          bool *has_alpha);

// A grid's words are five for each overlay (left, top, width, height and color), its colors, its cells, and each
// overlay's coverage. Bytes are four to a word, from the lowest bits.
bool wick_gl_pack_grid(wick_gl_device *gl, wick_gl_table *words, const wick_grid *grid, wick_gl_record *record);

// Starts a block, and returns room for `count` words there, or NULL.
uint32_t *wick_gl_add_block(wick_gl_device *gl, wick_gl_table *words, size_t count, float *block);

#endif
