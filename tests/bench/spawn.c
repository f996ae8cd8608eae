/* usage: spawn COMMAND...
 *
 * Runs a command, then prints its microseconds from start to exit and its peak memory in kilobytes.
 * A script's own overhead would hide a process that takes less than a millisecond. */
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

int main(int argc, char **argv) {
    struct timespec start;
    struct timespec end;
    struct rusage usage;
    pid_t child;
    int status;
    clock_gettime(CLOCK_MONOTONIC, &start);
    if (argc < 2 || posix_spawnp(&child, argv[1], NULL, NULL, argv + 1, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child || status != 0) {
        return 1;
    }
    clock_gettime(CLOCK_MONOTONIC, &end);
    printf("%.1f %ld\n",
           (double)(end.tv_sec - start.tv_sec) * 1e6 + (double)(end.tv_nsec - start.tv_nsec) / 1e3,
           usage.ru_maxrss);
    return 0;
}
