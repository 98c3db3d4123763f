#include "mesh/mesh.h"

const char *const wick_stock_mesh_names[] = {"cube", NULL};
