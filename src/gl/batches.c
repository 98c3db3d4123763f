#include "gl/batches.h"

#include <math.h>
#include <string.h>

#include "draw/camera.h"
#include "gl/records.h"
#include "gl/shaders.h"

// The units below SLOTS hold a run's textures.
enum {
    SLOTS = 7,
    UNIT_WORDS = SLOTS,
    UNIT_RECORDS
};

#define RECORD_WORDS (sizeof(wick_gl_record) / sizeof(float))

// A run's program has only the parts that its batches need.
enum {
    MANY = 1 << 0, // Batches. Each quad then has a word that says which is its own.
    SOFT = 1 << 1, // Or points.
    IMAGES = 1 << 2,
    TURNED = 1 << 3,
    FRAMES = 1 << 4,
    SURFACES = 1 << 5, // Oriented sprites, or ribbons.
    GRIDS = 1 << 6,
    FLAMES = 1 << 7,
    HOST_TEXTURES = 1 << 8,
    SECOND_SLOT = 1 << 9,
    ALL_SLOTS = 1 << 10,
    DEPTH_TESTED = 1 << 11,
    MULTIPLIES = 1 << 12,
    SCREENS = 1 << 13,
    MATTER_ONLY = 1 << 14,
    TRIANGLES = 1 << 15,
    HEXAGONS = 1 << 16,
};

static const char *const switches[] = {"MANY",      "SOFT",         "IMAGES",     "TURNED",        "FRAMES",
                                       "SURFACES",  "GRIDS",        "FLAMES",     "HOST_TEXTURES", "SECOND_SLOT",
                                       "ALL_SLOTS", "DEPTH_TESTED", "MULTIPLIES", "SCREENS",       "MATTER_ONLY",
                                       "TRIANGLES", "HEXAGONS",     NULL};

typedef struct run {
    wick_batch_blend blend;
    unsigned key;
    bool hides; // False only if no quad has alpha.
    size_t first_record, record_count, quad_count;
    float owner_block;
    int texture_count;
    GLuint textures[SLOTS];
} run;

// A batch on its way into a run.
typedef struct entry {
    wick_gl_record record;
    unsigned key;
    bool hides;
    size_t quad_count;
    GLuint texture;
} entry;

static wick_gl_record *record_at(const wick_gl_batches *batches, size_t index)
{
    return (wick_gl_record *)batches->records.words.data + index;
}

static bool describe_texture(wick_gl_batches *batches, wick_gl_device *gl, const wick_texture *texture, entry *next,
                             wick_error *error)
{
    const wick_frame_grid frames = wick_texture_frames(texture);
    const wick_texture_type type = wick_texture_get_type(texture);
    next->record.sprites.type = (float)type;
    next->record.sprites.frame_count = (float)frames.count;
    if (type == WICK_TEXTURE_HOST) {
        uint64_t handle = wick_texture_handle(texture);
        next->texture = (GLuint)handle;
        next->key |= IMAGES | HOST_TEXTURES;
        next->record.sprites.columns = (float)frames.columns;
        next->record.sprites.rows = (float)frames.rows;
        return (handle == next->texture && gl->IsTexture(next->texture)) ||
               wick_fail(error, WICK_ERROR_INVALID,
                         "a texture has the handle %llu, which is no texture in this context; give its OpenGL name, or "
                         "its pixels",
                         (unsigned long long)handle);
    }
    if (type != WICK_TEXTURE_IMAGE) {
        next->key |= SOFT;
        return true;
    }
    const wick_gl_sheet *sheet = wick_gl_sheets_find(&batches->sheets, gl, texture, error);
    if (!sheet) {
        return false;
    }
    next->texture = sheet->image.texture;
    next->key |= IMAGES;
    next->record.sprites.width = (float)sheet->width;
    next->record.sprites.height = (float)sheet->height;
    next->record.sprites.channels = (float)sheet->channels;
    next->record.sprites.columns = (float)sheet->columns;
    next->record.sprites.per_sheet_width = 1 / (float)sheet->image.width;
    next->record.sprites.per_sheet_height = 1 / (float)sheet->image.height;
    next->record.sprites.cell_width = (float)sheet->cell_width;
    next->record.sprites.cell_height = (float)sheet->cell_height;
    return true;
}

