/* The machinery behind the call macros. Generated headers and <rangegen/rangegen.h> include it; no
 * name with `impl` in it is for users.
 *
 * Each call form has two macros: RANGEGEN_IMPL_FORM, and RANGEGEN_IMPL_NO_FORM for a range that is
 * compiled out. Both accept and refuse the same programs. Variables are prefixed too, since they
 * would otherwise shadow a user's globals. */
#ifndef RANGEGEN_GENERATED_H
#define RANGEGEN_GENERATED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The version of this header and of tables.h, as generated code and the runtime see them. */
#define RANGEGEN_IMPL_ABI 1

/* The most bytes of a string field that reach a tool, with the terminator. */
#define RANGEGEN_IMPL_STRING_SIZE 256

/* ---- Languages and compilers ---- */

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define RANGEGEN_IMPL_HOST 0
#else
#define RANGEGEN_IMPL_HOST 1
#endif

#if defined(__CUDACC__) || defined(__HIP__)
#define RANGEGEN_IMPL_ANYWHERE __attribute__((host)) __attribute__((device))
#else
#define RANGEGEN_IMPL_ANYWHERE
#endif

#ifdef __cplusplus
#define RANGEGEN_IMPL_INLINE RANGEGEN_IMPL_ANYWHERE inline __attribute__((__always_inline__))
#define RANGEGEN_IMPL_CAST(type, value) static_cast<type>(value)
#define RANGEGEN_IMPL_ADDRESS(pointer) reinterpret_cast<uintptr_t>(pointer)
#define RANGEGEN_IMPL_MAKE(type, value) (type{value})
#define RANGEGEN_IMPL_NULL nullptr
#else
/* A C99 `inline` function may not call a static one. */
#define RANGEGEN_IMPL_INLINE extern inline __attribute__((__gnu_inline__, __always_inline__))
#define RANGEGEN_IMPL_CAST(type, value) ((type)(value))
#define RANGEGEN_IMPL_ADDRESS(pointer) ((uintptr_t)(pointer))
#define RANGEGEN_IMPL_MAKE(type, value) ((type){value})
#define RANGEGEN_IMPL_NULL NULL
#endif

#if defined(__cplusplus) && __cplusplus >= 201402L
#define RANGEGEN_IMPL_CONSTEXPR RANGEGEN_IMPL_INLINE constexpr
#define RANGEGEN_IMPL_RUNNING (!__builtin_is_constant_evaluated())
#else
#define RANGEGEN_IMPL_CONSTEXPR RANGEGEN_IMPL_INLINE
#define RANGEGEN_IMPL_RUNNING 1
#endif

/* A function of a generated header: its address can be taken, and it need not be called. With
 * `always_inline`, GCC would refuse some calls through that address at -O1 and -Og. */
#define RANGEGEN_IMPL_TYPED RANGEGEN_IMPL_ANYWHERE static inline __attribute__((__unused__))

/* Hidden, so that a shared object reaches its gates without its global offset table. */
#define RANGEGEN_IMPL_HIDDEN __attribute__((__visibility__("hidden")))

/* `cold` moves a call out of the caller's hot code. The runtime itself is built for speed. */
#ifdef RANGEGEN_IMPL_VISIBILITY
#define RANGEGEN_IMPL_API __attribute__((__visibility__(RANGEGEN_IMPL_VISIBILITY)))
#else
#define RANGEGEN_IMPL_API __attribute__((__cold__, __nothrow__, __visibility__("default")))
#endif

#define RANGEGEN_IMPL_RARELY(condition) __builtin_expect(!!(condition), 0)
#define RANGEGEN_IMPL_JOIN(a, b) RANGEGEN_IMPL_JOIN_(a, b)
#define RANGEGEN_IMPL_JOIN_(a, b) a##b
#define RANGEGEN_IMPL_QUIET_(text) _Pragma("GCC diagnostic push") _Pragma(#text)
#define RANGEGEN_IMPL_QUIET(warning) RANGEGEN_IMPL_QUIET_(GCC diagnostic ignored warning)
#define RANGEGEN_IMPL_LOUD _Pragma("GCC diagnostic pop")

/* nvcc's host and device passes must draw the same numbers, so every NO_ form draws them too. */
#define RANGEGEN_IMPL_FRESH(stem) RANGEGEN_IMPL_JOIN(stem, __COUNTER__)

