#include "cli/window/sdl.h"

#include <dlfcn.h>

#include "base/error.h"

#ifdef __APPLE__
#define LIBRARY "libSDL2-2.0.0.dylib"
#else
#define LIBRARY "libSDL2-2.0.so.0"
#endif

#define LOAD(name) complete = complete && (*(void **)&wick_sdl.name = dlsym(library, "SDL_" #name)) != NULL;

wick_sdl_functions wick_sdl;

bool wick_sdl_load(wick_error *error)
{
    void *library = dlopen(LIBRARY, RTLD_LAZY);
    bool complete = library != NULL;
    WICK_EACH_SDL_FUNCTION(LOAD)
    return complete ||
           wick_fail(error, WICK_ERROR_SYSTEM, "a window needs SDL2, which Debian calls libsdl2-2.0-0 (%s)", dlerror());
}