// Small round sprites cost by the triangle, and large ones by the pixel. The picture is the same whatever their
// outline, so a few of them are enough to choose it by.
static unsigned choose_outline(const wick_gl_frame *frame, const wick_batch *batch)
{
    enum {
        SAMPLES = 16,
        FEWEST_SPRITES = 1000,
        SMALL_WIDTH = 16,
        LARGE_WIDTH = 64
    };
    if (batch->count < FEWEST_SPRITES) {
        return 0;
    }
    float width = 0;
    for (size_t i = 0; i < batch->count; i += batch->count / SAMPLES + 1) {
        float w = wick_row_at(frame->clip_w, (wick_vec3){batch->x[i], batch->y[i], batch->z[i]});
        width += fabsf(batch->size[i] * frame->scale[1] / w) / SAMPLES;
    }
    bool points = wick_texture_get_type(batch->texture) == WICK_TEXTURE_POINT;
    return points || width < SMALL_WIDTH ? TRIANGLES : width > LARGE_WIDTH ? HEXAGONS : 0;
}

static bool describe_sprites(wick_gl_batches *batches, wick_gl_device *gl, const wick_batch *batch, entry *next,
                             wick_error *error)
{
    const bool ribbon = batch->type == WICK_BATCH_RIBBON;
    const bool oriented = batch->oriented && wick_texture_get_type(batch->texture) != WICK_TEXTURE_POINT;
    next->quad_count = batch->count - (ribbon && batch->count > 0);
    if (next->quad_count == 0) {
        return true;
    }
    next->record.shape = ribbon ? WICK_GL_RIBBON : oriented ? WICK_GL_ORIENTED : WICK_GL_FACING;
    next->key = (ribbon || oriented ? SURFACES : 0) | (batch->rotation || batch->stretch_x ? TURNED : 0) |
                (batch->frame ? FRAMES : 0);
    next->key |= ribbon || oriented ? 0 : choose_outline(&gl->frame, batch);
    return describe_texture(batches, gl, batch->texture, next, error) &&
           (wick_gl_pack_sprites(gl, &batches->words, batch, &next->record, &next->hides) || wick_fail_memory(error));
}

// SLOTS if there is no room for it.
static int find_slot(const run *last, GLuint texture)
{
    int slot = 0;
    while (texture && slot < last->texture_count && last->textures[slot] != texture) {
        slot++;
    }
    return slot;
}

static bool add_entry(wick_gl_batches *batches, wick_gl_device *gl, entry *next, wick_batch_blend blend)
{
    const size_t index = batches->records.count / RECORD_WORDS;
    if (!wick_buffer_reserve_amply(&batches->runs, batches->run_count + 1, sizeof(run), &gl->allocator) ||
        !wick_gl_table_add(gl, &batches->records, RECORD_WORDS)) {
        return false;
    }
    run *last = (run *)batches->runs.data + batches->run_count;
    if (batches->run_count > 0 && last[-1].blend == blend && find_slot(last - 1, next->texture) < SLOTS) {
        last--;
    } else {
        *last = (run){.blend = blend, .first_record = index};
        batches->run_count++;
        batches->filters |= blend != WICK_BATCH_OVER;
    }
    if (next->texture) {
        int slot = find_slot(last, next->texture);
        last->textures[slot] = next->texture;
        last->texture_count = WICK_MAX(last->texture_count, slot + 1);
        next->record.sprites.slot = (float)slot;
    }
    next->record.first_quad = (float)last->quad_count;
    *record_at(batches, index) = next->record;
    last->key |= next->key;
    last->hides |= next->hides;
    last->quad_count += next->quad_count;
    last->record_count++;
    return true;
}

