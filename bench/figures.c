#include "figures.h"

#include <stdio.h>

#include "bench.h"

static FILE *table;
static wick_isa table_isa;

void figures_open(const char *path, wick_isa isa)
{
    table = fopen(path, "a");
    table_isa = isa;
    if (!table) {
        die("cannot write %s", path);
    }
}

void record_figure(figure result)
{
    if (table) {
        fprintf(table, "%s\t%s\t%s\t%s\t%.4g\t%s\t%g\n", wick_isa_name(table_isa), result.group, result.row,
                result.measure, result.value, result.bound == AT_MOST ? "at most" : "at least", result.goal);
        fflush(table);
    }
}
