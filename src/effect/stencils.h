// Makes the stencils of sources and cooling maps from their images and texts.
#ifndef WICK_EFFECT_STENCILS_H
#define WICK_EFFECT_STENCILS_H

#include "effect/description.h"
#include "effect/place.h"

// As wick_materials_resolve, once the draft has its images and fonts. It makes the shapes' pictures too.
bool wick_stencils_resolve(wick_description *draft, const wick_description *original, const wick_assets *assets,
                           wick_place *place);

// What a text source asks the text callback for, less the means to answer.
WICK_API wick_text_request wick_source_text_request(const wick_grid_description *grid, const wick_grid_source *source);

#endif
