// What the name of an OpenGL device tells about it.
#ifndef WICK_CLI_DEVICE_H
#define WICK_CLI_DEVICE_H

#include <stdbool.h>
#include <string.h>

static inline bool wick_device_is_software(const char *name)
{
    return strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "SwiftShader");
}

#endif
