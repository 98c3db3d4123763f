// Between the window's pixels and the world.
#ifndef WICK_CLI_WINDOW_SIGHT_H
#define WICK_CLI_WINDOW_SIGHT_H

#include "cli/window/sdl.h"

#include <wick/draw.h>

typedef struct wick_spot {
    float x, y;
} wick_spot;

// How the viewer has moved from an effect's own camera. All zeros is not at all.
typedef struct wick_orbit {
    float yaw, pitch; // In radians.
    float zoom;       // Each 1 doubles the size.
} wick_orbit;

// Keeps the orbit short of the poles, and above the ground if there is one.
wick_camera wick_orbit_camera(wick_orbit *orbit, const wick_camera *home, bool has_ground);

// A frame's projection, and where in the window it went.
typedef struct wick_sight_lines {
    wick_projection projection;
    SDL_Rect area;
} wick_sight_lines;

wick_spot wick_sight_spot(const wick_sight_lines *sight, wick_vec3 point);

// The length that a pixel covers at this point. Not positive behind the camera.
float wick_sight_pixel(const wick_sight_lines *sight, wick_vec3 point);

// Where a point goes if its picture moves by so many pixels.
wick_vec3 wick_sight_slide(const wick_sight_lines *sight, wick_vec3 point, float right, float down);

// The place on a grid, in cells, that is seen at a spot. Returns whether that is within it.
bool wick_sight_cell(const wick_sight_lines *sight, const wick_grid *grid, wick_spot spot, wick_spot *cell);

// Whether a sprite is at a spot, or within `slack` pixels of it.
bool wick_sight_hits(const wick_sight_lines *sight, const wick_draw_list *list, wick_spot spot, float slack);

#endif
