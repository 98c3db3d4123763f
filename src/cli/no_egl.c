// In place of the offscreen renderer, for a build without EGL.
#include "base/error.h"
#include "headless/offscreen.h"

static bool refuse(wick_error *error)
{
    return wick_fail(error, WICK_ERROR_INVALID,
                     "this wick was built without EGL (on Debian: libegl-dev); use --renderer cpu");
}

wick_offscreen *wick_offscreen_create(wick_api api, bool debug, wick_error *error)
{
    (void)api, (void)debug, (void)refuse(error);
    return NULL;
}

void wick_offscreen_destroy(wick_offscreen *self)
{
    (void)self;
}

const char *wick_offscreen_device(const wick_offscreen *self)
{
    (void)self;
    return "";
}

bool wick_offscreen_draw(wick_offscreen *self, const wick_draw_list *list, const wick_surface *surface,
                         wick_error *error)
{
    (void)self, (void)list, (void)surface;
    return refuse(error);
}

bool wick_offscreen_time(wick_offscreen *self, const wick_draw_list *list, const wick_surface *surface,
                         wick_gl_timing *timing, wick_error *error)
{
    (void)self, (void)list, (void)surface, (void)timing;
    return refuse(error);
}
