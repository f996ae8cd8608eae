/* The timed loops. This file is compiled both as C and as C++. */
#include "bench.h"

/* The compiler must assume that anything has changed, so it can't hoist or merge the gates. */
#define BODY __asm__ volatile("" ::: "memory")
#include "forms.h"

#define LOOP(name, ...)                                               \
    static __attribute__((aligned(64))) void name(uint64_t repeats) { \
        const rangegen_range *defined = ready.defined;                \
        (void)defined;                                                \
        for (uint64_t i = 0; i < repeats; i++) {                      \
            __VA_ARGS__                                               \
        }                                                             \
    }

/* clang-format off */

/* A macro can't expand inside itself, hence three ways to say "eight times". */
#define SITE(form, author) {form##_##author}
#define SITES_8(f, a) SITE(f, a) SITE(f, a) SITE(f, a) SITE(f, a) \
                      SITE(f, a) SITE(f, a) SITE(f, a) SITE(f, a)
#define SITES_64(f, a) SITES_8(f, a) SITES_8(f, a) SITES_8(f, a) SITES_8(f, a) \
                       SITES_8(f, a) SITES_8(f, a) SITES_8(f, a) SITES_8(f, a)
#define SITES_512(f, a) SITES_64(f, a) SITES_64(f, a) SITES_64(f, a) SITES_64(f, a) \
                        SITES_64(f, a) SITES_64(f, a) SITES_64(f, a) SITES_64(f, a)
#define DEFINE(form, author)                           \
    LOOP(few_##form##_##author, SITES_8(form, author)) \
    LOOP(many_##form##_##author, SITES_512(form, author))

#ifdef __cplusplus
#define LANGUAGE "C++"
#define CASES bench_cases_cpp
#define PEERS(X) X(block, guard) X(function, hpp)
#else
#define LANGUAGE "C"
#define CASES bench_cases_c
#define PEERS(X)                                                                                \
    X(loop, none) X(block, simple) X(block, tuned) X(number, tuned) X(fields, tuned)            \
    X(text, tuned) X(formatted, tuned) X(function, simple) X(result, tuned) X(handle, simple)   \
    X(handle, tuned) X(mark, simple) X(mark, tuned) X(counter, tuned) X(timed, tuned)           \
    X(clocks, none)
#endif
#define FORMS(X)                                                                                \
    PEERS(X) X(block, rangegen) X(pair, rangegen) X(functions, rangegen) X(batched, rangegen)   \
    X(batched_number, rangegen) X(value_block, rangegen) X(value_pair, rangegen)                \
    X(number, rangegen) X(fields, rangegen) X(text, rangegen) X(formatted, rangegen)            \
    X(function, rangegen) X(result, rangegen) X(handle, rangegen) X(value_handle, rangegen)     \
    X(mark, rangegen) X(counter, rangegen) X(timed, rangegen)

FORMS(DEFINE)

/* A thousand different ranges, each called in turn. common.py adds them to the spec. */
#ifdef RANGE_N999
#define TEN(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define HUNDRED(X, n) TEN(X, n##0) TEN(X, n##1) TEN(X, n##2) TEN(X, n##3) TEN(X, n##4) \
                      TEN(X, n##5) TEN(X, n##6) TEN(X, n##7) TEN(X, n##8) TEN(X, n##9)
#define THOUSAND(X) HUNDRED(X, 0) HUNDRED(X, 1) HUNDRED(X, 2) HUNDRED(X, 3) HUNDRED(X, 4) \
                    HUNDRED(X, 5) HUNDRED(X, 6) HUNDRED(X, 7) HUNDRED(X, 8) HUNDRED(X, 9)
#define OWN_RANGE(n) { RANGE_N##n(); BODY; }
#define OWN_EVENT(n) { AROUND(&ready.thousand[1##n - 1000]) }
#define OWN_TEXT(n) { nvtxRangePushA("n" #n); BODY; nvtxRangePop(); }
LOOP(thousand_rangegen, THOUSAND(OWN_RANGE))
LOOP(thousand_tuned, THOUSAND(OWN_EVENT))
LOOP(thousand_simple, THOUSAND(OWN_TEXT))
#endif

/* clang-format on */

/* Real work: counting keys in a hash table, with a range around each key. */
enum { KEYS = 512, SLOTS = 1024 };
static __thread struct {
    uint64_t key;
    uint64_t count;
} counts[SLOTS];

static inline void count_key(uint64_t number) {
    const uint64_t key = (number * number % 601 + 1) * UINT64_C(0x9e3779b97f4a7c15);
    uint64_t slot = key >> 54;
    while (counts[slot].key && counts[slot].key != key) {
        slot = (slot + 1) % SLOTS;
    }
    counts[slot].key = key;
    counts[slot].count++;
}

#undef BODY
#define BODY                  \
    count_key(i *KEYS + key); \
    __asm__ volatile("" ::: "memory")
#define WORKLOAD(author, ...) \
    LOOP(workload_##author, for (uint64_t key = 0; key < KEYS; key++){__VA_ARGS__})
WORKLOAD(none, loop_none)
WORKLOAD(rangegen, block_rangegen)
WORKLOAD(batched, batched_rangegen)
WORKLOAD(tuned, block_tuned)

#define ROW(name, calls, function) {name, LANGUAGE, calls, function},
#define ROWS(form, author)                           \
    ROW(#form "/" #author, 8, few_##form##_##author) \
    ROW(#form "/" #author, 512, many_##form##_##author)

const bench_case *CASES(void) {
    /* clang-format off */
    static const bench_case cases[] = {
        FORMS(ROWS)
#ifdef RANGE_N999
        ROW("thousand/rangegen", 1000, thousand_rangegen)
        ROW("thousand/tuned", 1000, thousand_tuned)
        ROW("thousand/simple", 1000, thousand_simple)
#endif
        ROW("workload/none", KEYS, workload_none)
        ROW("workload/rangegen", KEYS, workload_rangegen)
        ROW("workload/batched", KEYS, workload_batched)
        ROW("workload/tuned", KEYS, workload_tuned)
        ROW(NULL, 0, NULL)
    };
    /* clang-format on */
    return cases;
}
