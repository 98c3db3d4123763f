/// Cameras, and the draw list: plain data that says what to draw, for Wick's renderers or the host's own.
#ifndef WICK_DRAW_H
#define WICK_DRAW_H

#include <wick/base.h>
#include <wick/material.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Which of the host's axes points up.
typedef enum wick_axis {
    WICK_AXIS_Y,
    WICK_AXIS_NEGATIVE_Y, ///< As in most 2D engines.
    WICK_AXIS_Z,
    WICK_AXIS_NEGATIVE_Z,
} wick_axis;

/// The host's coordinates. Positions, cameras and draw lists are in them; an effect's +x is always the host's +x.
typedef struct wick_space {
    wick_axis up;          ///< Default: WICK_AXIS_Y.
    bool left_handed;      ///< Default: false.
    float units_per_meter; ///< Default: 1.
} wick_space;

/// Which function made a camera.
typedef enum wick_camera_type {
    WICK_CAMERA_PERSPECTIVE,
    WICK_CAMERA_ORTHOGRAPHIC,
    WICK_CAMERA_MATRICES,
    WICK_CAMERA_RECTANGLE,
} wick_camera_type;

/// A point of view, in the host's space. Make one with a function below. One that is not finite, or sees nothing, gives
/// an empty draw list whose `status` says so.
typedef struct wick_camera {
    wick_camera_type type;
    wick_vec3 position, target;
    float fov;    ///< Perspective: the vertical angle, in degrees.
    float height; ///< Orthographic and rectangle: the height of what is seen.
    /// Width over height. 0 leaves the width to the renderer's target, so nothing is culled at the sides.
    float aspect;
    float view[16], projection[16]; ///< Matrices only.
    /// For a depth buffer that the host shares, unless it gives matrices: as in glFrustum or glOrtho. If both are 0,
    /// Wick chooses. In perspective, the far one may be INFINITY.
    float near_distance, far_distance;
} wick_camera;

/// Looks from `position` at `target`, with the world's up axis pointing up. `fov` is the vertical angle, in degrees
/// between 0 and 180.
WICK_API wick_camera wick_camera_perspective(wick_vec3 position, wick_vec3 target, float fov);
/// The same without perspective. `height` is that of what is seen, in the host's units.
WICK_API wick_camera wick_camera_orthographic(wick_vec3 position, wick_vec3 target, float height);

/// The host's own matrices, column by column as in OpenGL, with clip-space y up. Any depth convention will do.
WICK_API wick_camera wick_camera_matrices(const float view[16], const float projection[16]);

/// For 2D: shows from `x` to `x + width` across, and from `y` to `y + height` on the world's vertical axis.
WICK_API wick_camera wick_camera_rectangle(float x, float y, float width, float height);

/// A camera as renderers need it. For a point p = (x, y, z, 1), with w = clip_w · p, the target spans
/// -1 to 1 in (clip_x · p) / w from left to right, and in (clip_y · p) / w from bottom to top.
typedef struct wick_projection {
    float clip_x[4], clip_y[4], clip_w[4];
    float clip_z[4]; ///< Likewise, for the depth buffer: the host's own row, or else from -1 to 1.
    /// The distance ahead of the camera, in the host's units, is depth · p. With orthographic matrices it counts
    /// from the origin.
    float depth[4];
    bool fit_width;               ///< If set, first divide clip_x by the target's width over its height.
    float near_w;                 ///< Sprites whose w is smaller are not drawn.
    wick_vec3 right, up, forward; ///< Unit vectors. Sprites lie in the plane of the first two.
} wick_projection;

/// How light above 1 is brought into range.
typedef enum wick_tonemap {
    WICK_TONEMAP_EXPONENTIAL, ///< 1 - exp(-c) for each channel, so that bright fire turns yellow, then white.
    WICK_TONEMAP_NONE,        ///< Clips at 1.
} wick_tonemap;