/* Clang 22's -Wpedantic flags __COUNTER__ at each call, even from a system header. Pragmas around
 * the call do not help where it stands in another macro's argument, so this one stays in force. */
#if defined(__clang__) && __clang_major__ >= 22
#pragma clang diagnostic ignored "-Wc2y-extensions"
#endif

/* Type-checks expressions and counts them as used, without evaluating them. `sizeof` would reject
 * lambdas and skip conversion warnings. GCC also skips them behind a plain `0 ?`. */
#ifdef __cplusplus
#define RANGEGEN_IMPL_CHECK(...) (RANGEGEN_IMPL_RARELY(false) ? (void)(__VA_ARGS__) : (void)0)
#else
#define RANGEGEN_IMPL_CHECK(...) \
    __extension__({              \
        if (0) {                 \
            (void)(__VA_ARGS__); \
        }                        \
    })
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Ranges and their gates ---- */

/** A range or mark, from a spec or from rangegen_define(). Its members are private. */
typedef struct rangegen_range {
    uint8_t gate;   /* 0 once it is known that nobody listens. */
    uint32_t index; /* In a spec's array, whose element 0 has the spec as its state. */
    void *state;
} rangegen_range;

/* The variable arguments are a uint64_t for each field, then the call site if the label shows it.
 * Unlike an array, they cost the caller's hot path no stack frame and no stack protector. */
RANGEGEN_IMPL_API bool rangegen_impl_is_on(const rangegen_range *range);
RANGEGEN_IMPL_API void rangegen_impl_push(const rangegen_range *range);
RANGEGEN_IMPL_API void rangegen_impl_push_in(const rangegen_range *range, const char *function);
RANGEGEN_IMPL_API void rangegen_impl_push_with(const rangegen_range *range, ...);
RANGEGEN_IMPL_API void rangegen_impl_pop(const rangegen_range *range);
RANGEGEN_IMPL_API void rangegen_impl_pop_with(const rangegen_range *range, ...);
RANGEGEN_IMPL_API void rangegen_impl_keep(const rangegen_range *range, uint64_t *result, ...);
RANGEGEN_IMPL_API void rangegen_impl_pop_kept(const rangegen_range *range, const uint64_t *result);
RANGEGEN_IMPL_API uint64_t rangegen_impl_start_with(const rangegen_range *range, ...);
RANGEGEN_IMPL_API void rangegen_impl_end_with(const rangegen_range *range, uint64_t id, ...);
RANGEGEN_IMPL_API void rangegen_impl_mark_text(const rangegen_range *range, const char *text);
RANGEGEN_IMPL_API void rangegen_impl_mark_with(const rangegen_range *range, ...);

#if RANGEGEN_IMPL_HOST
#define RANGEGEN_IMPL_ON_HOST(...) __VA_ARGS__
#else
#define RANGEGEN_IMPL_ON_HOST(...) (void)0
#endif

/* True until the first call has found that nobody listens. */
RANGEGEN_IMPL_CONSTEXPR bool rangegen_impl_maybe(const rangegen_range *rangegen_id) {
#if RANGEGEN_IMPL_HOST
    return RANGEGEN_IMPL_RUNNING &&
           RANGEGEN_IMPL_RARELY(__atomic_load_n(&rangegen_id->gate, __ATOMIC_RELAXED));
#else
    return (void)rangegen_id, false;
#endif
}

/* Settles the gate, so that arguments are not evaluated for nobody, even on the first call. */
#define RANGEGEN_IMPL_ENABLED(range) (rangegen_impl_maybe(range) && rangegen_impl_is_on(range))
#define RANGEGEN_IMPL_NO_ENABLED(range) 0

#define RANGEGEN_IMPL_ID(element) RANGEGEN_IMPL_CAST(const rangegen_range *, &(element))
#define RANGEGEN_IMPL_NO_ID(element) RANGEGEN_IMPL_CAST(const rangegen_range *, RANGEGEN_IMPL_NULL)

/* Not constexpr, so that g++ does not fold a call into the address that it returns. */
RANGEGEN_IMPL_INLINE const rangegen_range *
rangegen_impl_unfolded(const rangegen_range *rangegen_id) {
    return rangegen_id;
}

/* Declares a spec's gates, and a function for calls to reach them by. Under OpenMP's
 * `default(none)` they could not name the array. */
