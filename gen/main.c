#include "messages.h"
#include "options.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    /* Past a file size limit, let the write fail, so that temporary files are removed. */
    signal(SIGXFSZ, SIG_IGN);
    arena memory = {};
    status result = run_command_line(&memory, argv + (argc > 0));
    arena_free(&memory);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write to standard output: %s", strerror(errno));
        result = STATUS_TROUBLE;
    }
    return (int)result;
}
