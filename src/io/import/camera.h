// Gives an imported effect its camera, since no foreign format has one.
#ifndef WICK_IO_IMPORT_CAMERA_H
#define WICK_IO_IMPORT_CAMERA_H

#include <wick/effect.h>

// `unit` is the effect's.
bool wick_import_fit_camera(wick_effect *effect, double unit, wick_allocator allocator, wick_error *error);

#endif
