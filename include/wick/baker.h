/// Bakes an effect to frames in memory: loops, framing, supersampling, motion blur and alpha. See docs/baking.md.
#ifndef WICK_BAKER_H
#define WICK_BAKER_H

#include <wick/bake.h>
#include <wick/raster.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most that `supersample` can be.
#define WICK_MAX_SUPERSAMPLE 8
/// The most that `blur_samples` can be.
#define WICK_MAX_BLUR_SAMPLES 256
/// The most pixels in a frame as it is drawn, supersampling included.
#define WICK_MAX_BAKED_PIXELS 67108864

/// One thread uses a baker at a time. To draw several frames at once, give each thread a copy.
typedef struct wick_baker wick_baker;

/// What to bake, and with what. Start from wick_default_baker_def.
typedef struct wick_baker_def {
    /// The frames' size, background and alpha. They are RGBA with no gaps, so the rest is ignored. Default: 256x256.
    wick_surface surface;
    wick_frames frames; ///< Default: 64, at 30 a second.
    /// Of frame 0, in seconds. Default: negative, which is the start of a one-shot's animation, and otherwise a good
    /// moment.
    double time;
    bool loop; ///< The last frame leads into the first, if the effect's schedule `loops`.
    uint64_t seed;
    bool hides_scenes; ///< Leaves out the effect's `scene`.
    bool fits_camera;  ///< Frames the whole run, even if the effect has a camera of its own.

    int supersample;  ///< Draws this many times as wide and as high, and averages. Default: 1.
    float shutter;    ///< For motion blur: the share of the time to the next frame that a frame averages, up to 1.
    int blur_samples; ///< How many instants stand for that time. Default: 16.
    float edge_fade;  ///< The width of a border that fades out, as a share of the shorter side, up to 0.5.

    wick_allocator allocator;
    wick_tasks tasks;
    wick_isa isa;
    /// NULL for the CPU renderer. Otherwise it does what wick_raster_draw does.
    bool (*draw)(const wick_draw_list *list, const wick_surface *surface, void *user, wick_error *error);
    /// May be NULL. Called after each second of a long wait for the simulation, with how many it has in all.
    void (*on_wait)(int64_t done, int64_t total, void *user);
    void *user;
} wick_baker_def;

/// How a loop's last frame leads into its first.
typedef enum wick_seam {
    WICK_SEAM_NONE,  ///< It is no loop.
    WICK_SEAM_EXACT, ///< The state after the last frame is that of the first.
    WICK_SEAM_FADED, ///< Something does not repeat, so the last quarter fades into what came before the first frame.
} wick_seam;

/// What a baker has made of its definition.
typedef struct wick_bake_plan {
    wick_frames frames; ///< In a loop they divide a whole number of ticks, so the interval may differ a little.
    double time;        ///< Of frame 0. A faded loop starts no sooner than its fade is long.
    wick_seam seam;
    bool fills;  ///< One grid is the whole picture, so there is no camera.
    bool fitted; ///< The camera was made to hold every frame. Otherwise it is the effect's own.
    wick_camera camera;
    /// Where the effect's origin is, as shares of the frame from its top left corner.
    float anchor_x, anchor_y;
    double bytes; ///< Roughly the most memory that the baker, or a copy of it, takes.
    /// Its fluids take longer than its pictures, so threads do more for one baker than for a copy each.
    bool shares_badly;
} wick_bake_plan;

/// The defaults that wick_baker_def states, opaque on black.
WICK_API wick_baker_def wick_default_baker_def(void);

/// Plans the run. To fit a camera or to check a loop, it simulates all of it once. `effect` is not needed afterwards.
/// `def` is copied, and may be NULL. Returns NULL if either is not valid, or memory runs out.
WICK_API wick_baker *wick_baker_create(const wick_effect *effect, const wick_baker_def *def, wick_error *error);

/// Makes an independent baker that has come as far, and has these `tasks` and no `on_wait`. Copies share the allocator
/// and `draw`, which must allow for their threads. Returns NULL on failure.
WICK_API wick_baker *wick_baker_copy(const wick_baker *baker, wick_tasks tasks, wick_error *error);

/// Accepts NULL.
WICK_API void wick_baker_destroy(wick_baker *baker);

/// It never changes. All zeros for a NULL baker.
WICK_API wick_bake_plan wick_baker_plan(const wick_baker *baker);

/// Simulates up to a frame, without drawing it. Copies that are made afterwards need not do so again. Fails as
/// wick_baker_draw does.
WICK_API bool wick_baker_seek(wick_baker *baker, int frame, wick_error *error);

/// Draws a frame into width × height × 4 bytes. Its pixels do not depend on which frames were drawn before, but going
/// back starts the simulation again. With straight alpha, empty pixels get the color of the nearest visible one.
/// Fails if there is no such frame, `draw` fails or memory runs out. The baker still works afterwards.
WICK_API bool wick_baker_draw(wick_baker *baker, int frame, uint8_t *pixels, wick_error *error);

#ifdef __cplusplus
}
#endif

#endif
