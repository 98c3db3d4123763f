#include "cli/window/panels.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/compiler.h"

enum {
    COLUMNS = 3,
    MOST_LINES = 32,
    AMBER = 0xffb454,
    GRAY = 0xb8b8c0,
    WHITE = 0xffffff,
};

typedef struct span {
    const char *text;
    size_t length;
} span;

typedef struct layout {
    span cells[MOST_LINES][COLUMNS];
    int line_count;
    int lefts[COLUMNS];
    int width;
} layout;

static int width_of(const wick_panels *panels, span cell)
{
    return wick_lettering_measure(&panels->lettering, cell.text, cell.length);
}

static void lay_out_table(const wick_panels *panels, const char *text, layout *table)
{
    for (; *text && table->line_count < MOST_LINES; table->line_count++) {
        for (int column = 0; column < COLUMNS; column++) {
            size_t length = strcspn(text, "\t\n");
            table->cells[table->line_count][column] = (span){text, length};
            text += length + (text[length] == '\t');
        }
        text += *text == '\n';
    }
    for (int column = 0; column < COLUMNS; column++) {
        int widest = 0;
        for (int line = 1; line < table->line_count; line++) {
            widest = WICK_MAX(widest, width_of(panels, table->cells[line][column]));
        }
        table->lefts[column] = table->width + (column > 0) * panels->lettering.size;
        table->width = widest > 0 ? table->lefts[column] + widest : table->width;
    }
    table->width = WICK_MAX(table->width, width_of(panels, table->cells[0][0]));
}

static void lay_out_message(const wick_panels *panels, const char *text, layout *lines)
{
    int room = panels->width - 4 * panels->lettering.size;
    while (*text && lines->line_count < MOST_LINES) {
        size_t length = 1, last_space = 0;
        for (; text[length] && width_of(panels, (span){text, length + 1}) <= room; length++) {
            last_space = text[length] == ' ' ? length : last_space;
        }
        span line = {text, text[length] && last_space ? last_space : length};
        lines->cells[lines->line_count++][0] = line;
        lines->width = WICK_MAX(lines->width, width_of(panels, line));
        text += line.length + (text[line.length] == ' ');
    }
}

static void paint_backing(SDL_Surface *image, float radius, bool alarms)
{
    const uint8_t calm[] = {18, 18, 24, 190}, alarm[] = {150, 16, 24, 235}, *color = alarms ? alarm : calm;
    for (int y = 0; y < image->h; y++) {
        uint8_t *pixel = (uint8_t *)image->pixels + y * image->pitch;
        float down = radius - 0.5f - (float)WICK_MIN(y, image->h - 1 - y);
        for (int x = 0; x < image->w; x++, pixel += 4) {
            float across = radius - 0.5f - (float)WICK_MIN(x, image->w - 1 - x);
            memcpy(pixel, color, 4);
            if (across > 0 && down > 0) {
                pixel[3] = (uint8_t)(color[3] * WICK_CLAMP(radius + 0.5f - hypotf(across, down), 0, 1));
            }
        }
    }
}

static void paint(wick_panels *panels, int index)
{
    wick_panel *panel = &panels->all[index];
    bool is_message = index == WICK_PANEL_MESSAGE;
    layout text = {0};
    (is_message ? lay_out_message : lay_out_table)(panels, panel->text, &text);

    const wick_lettering *lettering = &panels->lettering;
    int margin = lettering->size * 3 / 4, leading = lettering->size * 3 / 2;
    int width = text.width + 2 * margin, height = (text.line_count - 1) * leading + lettering->height + 2 * margin;
    panel->image = wick_sdl.CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA32);
    if (!panel->image) {
        return;
    }
    panel->x = is_message                 ? (panels->width - width) / 2
               : index == WICK_PANEL_KEYS ? margin
                                          : panels->width - width - margin;
    panel->y = is_message ? WICK_MAX(panels->height - height - margin, 0) : margin;
    paint_backing(panel->image, (float)margin * 0.75f, panel->alarms);
    const uint32_t colors[COLUMNS] = {index == WICK_PANEL_KEYS ? AMBER : GRAY, index == WICK_PANEL_KEYS ? GRAY : WHITE,
                                      WHITE};
    for (int line = 0; line < text.line_count; line++) {
        for (int column = 0; column < COLUMNS; column++) {
            span cell = text.cells[line][column];
            wick_lettering_draw(lettering, panel->image, margin + text.lefts[column], margin + line * leading,
                                cell.text, cell.length, is_message || line == 0 ? WHITE : colors[column]);
        }
    }
}

void wick_panels_fit(wick_panels *panels, int width, int height, float density)
{
    if (width == panels->width && height == panels->height) {
        return;
    }
    for (int index = 0; index < WICK_PANEL_COUNT; index++) {
        wick_panels_set(panels, index, "", false);
    }
    panels->width = width;
    panels->height = height;
    int size = (int)WICK_CLAMP((float)WICK_MIN(width / 64, height / 54), 11 * density, 48);
    if (!wick_lettering_set_size(&panels->lettering, size)) {
        panels->width = 0; // There is no overlay until the next try.
    }
}

void wick_panels_set(wick_panels *panels, int index, const char *text, bool alarms)
{
    wick_panel *panel = &panels->all[index];
    if (strcmp(panel->text, text) == 0 && panel->alarms == alarms) {
        return;
    }
    (void)snprintf(panel->text, sizeof panel->text, "%s", text);
    panel->alarms = alarms;
    panel->edition++;
    wick_sdl.FreeSurface(panel->image);
    panel->image = NULL;
    if (text[0] && panels->width > 0) {
        paint(panels, index);
    }
}

void wick_panels_release(wick_panels *panels)
{
    for (int index = 0; index < WICK_PANEL_COUNT; index++) {
        wick_sdl.FreeSurface(panels->all[index].image);
    }
    wick_lettering_release(&panels->lettering);
}
