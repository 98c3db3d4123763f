#include "cli/window/lettering.h"

#include <stb_easy_font.h>
#include <stdlib.h>
#include <string.h>

#include <wick/io.h>

#include "base/error.h"

enum {
    SPACING = 5,     // Characters from one letter to the next in the strip's text, so that they can be told apart.
    PLAIN_SIZE = 10, // What stb_easy_font's letters are worth as a font's size.
    PLAIN_HEIGHT = 11,
};

static uint8_t *make_strip(wick_lettering *lettering, int width, int height)
{
    free(lettering->coverage);
    lettering->width = width;
    lettering->height = height;
    return lettering->coverage = calloc((size_t)width, (size_t)height);
}

static uint8_t *create_bitmap(const wick_text_request *request, int width, int height, ptrdiff_t *pitch,
                              wick_error *error)
{
    uint8_t *strip = make_strip(request->context, width, height);
    if (!strip) {
        wick_fail_memory(error);
    }
    *pitch = width;
    return strip;
}

static bool draw_installed(wick_lettering *lettering, const char *text)
{
    wick_text_request request = {.text = text,
                                 .font_name = "sans-serif",
                                 .size = (float)lettering->size,
                                 .create_bitmap = create_bitmap,
                                 .context = lettering};
    wick_error ignored;
    return wick_draw_text(&request, NULL, &ignored) && lettering->coverage;
}

static bool draw_plain(wick_lettering *lettering, char *text)
{
    int scale = WICK_MAX((lettering->size + PLAIN_SIZE / 4) / PLAIN_SIZE, 1);
    float corners[WICK_LETTER_COUNT * 12][4][4];
    int count = stb_easy_font_print(0, 0, text, NULL, corners, sizeof corners);
    if (!make_strip(lettering, stb_easy_font_width(text) * scale, PLAIN_HEIGHT * scale)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        int left = (int)corners[i][0][0] * scale, right = (int)corners[i][2][0] * scale;
        int bottom = WICK_MIN((int)corners[i][2][1] * scale, lettering->height);
        for (int y = (int)corners[i][0][1] * scale; y < bottom; y++) {
            memset(lettering->coverage + y * lettering->width + left, 255, (size_t)(right - left));
        }
    }
    return true;
}

// Fails if the wide gaps do not part the strip into as many letters as there should be.
static bool find_letters(wick_lettering *lettering)
{
    int count = 0, last_ink = -lettering->size;
    for (int x = 0; x < lettering->width; x++) {
        int ink = 0;
        for (int y = 0; y < lettering->height; y++) {
            ink = WICK_MAX(ink, lettering->coverage[y * lettering->width + x]);
        }
        if (ink < 40) {
            continue;
        }
        if (x - last_ink > lettering->size / 2) {
            if (count == WICK_LETTER_COUNT) {
                return false;
            }
            lettering->letters[count++].left = x;
        }
        lettering->letters[count - 1].width = x + 1 - lettering->letters[count - 1].left;
        last_ink = x;
    }
    return count == WICK_LETTER_COUNT;
}

bool wick_lettering_set_size(wick_lettering *lettering, int size)
{
    if (lettering->size == size && lettering->coverage) {
        return true;
    }
    char text[WICK_LETTER_COUNT * SPACING + 1] = {0};
    memset(text, ' ', sizeof text - 1);
    for (int i = 0; i < WICK_LETTER_COUNT; i++) {
        text[i * SPACING] = (char)('!' + i);
    }
    lettering->size = size;
    return (draw_installed(lettering, text) && find_letters(lettering)) ||
           (draw_plain(lettering, text) && find_letters(lettering));
}

void wick_lettering_release(wick_lettering *lettering)
{
    free(lettering->coverage);
}

// Negative for a byte that has no ink: a space, or one that continues a character.
static int letter_of(char byte)
{
    unsigned char code = (unsigned char)byte;
    return code <= ' ' || (code & 0xc0) == 0x80 ? -1 : (code > '~' ? '?' : code) - '!';
}

static int advance_of(const wick_lettering *lettering, char byte)
{
    int letter = letter_of(byte);
    if (letter < 0) {
        return byte == ' ' ? lettering->size / 3 : 0;
    }
    return lettering->letters[letter].width + (lettering->size + 4) / 12;
}

int wick_lettering_measure(const wick_lettering *lettering, const char *text, size_t length)
{
    int width = 0;
    for (size_t i = 0; i < length; i++) {
        width += advance_of(lettering, text[i]);
    }
    return width;
}

// Neither has its alpha premultiplied.
static void lay_ink(uint8_t *pixel, uint32_t color, int coverage)
{
    int behind = pixel[3] * (255 - coverage) / 255, alpha = coverage + behind;
    for (int channel = 0; channel < 3 && alpha > 0; channel++) {
        int ink = (int)(color >> (16 - 8 * channel) & 255);
        pixel[channel] = (uint8_t)((ink * coverage + pixel[channel] * behind) / alpha);
    }
    pixel[3] = (uint8_t)alpha;
}

void wick_lettering_draw(const wick_lettering *lettering, SDL_Surface *to, int x, int y, const char *text,
                         size_t length, uint32_t color)
{
    for (size_t i = 0; i < length; x += advance_of(lettering, text[i++])) {
        int letter = letter_of(text[i]);
        for (int row = WICK_MAX(-y, 0); letter >= 0 && row < WICK_MIN(lettering->height, to->h - y); row++) {
            const uint8_t *coverage = lettering->coverage + row * lettering->width + lettering->letters[letter].left;
            uint8_t *pixels = (uint8_t *)to->pixels + (y + row) * to->pitch;
            for (int column = WICK_MAX(-x, 0); column < WICK_MIN(lettering->letters[letter].width, to->w - x);
                 column++) {
                lay_ink(pixels + 4 * (x + column), color, coverage[column]);
            }
        }
    }
}
