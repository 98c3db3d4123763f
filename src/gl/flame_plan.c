#include "gl/flame_plan.h"

#include "draw/texture.h"

#define TEXELS(type) (sizeof(type) / sizeof(float[4]))

// Places in the table are floats, which count exactly up to here.
#define MOST_TEXELS (1 << 24)

// Past both of these, nodes move apart. That bounds memory, however many flames overlap.
#define MOST_NODES 0x1p23f
#define MOST_NODES_IN_A_PIXEL 4.0f

// A palette is sent again if it is not among this many before it, which keeps the search short.
#define PALETTES_SEARCHED 32

static void *texel_at(const wick_gl_flame_plan *plan, int texel)
{
    return (float *)plan->table.words.data + 4 * (size_t)texel;
}

static bool is_computed(const wick_texture *texture)
{
    wick_texture_type type = wick_texture_get_type(texture);
    return type == WICK_TEXTURE_SOFT || type == WICK_TEXTURE_POINT;
}

static uint64_t shape_of(const wick_gl_flame *flame)
{
    const wick_texture *texture = flame->layout.batch->texture;
    return is_computed(texture) ? 0 : wick_texture_identity(texture);
}

// Measures the flames, one texture after another, and writes their sprites. Returns how many of those there are.
static int measure_flames(wick_gl_flame_plan *plan, const wick_screen *screen)
{
    wick_gl_flame *flames = plan->flames.data;
    wick_flame_sprite *sprites = texel_at(plan, plan->first_sprite_texel);
    const wick_isa isa = wick_isa_best();
    int count = 0;
    for (int leader = 0; leader < plan->flame_count; leader++) {
        if (flames[leader].measured) {
            continue;
        }
        const wick_texture *texture = flames[leader].layout.batch->texture;
        const uint64_t shape = shape_of(&flames[leader]);
        const int first = count;
        for (int i = leader; i < plan->flame_count; i++) {
            wick_gl_flame *flame = &flames[i];
            if (!flame->measured && shape_of(flame) == shape) {
                const wick_flame_output output = {sprites + count, (float)i};
                wick_flame_measure(&flame->layout, flame->layout.batch, screen, isa, &output);
                flame->measured = true;
                count += flame->layout.sheets > 0 ? (int)flame->layout.batch->count : 0;
            }
        }
        if (count > first) {
            ((wick_gl_flame_group *)plan->groups.data)[plan->group_count++] =
                (wick_gl_flame_group){is_computed(texture) ? NULL : texture, first, count};
        }
    }
    return count;
}

// Covers the pixels that the cells can light with nodes, which are at multiples of the step. Returns how many.
static float fit_nodes(const wick_flame_layout *layout, float origin, int cells, int screen_size, float *first)
{
    const float step = (float)layout->node_step, size = (float)screen_size;
    float end = origin + (float)(cells - 1) * layout->cell;
    *first = floorf(WICK_CLAMP(origin, 0.0f, size) / step) * step;
    return ceilf((WICK_CLAMP(end, 0.0f, size) - *first) / step) + 1.0f;
}

static float count_nodes(const wick_flame_layout *layout, const wick_screen *screen)
{
    float first;
    return layout->sheets == 0
               ? 0.0f
               : (float)layout->sheets * fit_nodes(layout, layout->left, layout->columns, screen->width, &first) *
                     fit_nodes(layout, layout->top, layout->rows, screen->height, &first);
}

static void fit_flames(wick_gl_flame *flames, int count, const wick_screen *screen)
{
    float wanted_cells = 0.0f, nodes = 0.0f;
    for (int i = 0; i < count; i++) {
        wanted_cells += wick_flame_wanted_cells(&flames[i].layout);
    }
    for (int i = 0; i < count; i++) {
        wick_flame_fit(&flames[i].layout, screen, wanted_cells);
        nodes += count_nodes(&flames[i].layout, screen);
    }
    // Nodes stay at least as close as cells, which have their own bound.
    const float most = WICK_MAX(MOST_NODES, MOST_NODES_IN_A_PIXEL * (float)screen->width * (float)screen->height);
    for (bool eased = true; eased && nodes > most;) {
        eased = false;
        for (int i = 0; i < count && nodes > most; i++) {
            wick_flame_layout *layout = &flames[i].layout;
            if (layout->sheets > 0 && (float)layout->node_step < layout->cell) {
                nodes -= count_nodes(layout, screen);
                layout->node_step *= 2;
                nodes += count_nodes(layout, screen);
                eased = true;
            }
        }
    }
}

