/* Ranges as values, ranges that are named at run time, and thread names.
 *
 * Every function is thread-safe and needs no set-up. The runtime copies the strings that it keeps.
 * Defining RANGEGEN_DISABLE makes all of this do nothing and need no library. */
#ifndef RANGEGEN_RANGEGEN_H
#define RANGEGEN_RANGEGEN_H

#include "generated.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { RANGEGEN_NORMAL, RANGEGEN_VERBOSE, RANGEGEN_TRACE };

/** What rangegen_define() needs. Any member but `name` may be 0 or NULL. */
typedef struct rangegen_range_info {
    const char *domain; /**< NVTX's global domain if there is none. */
    const char *category;
    const char *name; /**< What RANGEGEN_FILTER sees, and the label if there is none. */
    uint32_t color;   /**< 0xAARRGGBB, or 0xRRGGBB for an opaque colour. */
    const char *label;
    int verbosity; /**< RANGEGEN_NORMAL, RANGEGEN_VERBOSE or RANGEGEN_TRACE. */
} rangegen_range_info;

/** A started range. It may be ended on any thread. Ending a zeroed one does nothing. */
typedef struct rangegen_handle {
    uint64_t opaque[2];
} rangegen_handle;

#ifdef RANGEGEN_DISABLE
#define RANGEGEN_IMPL_PUBLIC RANGEGEN_IMPL_TYPED
#elif !defined(RANGEGEN_IMPL_PUBLIC)
#define RANGEGEN_IMPL_PUBLIC RANGEGEN_IMPL_INLINE /* The library also has each out of line. */
#endif

#if defined(RANGEGEN_DISABLE) || !RANGEGEN_IMPL_HOST
#define RANGEGEN_IMPL_CALL(call, otherwise) (0 ? (call) : (otherwise))
#else
#define RANGEGEN_IMPL_CALL(call, otherwise) (call)
#endif

/* ---- Defining ---- */

/** The same info always gives the same range, which lasts as long as the runtime. NULL, which is a
 * range that is off, comes back for an info with no name. */
RANGEGEN_IMPL_PUBLIC const rangegen_range *rangegen_define(const rangegen_range_info *info);

/** The nvtxDomainHandle_t of a domain, for raw NVTX calls. */
RANGEGEN_IMPL_PUBLIC void *rangegen_nvtx_domain(const char *name);

/** The id under which a category reaches NVTX, in every domain. 0 for NULL or "". */
RANGEGEN_IMPL_PUBLIC uint32_t rangegen_category_id(const char *name);

/* ---- Calling: `text` replaces the range's label unless it is NULL, and is not kept ---- */

RANGEGEN_IMPL_PUBLIC bool rangegen_enabled(const rangegen_range *range);
RANGEGEN_IMPL_PUBLIC void rangegen_push(const rangegen_range *range, const char *text);
RANGEGEN_IMPL_PUBLIC void rangegen_pop(const rangegen_range *range);
RANGEGEN_IMPL_PUBLIC rangegen_handle rangegen_start(const rangegen_range *range, const char *text);
RANGEGEN_IMPL_PUBLIC void rangegen_end(rangegen_handle handle);
RANGEGEN_IMPL_PUBLIC void rangegen_mark(const rangegen_range *range, const char *text);

/** RANGEGEN_RANGE(range) or RANGEGEN_RANGE(range, text): open to the end of the block. The text is
 * evaluated only if the range is on. */
#define RANGEGEN_RANGE(...)                                                                       \
    RANGEGEN_IMPL_VALUE_BLOCK(RANGEGEN_IMPL_FRESH(rangegen_id_), __VA_ARGS__, RANGEGEN_IMPL_NULL, \
                              const, const, 0)

/** The same, and adds the block's nanoseconds to a uint64_t whether or not the range is on. */
#define RANGEGEN_RANGE_TIMED(total, ...) \
    RANGEGEN_RANGE(__VA_ARGS__);         \
    RANGEGEN_IMPL_TIMER(total)

/* ---- The process ---- */

/** Names the calling thread. The name may have any length. */
RANGEGEN_IMPL_PUBLIC void rangegen_name_thread(const char *name);

/** Optional: reads the environment and finds the profiler now, rather than in the first range. */
RANGEGEN_IMPL_PUBLIC void rangegen_init(void);

/** Optional: hands over the calling thread's batched ranges. Ranges go on working afterwards, so
 * any number of libraries may call both, in any order. */
RANGEGEN_IMPL_PUBLIC void rangegen_shutdown(void);

/* ---- The rest is private ---- */

typedef enum {
    RANGEGEN_IMPL_THREAD,
    RANGEGEN_IMPL_DEVICE,
    RANGEGEN_IMPL_CONTEXT,
    RANGEGEN_IMPL_STREAM,
    RANGEGEN_IMPL_EVENT
} rangegen_impl_resource;

/* The specs that are linked into the caller's module, so that a domain or category which one of
 * them labels gets that label, whichever is used first. Both are null if there are none. */
extern const char __start_rangegen_specs[] __attribute__((__weak__)) RANGEGEN_IMPL_HIDDEN;
extern const char __stop_rangegen_specs[] __attribute__((__weak__)) RANGEGEN_IMPL_HIDDEN;
#define RANGEGEN_IMPL_SPECS __start_rangegen_specs, __stop_rangegen_specs

