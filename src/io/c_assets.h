// Writes an effect's images, texts, meshes and models as the arrays of a wick_embedded.
#ifndef WICK_IO_C_ASSETS_H
#define WICK_IO_C_ASSETS_H

#include "effect/description.h"
#include "io/c_printer.h"

// Each prints what an array needs and then the array, which is named after its kind, and returns its length.
// It prints nothing if that is 0.
int wick_print_c_images(wick_printer *printer, const wick_effect *effect);
int wick_print_c_texts(wick_printer *printer, const wick_description *description);
int wick_print_c_meshes(wick_printer *printer, const wick_effect *effect);
int wick_print_c_models(wick_printer *printer, const wick_effect *effect);

#endif
