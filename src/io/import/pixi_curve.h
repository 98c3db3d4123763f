// The curves of a PixiJS config, which may be stepped and eased, as keys that are joined by straight lines.
#ifndef WICK_IO_IMPORT_PIXI_CURVE_H
#define WICK_IO_IMPORT_PIXI_CURVE_H

#include "io/import/pixi_node.h"

typedef enum wick_pixi_curve_kind {
    WICK_PIXI_ALPHA,
    WICK_PIXI_COLOR,
    WICK_PIXI_SCALE,
    WICK_PIXI_SPEED,
    WICK_PIXI_PATH_SPEED, // Unlike the other, it can start again from rest.
} wick_pixi_curve_kind;

typedef struct wick_pixi_curve {
    json_object *keys; // For the caller to take over. NULL if it is constant.
    double value[3];   // The constant, or else what multiplies the keys. Only a color has three.
} wick_pixi_curve;

// `node` is a curve, a bare value, or missing, which means 1. `ease` is the emitter's.
wick_pixi_curve wick_pixi_read_curve(wick_pixi_node node, wick_pixi_node ease, wick_pixi_curve_kind kind);

#endif