/// What a list's colors are, and so what is added and mixed.
typedef enum wick_blending {
    WICK_BLENDING_LINEAR, ///< Colors are linear light.
    /// Colors and texels are sRGB values times alpha, and are blended as they are. There are only sprites and ribbons.
    WICK_BLENDING_SRGB,
} wick_blending;

/// What happens to the summed light, in this order: bloom, exposure, the tone curve, sRGB and dither.
typedef struct wick_post {
    float exposure; ///< Multiplies the light.
    float bloom;    ///< The share of blurred light that is added.
    wick_tonemap tonemap;
    wick_blending blending;
} wick_post;

/// How a flame batch's heat is shaped. Lengths are in the host's units; docs/flames.md gives the passes.
typedef struct wick_flame {
    int sheets;        ///< How many layers of heat the sprites are sorted into, front to back: from 1 to 8.
    float thickness;   ///< The depth of source that feeds one sheet.
    float scale;       ///< The size of a noise cell across the source.
    float speed;       ///< Noise cells a second of age.
    float warp;        ///< How far the noise displaces the heat.
    float ridges;      ///< How strongly the noise folds the heat into tongues.
    float onset;       ///< The age, in seconds, at which the noise has its full strength.
    float threshold;   ///< The heat at the flame's edge.
    float brightness;  ///< Multiplies the palette's light.
    float sprite_size; ///< The typical width of a sprite at birth, which sets the resolution of the heat.
    float phase;       ///< Where the noise is along time, in cells: `speed` times the time, modulo `period`.
    float period;      ///< The whole number of cells after which the noise repeats along time.
    uint32_t seed;     ///< Gives each instance its own noise.
    wick_vec3 axes[3]; ///< The effect's x, y and z directions, as unit vectors.
    const wick_palette *palette;
} wick_flame;

/// A round touch on a heat, ripple or fluid layer. Places are in cells from the grid's top left corner.
typedef struct wick_brush {
    float x, y, radius;
    float strength; ///< From 0 to 1: the heat that it lights, or how hard the drop falls.
    /// Heat only: it stays as a source, lit one step in five, until it is painted over. A strength of 0 erases.
    bool lasting;
    float vx, vy; ///< Fluid only: unless both are 0, it sets the gas moving, in cells a second to the right and down.
} wick_brush;

/// A heat layer's cells, a byte each, in rows from the top. They last until the world next changes.
typedef struct wick_heat_cells {
    int width, height;
    ptrdiff_t pitch;
    const uint8_t *cells;
} wick_heat_cells;

/// A fluid layer's cells. Each array has that of cell (x, y, z) at x + y × `pitch` + z × `slice_pitch`, with y up.
/// They last until the world next changes.
typedef struct wick_fluid_state {
    int width, height, depth;
    ptrdiff_t pitch, slice_pitch;
    const float *fuel, *temperature, *smoke;
    const float *velocity[3]; ///< In cells a second: each part at the middle of the cell's lower face across it.
    float cell_size;          ///< In the effect's own units.
} wick_fluid_state;

/// A shape in one color, drawn over a grid's cells.
typedef struct wick_overlay {
    const uint8_t *coverage; ///< Rows from the top.
    ptrdiff_t pitch;
    int left, top, width, height; ///< In cells. It may reach outside the grid, where it is cut off.
    uint8_t color[4];             ///< sRGB, and alpha that is not premultiplied.
} wick_overlay;

/// The picture of a heat or ripple layer, on a flat quad.
typedef struct wick_grid {
    int width, height;
    /// Rows from the top: a byte a cell if there are `colors`, and otherwise four, as in a wick_image.
    const uint8_t *cells;
    ptrdiff_t pitch; ///< Bytes from one row to the next.
    /// NULL, or what each of the 256 bytes shows: sRGB, and alpha that is not premultiplied.
    const uint8_t (*colors)[4];
    const wick_overlay *overlays;
    int overlay_count;
    bool covers; ///< It hides what is behind it by its alpha. Otherwise it adds light, and only overlays hide.
    /// The grid is the whole picture: stretch it over the target, in its own colors, with no camera and no `post`.
    /// Set only when the view had no camera, and the grid is the only batch and its effect's only visible layer.
    bool fills_target;
    wick_vec3 corner, across, down; ///< The top left corner, and the two edges that leave it.
} wick_grid;

