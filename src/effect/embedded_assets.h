// Finds what an effect names among its embedded data, and asks the host for the rest.
#ifndef WICK_EFFECT_EMBEDDED_ASSETS_H
#define WICK_EFFECT_EMBEDDED_ASSETS_H

#include <wick/embed.h>

#include "base/memory.h"

typedef struct wick_embedded_finder {
    const wick_embedded *embedded;
    const wick_assets *host;
    const wick_allocator *allocator;
    wick_buffer latest; // What the latest image or model is made of. Release it afterwards.
} wick_embedded_finder;

wick_assets wick_embedded_assets(wick_embedded_finder *finder);

// Whether both would be drawn alike. Their pixels are not looked at.
WICK_API bool wick_embedded_texts_match(const wick_embedded_text *a, const wick_embedded_text *b);

// With no pixels.
WICK_API wick_embedded_text wick_embedded_text_for(const wick_text_request *request);

// Makes an effect with no layers, whose edits look in `embedded` first.
wick_effect *wick_effect_create_over(const wick_embedded *embedded, const wick_effect_def *def, wick_error *error);

#endif
