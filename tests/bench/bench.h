/* What the timing loop and the cases share. */
#ifndef BENCH_H
#define BENCH_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* `run` makes `calls * repeats` calls. A name is "form/author", and "rangegen" is one author. */
typedef struct {
    const char *name;
    const char *language;
    uint32_t calls;
    void (*run)(uint64_t repeats);
} bench_case;

/* cases.c, compiled as C and as C++. Each returns its table, which ends in a NULL name. */
const bench_case *bench_cases_c(void);
const bench_case *bench_cases_cpp(void);

void bench_prepare(void);

/* Runs a case inside an ordinary range. */
void bench_enclosed(const bench_case *timed, uint64_t repeats);

#ifdef __cplusplus
}
#endif

#endif