/// The most cells along a side of a volume.
#define WICK_MAX_VOLUME_SIDE 4096

/// A fluid layer's gas, in a box of cells. One that is one cell deep is a flat picture, which shows from both sides.
/// docs/drawing.md gives the recipe.
typedef struct wick_volume {
    int width, height, depth;
    /// Four half floats a cell, finite and not negative: fuel, heat, density and sunlight. x runs fastest, then y, with
    /// no gaps. They can be read one cell past their end.
    const uint16_t *cells;
    /// The place p, in cells, is at corner + p.x × axes[0] + p.y × axes[1] + p.z × axes[2]. The first cell's center is
    /// (0.5, 0.5, 0.5). The axes are at right angles and of one length, and may be mirrored.
    wick_vec3 corner, axes[3];
    float step; ///< In cells, between the samples of a ray: from 0.25 to 2.

    float waves[6][4]; ///< The detail's noise: each row, times (p, 1), is a phase in turns.
    float warp;        ///< The farthest, in cells along each axis, that the noise displaces a sample: from 0 to 4.

    float flame;      ///< How strongly burning fuel glows.
    float core;       ///< The share of that which is left deep inside the fuel.
    float embers;     ///< How strongly hot smoke glows.
    float softness;   ///< The glow below which the light fades out. Above 0.
    float brightness; ///< Multiplies the palette's light.
    const wick_palette *palette;

    float clearing;           ///< Taken off the density, which gives smoke an edge.
    wick_vec3 shaded, sunlit; ///< The linear light of opaque smoke in full shadow, and what a sunlight of 1 adds.
} wick_volume;

/// What a batch holds, and so which of its members are set.
typedef enum wick_batch_type {
    WICK_BATCH_SPRITES, ///< Blended in order.
    WICK_BATCH_FLAME,   ///< One layer of one instance: sprites add up heat, which is then shaped and colored.
    WICK_BATCH_GRID,    ///< One layer of one instance: only `grid` is set, and `count` is 0.
    /// Strips through points, blended in order. Only `x`, `y`, `z`, `color`, `side_*` and `along` are set.
    /// Of the texture `soft`, only the profile across is used: (1 - d²)², with d = 2u - 1.
    WICK_BATCH_RIBBON,
    WICK_BATCH_VOLUME, ///< One layer of one instance: only `volume` is set, and `count` is 0.
} wick_batch_type;

/// How s = color × texel, which is premultiplied, changes the target.
typedef enum wick_batch_blend {
    WICK_BATCH_OVER,     ///< s + target × (1 - s.a). With an alpha of 0, this adds light.
    WICK_BATCH_MULTIPLY, ///< target × (s.rgb + 1 - s.a).
    WICK_BATCH_SCREEN,   ///< s.rgb + target × (1 - s.rgb), with s.rgb clamped to 1.
} wick_batch_blend;

/// Every array of a batch can be read this many sprites past its `count`. What is there means nothing.
#define WICK_BATCH_PADDING 16

