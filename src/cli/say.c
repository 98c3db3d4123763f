#include "cli/say.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/system/files.h"

void wick_say(const char *format, ...)
{
    char text[2 * WICK_PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    (void)wick_system_write(STDERR_FILENO, text, strlen(text));
}
