#include "gl/cache.h"

#include <string.h>

wick_gl_cached *wick_gl_cache_find(wick_gl_device *gl, uint64_t identity, wick_error *error)
{
    wick_gl_cached *entries = gl->cache.data;
    size_t at = 0;
    for (size_t end = gl->cached_count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (entries[middle].identity < identity) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    if (at == gl->cached_count || entries[at].identity != identity) {
        if (!wick_buffer_reserve_amply(&gl->cache, gl->cached_count + 1, sizeof *entries, &gl->allocator)) {
            (void)wick_fail_memory(error);
            return NULL;
        }
        entries = gl->cache.data;
        memmove(entries + at + 1, entries + at, (gl->cached_count++ - at) * sizeof *entries);
        entries[at] = (wick_gl_cached){.identity = identity};
    }
    entries[at].last_used = gl->frame_number;
    return entries + at;
}

static void drop_before(wick_gl_device *gl, uint64_t frame)
{
    wick_gl_cached *entries = gl->cache.data;
    size_t kept = 0;
    for (size_t i = 0; i < gl->cached_count; i++) {
        if (entries[i].last_used >= frame) {
            entries[kept++] = entries[i];
        } else {
            wick_gl_image_release(gl, &entries[i].sheet.image);
            gl->DeleteTextures(1, &entries[i].texture);
            gl->DeleteBuffers(2, entries[i].buffers);
        }
    }
    gl->cached_count = kept;
}

void wick_gl_cache_sweep(wick_gl_device *gl)
{
    drop_before(gl, gl->frame_number - WICK_MIN(gl->frame_number, WICK_GL_FRAMES_KEPT));
}

void wick_gl_cache_release(wick_gl_device *gl)
{
    drop_before(gl, UINT64_MAX);
    wick_buffer_release(&gl->cache, &gl->allocator);
}
