/* Stands in for AMD's ROCTx library, and prints each call. With OLD_LIBRARY it lacks the naming
 * calls, as libroctx64 does. */
#include <inttypes.h>
#include <stdio.h>

int roctxRangePushA(const char *text) {
    return printf("push %s\n", text);
}

int roctxRangePop(void) {
    return puts("pop");
}

uint64_t roctxRangeStartA(const char *text) {
    static uint64_t next;
    printf("start %" PRIu64 " %s\n", next, text);
    return next++;
}

void roctxRangeStop(uint64_t id) {
    printf("stop %" PRIu64 "\n", id);
}

void roctxMarkA(const char *text) {
    printf("mark %s\n", text);
}

#ifndef OLD_LIBRARY
int roctxNameOsThread(const char *name) {
    return printf("thread %s\n", name);
}

int roctxNameHipDevice(const char *name, int device) {
    return printf("device %d %s\n", device, name);
}

int roctxNameHipStream(const char *name, const void *stream) {
    return printf("stream %p %s\n", stream, name);
}
#endif
