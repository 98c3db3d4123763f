#include "gl/variants.h"

#include <stdio.h>

typedef struct variant {
    unsigned key;
    wick_gl_program program;
} variant;

const wick_gl_program *wick_gl_use_variant(wick_gl_device *gl, wick_gl_variants *variants, wick_gl_source source,
                                           const char *const *switches, unsigned key, const void *params, int count,
                                           wick_error *error)
{
    if (!wick_buffer_reserve_amply(&variants->programs, variants->count + 1, sizeof(variant), &gl->allocator)) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    variant *found = variants->programs.data, *end = found + variants->count;
    while (found < end && found->key != key) {
        found++;
    }
    if (found == end) {
        *found = (variant){.key = key};
        variants->count++;
    }
    char definitions[1024] = "";
    for (int bit = 0, length = 0; !found->program.id && switches[bit]; bit++) {
        length += snprintf(definitions + length, sizeof definitions - (size_t)length, "#define %s %u\n", switches[bit],
                           key >> bit & 1);
    }
    source.vertex[0] = source.fragment[0] = definitions;
    return wick_gl_use(gl, &found->program, &source, params, count, error) ? &found->program : NULL;
}

void wick_gl_variants_release(wick_gl_device *gl, wick_gl_variants *variants)
{
    for (size_t i = 0; i < variants->count; i++) {
        wick_gl_program_release(gl, &((variant *)variants->programs.data)[i].program);
    }
    wick_buffer_release(&variants->programs, &gl->allocator);
    variants->count = 0;
}
