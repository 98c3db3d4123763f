// Where the pixels' rays sample a volume: on planes that face the camera, numbered from 0.
#ifndef WICK_DRAW_VOLUME_RAYS_H
#define WICK_DRAW_VOLUME_RAYS_H

#include "draw/screen.h"

typedef struct wick_volume_rays {
    // With q = (x, y, 1) for a point on the screen, its ray meets plane n at start[axis] · q + n × stride[axis] · q, in
    // cells.
    float start[3][3], stride[3][3];
    // The other way: the place p = (x, y, z, 1), in cells, is at the pixel (x · p, y · p) / (w · p), on plane · p.
    float x[4], y[4], w[4], plane[4];
    float first, spacing; // Plane n is at the distance first + n × spacing.
    int count;            // Of the planes. All are beyond the near plane.
    float nearest;        // Where the near plane is among them, for a flat volume. At most 0.
    float cell_pixels;    // How wide the farthest cell is on the screen.
    // The pixels that it may touch, up to but not including `right` and `bottom`.
    int left, top, right, bottom;
} wick_volume_rays;

// False if nothing of the volume can show.
WICK_API bool wick_volume_rays_for(wick_volume_rays *rays, const wick_volume *volume, const wick_screen *screen);

#endif
