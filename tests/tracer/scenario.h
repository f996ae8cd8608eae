/* Each program here is a table of scenarios, of which its first argument picks one. */
#ifndef TESTS_SCENARIO_H
#define TESTS_SCENARIO_H

#include <nvtx3/nvToolsExt.h>
#include <pthread.h>

typedef struct {
    const char *name;
    void (*run)(void);
} scenario;

#define SCENARIO(function) {#function, function}

/* Ends with an empty entry. */
extern const scenario scenarios[];

/* Those after the scenario's name. */
extern char *const *arguments;

long number_argument(int index);
[[noreturn]] void give_up(const char *what);

static inline void require(bool condition, const char *what) {
    if (!condition) {
        give_up(what);
    }
}

nvtxEventAttributes_t labelled(const char *label);
void push_in(nvtxDomainHandle_t domain, const char *label);
void ranges(const char *label, long count);
pthread_t start_thread(void (*work)(void));
void run_thread(void (*work)(void));
void name_this_thread(const char *name);
void sleep_milliseconds(long count);

#endif
