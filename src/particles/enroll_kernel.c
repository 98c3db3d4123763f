// Who each newborn is, and when and where it is born.
#include "base/vec3.h"
#include "particles/emission.h"
#include "particles/kernels.h"

// A local copy, which stores cannot change. The columns start at the first newborn, and those the layer lacks are NULL.
typedef struct roll {
    float *x; // The other basic columns follow at `stride`.
    float *red;
    uint32_t *strands, *born_low, *born_high;
    ptrdiff_t stride;
    int64_t tick_end;
    double tick;
    uint32_t keep;
    bool inherits, inherits_color;
    const wick_path *path;        // NULL if the emitter stands still...
    wick_vec3 position, velocity; // ...at these.
} roll;

// The run that holds birth number `birth` of the slice.
static const wick_run *find_run(const wick_particles *layer, size_t birth)
{
    const wick_run *runs = layer->runs.data;
    size_t low = 0, high = layer->run_count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (runs[middle].end <= birth) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return &runs[low];
}

WICK_INLINE void spread(float *x, ptrdiff_t stride, wick_vec3 value)
{
    wick_vf_store(x, wick_vf_all(value.x));
    wick_vf_store(x + stride, wick_vf_all(value.y));
    wick_vf_store(x + 2 * stride, wick_vf_all(value.z));
}

// What a run's newborns from `first` to `end` have in common. It writes whole vectors, over the places of later ones.
WICK_INLINE void write_shared(const roll *book, const wick_run *run, int first, int end, wick_births *births)
{
    const wick_source *source = &run->source;
    for (int i = first; i < end; i += WICK_LANES) {
        spread(book->x + i, book->stride, run->placed ? source->position : book->position);
        spread(book->x + WICK_COLUMN_VX * book->stride + i, book->stride,
               run->placed ? source->velocity : book->velocity);
        if (book->red) {
            spread(book->red + i, book->stride, book->inherits_color ? source->color : (wick_vec3){1, 1, 1});
        }
        if (book->strands) {
            wick_vu_store(book->strands + i, wick_vu_all(source->strand));
        }
        if (book->inherits) {
            spread((float *)births->normals + i, WICK_COUNT_OF(births->normals[0]), source->normal);
            const wick_quat *turn = &source->rotation;
            spread((float *)births->rotations + i, WICK_COUNT_OF(births->rotations[0]),
                   (wick_vec3){turn->x, turn->y, turn->z});
            wick_vf_store(births->rotations[3] + i, wick_vf_all(turn->w));
        }
    }
}

WICK_INLINE void put_bits(void *column, int i, uint32_t bits)
{
    memcpy((char *)column + i * sizeof bits, &bits, sizeof bits);
}

// `kept` is how many of the family were kept before the first. Each key is left as the salt for its ordinal.
WICK_INLINE void write_own(const roll *book, const wick_run *run, uint64_t kept, int first, int end,
                           wick_births *births)
{
    const wick_cadence cadence = run->cadence;
    const uint64_t family = run->family, beat = run->beat - run->number, id = run->id - run->number;
    const wick_path *path = run->placed ? NULL : book->path;
    for (int i = first; i < end; i++, kept++) {
        uint64_t number = wick_kept_number(kept, family, book->keep);
        int64_t born = wick_cadence_time(&cadence, beat + number);
        births->ordinals[i] = (uint32_t)number + (uint32_t)family;
        births->keys[i] = (uint32_t)(family >> 32) + (uint32_t)(number >> 32);
        book->x[WICK_COLUMN_AGE * book->stride + i] = (float)((double)(book->tick_end - born) / book->tick);
        put_bits(book->x + WICK_COLUMN_ID * book->stride, i, (uint32_t)(id + number));
        if (book->born_low) {
            put_bits(book->born_low, i, (uint32_t)born);
            put_bits(book->born_high, i, (uint32_t)(born >> 32));
        }
        if (path) {
            wick_vec3 position = wick_path_at(path, born);
            book->x[i] = position.x;
            book->x[book->stride + i] = position.y;
            book->x[2 * book->stride + i] = position.z;
        }
    }
}

WICK_INLINE void *column_from(const wick_layout *layout, const wick_block *block, wick_column column, int first)
{
    float *values = wick_column_of(layout, block, column);
    return values ? values + first : NULL;
}

static void enroll(const wick_particles *layer, wick_block *block, size_t birth, wick_births *births)
{
    const wick_stage *stage = layer->base.stage;
    const wick_particles_description *settings = wick_particles_settings(layer);
    const wick_layout *layout = &layer->storage.layout;
    const int first = births->first, count = births->count;
    const roll book = {
        .x = block->data + first,
        .red = column_from(layout, block, WICK_COLUMN_PARENT_RED, first),
        .strands = column_from(layout, block, WICK_COLUMN_STRAND, first),
        .born_low = column_from(layout, block, WICK_COLUMN_BORN_LOW, first),
        .born_high = column_from(layout, block, WICK_COLUMN_BORN_HIGH, first),
        .stride = layout->stride,
        .tick_end = stage->tick_end,
        .tick = (double)stage->tick,
        .keep = layer->tuning.keep,
        .inherits = layer->requested || settings->when == WICK_WHEN_COLLISION,
        .inherits_color = settings->inherit_color,
        .path = wick_vec3_equal(stage->path.velocity, (wick_vec3){0}) ? NULL : &stage->path,
        .position = wick_vec3_add(stage->path.position, (wick_vec3){0}), // Turns -0 to 0, as wick_path_at does.
        .velocity = stage->path.velocity,
    };
    // The lanes after the last newborn.
    int last_vector = (count - 1) / WICK_LANES * WICK_LANES;
    wick_vu_store(births->keys + last_vector, wick_vu_all(0));
    wick_vu_store(births->ordinals + last_vector, wick_vu_all(0));

    const wick_run *run = find_run(layer, birth);
    for (int i = 0, end; i < count; i = end, run++) {
        size_t left = run->end - (birth + (size_t)i);
        end = i + (int)WICK_MIN(left, (size_t)(count - i));
        write_shared(&book, run, i, end, births);
        write_own(&book, run, wick_kept_before(run->number + run->count, run->family, book.keep) - left, i, end,
                  births);
    }
    // A permutation of the number's low half, so that no two of four billion births are twins.
    for (int i = 0; i < count; i += WICK_LANES) {
        wick_vu salt = wick_vu_load(births->keys + i);
        wick_vu_store(births->keys + i, wick_scramble(wick_scramble(wick_vu_load(births->ordinals + i)) + salt));
    }
}

const wick_enroll_kernels WICK_KERNEL(wick_enroll_kernels) = {enroll};
