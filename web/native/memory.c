#include <malloc.h>

#include "web.h"

// For finding leaks.
WEB_EXPORT size_t web_bytes_in_use(void)
{
    return (size_t)mallinfo().uordblks;
}
