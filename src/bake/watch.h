// A world that cannot get memory carries on without a birth, a field or a collider. A baked frame must not, so its
// worlds get their memory through a watch, which notes each refusal.
#ifndef WICK_BAKE_WATCH_H
#define WICK_BAKE_WATCH_H

#include <wick/base.h>

typedef struct wick_watch wick_watch;

// NULL if memory runs out.
wick_watch *wick_watch_create(const wick_allocator *allocator);

// Accepts NULL. Copies of a world share some memory, so the watch itself stays until all that it gave is back.
void wick_watch_release(wick_watch *watch);

// One thread allocates with it at a time. Any thread may release.
wick_allocator wick_watch_allocator(wick_watch *watch);

// Whether an allocation has failed since this was last asked.
bool wick_watch_take_failure(wick_watch *watch);

#endif
