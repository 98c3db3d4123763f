// Stands in for ffmpeg.exe. It copies the frames to its output, which it opens as ffmpeg does.
// WICK_FFMPEG=fail makes it stop halfway, and WICK_FFMPEG=hang makes it never end.
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

int wmain(int count, wchar_t **arguments)
{
    if (wcscmp(arguments[count - 1], L"-encoders") == 0) {
        return puts(" V....D apng   Animated PNG") < 0;
    }
    const char *mode = getenv("WICK_FFMPEG");
    int file = _wsopen(arguments[count - 1], _O_WRONLY | _O_CREAT | _O_TRUNC | _O_BINARY, _SH_DENYNO, _S_IWRITE);
    _setmode(0, _O_BINARY);
    char bytes[4096];
    for (int size; (size = _read(0, bytes, sizeof bytes)) > 0;) {
        if (_write(file, bytes, (unsigned)size) != size || (mode && strcmp(mode, "fail") == 0)) {
            (void)fputs("[apng @ 0x1] [error] No space left on device\n", stderr);
            return 3;
        }
    }
    if (mode && strcmp(mode, "hang") == 0) {
        Sleep(60000);
    }
    return 0;
}
