/// Views turn a world into a draw list.
#ifndef WICK_VIEW_H
#define WICK_VIEW_H

#include <wick/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Builds draw lists and owns the latest. One thread uses it at a time.
typedef struct wick_view wick_view;

typedef struct wick_view_def {
    uint32_t mask; ///< It shows the instances whose mask shares a bit with this. Default: all bits.
    wick_allocator allocator;
    bool hides_scenes; ///< Leaves out every effect's `scene`. Particles that are drawn as meshes stay.
    wick_tasks tasks;  ///< For large layers. The list is the same with any number of threads.
} wick_view_def;

/// Start from this, since a `mask` of 0 shows nothing.
WICK_API wick_view_def wick_default_view_def(void);

/// Returns NULL on failure. `def` is copied, and may be NULL for the defaults. A view can draw any world.
WICK_API wick_view *wick_view_create(const wick_view_def *def, wick_error *error);

/// Its latest list goes with it. Accepts NULL.
WICK_API void wick_view_destroy(wick_view *view);

/// Lists the world as it is at this instant. The list is never NULL, and stays valid until the view draws again or is
/// destroyed, whatever happens to the world. Its `post` is that of the first instance that the view's mask admits.
/// With a NULL camera nothing is culled or sorted by depth, and the projection shows two meters around the origin.
WICK_API const wick_draw_list *wick_view_draw(wick_view *view, const wick_world *world, const wick_camera *camera);

/// Gives the camera that the effect's file names, in the world's space, for an instance at the origin.
/// Returns false if it names none.
WICK_API bool wick_effect_camera(const wick_effect *effect, const wick_world *world, wick_camera *camera);

#ifdef __cplusplus
}
#endif

#endif
