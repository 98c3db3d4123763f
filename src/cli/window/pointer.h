// What the pointer does: it orbits and zooms, carries an instance, stirs the air, and paints on grids and fluids.
#ifndef WICK_CLI_WINDOW_POINTER_H
#define WICK_CLI_WINDOW_POINTER_H

#include "cli/window/scene.h"
#include "cli/window/sight.h"

typedef enum wick_grip {
    WICK_GRIP_NONE,
    WICK_GRIP_ORBIT,
    WICK_GRIP_CARRY,
    WICK_GRIP_PAINT,
    WICK_GRIP_KINDLE, // Paints what keeps burning.
    WICK_GRIP_ERASE,
    WICK_GRIP_TORCH, // Lights a flat fluid, and drags it along.
} wick_grip;

// All zeros is one that has done nothing. It belongs to one scene.
typedef struct wick_pointer {
    wick_orbit orbit;
    wick_spot spot, handled; // Where it is, and was at the last wick_pointer_act.
    bool is_inside;
    wick_grip grip;
    int carried; // Which instance.

    int grid_index; // Which of the visible grids it paints on...
    wick_grid grid; // ...and where that lies.

    wick_spot velocity; // Smoothed, in pixels a second.
    wick_id eddies[2];
} wick_pointer;

// Chooses the grip from what `list` shows at its spot.
void wick_pointer_press(wick_pointer *pointer, wick_scene *scene, const wick_sight_lines *sight,
                        const wick_draw_list *list, bool is_primary, bool is_shifted);

// Does what its movement since the last call comes to, before the world takes a step of `seconds`.
void wick_pointer_act(wick_pointer *pointer, wick_scene *scene, const wick_sight_lines *sight, double seconds);

#endif
