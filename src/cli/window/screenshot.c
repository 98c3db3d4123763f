#include "cli/window/screenshot.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/output/file.h"
#include "cli/output/png.h"

// Creating the file is what makes the name ours, even with another window in the same folder.
static bool claim_name(char name[WICK_SCREENSHOT_NAME_SIZE], wick_error *error)
{
    for (unsigned number = 1;; number++) {
        (void)snprintf(name, WICK_SCREENSHOT_NAME_SIZE, "wick-%04u.png", number);
        int file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0) {
            close(file);
            return true;
        }
        if (errno != EEXIST) {
            return wick_fail_write(name, errno, error);
        }
    }
}

bool wick_screenshot(wick_canvas *canvas, char name[WICK_SCREENSHOT_NAME_SIZE], wick_error *error)
{
    uint8_t *pixels = malloc(4 * (size_t)canvas->width * (size_t)canvas->height);
    wick_bytes png = {0};
    bool encoded = pixels && canvas->class->capture(canvas, pixels) &&
                   wick_png_encode((wick_image){canvas->width, canvas->height, pixels}, false, &png);
    bool claimed = encoded ? claim_name(name, error) : wick_fail_memory(error);
    bool written = claimed && wick_file_write(name, png.data, png.size, error);
    if (claimed && !written) {
        unlink(name);
    }
    free(png.data);
    free(pixels);
    return written;
}
