#include "scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

char *const *arguments;

long number_argument(int index) {
    return strtol(arguments[index], nullptr, 10);
}

void give_up(const char *what) {
    fprintf(stderr, "failed: %s\n", what);
    _exit(99);
}

nvtxEventAttributes_t labelled(const char *label) {
    return (nvtxEventAttributes_t){.version = NVTX_VERSION,
                                   .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE,
                                   .messageType = NVTX_MESSAGE_TYPE_ASCII,
                                   .message.ascii = label};
}

void push_in(nvtxDomainHandle_t domain, const char *label) {
    const nvtxEventAttributes_t event = labelled(label);
    nvtxDomainRangePushEx(domain, &event);
}

void ranges(const char *label, long count) {
    for (long i = 0; i < count; i++) {
        nvtxRangePushA(label);
        nvtxRangePop();
    }
}

static void *call(void *work) {
    ((void (*)(void))(uintptr_t)work)();
    return nullptr;
}

pthread_t start_thread(void (*work)(void)) {
    pthread_t thread;
    require(pthread_create(&thread, nullptr, call, (void *)(uintptr_t)work) == 0, "pthread_create");
    return thread;
}

void run_thread(void (*work)(void)) {
    pthread_join(start_thread(work), nullptr);
}

void name_this_thread(const char *name) {
    nvtxNameOsThreadA((uint32_t)gettid(), name);
}

void sleep_milliseconds(long count) {
    nanosleep(&(struct timespec){count / 1000, count % 1000 * 1000000}, nullptr);
}

int main(int argc, char **argv) {
    for (const scenario *one = scenarios; argc > 1 && one->name; one++) {
        if (strcmp(one->name, argv[1]) == 0) {
            arguments = argv + 2;
            one->run();
            return 0;
        }
    }
    give_up("no such scenario");
}
