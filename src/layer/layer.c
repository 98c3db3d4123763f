#include "layer/layer.h"

size_t wick_layer_count_none(const wick_layer *layer)
{
    (void)layer;
    return 0;
}

void wick_layer_read_none(const wick_layer *layer, float lead, wick_points_visitor *visit, void *context)
{
    (void)layer, (void)lead, (void)visit, (void)context;
}
