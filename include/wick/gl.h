/// The OpenGL renderer, for OpenGL 3.3 core, OpenGL ES 3.0 and WebGL 2. Link with wick_gl.
///
/// A renderer belongs to the context that it was made in. Every call needs that context to be current on the calling
/// thread, unless it says otherwise, and leaves its state as it found it.
#ifndef WICK_GL_H
#define WICK_GL_H

#include <wick/draw.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Holds shaders, textures and buffers from one frame to the next. Use it on one thread at a time.
typedef struct wick_gl wick_gl;

/// Start from wick_default_gl_def().
typedef struct wick_gl_def {
    /// Finds an OpenGL function by its name, as SDL_GL_GetProcAddress does: those of OpenGL 1.1 too, which
    /// wglGetProcAddress does not find. Required. It is kept, and called again after a lost context.
    void *(*load)(const char *name);
    wick_allocator allocator; ///< For what the renderer holds outside the driver.
} wick_gl_def;

/// It has the default allocator, and no `load`. This needs no context.
WICK_API wick_gl_def wick_default_gl_def(void);

/// `def` is copied. Returns NULL, and names what is missing, if the context is too old or lacks an extension.
WICK_API wick_gl *wick_gl_create(const wick_gl_def *def, wick_error *error);

/// Deletes all that it made in the context. Accepts NULL. After wick_gl_lose_context, it needs no context.
WICK_API void wick_gl_destroy(wick_gl *gl);

/// Says that the context is gone, with all that Wick had in it. This needs no context. The next draw makes it all
/// again, in the context that is current then.
WICK_API void wick_gl_lose_context(wick_gl *gl);

/// What becomes of the pixels that are already in the viewport.
typedef enum wick_gl_output {
    /// The list's `post` is applied, and the result goes over the sRGB picture that is there.
    WICK_GL_OVER_PICTURE,
    /// Linear light is blended into what is there, for a host with its own bloom and tone curve.
    WICK_GL_LINEAR,
    /// Every pixel is overwritten, as in a wick_surface with this `background`...
    WICK_GL_ON_BACKGROUND,
    /// ...or as in a transparent one...
    WICK_GL_TRANSPARENT,
    /// ...or one that is also premultiplied.
    WICK_GL_PREMULTIPLIED,
} wick_gl_output;

/// How a frame goes into the framebuffer that is bound for drawing, within the viewport. All zeros is the default.
typedef struct wick_gl_target {
    wick_gl_output output;
    uint8_t background[3]; ///< sRGB.
    /// 0, or the host's depth as a GL_TEXTURE_2D of the viewport's or the framebuffer's size, and sprites fade softly
    /// into it. Otherwise they are cut by the framebuffer's depth buffer, if it has one and `output` keeps what is
    /// there.
    uint32_t depth_texture;
} wick_gl_target;

/// Draws the list into the framebuffer that is bound for drawing. `target` may be NULL. Nothing of either is kept.
/// Fails with WICK_ERROR_LIMIT if something is too large for the driver, WICK_ERROR_MEMORY if Wick or the driver runs
/// out, WICK_ERROR_SYSTEM if the driver refuses a shader, and WICK_ERROR_INVALID for a bad list, target or framebuffer.
/// The renderer can still be used after a failure. A draw that takes the driver's memory clears glGetError.
WICK_API bool wick_gl_draw(wick_gl *gl, const wick_draw_list *list, const wick_gl_target *target, wick_error *error);

/// Of the latest frame.
typedef struct wick_gl_stats {
    int draw_calls;
    size_t uploaded_bytes; ///< Into textures and buffers.
} wick_gl_stats;

/// All zeros for NULL. This needs no context.
WICK_API wick_gl_stats wick_gl_get_stats(const wick_gl *gl);

#ifdef __cplusplus
}
#endif

#endif
