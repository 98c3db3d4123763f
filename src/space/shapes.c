#include "space/shapes.h"

#include "base/vec3.h"

wick_cone wick_cone_make(wick_vec3 direction, float spread, bool planar)
{
    wick_cone cone = {.axis = wick_vec3_normalize(direction), .turns = spread / 360, .planar = planar};
    float half_chord = wick_sin(0.5f * cone.turns);
    cone.depth = WICK_MIN(2 * half_chord * half_chord, 2);
    cone.side = (wick_vec3){-cone.axis.y, cone.axis.x, 0};
    if (!planar) {
        cone.side = cone.axis.x == 0 && cone.axis.y == 0 ? (wick_vec3){1, 0, 0} : wick_vec3_normalize(cone.side);
        cone.front = wick_vec3_cross(cone.axis, cone.side);
    }
    return cone;
}
