// GIFs are read back with giflib, and played as the format's specification says.
#include "cli/harness.h"

#include <gif_lib.h>

enum {
    WIDTH = 81,
    HEIGHT = 23,
    AREA = WIDTH * HEIGHT,
};

#define SIZE "--size", "81x23"

// A white dot that crosses the frame in a second. The second layer covers the frame from 0.25 to 0.35 seconds.
#define DOT                                                                                                            \
    "{\"wick\": 1, \"camera\": {\"position\": [0, 0, 5], \"target\": [0, 0, 0], \"height\": 1}, "                      \
    "\"post\": {\"bloom\": 0}, \"layers\": [{\"type\": \"particles\", \"position\": [-1.5, 0, 0], \"life\": 2, "       \
    "\"bursts\": [{\"time\": 0, \"count\": 1}], \"direction\": [1, 0, 0], \"spread\": 0, \"speed\": 3, "               \
    "\"size\": 0.25, \"intensity\": 20, \"color\": \"#ffffff\", \"texture\": \"soft\", \"blend\": \"add\"}, "          \
    "{\"type\": \"particles\", \"name\": \"flash\", \"visible\": false, \"life\": 0.1, \"speed\": 0, \"size\": 20, "   \
    "\"bursts\": [{\"time\": 0.25, \"count\": 1}], \"intensity\": 20, \"texture\": \"soft\", \"blend\": \"add\"}]}"

typedef struct screen {
    uint8_t pixels[AREA][4];
} screen;

// Checks that the frames share one palette. The first may have a copy of the part that it uses.
static GifFileType *read_gif(const char *path)
{
    int cause = 0;
    GifFileType *gif = DGifOpenFileName(path, &cause);
    assert_non_null(gif);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    assert_true(gif->SWidth == WIDTH && gif->SHeight == HEIGHT && gif->SColorMap);
    for (int i = 1; i < gif->ImageCount; i++) {
        assert_null(gif->SavedImages[i].ImageDesc.ColorMap);
    }
    return gif;
}

static GraphicsControlBlock control_of(GifFileType *gif, int frame)
{
    GraphicsControlBlock control;
    assert_int_equal(DGifSavedExtensionToGCB(gif, frame, &control), GIF_OK);
    return control;
}

// Draws a frame on the canvas, and disposes of it as it asks. Returns what was shown in between.
static screen show(GifFileType *gif, int frame, screen *canvas)
{
    const SavedImage *image = &gif->SavedImages[frame];
    const GifImageDesc *place = &image->ImageDesc;
    GraphicsControlBlock control = control_of(gif, frame);
    assert_int_not_equal(control.DisposalMode, DISPOSE_PREVIOUS);
    const ColorMapObject *palette = place->ColorMap ? place->ColorMap : gif->SColorMap;
    screen shown = *canvas;
    for (int i = 0; i < place->Width * place->Height; i++) {
        int at = (place->Top + i / place->Width) * WIDTH + place->Left + i % place->Width;
        if (image->RasterBits[i] != control.TransparentColor) {
            GifColorType color = palette->Colors[image->RasterBits[i]];
            memcpy(shown.pixels[at], (uint8_t[]){color.Red, color.Green, color.Blue, 255}, 4);
        }
        memcpy(canvas->pixels[at], control.DisposalMode == DISPOSE_BACKGROUND ? (uint8_t[4]){0} : shown.pixels[at], 4);
    }
    return shown;
}

static bool repeats(const GifFileType *gif)
{
    const SavedImage *first = gif->SavedImages;
    for (int i = 0; i + 1 < first->ExtensionBlockCount; i++) {
        const ExtensionBlock *block = &first->ExtensionBlocks[i];
        if (block->ByteCount == 11 && memcmp(block->Bytes, "NETSCAPE2.0", 11) == 0) {
            return block[1].ByteCount == 3 && memcmp(block[1].Bytes, "\1\0\0", 3) == 0;
        }
    }
    return false;
}

