/// What every part of Wick shares: errors, vectors, instruction sets, and the hooks for memory and threads.
#ifndef WICK_BASE_H
#define WICK_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WICK_VERSION "0.1.0"

#if defined(_WIN32) && defined(WICK_BUILDING_DLL)
#define WICK_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WICK_API __attribute__((visibility("default")))
#else
#define WICK_API
#endif

/// Clocks count in units of one over this many seconds, which every common frame rate divides.
#define WICK_CLOCK_RATE 705600000

typedef enum wick_status {
    WICK_OK,
    WICK_ERROR_INVALID, ///< An argument or a file's content is wrong.
    WICK_ERROR_LIMIT,   ///< A stated limit would be exceeded.
    WICK_ERROR_MEMORY,  ///< The allocator returned NULL.
    WICK_ERROR_SYSTEM,  ///< A file could not be read or written, or a thread could not start.
} wick_status;

/// Filled in by a call that fails, and left alone by one that succeeds. Every call accepts NULL instead.
typedef struct wick_error {
    wick_status status;
    char message[1024]; ///< One line of UTF-8 that names the place and the cause.
} wick_error;

typedef struct wick_vec3 {
    float x, y, z;
} wick_vec3;

/// A rotation, as a quaternion. None is {0, 0, 0, 1}.
typedef struct wick_quat {
    float x, y, z, w;
} wick_quat;

#define WICK_MAX_MESH_TRIANGLES 4194304
#define WICK_MAX_MESH_POSITIONS 12582912

/// A surface. Each triangle is three indices into `positions`, counter-clockwise as seen from outside.
typedef struct wick_triangles {
    const wick_vec3 *positions;
    size_t position_count;
    const uint32_t *indices; ///< NULL if every three positions are a triangle.
    size_t triangle_count;
} wick_triangles;

/// Linear light, and alpha that is not premultiplied.
typedef struct wick_color {
    float r, g, b, a;
} wick_color;

/// Where an object gets its memory. All zeros means malloc and free.
/// The hooks run inside the call that needs them, on the caller's thread, and never inside a task.
typedef struct wick_allocator {
    void *(*allocate)(size_t size, void *user); ///< Aligned as by malloc. May return NULL.
    void (*release)(void *memory, size_t size, void *user);
    void *user;
} wick_allocator;

typedef void wick_task(void *context, int index);

#define WICK_MAX_WORKERS 256

/// Lends Wick the host's threads. All zeros means that all work is done by the calling thread.
typedef struct wick_tasks {
    /// Calls `task(context, i)` once for each `i` from 0 to `count - 1`, in any order and on any threads, and returns
    /// when all have. Tasks take no locks and never wait for each other, so a fiber scheduler can run them.
    void (*run)(wick_task *task, void *context, int count, void *user);
    void *user;
    int workers; ///< How many tasks can run at once, up to WICK_MAX_WORKERS. `count` never exceeds it.
} wick_tasks;

/// A pool for hosts without a job system. Its threads sleep when idle.
typedef struct wick_thread_pool wick_thread_pool;

/// `workers` includes the calling thread; 0 means one for each processor. `allocator` may be NULL.
WICK_API wick_thread_pool *wick_thread_pool_create(int workers, const wick_allocator *allocator, wick_error *error);

/// Worlds and renderers may share a pool, from several threads. The pool must outlive them.
WICK_API wick_tasks wick_thread_pool_tasks(wick_thread_pool *pool);

WICK_API void wick_thread_pool_destroy(wick_thread_pool *pool);

/// The instruction sets that kernels are built for. All give the same bits.
typedef enum wick_isa {
    WICK_ISA_BEST, ///< The fastest that this processor has.
    WICK_ISA_SCALAR,
    WICK_ISA_SSE2,
    WICK_ISA_AVX2,
    WICK_ISA_AVX512,
    WICK_ISA_NEON,
    WICK_ISA_WASM,
    WICK_ISA_COUNT,
} wick_isa;

/// Whether this build has kernels for `isa` and this processor runs them.
WICK_API bool wick_isa_supported(wick_isa isa);

/// What WICK_ISA_BEST stands for here.
WICK_API wick_isa wick_isa_best(void);

/// "best", "scalar", "sse2", "avx2", "avx512", "neon" or "wasm".
WICK_API const char *wick_isa_name(wick_isa isa);

#ifdef __cplusplus
}
#endif

#endif
