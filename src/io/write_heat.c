// A heat effect as a header of constants for <wick/heat.h>.
#include <wick/heat.h>
#include <wick/io.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "draw/palette.h"
#include "grid/recipe.h"
#include "io/c_printer.h"
#include "io/heat_limits.h"

#define BYTES_A_LINE 18

static const char *const edge_names[] = {"BOTTOM", "TOP", "LEFT", "RIGHT"};

// A source as <wick/heat.h> takes it, with its mask still in the stencil.
typedef struct patch {
    wick_fire_source source;
    const uint8_t *levels;
    ptrdiff_t pitch;
} patch;

typedef struct fire_plan {
    const wick_layer_description *layer;
    bool edges[4];                 // Those that burn as `settings.edges`...
    const wick_grid_source *model; // ...with this one's heat and chance. NULL if none does.
    patch patches[WICK_MAX_SOURCES];
    int patch_count;
    size_t data_bytes; // In the masks and the palette.
} fire_plan;

// Keeps only the box around the ink that lies on the grid, since a small machine holds the mask in RAM.
static void crop_stencil(patch *to, const wick_grid_description *grid, const wick_grid_source *source)
{
    const wick_stencil *stencil = source->stencil;
    int left = grid->width, right = 0, top = grid->height, bottom = 0;
    bool packed = true;
    for (int y = WICK_MAX(source->top, 0); y < WICK_MIN(source->top + stencil->height, grid->height); y++) {
        for (int x = WICK_MAX(source->left, 0); x < WICK_MIN(source->left + stencil->width, grid->width); x++) {
            uint8_t level = stencil->levels[(y - source->top) * stencil->pitch + x - source->left];
            if (level > 0) {
                left = WICK_MIN(left, x);
                right = WICK_MAX(right, x + 1);
                top = WICK_MIN(top, y);
                bottom = y + 1;
                packed &= level == UINT8_MAX;
            }
        }
    }
    if (left < right) {
        to->source =
            (wick_fire_source){.x = left, .y = top, .width = right - left, .height = bottom - top, .packed = packed};
        to->levels = stencil->levels + (top - source->top) * stencil->pitch + left - source->left;
        to->pitch = stencil->pitch;
    }
}

static void crop_edge(patch *to, const wick_grid_description *grid, const wick_grid_source *source)
{
    bool side = source->edge == WICK_EDGE_LEFT || source->edge == WICK_EDGE_RIGHT;
    int x = source->left + (source->edge == WICK_EDGE_RIGHT ? grid->width - 1 : 0);
    int y = source->top + (source->edge == WICK_EDGE_BOTTOM ? grid->height - 1 : 0);
    to->source.x = WICK_MAX(x, 0);
    to->source.y = WICK_MAX(y, 0);
    to->source.width = WICK_MIN(x + (side ? 1 : grid->width), grid->width) - to->source.x;
    to->source.height = WICK_MIN(y + (side ? grid->height : 1), grid->height) - to->source.y;
}

static int row_bytes(const wick_fire_source *source)
{
    return source->packed ? (source->width + 7) / 8 : source->width;
}

static bool joins_edges(const fire_plan *plan, const wick_grid_source *source)
{
    return source->type == WICK_SOURCE_EDGE && source->left == 0 && source->top == 0 && !plan->edges[source->edge] &&
           (!plan->model || (plan->model->heat == source->heat && plan->model->chance == source->chance));
}

static bool has_own_colors(const wick_layer_description *layer)
{
    return layer->heat_palette.gradient.count > 0;
}

static void plan_fire(fire_plan *plan, const wick_layer_description *layer)
{
    *plan = (fire_plan){.layer = layer, .data_bytes = has_own_colors(layer) ? 3 * 256 : 0};
    const wick_grid_description *grid = &layer->grid;
    for (int i = 0; i < grid->sources.count; i++) {
        const wick_grid_source *source = &grid->sources.items[i];
        if (joins_edges(plan, source)) {
            plan->edges[source->edge] = true;
            plan->model = source;
            continue;
        }
        patch made = {0};
        (source->stencil ? crop_stencil : crop_edge)(&made, grid, source);
        made.source.heat = (uint8_t)source->heat;
        made.source.chance = (uint16_t)wick_in_256ths(source->chance);
        if (made.source.width > 0 && made.source.height > 0) {
            plan->patches[plan->patch_count++] = made;
            plan->data_bytes += made.levels ? (size_t)row_bytes(&made.source) * (size_t)made.source.height : 0;
        }
    }
}

static uint8_t mask_byte(const patch *from, int column, int y)
{
    const uint8_t *row = from->levels + y * from->pitch;
    if (!from->source.packed) {
        return row[column];
    }
    uint8_t bits = 0;
    for (int x = 8 * column; x < WICK_MIN(8 * column + 8, from->source.width); x++) {
        bits |= row[x] ? 0x80 >> x % 8 : 0;
    }
    return bits;
}