static void delays_add_up_to_the_duration(void **state)
{
    (void)state;
    const struct {
        const char *fps, *duration;
        int frames, shortest, longest, total;
    } cases[] = {{"30", "1", 30, 3, 4, 100}, {"60", "1", 50, 2, 2, 100}, {"8", "0.5", 4, 12, 13, 50}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        succeeds("render", "spray.json", SIZE, "--fps", cases[i].fps, "--duration", cases[i].duration, "-o", "x.gif");
        GifFileType *gif = read_gif("x.gif");
        assert_int_equal(gif->ImageCount, cases[i].frames);
        int total = 0;
        for (int frame = 0; frame < gif->ImageCount; frame++) {
            int delay = control_of(gif, frame).DelayTime;
            assert_between(delay, cases[i].shortest, cases[i].longest);
            total += delay;
        }
        assert_int_equal(total, cases[i].total);
        assert_true(repeats(gif));
        DGifCloseFile(gif, NULL);
    }
}

// Checks that all that is shown lies around the dot's place in this frame.
static void expect_one_dot(const screen *shown, int frame)
{
    double middle = WIDTH / 2.0 + HEIGHT * (0.3 * frame - 1.5);
    int count = 0;
    for (int at = 0; at < AREA; at++) {
        if (shown->pixels[at][3]) {
            assert_near(at % WIDTH + 0.5, middle, 3.5);
            count++;
        }
    }
    assert_between(count, 12, 49);
}

static void a_transparent_gif_keeps_no_old_frames(void **state)
{
    (void)state;
    write_file("dot.json", DOT);
    for (int flash = 0; flash < 2; flash++) {
        succeeds("render", "dot.json", SIZE, "--time", "0", "--fps", "10", "--frames", "10", "--background",
                 "transparent", "--set", flash ? "flash.visible=true" : "flash.visible=false", "-o", "x.gif");
        GifFileType *gif = read_gif("x.gif");
        assert_int_equal(gif->ImageCount, 10);
        screen canvas = {0};
        for (int played = 0; played < 20; played++) {
            int frame = played % 10;
            screen shown = show(gif, frame, &canvas);
            if (flash && frame == 3) {
                assert_true(shown.pixels[1][3] && shown.pixels[AREA - 1][3]);
            } else {
                expect_one_dot(&shown, frame);
            }
        }
        DGifCloseFile(gif, NULL);
    }
}

static void colors_are_close_and_the_background_is_exact(void **state)
{
    (void)state;
    succeeds("render", "spray.json", SIZE, "--frames", "8", "--background", "#336699", "-o", "-");
    file raw = read_file("out");
    succeeds("render", "spray.json", SIZE, "--frames", "8", "--background", "#336699", "--threads", "3", "-o", "x.gif");
    GifFileType *gif = read_gif("x.gif");
    screen canvas = {0};
    int lit = 0;
    int error = 0;
    for (int frame = 0; frame < 8; frame++) {
        screen shown = show(gif, frame, &canvas);
        for (int at = 0; at < AREA; at++) {
            const uint8_t *expected = (uint8_t *)raw.data + 4 * (size_t)(frame * AREA + at);
            bool is_background = memcmp(expected, "\x33\x66\x99", 3) == 0;
            lit += !is_background;
            for (int channel = 0; channel < 4; channel++) {
                assert_near(shown.pixels[at][channel], expected[channel], is_background ? 0 : 24);
                error += abs(shown.pixels[at][channel] - expected[channel]);
            }
        }
    }
    assert_between(lit, AREA / 2, 7 * AREA);
    assert_true(error < 3 * 2 * lit);
    DGifCloseFile(gif, NULL);
    free(raw.data);
}

static void frames_with_nothing_in_them_are_kept(void **state)
{
    (void)state;
    succeeds("render", "spray.json", SIZE, "--frames", "3", "--set", "main.intensity=0", "--background", "transparent",
             "-o", "x.gif");
    GifFileType *gif = read_gif("x.gif");
    assert_int_equal(gif->ImageCount, 3);
    screen canvas = {0};
    assert_memory_equal(show(gif, 0, &canvas).pixels, (screen){0}.pixels, sizeof canvas.pixels);
    DGifCloseFile(gif, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(delays_add_up_to_the_duration),
        cli_test(a_transparent_gif_keeps_no_old_frames),
        cli_test(colors_are_close_and_the_background_is_exact),
        cli_test(frames_with_nothing_in_them_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
