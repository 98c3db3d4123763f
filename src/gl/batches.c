#include "gl/batches.h"

#include <math.h>
#include <string.h>

#include "draw/camera.h"
#include "draw/check.h"
#include "draw/encoded.h"
#include "gl/runs.h"
#include "gl/sheets.h"

#define RECORD_WORDS (sizeof(wick_gl_record) / sizeof(float))

// The shaders get counts as floats, which are exact up to here.
#define MOST_QUADS (1 << 24)

// A batch on its way into a run.
typedef struct entry {
    wick_gl_record record;
    unsigned key;
    bool hides;
    size_t quad_count;
    GLuint texture;
} entry;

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
        next->key |= IMAGES | HOST_TEXTURES | (batches->encoded ? ENCODED : 0);
        next->record.sprites.columns = (float)frames.columns;
        next->record.sprites.rows = (float)frames.rows;
        return wick_gl_is_texture(gl, handle) ||
               wick_fail(error, WICK_ERROR_INVALID,
                         "a texture has the handle %llu, which is no texture in this context; give its OpenGL name, or "
                         "its pixels",
                         (unsigned long long)handle);
    }
    if (type != WICK_TEXTURE_IMAGE) {
        next->key |= SOFT;
        return true;
    }
    const wick_gl_sheet *sheet = wick_gl_sheet_of(gl, texture, batches->encoded, error);
    if (!sheet) {
        return false;
    }
    next->texture = sheet->image.texture;
    next->key |= IMAGES | (sheet->uneven ? SHAPED : 0);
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
                (batch->frame ? FRAMES : 0) | (batch->height ? SHAPED : 0);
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
    if (batches->run_count > 0 && !last[-1].is_volume && last[-1].blend == blend &&
        find_slot(last - 1, next->texture) < SLOTS) {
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

static bool add_volume(wick_gl_batches *batches, wick_gl_device *gl, const wick_volume *volume,
                       const wick_projection *projection, wick_error *error)
{
    const size_t number = batches->volumes.count;
    if (!wick_buffer_reserve_amply(&batches->runs, batches->run_count + 1, sizeof(run), &gl->allocator)) {
        return wick_fail_memory(error);
    }
    if (!wick_gl_volumes_add(&batches->volumes, gl, volume, projection, error)) {
        return false;
    }
    if (batches->volumes.count > number) {
        ((run *)batches->runs.data)[batches->run_count++] =
            (run){.blend = WICK_BATCH_OVER, .hides = true, .is_volume = true, .volume = number};
    }
    return true;
}

static bool add_batches(wick_gl_batches *batches, wick_gl_device *gl, const wick_draw_list *list, wick_error *error)
{
    const wick_gl_flame_quad *flame = batches->flame_quads.data;
    for (size_t i = 0; i < list->batch_count; i++) {
        const wick_batch *batch = &list->batches[i];
        if (batch->type == WICK_BATCH_VOLUME) {
            if (!add_volume(batches, gl, batch->volume, &list->projection, error)) {
                return false;
            }
            continue;
        }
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
            next.record.grid.fills_target = wick_list_fills_target(list);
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

static bool check_count(const wick_draw_list *list, wick_error *error)
{
    uint64_t count = 0;
    for (size_t i = 0; i < list->batch_count; i++) {
        count += WICK_MAX(list->batches[i].count, 1);
    }
    return count <= MOST_QUADS ||
           wick_fail(error, WICK_ERROR_LIMIT,
                     "the frame has %llu sprites, but OpenGL can be sent %d; draw fewer, or use the CPU renderer",
                     (unsigned long long)count, MOST_QUADS);
}

bool wick_gl_batches_prepare(wick_gl_batches *batches, wick_gl_device *gl, const wick_draw_list *list,
                             wick_error *error)
{
    batches->words.count = batches->records.count = batches->run_count = 0;
    batches->filters = false;
    batches->encoded = wick_list_is_encoded(list);
    wick_gl_volumes_begin(&batches->volumes, gl);
    if (!check_count(list, error) || !prepare_flames(batches, gl, list, error) ||
        !add_batches(batches, gl, list, error) || !wick_gl_volumes_send(&batches->volumes, gl, error)) {
        return false;
    }
    run *runs = batches->runs.data;
    for (size_t i = 0; i < batches->run_count; i++) {
        if (runs[i].record_count > 1 && !add_owners(batches, gl, &runs[i])) {
            return wick_fail_memory(error);
        }
    }
    return batches->records.count == 0 || (wick_gl_table_send(gl, &batches->words, 1, UNIT_WORDS, error) &&
                                           wick_gl_table_send(gl, &batches->records, 4, UNIT_RECORDS, error));
}

void wick_gl_batches_release(wick_gl_batches *batches, wick_gl_device *gl)
{
    wick_gl_table_release(gl, &batches->words);
    wick_gl_table_release(gl, &batches->records);
    wick_buffer_release(&batches->runs, &gl->allocator);
    wick_buffer_release(&batches->flame_quads, &gl->allocator);
    wick_gl_flames_destroy(batches->flames, gl);
    wick_gl_volumes_release(&batches->volumes, gl);
    wick_gl_variants_release(gl, &batches->programs);
    *batches = (wick_gl_batches){0};
}
