/* Runs the traced command so that, to its caller, the launcher behaves as the command would. */
#ifndef TRACER_COMMAND_H
#define TRACER_COMMAND_H

#include "session.h"

#include <signal.h>
#include <sys/types.h>

typedef struct {
    char *const *words;
    sigset_t original_mask;
    struct sigaction original_child_action;
    pid_t pid;
    int gate; /* The child waits on this socket, and answers on it if exec fails. */
    int status;
    uint64_t end_tick;
    bool left_running; /* Some of its processes had not ended when the wait did. */
} command;

/* Blocks the signals that would end the launcher before it has written the trace. */
void command_hold_signals(command *run);

/* Makes the process, so that its id is known, but lets it run nothing yet. */
void command_prepare(command *run, char *const *words);

/* Lets it run. If it cannot, this reports why and exits as a shell would. */
void command_start(command *run);

/* Passes signals on until the command, and the processes that it leaves behind, have ended. */
void command_wait(command *run, const session *spool);

/* Ends the launcher with the command's exit status or signal. */
_Noreturn void command_exit_alike(const command *run);

#endif
