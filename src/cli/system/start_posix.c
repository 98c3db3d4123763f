#include "cli/system/start.h"

#include <signal.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

int main(int count, char **arguments)
{
    // A closed pipe or a limit on file size then fails the write, which can be reported and cleaned up.
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    // The encoders allocate megabytes for each frame. Left alone, glibc hands them back to the system every time.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
    return wick_run(count, arguments);
}
