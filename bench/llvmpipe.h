// Mesa's llvmpipe on the calling thread, drawing sprites into half floats and resolving them to sRGB.
#ifndef WICK_BENCH_LLVMPIPE_H
#define WICK_BENCH_LLVMPIPE_H

#include <wick/draw.h>

typedef enum primitive {
    PRIMITIVE_POINTS,
    PRIMITIVE_INSTANCES,
    PRIMITIVE_TRIANGLES,
    PRIMITIVE_COUNT,
} primitive;

extern const char *const primitive_names[PRIMITIVE_COUNT];

typedef struct llvmpipe llvmpipe;

// Makes every later context llvmpipe's, with no threads of its own.
void llvmpipe_choose(void);

llvmpipe *llvmpipe_create(void);
void llvmpipe_destroy(llvmpipe *peer);

// Uploads a list of one batch, already projected, so that only drawing is left to time. NULL gives an empty frame.
// Returns false if the primitive cannot draw these sprites.
bool llvmpipe_load(llvmpipe *peer, const wick_draw_list *list, primitive shape);

// Returns when the frame is finished.
void llvmpipe_draw(const llvmpipe *peer);

// RGBA, from the top row.
void llvmpipe_read(uint8_t *pixels);

#endif