static wick_gl_flame_record record_of(const wick_flame_layout *layout, int first_sheet, const wick_screen *screen)
{
    const wick_flame *flame = layout->batch->flame;
    wick_gl_flame_record record = {
        .left = layout->left,
        .top = layout->top,
        .to_cells = 1.0f / layout->cell,
        .node_step = (float)layout->node_step,
        .columns = (float)layout->columns,
        .rows = (float)layout->rows,
        .sheets = (float)layout->sheets,
        .first_sheet = (float)first_sheet,
        .depth_x = layout->depth_x,
        .depth_age = layout->depth_age,
        .depth_z = layout->depth_z,
        .depth_offset = layout->depth_offset,
        .frequency = 1.0f / flame->scale,
        .speed = flame->speed,
        .phase = flame->phase,
        .period = WICK_MAX(flame->period, 1.0f),
        .seed_low = (float)(flame->seed & 0xffffU),
        .seed_high = (float)(flame->seed >> 16),
        .onset = flame->onset,
        .coldest = layout->coldest,
        .finest_detail = layout->finest_detail,
        .ridges = flame->ridges,
        .mean_age = layout->extent.age,
        .distance = layout->extent.distance,
        .sprite_size = WICK_MAX(flame->sprite_size, 1e-9f),
    };
    memcpy(record.warp_x, layout->warp_x, sizeof record.warp_x);
    memcpy(record.warp_y, layout->warp_y, sizeof record.warp_y);
    record.node_columns = fit_nodes(layout, layout->left, layout->columns, screen->width, &record.node_left);
    record.node_rows = fit_nodes(layout, layout->top, layout->rows, screen->height, &record.node_top);
    return record;
}

// Rectangles in rows, each row as high as its highest, with blank texels between and around them.
typedef struct shelves {
    float gap, limit; // A rectangle that would end past the limit starts a row.
    float x, y, width, height;
} shelves;

// For rectangles of this area in all, in about a square. Widths that are powers of two seldom change.
static shelves shelves_for(float area, int gap, int largest)
{
    float limit = 256.0f;
    while (limit * limit < area) {
        limit *= 2.0f;
    }
    return (shelves){.gap = (float)gap, .limit = WICK_MIN(limit, (float)largest)};
}

static void shelve(shelves *self, float width, float height, float *x, float *y)
{
    if (self->x > 0.0f && self->x + width + 2.0f * self->gap > WICK_MAX(self->limit, self->width)) {
        self->x = 0.0f;
        self->y = self->height - self->gap;
    }
    *x = self->x + self->gap;
    *y = self->y + self->gap;
    self->x += width + self->gap;
    self->width = WICK_MAX(self->width, self->x + self->gap);
    self->height = WICK_MAX(self->height, *y + height + self->gap);
}

static void write_records(wick_gl_flame_plan *plan, const wick_screen *screen, int largest_texture)
{
    const wick_gl_flame *flames = plan->flames.data;
    wick_gl_flame_record *records = texel_at(plan, 0);
    wick_gl_sheet_record *sheet = texel_at(plan, plan->first_sheet_texel);
    float cell_area = 0.0f, node_area = 0.0f;
    for (int i = 0; i < plan->flame_count; i++) {
        if (flames[i].layout.sheets > 0) {
            records[i] = record_of(&flames[i].layout, plan->sheet_count, screen);
            plan->sheet_count += flames[i].layout.sheets;
            cell_area += records[i].sheets * records[i].columns * records[i].rows;
            node_area += records[i].sheets * records[i].node_columns * records[i].node_rows;
        }
    }
    // The gaps spare the blur and the bilinear reads a test for the edge.
    shelves cells = shelves_for(cell_area, WICK_FLAME_BLUR_REACH, largest_texture);
    shelves nodes = shelves_for(node_area, 1, largest_texture);
    for (int i = 0; i < plan->flame_count; i++) {
        const wick_gl_flame_record *flame = &records[i];
        for (int number = 0; number < flames[i].layout.sheets; number++, sheet++) {
            shelve(&cells, flame->columns, flame->rows, &sheet->cell_x, &sheet->cell_y);
            shelve(&nodes, flame->node_columns, flame->node_rows, &sheet->node_x, &sheet->node_y);
            sheet->origin_x = sheet->node_x + 0.5f - (flame->node_left + 0.5f) / flame->node_step;
            sheet->origin_y =
                sheet->node_y + 0.5f + ((float)screen->height - flame->node_top - 0.5f) / flame->node_step;
            sheet->flame = (float)i;
        }
    }
    plan->cells[0] = (int)cells.width;
    plan->cells[1] = (int)cells.height;
    plan->nodes[0] = (int)nodes.width;
    plan->nodes[1] = (int)nodes.height;
}