/// Billboards that share a texture, as one array for each attribute. Lengths are in the host's units.
typedef struct wick_batch {
    wick_batch_type type;
    int32_t order; ///< Its instances' order. A batch never spans two, so the host can draw its own things between.
    uint64_t user; ///< Its instances' user value. A batch never spans two.
    size_t count;
    const wick_texture *texture;
    wick_batch_blend blend; ///< Sprites and ribbons.
    /// Sprites only. If set, they lie in the plane of the unit vectors `right` and `up`, in true perspective.
    /// `rotation` then turns them from `right` toward `up`, and none is stretched.
    bool oriented;
    wick_vec3 right, up;

    const float *x, *y, *z; ///< The center.
    const float *size;      ///< The full width.
    const float *height;    ///< Sprites only: the full height, along the texture's up. NULL if it is `size`.
    /// Sprites and ribbons: four half floats each, premultiplied RGBA, which is linear unless the list's
    /// `post.blending` says otherwise. An additive sprite has alpha 0.
    const uint16_t *color;
    /// NULL if all are upright. Otherwise counter-clockwise on the screen, in turns from -0.5 to 0.5.
    const float *rotation;
    /// NULL if none is stretched. Otherwise, with L the length of this vector within the screen's plane, the
    /// texture's top points along it, `rotation` is NULL, and the sprite is sqrt(height² + L²) long.
    const float *stretch_x, *stretch_y, *stretch_z;
    /// NULL, or for a texture that has frames: the whole part is the frame, and the fraction fades toward the next,
    /// which after the last is frame 0.
    const float *frame;

    /// Ribbons only: half the width, as a vector. The edges are the center ± this, and the texture's u is 0 at minus.
    const float *side_x, *side_y, *side_z;
    /// Ribbons only: the texture's v, which is 1 at its top. Point i joins point i + 1 if `along` rises, and otherwise
    /// a new ribbon starts. Colors are interpolated between the points.
    const float *along;

    const float *heat;                ///< Flames only: what the sprite adds where its texture's alpha is 1.
    const float *age;                 ///< Flames only: in seconds.
    const float *source_x, *source_z; ///< Flames only: where in the shape it was born, along `axes[0]` and `axes[2]`.
    const wick_flame *flame;          ///< Flames only.

    const wick_grid *grid;     ///< Grids only.
    const wick_volume *volume; ///< Volumes only.
} wick_batch;

/// Alive at once in a layer that a light is `on`. Where that cannot be known beforehand, only the oldest shine.
#define WICK_MAX_LIGHT_CARRIERS 1024

/// A point light, for the host's own scene. A surface that faces it from a distance d receives
/// color × (1 - (d / radius)²)², and nothing beyond `radius`.
typedef struct wick_light {
    wick_vec3 position;
    wick_vec3 color; ///< Linear red, green and blue, times the intensity.
    float radius;
    uint64_t user; ///< Its instance's user value.
} wick_light;

/// The most lights that shine on one solid.
#define WICK_MAX_SOLID_LIGHTS 8

/// An opaque model: part of an effect's scene, or one particle. Both sides of its triangles show.
///
/// With n as the normal on the side that is seen, and l as the direction to a light, a point gives the light
/// `glow` × albedo + `color` × albedo × (`ambient` + the sum of max(n · l, 0) × what each light gives there).
/// The albedo is its part's color, times its vertices' color, times its texel.
typedef struct wick_solid {
    const wick_model *model;
    /// The model's point p is at position + p.x × axes[0] + p.y × axes[1] + p.z × axes[2]. The axes are at right
    /// angles. They may differ in length, or be mirrored.
    wick_vec3 position, axes[3];
    wick_vec3 color, glow, ambient;    ///< Linear red, green and blue.
    uint32_t first_light, light_count; ///< Which of the list's lights shine on it: its own instance's.
    uint64_t user;
    int32_t order; ///< Its instance's order, for a host that has no depth buffer.
} wick_solid;

/// One frame. Draw the solids, with depth, and then the batches in order. A view owns the lists that it gives.
///
/// A host may also fill in a list of its own, with textures, palettes and models from another. Wick's renderers refuse
/// one that lacks an array or has a setting out of range, and leave out whatever is not finite.
typedef struct wick_draw_list {
    const wick_batch *batches;
    size_t batch_count;
    size_t sprite_count;      ///< In all batches, the points of ribbons included.
    const wick_light *lights; ///< Those that reach into what the camera sees.
    size_t light_count;
    const wick_solid *solids; ///< Those with the same model follow each other.
    size_t solid_count;
    wick_projection projection;
    wick_post post;
    /// Not WICK_OK if the camera was degenerate or memory ran out. The list is then empty, and renderers report it.
    wick_status status;
} wick_draw_list;

#ifdef __cplusplus
}
#endif

#endif
