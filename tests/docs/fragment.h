// What the manual's fragments of C take for granted. They are compiled, and never linked.
#include <SDL.h>
#include <stdio.h>

#include <wick/gl.h>
#include <wick/heat.h>
#include <wick/io.h>
#include <wick/wick.h>

extern wick_error error;
extern wick_effect *effect, *flamethrower;
extern wick_world *world, *saved[8];
extern wick_view *view;
extern wick_raster *raster;
extern wick_surface surface;
extern wick_camera camera;
extern wick_id id, fire;
extern wick_vec3 position, *positions;
extern uint32_t seed, *indices;
extern size_t position_count, triangle_count;
extern uint8_t *rgba;
extern double seconds;
extern int frame, late_frame;

void ignite(uint64_t user, wick_vec3 place);