static void print_mask(wick_printer *printer, const patch *from, int index)
{
    wick_print(printer, "    static const uint8_t mask%d[] = {", index);
    for (int y = 0; y < from->source.height; y++) {
        for (int column = 0; column < row_bytes(&from->source); column++) {
            wick_print_c_gap(printer, (size_t)column, BYTES_A_LINE, 8);
            wick_print(printer, "0x%02x,", mask_byte(from, column, y));
        }
    }
    wick_print(printer, "\n    };\n");
}

static void print_sources(wick_printer *printer, const fire_plan *plan)
{
    for (int i = 0; i < plan->patch_count; i++) {
        if (plan->patches[i].levels) {
            print_mask(printer, &plan->patches[i], i);
        }
    }
    wick_print(printer, "    static const wick_fire_source sources[] = {\n"
                        "        // x, y, width, height, mask, packed, heat, chance\n");
    for (int i = 0; i < plan->patch_count; i++) {
        const wick_fire_source *source = &plan->patches[i].source;
        wick_print(printer, "        {%d, %d, %d, %d, ", source->x, source->y, source->width, source->height);
        if (plan->patches[i].levels) {
            wick_print(printer, "mask%d", i);
        } else {
            wick_print(printer, "NULL");
        }
        wick_print(printer, ", %s, %d, %d},\n", source->packed ? "true" : "false", source->heat, source->chance);
    }
    wick_print(printer, "    };\n");
}

// Over black, as LEDs have no alpha.
static void print_colors(wick_printer *printer, const wick_palette *palette)
{
    const uint8_t(*colors)[4] = wick_palette_grid_colors(palette);
    wick_print(printer, "    static const uint8_t colors[] = {");
    for (size_t i = 0; i < 3 * 256; i++) {
        const uint8_t *color = colors[i / 3];
        wick_print_c_gap(printer, i, BYTES_A_LINE, 8);
        wick_print(printer, "0x%02x,", (color[i % 3] * color[3] + 127) / 255);
    }
    wick_print(printer, "\n    };\n");
}

static wick_identifier in_capitals(const char *name)
{
    wick_identifier capitals = {0};
    for (size_t i = 0; name[i]; i++) {
        capitals.text[i] = (char)(name[i] >= 'a' && name[i] <= 'z' ? name[i] - 'a' + 'A' : name[i]);
    }
    return capitals;
}

static void print_opening(wick_printer *printer, const fire_plan *plan, const char *name, const char *capitals)
{
    const wick_grid_description *grid = &plan->layer->grid;
    int extras = plan->layer->heat.smooth + (plan->layer->heat.warp > 0);
    unsigned long bytes =
        WICK_FIRE_BYTES(grid->width, grid->height) + extras * WICK_FIRE_EXTRA_BYTES(grid->width, grid->height);
    wick_print(printer,
               "// A fire for <wick/heat.h>, written by wick convert. In an Arduino sketch, include <Wick.h> first.\n"
               "//\n"
               "//     static uint8_t memory[%s_BYTES];\n"
               "//     static wick_fire fire;\n"
               "//     %s_start(&fire, 0, memory, sizeof memory);\n"
               "//\n"
               "// Then call wick_fire_advance, and wick_fire_draw or wick_fire_draw_leds, for each frame.\n"
               "// The memory is %lu bytes. Masks and colors take %zu more, which an AVR also keeps in RAM.\n"
               "#ifndef %s_WICK_H\n#define %s_WICK_H\n\n#include <wick/heat.h>\n\n",
               capitals, name, bytes, plan->data_bytes, capitals, capitals);
    wick_print(printer, "#define %s_COLUMNS %d\n#define %s_ROWS %d\n", capitals, grid->width, capitals, grid->height);
    wick_print(printer, "#define %s_BYTES (WICK_FIRE_BYTES(%d, %d)", capitals, grid->width, grid->height);
    for (int i = 0; i < extras; i++) {
        wick_print(printer, " + WICK_FIRE_EXTRA_BYTES(%d, %d)", grid->width, grid->height);
    }
    wick_print(printer, ")\n\n");
}

