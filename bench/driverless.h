// wick_gl on a real context, whose calls that draw or clear do nothing. Without `uploads`, neither do those.
#ifndef WICK_BENCH_DRIVERLESS_H
#define WICK_BENCH_DRIVERLESS_H

#include <wick/draw.h>

typedef struct driverless driverless;

driverless *driverless_create(bool uploads);
void driverless_destroy(driverless *self);

typedef struct driverless_counts {
    int draw_calls, programs_built;
    size_t uploaded_bytes;
} driverless_counts;

driverless_counts driverless_draw(driverless *self, const wick_draw_list *list);

#endif