#ifdef __cplusplus
#define RANGEGEN_IMPL_EXTERN extern "C"
#else
#define RANGEGEN_IMPL_EXTERN extern
#endif
#if RANGEGEN_IMPL_HOST
#define RANGEGEN_IMPL_DECLARE(gates, count)                                           \
    RANGEGEN_IMPL_EXTERN RANGEGEN_IMPL_HIDDEN rangegen_range gates[count];            \
    RANGEGEN_IMPL_HIDDEN RANGEGEN_IMPL_CONSTEXPR const rangegen_range *gates##_at(    \
        size_t rangegen_index) {                                                      \
        return RANGEGEN_IMPL_RUNNING ? rangegen_impl_unfolded(&gates[rangegen_index]) \
                                     : &gates[rangegen_index];                        \
    }
#else
#define RANGEGEN_IMPL_DECLARE(gates, count)
#endif

/* ---- Fields: each type's macro checks one argument and widens it to 64 bits ---- */

#define RANGEGEN_IMPL_WIDEN(name, type)                                       \
    RANGEGEN_IMPL_INLINE uint64_t rangegen_impl_##name(type rangegen_value) { \
        return RANGEGEN_IMPL_CAST(uint64_t, rangegen_value);                  \
    }
RANGEGEN_IMPL_WIDEN(int8, int8_t)
RANGEGEN_IMPL_WIDEN(int16, int16_t)
RANGEGEN_IMPL_WIDEN(int32, int32_t)
RANGEGEN_IMPL_WIDEN(int64, int64_t)
RANGEGEN_IMPL_WIDEN(uint8, uint8_t)
RANGEGEN_IMPL_WIDEN(uint16, uint16_t)
RANGEGEN_IMPL_WIDEN(uint32, uint32_t)
RANGEGEN_IMPL_WIDEN(int, int)

RANGEGEN_IMPL_INLINE uint64_t rangegen_impl_uint64(uint64_t rangegen_value) {
    return rangegen_value;
}

RANGEGEN_IMPL_INLINE uint64_t rangegen_impl_size(size_t rangegen_value) {
    return rangegen_value;
}

RANGEGEN_IMPL_INLINE uint64_t rangegen_impl_double(double rangegen_value) {
    uint64_t rangegen_bits;
    __builtin_memcpy(&rangegen_bits, &rangegen_value, sizeof rangegen_bits);
    return rangegen_bits;
}

RANGEGEN_IMPL_INLINE uint64_t rangegen_impl_float(float rangegen_value) {
    return rangegen_impl_double(RANGEGEN_IMPL_CAST(double, rangegen_value));
}

/* Without `access`, GCC 11 and later warn that the memory behind it may be uninitialised. */
#if !defined(__clang__) && !defined(__CUDACC__) && __GNUC__ >= 11
__attribute__((__access__(__none__, 1)))
#endif
RANGEGEN_IMPL_INLINE uint64_t rangegen_impl_pointer(const volatile void *rangegen_value) {
    return RANGEGEN_IMPL_ADDRESS(rangegen_value);
}

RANGEGEN_IMPL_INLINE uint64_t rangegen_impl_string(const char *rangegen_value) {
    return RANGEGEN_IMPL_ADDRESS(rangegen_value);
}

/* `| 0` takes integers only, where a `bool` parameter or a cast would also take a pointer. */
#define rangegen_impl_bool(value) rangegen_impl_int(((value) | 0) != 0)

#ifdef __cplusplus
extern "C++" {
struct rangegen_impl_enum_type {
    int64_t rangegen_number;
    template <class RangegenEnum>
    RANGEGEN_IMPL_INLINE rangegen_impl_enum_type(RangegenEnum rangegen_value)
        : rangegen_number(static_cast<int64_t>(rangegen_value)) {}
    rangegen_impl_enum_type(float) = delete;
    rangegen_impl_enum_type(double) = delete;
    rangegen_impl_enum_type(long double) = delete;
};
RANGEGEN_IMPL_INLINE uint64_t rangegen_impl_enum(rangegen_impl_enum_type rangegen_value) {
    return static_cast<uint64_t>(rangegen_value.rangegen_number);
}
}
#else
typedef int64_t rangegen_impl_enum_type;
#define rangegen_impl_enum(value) rangegen_impl_uint64((uint64_t)((value) | 0))
#endif

/* A label's call-site placeholders. What the label does not show is 0, and stays out of the binary.
 */
