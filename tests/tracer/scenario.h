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
void require(int condition, const char *what);
nvtxEventAttributes_t labelled(const char *label);
void push_in(nvtxDomainHandle_t domain, const char *label);
void ranges(const char *label, long count);
pthread_t start_thread(void (*work)(void));
void run_thread(void (*work)(void));
void name_this_thread(const char *name);
void sleep_milliseconds(long count);

#endif
