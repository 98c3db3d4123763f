// Animated WebP. Each frame is a whole image, so that several can be encoded at once.
#ifndef WICK_CLI_OUTPUT_WEBP_H
#define WICK_CLI_OUTPUT_WEBP_H

#include <wick/raster.h>

#include "cli/output/bytes.h"

typedef struct WebPMux wick_webp;

// Without libwebp this fails, and so does the rest.
bool wick_webp_is_built(wick_error *error);

// Fails if the format cannot hold such an animation, or browsers would play it at the wrong speed.
bool wick_webp_check(const wick_surface *surface, int frames, double frame_seconds, wick_error *error);

// Fails only if memory runs out.
bool wick_webp_encode(wick_image image, bool transparent, wick_bytes *bytes);

wick_webp *wick_webp_create(const wick_surface *surface, wick_error *error);
void wick_webp_destroy(wick_webp *webp);

// Appends an encoded frame, which is number `index` of a run whose frames last `frame_seconds` each.
bool wick_webp_add(wick_webp *webp, wick_bytes frame, int index, double frame_seconds, wick_error *error);

bool wick_webp_write(wick_webp *webp, const char *path, wick_error *error);

#endif
