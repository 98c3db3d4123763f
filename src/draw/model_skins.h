// The textures of the stock models. Each gives the sRGB color, from 0 to 1, at a place that repeats after 1.
#ifndef WICK_DRAW_MODEL_SKINS_H
#define WICK_DRAW_MODEL_SKINS_H

#include <wick/base.h>

// Of a log's texture, this much of v at each end is a cut face, from its middle to its rim.
#define WICK_CUT_SHARE 0.1f

wick_vec3 wick_skin_log(float u, float v);
wick_vec3 wick_skin_firewood(float u, float v);
wick_vec3 wick_skin_embers(float u, float v);
wick_vec3 wick_skin_stone(float u, float v);
wick_vec3 wick_skin_earth(float u, float v);

#endif