RANGEGEN_IMPL_API const rangegen_range *rangegen_impl_define(const rangegen_range_info *info,
                                                             const void *specs, const void *end);
RANGEGEN_IMPL_API void *rangegen_impl_nvtx_domain(const char *name, const void *specs,
                                                  const void *end);
RANGEGEN_IMPL_API uint32_t rangegen_impl_category_id(const char *name);
RANGEGEN_IMPL_API void rangegen_impl_push_text(const rangegen_range *range, const char *text);
RANGEGEN_IMPL_API uint64_t rangegen_impl_start_text(const rangegen_range *range, const char *text);
RANGEGEN_IMPL_API void rangegen_impl_end(uint64_t range, uint64_t id);
RANGEGEN_IMPL_API void rangegen_impl_name(rangegen_impl_resource kind, uint64_t handle,
                                          const char *name);
RANGEGEN_IMPL_API void rangegen_impl_init(void);
RANGEGEN_IMPL_API void rangegen_impl_shutdown(void);

/* `fourth` is `const`, unless the caller gave too many arguments, as if for printf. */
#if defined(RANGEGEN_DISABLE) || !RANGEGEN_IMPL_HOST
#define RANGEGEN_IMPL_VALUE_BLOCK(id, range, text, third, fourth, ...) \
    fourth rangegen_range *id __attribute__((__unused__)) = range;     \
    RANGEGEN_IMPL_NO_BLOCK_WITH(id, (void)id, rangegen_impl_string(text))
#else
#define RANGEGEN_IMPL_VALUE_BLOCK(id, range, text, third, fourth, ...)                           \
    fourth rangegen_range *id __attribute__((__unused__)) = range;                               \
    RANGEGEN_IMPL_SCOPE(RANGEGEN_IMPL_FRESH(rangegen_block_),                                    \
                        id &&RANGEGEN_IMPL_ENABLED(id) ? (rangegen_impl_push_text(id, text), id) \
                                                       : RANGEGEN_IMPL_NULL)
#endif

RANGEGEN_IMPL_QUIET("-Wshadow")

RANGEGEN_IMPL_PUBLIC const rangegen_range *rangegen_define(const rangegen_range_info *info) {
    return RANGEGEN_IMPL_CALL(rangegen_impl_define(info, RANGEGEN_IMPL_SPECS), RANGEGEN_IMPL_NULL);
}

RANGEGEN_IMPL_PUBLIC void *rangegen_nvtx_domain(const char *name) {
    return RANGEGEN_IMPL_CALL(rangegen_impl_nvtx_domain(name, RANGEGEN_IMPL_SPECS),
                              RANGEGEN_IMPL_NULL);
}

RANGEGEN_IMPL_PUBLIC uint32_t rangegen_category_id(const char *name) {
    return RANGEGEN_IMPL_CALL(rangegen_impl_category_id(name), 0U);
}

RANGEGEN_IMPL_PUBLIC bool rangegen_enabled(const rangegen_range *range) {
    return RANGEGEN_IMPL_CALL(range && RANGEGEN_IMPL_ENABLED(range), false);
}

RANGEGEN_IMPL_PUBLIC void rangegen_push(const rangegen_range *range, const char *text) {
    if (range && rangegen_impl_maybe(range)) {
        RANGEGEN_IMPL_CALL(rangegen_impl_push_text(range, text), (void)0);
    }
}

RANGEGEN_IMPL_PUBLIC void rangegen_pop(const rangegen_range *range) {
    if (range && rangegen_impl_maybe(range)) {
        RANGEGEN_IMPL_CALL(rangegen_impl_pop(range), (void)0);
    }
}

RANGEGEN_IMPL_PUBLIC rangegen_handle rangegen_start(const rangegen_range *range, const char *text) {
    rangegen_handle handle = {{0, 0}};
    if (range && rangegen_impl_maybe(range)) {
        handle.opaque[0] = rangegen_impl_pointer(range);
        handle.opaque[1] = RANGEGEN_IMPL_CALL(rangegen_impl_start_text(range, text), 0U);
    }
    return handle;
}

RANGEGEN_IMPL_PUBLIC void rangegen_end(rangegen_handle handle) {
    if (RANGEGEN_IMPL_RARELY(handle.opaque[1])) {
        RANGEGEN_IMPL_CALL(rangegen_impl_end(handle.opaque[0], handle.opaque[1]), (void)0);
    }
}

RANGEGEN_IMPL_PUBLIC void rangegen_mark(const rangegen_range *range, const char *text) {
    if (range && rangegen_impl_maybe(range)) {
        RANGEGEN_IMPL_CALL(rangegen_impl_mark_text(range, text), (void)0);
    }
}

RANGEGEN_IMPL_PUBLIC void rangegen_name_thread(const char *name) {
    RANGEGEN_IMPL_CALL(rangegen_impl_name(RANGEGEN_IMPL_THREAD, 0, name), (void)0);
}

RANGEGEN_IMPL_PUBLIC void rangegen_init(void) {
    RANGEGEN_IMPL_CALL(rangegen_impl_init(), (void)0);
}

RANGEGEN_IMPL_PUBLIC void rangegen_shutdown(void) {
    RANGEGEN_IMPL_CALL(rangegen_impl_shutdown(), (void)0);
}

RANGEGEN_IMPL_LOUD

#ifdef __cplusplus
}
#endif

#endif