#define RANGEGEN_IMPL_SITE(function, file, line) \
    rangegen_impl_string(function), rangegen_impl_string(file), rangegen_impl_int(line)

/* ---- Push and pop, start and end, marks and counters ---- */

RANGEGEN_IMPL_CONSTEXPR void rangegen_impl_try_push(const rangegen_range *rangegen_id) {
    if (rangegen_impl_maybe(rangegen_id)) {
        RANGEGEN_IMPL_ON_HOST(rangegen_impl_push(rangegen_id));
    }
}

RANGEGEN_IMPL_CONSTEXPR void rangegen_impl_try_pop(const rangegen_range *rangegen_id) {
    if (rangegen_impl_maybe(rangegen_id)) {
        RANGEGEN_IMPL_ON_HOST(rangegen_impl_pop(rangegen_id));
    }
}

RANGEGEN_IMPL_CONSTEXPR void rangegen_impl_skip(void) {}

/* Each starts with a function's name, so that `::range_x_push()` may expand to it. */
#define RANGEGEN_IMPL_PUSH(range) rangegen_impl_try_push(range)
#define RANGEGEN_IMPL_POP(range) rangegen_impl_try_pop(range)
#define RANGEGEN_IMPL_NO_PUSH(range) rangegen_impl_skip()
#define RANGEGEN_IMPL_NO_POP(range) rangegen_impl_skip()

#define RANGEGEN_IMPL_MARK(range) \
    (rangegen_impl_maybe(range) ? rangegen_impl_mark_text(range, RANGEGEN_IMPL_NULL) : (void)0)
#define RANGEGEN_IMPL_NO_MARK(range) ((void)0)

/* `verb` is one of the _with functions. A counter's sample is a mark with one field. */
#define RANGEGEN_IMPL_SEND(verb, range, ...) \
    (RANGEGEN_IMPL_ENABLED(range) ? verb(range, __VA_ARGS__) : (void)0)
#define RANGEGEN_IMPL_NO_SEND(verb, range, ...) RANGEGEN_IMPL_CHECK(__VA_ARGS__)

#define RANGEGEN_IMPL_START(range, type, ...) \
    RANGEGEN_IMPL_MAKE(                       \
        type, RANGEGEN_IMPL_ENABLED(range) ? rangegen_impl_start_with(range, __VA_ARGS__) : 0)
#define RANGEGEN_IMPL_NO_START(range, type, ...) \
    RANGEGEN_IMPL_MAKE(type, (RANGEGEN_IMPL_CHECK(__VA_ARGS__), 0U))

/* If reading the handle has no side effect it comes before the gate, and a compiler that has seen
 * the start needs no second branch. */
#define RANGEGEN_IMPL_END(range, type, handle, ...)                                        \
    do {                                                                                   \
        if (__builtin_constant_p(((void)(handle), 1)) || RANGEGEN_IMPL_ENABLED(range)) {   \
            const type rangegen_ended = handle;                                            \
            if (RANGEGEN_IMPL_RARELY(rangegen_ended.id) && RANGEGEN_IMPL_ENABLED(range)) { \
                rangegen_impl_end_with(range, rangegen_ended.id, __VA_ARGS__);             \
            }                                                                              \
        }                                                                                  \
    } while (0)
#define RANGEGEN_IMPL_NO_END(range, type, handle, ...) \
    do {                                               \
        if (0) {                                       \
            const type rangegen_ended = handle;        \
            (void)rangegen_ended, (void)(__VA_ARGS__); \
        }                                              \
    } while (0)

/* ---- Blocks ---- */

/* Ends the declaration of a block's variable, so that two mistakes do not compile. In C it is a
 * jump past the variable, which GCC allows unless a variably modified type comes into scope. In C++
 * it is the body of an unbraced `if`, whose variable is gone by the next statement. */
#ifdef __cplusplus
#define RANGEGEN_IMPL_GUARD(name) (void)name
#else
#define RANGEGEN_IMPL_GUARD(name)                                               \
    RANGEGEN_IMPL_QUIET("-Wvla")                                                \
    typedef char (*RANGEGEN_IMPL_JOIN(name, _cannot_be_jumped_past))[1 + !name] \
        __attribute__((__unused__));                                            \
    RANGEGEN_IMPL_LOUD                                                          \
    struct RANGEGEN_IMPL_JOIN(name, _end)
#endif

