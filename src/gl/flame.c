#include "gl/flame.h"

const char wick_gl_flame_shader[] = "vec3 flame_light(vec2 pixel, vec4 first, vec4 second) { return vec3(0); }\n";

bool wick_gl_flames_prepare(wick_gl_flames **flames, wick_gl_device *gl, const wick_draw_list *list,
                            wick_gl_flame_quad *quads, wick_error *error)
{
    (void)flames, (void)gl, (void)error;
    for (size_t i = 0; i < list->batch_count; i++) {
        if (list->batches[i].type == WICK_BATCH_FLAME) {
            *quads++ = (wick_gl_flame_quad){0};
        }
    }
    return true;
}

void wick_gl_flames_destroy(wick_gl_flames *flames, wick_gl_device *gl)
{
    (void)flames, (void)gl;
}