static void print_init(wick_printer *printer, const wick_layer_description *layer, const char *capitals)
{
    const wick_heat_description *heat = &layer->heat;
    wick_heat_recipe recipe = wick_heat_recipe_of(layer, false, 0);
    wick_print(printer,
               "    wick_fire_def def = wick_default_fire_def(%s_COLUMNS, %s_ROWS);\n"
               "    def.seed = seed;\n"
               "    def.rise = %d;\n"
               "    def.warp = %d;\n"
               "    def.smooth = %s;\n"
               "    def.blur_x = %d;\n"
               "    def.blur_y = %d;\n"
               "    def.dots = %d;\n"
               "    def.fold = %d;\n"
               "    wick_heat_status status = wick_fire_init(fire, &def, memory, size);\n"
               "    if (status != WICK_HEAT_OK) {\n"
               "        return status;\n"
               "    }\n",
               capitals, capitals, heat->rise, wick_heat_warp_of(heat), heat->smooth ? "true" : "false", recipe.blur_x,
               recipe.blur_y, recipe.dots, recipe.fold);
}

#define SETTING "    fire->settings."

static void print_lighting(wick_printer *printer, const fire_plan *plan)
{
    wick_print(printer, SETTING "edges =%s", plan->model ? "" : " 0");
    for (int edge = 0, printed = 0; edge < (int)WICK_COUNT_OF(edge_names); edge++) {
        if (plan->edges[edge]) {
            wick_print(printer, "%s WICK_FIRE_%s", printed++ > 0 ? " |" : "", edge_names[edge]);
        }
    }
    wick_print(printer, ";\n");
    if (plan->model) {
        wick_print(printer, SETTING "edge_heat = %d;\n" SETTING "edge_chance = %d;\n", plan->model->heat,
                   wick_in_256ths(plan->model->chance));
    }
    if (plan->patch_count > 0) {
        wick_print(printer, SETTING "sources = sources;\n" SETTING "source_count = %d;\n", plan->patch_count);
    }
}

static void print_settings(wick_printer *printer, const wick_layer_description *layer, wick_setting palette)
{
    const wick_heat_description *heat = &layer->heat;
    wick_print(printer, SETTING "step_rate = %d;\n", (int)layer->grid.step_rate);
    wick_print(printer, SETTING "flame_height = %d;\n", wick_in_256ths(heat->flame_height));
    if (heat->cooling.type == WICK_COOLING_CONSTANT) {
        wick_print(printer, SETTING "cooling = %d;\n", (int)heat->cooling.amount);
    }
    wick_print(printer, SETTING "wind = %d;\n", wick_in_256ths(heat->wind));
    wick_print(printer, SETTING "wrap = %s;\n", heat->wrap ? "true" : "false");
    if (has_own_colors(layer)) {
        wick_print(printer, SETTING "colors = colors;\n");
    } else {
        wick_print(printer, SETTING "palette = WICK_FIRE_PALETTE_%s;\n", in_capitals(palette.as.text).text);
    }
}

static void print_warmup(wick_printer *printer, const wick_description *description)
{
    double seconds = wick_clock_to_seconds(wick_clock_from_seconds(description->warmup));
    double steps = floor(seconds * description->layers->grid.step_rate + 1e-9);
    if (steps > 0) {
        wick_print(printer,
                   "    for (unsigned long step = 0; step < %.0fUL; step++) {\n"
                   "        wick_fire_step(fire); // The warm-up.\n"
                   "    }\n",
                   steps);
    }
}

static WICK_NOINLINE void print_header(wick_printer *printer, const wick_description *description, wick_setting palette,
                                       const char *name)
{
    const wick_layer_description *layer = description->layers;
    wick_identifier capitals = in_capitals(name);
    fire_plan plan;
    plan_fire(&plan, layer);
    print_opening(printer, &plan, name, capitals.text);
    wick_print(
        printer,
        "static inline wick_heat_status %s_start(wick_fire *fire, uint32_t seed, void *memory, size_t size)\n{\n",
        name);
    if (plan.patch_count > 0) {
        print_sources(printer, &plan);
    }
    if (has_own_colors(layer)) {
        print_colors(printer, layer->heat.palette);
    }
    print_init(printer, layer, capitals.text);
    print_settings(printer, layer, palette);
    print_lighting(printer, &plan);
    print_warmup(printer, description);
    wick_print(printer, "    return WICK_HEAT_OK;\n}\n\n#endif\n");
}

char *wick_effect_to_heat_header(const wick_effect *effect, const char *name, wick_error *error)
{
    wick_description *description = wick_effect_share(effect, error);
    wick_setting layers;
    char *text = NULL;
    wick_float_mode host = wick_float_mode_enter();
    if (description && wick_heat_check_limits(effect, description, error) &&
        wick_effect_get(effect, "layers", &layers, error)) {
        wick_printer printer = {0};
        print_header(&printer, description, wick_setting_find(wick_setting_item(layers, 0), "palette"),
                     wick_identifier_from(name).text);
        text = wick_printer_finish(&printer, error);
    }
    wick_float_mode_leave(host);
    wick_description_release(description);
    return text;
}
