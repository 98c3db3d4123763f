// What the old form of a PixiJS config and the behaviors of version 5 both come down to.
// As in the file, +y is down and angles are clockwise.
#ifndef WICK_IO_IMPORT_PIXI_EMITTER_H
#define WICK_IO_IMPORT_PIXI_EMITTER_H

#include "io/import/pixi_node.h"

// A uniform draw. The ends come in either order.
typedef struct wick_pixi_range {
    double from, to;
} wick_pixi_range;

// A curve, which may be missing and is then 1, times a draw.
typedef struct wick_pixi_scaled {
    wick_pixi_node curve;
    wick_pixi_range factor;
} wick_pixi_scaled;

typedef enum wick_pixi_shape {
    WICK_PIXI_POINT,
    WICK_PIXI_RECTANGLE,
    WICK_PIXI_TORUS,
    WICK_PIXI_CHAIN,
} wick_pixi_shape;

typedef enum wick_pixi_art {
    WICK_PIXI_TEXTURE,
    WICK_PIXI_TEXTURES,
    WICK_PIXI_ANIMATION,
    WICK_PIXI_ANIMATIONS,
} wick_pixi_art;

typedef struct wick_pixi_emitter {
    wick_pixi_node config; // For the keys that both forms share.

    wick_pixi_shape shape;
    wick_pixi_node shape_data;
    wick_pixi_range radius;
    bool launches_outward;

    bool has_burst;
    double burst_start, burst_spacing, burst_distance;

    wick_pixi_scaled speed;
    wick_pixi_node acceleration;
    double speed_limit;
    bool follows_path;

    wick_pixi_range angle, spin;
    double spin_acceleration;
    bool faces_velocity, has_own_rotation;
    double own_rotation;

    wick_pixi_scaled scale;
    wick_pixi_node alpha, color, blend_mode;
    wick_pixi_art art;
    wick_pixi_node art_data;
} wick_pixi_emitter;

void wick_pixi_read_emitter(wick_pixi_node config, wick_pixi_emitter *emitter);

// A layer has one shape and one animation, so an emitter with several becomes a layer for each pair of them.
#define WICK_PIXI_MOST_PARTS 64

typedef struct wick_pixi_parts {
    int count;
    json_object *keys[WICK_PIXI_MOST_PARTS]; // Of a layer. The caller releases them.
    double shares[WICK_PIXI_MOST_PARTS];     // Of the births. They add up to 1.
} wick_pixi_parts;

// These set `common`'s keys for all layers, and add at least one part unless they refuse the file.
void wick_pixi_write_motion(const wick_pixi_emitter *emitter, json_object *common, wick_pixi_parts *places);
void wick_pixi_write_look(const wick_pixi_emitter *emitter, json_object *common, wick_pixi_parts *looks);

static inline json_object *wick_pixi_add_part(wick_pixi_parts *parts, double share)
{
    parts->shares[parts->count] = share;
    return parts->keys[parts->count++] = json_object_new_object();
}

#endif
