#include <wick/gl.h>

wick_gl_def wick_default_gl_def(void)
{
    return (wick_gl_def){0};
}