/* `cleanup`, in C++ too: GCC optimises it better than a destructor, and it works in a constexpr
 * function before C++20. The variable is not const, or g++ would evaluate it as a constant. */
#define RANGEGEN_IMPL_SCOPE(name, value)                                                  \
    const rangegen_range *name __attribute__((__cleanup__(rangegen_impl_leave))) = value; \
    RANGEGEN_IMPL_GUARD(name)
#define RANGEGEN_IMPL_NO_SCOPE(name, check)                                                   \
    const rangegen_range *name __attribute__((__unused__)) = (check, RANGEGEN_IMPL_NO_ID(0)); \
    RANGEGEN_IMPL_GUARD(name)

RANGEGEN_IMPL_CONSTEXPR void rangegen_impl_leave(const rangegen_range *const *rangegen_pushed) {
    if (RANGEGEN_IMPL_RARELY(*rangegen_pushed)) {
        RANGEGEN_IMPL_ON_HOST(rangegen_impl_pop(*rangegen_pushed));
    }
}

/* With none of the user's arguments to evaluate, `push` may settle the gate itself. */
#define RANGEGEN_IMPL_BLOCK_(range, push)                     \
    RANGEGEN_IMPL_SCOPE(RANGEGEN_IMPL_FRESH(rangegen_block_), \
                        rangegen_impl_maybe(range) ? (push, range) : RANGEGEN_IMPL_NULL)
#define RANGEGEN_IMPL_BLOCK(range) RANGEGEN_IMPL_BLOCK_(range, rangegen_impl_push(range))
#define RANGEGEN_IMPL_NO_BLOCK(range) \
    RANGEGEN_IMPL_NO_SCOPE(RANGEGEN_IMPL_FRESH(rangegen_block_), (void)0)

#define RANGEGEN_IMPL_FUNCTION_BLOCK(range) \
    RANGEGEN_IMPL_BLOCK_(range, rangegen_impl_push_in(range, __func__))
#define RANGEGEN_IMPL_NO_FUNCTION_BLOCK(range) RANGEGEN_IMPL_NO_BLOCK(range)

#define RANGEGEN_IMPL_BLOCK_WITH(range, ...)                                       \
    RANGEGEN_IMPL_SCOPE(RANGEGEN_IMPL_FRESH(rangegen_block_),                      \
                        RANGEGEN_IMPL_ENABLED(range)                               \
                            ? (rangegen_impl_push_with(range, __VA_ARGS__), range) \
                            : RANGEGEN_IMPL_NULL)
#define RANGEGEN_IMPL_NO_BLOCK_WITH(range, ...) \
    RANGEGEN_IMPL_NO_SCOPE(RANGEGEN_IMPL_FRESH(rangegen_block_), RANGEGEN_IMPL_CHECK(__VA_ARGS__))

/* ---- Blocks with a result ---- */

/* The result itself is a variable apart, so that this one can stay in registers. */
typedef struct {
    const rangegen_range *pushed;
    uint64_t *result;
    bool kept;
} rangegen_impl_result_scope;

RANGEGEN_IMPL_CONSTEXPR void
rangegen_impl_leave_with(const rangegen_impl_result_scope *rangegen_scope) {
    if (RANGEGEN_IMPL_RARELY(rangegen_scope->pushed)) {
        RANGEGEN_IMPL_ON_HOST(rangegen_impl_pop_kept(rangegen_scope->pushed,
                                                     rangegen_scope->kept ? rangegen_scope->result
                                                                          : RANGEGEN_IMPL_NULL));
    }
}

/* Room for a word a field and a copy of each string, left uninitialised. Before C++20 a constexpr
 * function allows that only in the idle member of a union. */
#define RANGEGEN_IMPL_WORDS(fields, strings) ((fields) + (strings) * RANGEGEN_IMPL_STRING_SIZE / 8)
#ifdef __cplusplus
extern "C++" {
struct rangegen_impl_nothing {};
template <size_t RangegenWords> union rangegen_impl_room {
    rangegen_impl_nothing nothing;
    uint64_t words[RangegenWords];
    RANGEGEN_IMPL_INLINE constexpr rangegen_impl_room() : nothing() {}
};
}
#define RANGEGEN_IMPL_ROOM(name, count) rangegen_impl_room<count> name
#else
#define RANGEGEN_IMPL_ROOM(name, count) \
    struct {                            \
        uint64_t words[count];          \
    } name
#endif

