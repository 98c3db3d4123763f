#include "headless/context.h"

#include <string.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include "base/error.h"

#define MOST_DEVICES 16

void *wick_context_load(const char *name)
{
    __eglMustCastToProperFunctionPointerType function = eglGetProcAddress(name);
    void *address;
    memcpy(&address, &function, sizeof address);
    return address;
}

bool wick_context_is_complaint(unsigned source, unsigned type, unsigned severity)
{
    return severity != GL_DEBUG_SEVERITY_NOTIFICATION && type != GL_DEBUG_TYPE_PERFORMANCE &&
           (type != GL_DEBUG_TYPE_OTHER || source == GL_DEBUG_SOURCE_SHADER_COMPILER);
}

static bool open_on(wick_context *context, EGLDeviceEXT device, wick_api api, bool debug)
{
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!eglInitialize(display, NULL, NULL)) {
        return false;
    }
    bool embedded = api == WICK_API_GLES;
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 3,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 embedded ? 0 : 3,
                                 EGL_CONTEXT_OPENGL_DEBUG,
                                 debug,
                                 embedded ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                 EGL_NONE};
    eglBindAPI(embedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    *context = (wick_context){display, eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes)};
    if (context->handle && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->handle)) {
        return true;
    }
    wick_context_close(context);
    return false;
}

bool wick_context_open(wick_context *context, wick_api api, bool debug, wick_error *error)
{
    *context = (wick_context){0};
    PFNEGLQUERYDEVICESEXTPROC query = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!query || !query(MOST_DEVICES, devices, &count) || count == 0) {
        return wick_fail(error, WICK_ERROR_SYSTEM,
                         "EGL finds no OpenGL driver; install one (on Debian: libegl-mesa0 libgl1-mesa-dri), or use "
                         "--renderer cpu");
    }
    // Mesa lists its software renderer last.
    for (int i = 0; i < count; i++) {
        if (open_on(context, devices[i], api, debug)) {
            return true;
        }
    }
    return wick_fail(error, WICK_ERROR_SYSTEM, "no driver here has %s; update it, or use --renderer cpu",
                     api == WICK_API_GLES ? "OpenGL ES 3.0" : "OpenGL 3.3");
}

void wick_context_close(wick_context *context)
{
    if (context->handle) {
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(context->display, context->handle);
    }
    if (context->display) {
        eglTerminate(context->display);
    }
    *context = (wick_context){0};
}
