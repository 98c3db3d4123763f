// When and where a libGDX emitter gives birth, and how long its particles live.
#ifndef WICK_IO_IMPORT_LIBGDX_BIRTHS_H
#define WICK_IO_IMPORT_LIBGDX_BIRTHS_H

#include "io/import/libgdx_parser.h"

typedef struct wick_gdx_births {
    double life;    // In seconds, if it is the same for all. Otherwise 0.
    double skipped; // The share of its curves that a particle is past at its birth,
    double age;     // and how many seconds that is.
    bool on_edge;   // Of an ellipse.
} wick_gdx_births;

wick_gdx_births wick_gdx_set_births(wick_import *import, json_object *layer, const wick_gdx_emitter *emitter);

#endif
