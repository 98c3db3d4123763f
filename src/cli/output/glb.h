// Writes a model as one binary glTF file, with its textures inside.
#ifndef WICK_CLI_OUTPUT_GLB_H
#define WICK_CLI_OUTPUT_GLB_H

#include <wick/material.h>

bool wick_glb_write(const wick_model *model, const char *path, wick_error *error);

#endif
