// Descriptions part of the way from one to another. A share runs from 0, at `from`, to 1, at `to`.
#ifndef WICK_EFFECT_MIX_H
#define WICK_EFFECT_MIX_H

#include "effect/sites.h"

// Each changes one site of a private description, and leaves alone whatever there cannot be blended.
// This one allocates nothing, and skips palettes. The description must be measured afterwards.
void wick_mix_site(const wick_site *site, wick_description *mixed, const wick_description *from,
                   const wick_description *to, double share);

// False if memory runs out.
bool wick_mix_palette(const wick_site *site, wick_description *mixed, const wick_description *from,
                      const wick_description *to, double share);

// The result has the keys of both, or if those are too many, keys at even steps.
void wick_mix_curves(wick_curve *mixed, const wick_curve *from, const wick_curve *to, float share);
void wick_mix_gradients(wick_gradient *mixed, const wick_gradient *from, const wick_gradient *to, float share);

wick_color wick_mix_colors(wick_color from, wick_color to, float share);

#endif