/* `name` is the same for every block of a range, so that _RESULT finds the innermost. */
#define RANGEGEN_IMPL_RESULT_BLOCK(range, name, words, ...)                              \
    RANGEGEN_IMPL_RESULT_BLOCK_(range, name, RANGEGEN_IMPL_FRESH(rangegen_room_), words, \
                                __VA_ARGS__)
#define RANGEGEN_IMPL_RESULT_BLOCK_(range, name, room, count, ...)                             \
    RANGEGEN_IMPL_ROOM(room, count);                                                           \
    RANGEGEN_IMPL_QUIET("-Wshadow")                                                            \
    rangegen_impl_result_scope name __attribute__((__cleanup__(rangegen_impl_leave_with))) = { \
        RANGEGEN_IMPL_ENABLED(range) ? (rangegen_impl_push_with(range, __VA_ARGS__), range)    \
                                     : RANGEGEN_IMPL_NULL,                                     \
        room.words, false};                                                                    \
    RANGEGEN_IMPL_LOUD                                                                         \
    RANGEGEN_IMPL_NO_SCOPE(RANGEGEN_IMPL_JOIN(room, _guard), (void)name)
#define RANGEGEN_IMPL_NO_RESULT_BLOCK(range, name, words, ...) \
    RANGEGEN_IMPL_QUIET("-Wshadow")                            \
    int name __attribute__((__unused__)) = 0;                  \
    RANGEGEN_IMPL_LOUD                                         \
    RANGEGEN_IMPL_NO_BLOCK_WITH(range, (void)name, __VA_ARGS__)

#define RANGEGEN_IMPL_RESULT(name, ...)                                                          \
    (RANGEGEN_IMPL_RARELY(name.pushed)                                                           \
         ? (rangegen_impl_keep(name.pushed, name.result, __VA_ARGS__), (void)(name.kept = true)) \
         : (void)0)
#define RANGEGEN_IMPL_NO_RESULT(name, ...) RANGEGEN_IMPL_CHECK((void)name, __VA_ARGS__)

/* ---- Timers, which need no runtime ---- */

/* Linux's clock_gettime and CLOCK_MONOTONIC, under names that coexist with <time.h>. */
typedef struct {
    long seconds;
    long nanoseconds;
} rangegen_impl_time;
int rangegen_impl_clock(int rangegen_clock,
                        rangegen_impl_time *rangegen_time) __asm__("clock_gettime")
    __attribute__((__nothrow__, __visibility__("default")));

RANGEGEN_IMPL_INLINE uint64_t rangegen_impl_now(void) {
    rangegen_impl_time rangegen_time = {0, 0};
    RANGEGEN_IMPL_ON_HOST(rangegen_impl_clock(1, &rangegen_time));
    return RANGEGEN_IMPL_CAST(uint64_t, rangegen_time.seconds) * 1000000000U +
           RANGEGEN_IMPL_CAST(uint64_t, rangegen_time.nanoseconds);
}

typedef struct {
    uint64_t *total;
    uint64_t start;
} rangegen_impl_timer;

RANGEGEN_IMPL_CONSTEXPR uint64_t rangegen_impl_started(void) {
    return RANGEGEN_IMPL_RUNNING ? rangegen_impl_now() : 0;
}

RANGEGEN_IMPL_CONSTEXPR void rangegen_impl_stop(const rangegen_impl_timer *rangegen_timer) {
    if (RANGEGEN_IMPL_RUNNING && rangegen_timer->total) {
        RANGEGEN_IMPL_ON_HOST(__atomic_fetch_add(
            rangegen_timer->total, rangegen_impl_now() - rangegen_timer->start, __ATOMIC_RELAXED));
    }
}

/* It follows the range's own block, so that the time leaves out what the profiler takes. */
#define RANGEGEN_IMPL_TIMER(total) RANGEGEN_IMPL_TIMER_(RANGEGEN_IMPL_FRESH(rangegen_timer_), total)
#if RANGEGEN_IMPL_HOST
#define RANGEGEN_IMPL_TIMER_(name, total)                                                     \
    rangegen_impl_timer name __attribute__((__cleanup__(rangegen_impl_stop), __unused__)) = { \
        total, rangegen_impl_started()}
#else
#define RANGEGEN_IMPL_TIMER_(name, total) uint64_t *name __attribute__((__unused__)) = total
#endif

#ifdef __cplusplus
}
#endif

#endif