static bool add_batches(wick_gl_batches *batches, wick_gl_device *gl, const wick_draw_list *list, wick_error *error)
{
    const wick_gl_flame_quad *flame = batches->flame_quads.data;
    for (size_t i = 0; i < list->batch_count; i++) {
        const wick_batch *batch = &list->batches[i];
        wick_batch_blend blend = WICK_BATCH_OVER;
        entry next;
        memset(&next, 0, sizeof next);
        next.quad_count = 1;
        if (batch->type == WICK_BATCH_FLAME) {
            next.key = FLAMES;
            next.record.shape = WICK_GL_FLAME;
            memcpy(next.record.flame, flame++, sizeof next.record.flame);
        } else if (batch->type == WICK_BATCH_GRID) {
            next.key = GRIDS;
            next.hides = true;
            next.record.shape = WICK_GL_GRID;
            next.record.grid.fills_target = wick_gl_fills_target(list);
            if (!wick_gl_pack_grid(gl, &batches->words, batch->grid, &next.record)) {
                return wick_fail_memory(error);
            }
        } else if (describe_sprites(batches, gl, batch, &next, error)) {
            blend = batch->blend;
        } else {
            return false;
        }
        if (next.quad_count > 0 && !add_entry(batches, gl, &next, blend)) {
            return wick_fail_memory(error);
        }
    }
    return true;
}

static bool add_owners(wick_gl_batches *batches, wick_gl_device *gl, run *each)
{
    uint32_t *owners =
        wick_gl_add_block(gl, &batches->words, each->quad_count + WICK_GL_BLOCK_WORDS, &each->owner_block);
    const size_t end = each->first_record + each->record_count;
    for (size_t index = each->first_record; owners && index < end; index++) {
        size_t quad = (size_t)record_at(batches, index)->first_quad;
        size_t last = index + 1 < end ? (size_t)record_at(batches, index + 1)->first_quad : each->quad_count;
        // Whole blocks, so that the stores are wide. The next batch overwrites what spills.
        for (; quad < last; quad += WICK_GL_BLOCK_WORDS) {
            for (int i = 0; i < WICK_GL_BLOCK_WORDS; i++) {
                owners[quad + i] = (uint32_t)index;
            }
        }
    }
    return owners != NULL;
}

static bool prepare_flames(wick_gl_batches *batches, wick_gl_device *gl, const wick_draw_list *list, wick_error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < list->batch_count; i++) {
        count += list->batches[i].type == WICK_BATCH_FLAME;
    }
    if (!wick_buffer_reserve_amply(&batches->flame_quads, count, sizeof(wick_gl_flame_quad), &gl->allocator)) {
        return wick_fail_memory(error);
    }
    return count == 0 || wick_gl_flames_prepare(&batches->flames, gl, list, batches->flame_quads.data, error);
}

bool wick_gl_batches_prepare(wick_gl_batches *batches, wick_gl_device *gl, const wick_draw_list *list,
                             wick_error *error)
{
    batches->words.count = batches->records.count = batches->run_count = 0;
    batches->filters = false;
    wick_gl_sheets_sweep(&batches->sheets, gl);
    if (!prepare_flames(batches, gl, list, error) || !add_batches(batches, gl, list, error)) {
        return false;
    }
    run *runs = batches->runs.data;
    for (size_t i = 0; i < batches->run_count; i++) {
        if (runs[i].record_count > 1 && !add_owners(batches, gl, &runs[i])) {
            return wick_fail_memory(error);
        }
    }
    return batches->run_count == 0 || (wick_gl_table_send(gl, &batches->words, 1, UNIT_WORDS, error) &&
                                       wick_gl_table_send(gl, &batches->records, 4, UNIT_RECORDS, error));
}

