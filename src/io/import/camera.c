#include "io/import/camera.h"

#include <math.h>

#include <wick/bake.h>

#include "base/compiler.h"

bool wick_import_fit_camera(wick_effect *effect, double unit, wick_allocator allocator, wick_error *error)
{
    wick_world_def def = wick_default_world_def();
    def.allocator = allocator;
    wick_schedule schedule;
    wick_camera camera;
    wick_world *world = wick_bake_schedule(effect, &schedule, error) ? wick_world_create(&def, error) : NULL;
    bool done = world && wick_spawn(world, effect, NULL, error) &&
                wick_bake_camera(
                    world, (wick_frames){17, fmin(schedule.steady ? 2 * schedule.developed : schedule.end, 10) / 16}, 1,
                    &def, &camera, error);
    wick_world_destroy(world);
    if (!done) {
        return false;
    }
    double x = round(camera.target.x / unit), y = round(camera.target.y / unit), height = ceil(camera.height / unit);
    wick_setting members[] = {wick_member("position", wick_vector(x, y, height)),
                              wick_member("target", wick_vector(x, y, 0)), wick_member("height", wick_number(height))};
    return wick_effect_set(effect, "camera", wick_object(members, 3), error);
}
