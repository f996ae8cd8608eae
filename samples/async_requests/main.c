/* Ranges that start on one thread and end on another, marks, the file's name in a label, and names
 * for threads and devices. The build also makes async_requests_off from this file, with all of it
 * compiled out. */
#include "ranges.h"

#include <pthread.h>
#include <rangegen/cuda.h>
#include <rangegen/rangegen.h>
#include <stdio.h>
#include <stdlib.h>

enum { REQUESTS = 3 };

typedef struct {
    const char *text;
    range_request_handle span;
} request;

static long count_primes(long limit) {
    RANGE_HERE();
    long count = 0;
    for (long number = 2; number < limit; number++) {
        long divisor = 2;
        while (divisor * divisor <= number && number % divisor) {
            divisor++;
        }
        count += divisor * divisor > number;
    }
    return count;
}

static void *answer(void *argument) {
    rangegen_name_thread("executor of queued requests");
    const request *queue = argument;
    for (const request *next = queue; next < queue + REQUESTS; next++) {
        char *rest;
        const long limit = strtol(next->text, &rest, 10);
        if (*rest) {
            MARK_REJECTED(next->text);
        } else {
            printf("%ld primes below %ld\n", count_primes(limit), limit);
        }
        RANGE_REQUEST_END(next->span);
    }
    return nullptr;
}

int main(void) {
    rangegen_init(); /* Optional, as is the shutdown. */
    rangegen_name_thread("listener");
    rangegen_name_cuda_device(0, "reporting GPU"); /* This does not link CUDA. */

    request queue[REQUESTS] = {{.text = "1000"}, {.text = "many"}, {.text = "100000"}};
    for (request *next = queue; next < queue + REQUESTS; next++) {
        next->span = RANGE_REQUEST_START(next->text);
    }
    pthread_t executor;
    if (pthread_create(&executor, nullptr, answer, queue) != 0) {
        fputs("cannot start the executor\n", stderr);
        return EXIT_FAILURE;
    }
    pthread_join(executor, nullptr);

    rangegen_shutdown();
    return EXIT_SUCCESS;
}