// Returns false if the run has no part in the pass.
static bool set_blend(wick_gl_device *gl, const run *each, wick_gl_pass pass)
{
    const bool tinting = pass >= WICK_GL_PASS_TINT;
    switch (each->blend) {
    case WICK_BATCH_MULTIPLY:
        gl->Enable(GL_BLEND);
        gl->BlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, pass == WICK_GL_PASS_SHADED_LIGHT ? GL_ONE : GL_ZERO,
                              pass == WICK_GL_PASS_SHADED_LIGHT ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
        return true;
    case WICK_BATCH_SCREEN:
        wick_gl_blend(gl, tinting ? GL_ZERO : GL_ONE, GL_ONE_MINUS_SRC_COLOR);
        return pass != WICK_GL_PASS_MATTER && pass != WICK_GL_PASS_TINT;
    default:
        wick_gl_blend(gl, GL_ONE, each->hides ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
        return !tinting && (each->hides || pass != WICK_GL_PASS_MATTER);
    }
}

static unsigned choose_variant(const wick_gl_device *gl, const run *each, wick_gl_pass pass)
{
    // Mixed runs share a few programs, as building one takes time from a frame.
    unsigned key = each->key | (each->record_count > 1 ? MANY | SOFT | TURNED : 0);
    key &= key & (MANY | IMAGES) ? ~(unsigned)(TRIANGLES | HEXAGONS) : ~0U;
    key |= each->texture_count > 2 ? SECOND_SLOT | ALL_SLOTS : each->texture_count > 1 ? SECOND_SLOT : 0;
    key |= gl->frame.has_solids > 0 || gl->frame.host_depth > 0 ? DEPTH_TESTED : 0;
    return key | (each->blend == WICK_BATCH_MULTIPLY ? MULTIPLIES
                  : each->blend == WICK_BATCH_SCREEN ? SCREENS
                  : pass == WICK_GL_PASS_MATTER      ? MATTER_ONLY
                                                     : 0);
}

static bool draw_run(wick_gl_batches *batches, wick_gl_device *gl, const run *each, unsigned key, wick_error *error)
{
    const wick_gl_source source = {"sprites",
                                   {"", wick_gl_batch_start, wick_gl_facing_vertex, wick_gl_surface_vertex,
                                    wick_gl_ribbon_vertex, wick_gl_batch_vertex},
                                   {"", wick_gl_batch_start, wick_gl_image_fragment, wick_gl_grid_fragment,
                                    key & FLAMES ? wick_gl_flame_shader : "", wick_gl_batch_fragment},
                                   {"slot_0", "slot_1", "slot_2", "slot_3", "slot_4", "slot_5", "slot_6", "words",
                                    "records", "flame_0", "flame_1", "flame_2", "flame_3"}};
    const struct {
        wick_gl_record first;
        float quad_count, owner_block, unused[2];
    } params = {*record_at(batches, each->first_record), (float)each->quad_count, each->owner_block, {0}};
    const wick_gl_program *program = wick_gl_use_variant(gl, &batches->programs, source, switches, key, &params,
                                                         sizeof params / sizeof(float[4]), error);
    if (!program) {
        return false;
    }
    for (int slot = 0; slot < (key & ALL_SLOTS ? SLOTS : each->texture_count); slot++) {
        wick_gl_bind(gl, slot, each->textures[slot < each->texture_count ? slot : 0]);
    }
    if (key & (TRIANGLES | HEXAGONS)) {
        wick_gl_draw_triangles(gl, each->quad_count * (key & HEXAGONS ? 4 : 1));
    } else {
        wick_gl_draw_quads(gl, program, each->quad_count);
    }
    return true;
}

bool wick_gl_batches_draw(wick_gl_batches *batches, wick_gl_device *gl, wick_gl_pass pass, wick_error *error)
{
    const run *runs = batches->runs.data;
    for (size_t i = 0; i < batches->run_count; i++) {
        if (set_blend(gl, &runs[i], pass) &&
            !draw_run(batches, gl, &runs[i], choose_variant(gl, &runs[i], pass), error)) {
            return false;
        }
    }
    return true;
}

void wick_gl_batches_release(wick_gl_batches *batches, wick_gl_device *gl)
{
    wick_gl_table_release(gl, &batches->words);
    wick_gl_table_release(gl, &batches->records);
    wick_buffer_release(&batches->runs, &gl->allocator);
    wick_buffer_release(&batches->flame_quads, &gl->allocator);
    wick_gl_sheets_release(&batches->sheets, gl);
    wick_gl_flames_destroy(batches->flames, gl);
    wick_gl_variants_release(gl, &batches->programs);
    *batches = (wick_gl_batches){0};
}
