// Batches that share a draw call. Only for batches.c, which gathers them, and runs.c, which draws them.
#ifndef WICK_GL_RUNS_H
#define WICK_GL_RUNS_H

#include "gl/batches.h"
#include "gl/records.h"

// The units below SLOTS hold a run's textures.
enum {
    SLOTS = 7,
    UNIT_WORDS = SLOTS,
    UNIT_RECORDS
};

// A run's program has only the parts that its batches need.
enum {
    MANY = 1 << 0, // Batches. Each quad then has a word that says which is its own.
    SOFT = 1 << 1, // Or points.
    IMAGES = 1 << 2,
    TURNED = 1 << 3,
    FRAMES = 1 << 4,
    SURFACES = 1 << 5, // Oriented sprites, or ribbons.
    GRIDS = 1 << 6,
    FLAMES = 1 << 7,
    HOST_TEXTURES = 1 << 8,
    SECOND_SLOT = 1 << 9,
    ALL_SLOTS = 1 << 10,
    DEPTH_TESTED = 1 << 11,
    MULTIPLIES = 1 << 12,
    SCREENS = 1 << 13,
    MATTER_ONLY = 1 << 14,
    TRIANGLES = 1 << 15,
    HEXAGONS = 1 << 16,
    SHAPED = 1 << 17,  // Sprites with heights, or frames of uneven sizes.
    ENCODED = 1 << 18, // The host's textures are not to be decoded.
};

typedef struct run {
    wick_batch_blend blend;
    unsigned key;
    bool hides;     // False only if no quad has alpha.
    bool is_volume; // Then it has no records or quads.
    size_t volume;  // Which of them.
    size_t first_record, record_count, quad_count;
    float owner_block;
    int texture_count;
    GLuint textures[SLOTS];
} run;

static inline wick_gl_record *record_at(const wick_gl_batches *batches, size_t index)
{
    return (wick_gl_record *)batches->records.words.data + index;
}

#endif