// Adds the palettes to the table on the way. Returns false if memory runs out.
static bool write_quads(wick_gl_flame_plan *plan, wick_gl_device *gl, wick_gl_flame_quad *quads)
{
    const wick_palette *recent[PALETTES_SEARCHED];
    const size_t first_palette_texel = plan->table.count / 4;
    for (int i = 0, palettes = 0; i < plan->flame_count; i++) {
        const wick_flame_layout *layout = &((const wick_gl_flame *)plan->flames.data)[i].layout;
        quads[i] = (wick_gl_flame_quad){0};
        if (layout->sheets == 0) {
            continue;
        }
        const wick_flame *flame = layout->batch->flame;
        int palette = WICK_MAX(palettes - PALETTES_SEARCHED, 0);
        while (palette < palettes && recent[palette % PALETTES_SEARCHED] != flame->palette) {
            palette++;
        }
        if (palette == palettes) {
            void *colors = wick_gl_table_add(gl, &plan->table, 4 * (size_t)WICK_PALETTE_SIZE);
            if (!colors) {
                return false;
            }
            memcpy(colors, wick_palette_colors(flame->palette), WICK_PALETTE_SIZE * sizeof(wick_color));
            recent[palettes++ % PALETTES_SEARCHED] = flame->palette;
        }
        const wick_gl_flame_record *record = (const wick_gl_flame_record *)texel_at(plan, 0) + i;
        const float step = record->node_step, top = (float)gl->height - record->node_top;
        const size_t sheet_texel =
            (size_t)plan->first_sheet_texel + (size_t)record->first_sheet * TEXELS(wick_gl_sheet_record);
        quads[i] = (wick_gl_flame_quad){record->node_left,
                                        top - (record->node_rows - 1.0f) * step,
                                        record->node_left + (record->node_columns - 1.0f) * step,
                                        top,
                                        {(float)sheet_texel, record->sheets, 1.0f / step,
                                         (float)(first_palette_texel + (size_t)palette * WICK_PALETTE_SIZE),
                                         layout->threshold, flame->brightness, flame->ridges}};
    }
    return true;
}

bool wick_gl_flame_plan_make(wick_gl_flame_plan *plan, wick_gl_device *gl, const wick_draw_list *list,
                             wick_gl_flame_quad *quads, wick_error *error)
{
    plan->flame_count = plan->group_count = plan->sheet_count = 0;
    plan->table.count = 0;
    uint64_t flames = 0, sprites = 0, sheets = 0;
    for (const wick_batch *batch = list->batches; batch < list->batches + list->batch_count; batch++) {
        if (batch->type == WICK_BATCH_FLAME) {
            flames++;
            sprites += batch->count;
            sheets += (uint64_t)WICK_MAX(batch->flame->sheets, 1);
        }
    }
    const uint64_t sheet_texel = flames * TEXELS(wick_gl_flame_record);
    const uint64_t sprite_texel = sheet_texel + sheets * TEXELS(wick_gl_sheet_record);
    const uint64_t texels = sprite_texel + (sprites + WICK_MAX_LANES) * TEXELS(wick_flame_sprite);
    if (texels + flames * WICK_PALETTE_SIZE > MOST_TEXELS) {
        return wick_fail(error, WICK_ERROR_LIMIT,
                         "%zu flames of %zu sprites in all are more than OpenGL can be sent in a frame; draw fewer, or "
                         "use the CPU renderer",
                         (size_t)flames, (size_t)sprites);
    }
    if (!wick_buffer_reserve_amply(&plan->flames, (size_t)flames, sizeof(wick_gl_flame), &gl->allocator) ||
        !wick_buffer_reserve_amply(&plan->groups, (size_t)flames, sizeof(wick_gl_flame_group), &gl->allocator) ||
        !wick_gl_table_add(gl, &plan->table, 4 * (size_t)texels)) {
        return wick_fail_memory(error);
    }
    plan->first_sheet_texel = (int)sheet_texel;
    plan->first_sprite_texel = (int)sprite_texel;
    memset(texel_at(plan, 0), 0, (size_t)sprite_texel * sizeof(float[4]));
    for (size_t i = 0; i < list->batch_count; i++) {
        if (list->batches[i].type == WICK_BATCH_FLAME) {
            ((wick_gl_flame *)plan->flames.data)[plan->flame_count++] =
                (wick_gl_flame){.layout.batch = &list->batches[i]};
        }
    }

    wick_screen screen = wick_screen_for(&list->projection, gl->width, gl->height);
    screen.has_solids = wick_gl_flames_can_be_hidden(gl);
    const size_t seen = (size_t)measure_flames(plan, &screen);
    plan->table.count = 4 * ((size_t)sprite_texel + seen * TEXELS(wick_flame_sprite));
    fit_flames(plan->flames.data, plan->flame_count, &screen);
    write_records(plan, &screen, gl->largest_texture);
    return write_quads(plan, gl, quads) || wick_fail_memory(error);
}

void wick_gl_flame_plan_release(wick_gl_flame_plan *plan, wick_gl_device *gl)
{
    wick_gl_table_release(gl, &plan->table);
    wick_buffer_release(&plan->flames, &gl->allocator);
    wick_buffer_release(&plan->groups, &gl->allocator);
}
