// The stock models: the stock meshes in plain white, and then things that a fire needs.
#ifndef WICK_DRAW_MODEL_STOCK_H
#define WICK_DRAW_MODEL_STOCK_H

#include <wick/material.h>

// Ending in NULL.
extern const char *const wick_stock_model_names[];

// `index` is into wick_stock_model_names. Each is about 1 across, around the origin.
wick_model *wick_model_create_stock(int index, const wick_allocator *allocator, wick_error *error);

#endif
