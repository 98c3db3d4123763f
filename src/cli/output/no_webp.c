// In place of webp.c, for a build without libwebp.
#include "base/error.h"
#include "cli/output/webp.h"

bool wick_webp_is_built(wick_error *error)
{
    return wick_fail(error, WICK_ERROR_INVALID,
                     "this wick was built without libwebp, so it writes no WebP; write NAME.png with --sheet, "
                     "NAME_%%04d.png, or NAME.gif through ffmpeg");
}

bool wick_webp_check(const wick_surface *surface, int frames, double frame_seconds, wick_error *error)
{
    (void)surface, (void)frames, (void)frame_seconds;
    return wick_webp_is_built(error);
}

bool wick_webp_encode(wick_image image, bool transparent, wick_bytes *bytes)
{
    (void)image, (void)transparent, (void)bytes;
    return false;
}

wick_webp *wick_webp_create(const wick_surface *surface, wick_error *error)
{
    (void)surface, (void)wick_webp_is_built(error);
    return NULL;
}

void wick_webp_destroy(wick_webp *webp)
{
    (void)webp;
}

bool wick_webp_add(wick_webp *webp, wick_bytes frame, int index, double frame_seconds, wick_error *error)
{
    (void)webp, (void)frame, (void)index, (void)frame_seconds;
    return wick_webp_is_built(error);
}

bool wick_webp_write(wick_webp *webp, const char *path, wick_error *error)
{
    (void)webp, (void)path;
    return wick_webp_is_built(error);
}
