#include "particles/sweep.h"

void wick_sweep_collide(const wick_sweep *sweep)
{
    (void)sweep;
}
