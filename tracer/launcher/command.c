#include "command.h"

#include "clock.h"
#include "report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127, EXIT_SIGNALLED = 128 };

static const uint64_t second = 1000000000;

static sigset_t awaited_signals(void) {
    static const int numbers[] = {SIGCHLD, SIGHUP,  SIGINT,  SIGQUIT,
                                  SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        sigaddset(&set, numbers[i]);
    }
    return set;
}

void command_hold_signals(command *run) {
    sigset_t held = awaited_signals();
    sigaddset(&held, SIGPIPE); /* These two become errors of the write. */
    sigaddset(&held, SIGXFSZ);
    sigprocmask(SIG_BLOCK, &held, &run->original_mask);
    /* If the caller ignores SIGCHLD, children leave no status. */
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &run->original_child_action);
}

static _Noreturn void become_command(const command *run, int gate) {
    /* SIGKILL cannot be passed on, so the kernel does it. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    char go = 0;
    if (read(gate, &go, 1) == 1) {
        sigaction(SIGCHLD, &run->original_child_action, NULL);
        sigprocmask(SIG_SETMASK, &run->original_mask, NULL);
        execvp(run->words[0], run->words);
        const int error = errno;
        send(gate, &error, sizeof error, MSG_NOSIGNAL);
    }
    _exit(EXIT_CANNOT_RUN);
}

void command_prepare(command *run, char *const *words) {
    run->words = words;
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 || (run->pid = fork()) < 0) {
        fail("cannot start %s: %s", words[0], strerror(errno));
    }
    if (run->pid == 0) {
        close(ends[0]);
        become_command(run, ends[1]);
    }
    close(ends[1]);
    run->gate = ends[0];
}

void command_start(command *run) {
    int error = 0;
    if (send(run->gate, "", 1, MSG_NOSIGNAL) == 1 && read(run->gate, &error, sizeof error) > 0) {
        report("error: cannot run %s: %s", run->words[0], strerror(error));
        waitpid(run->pid, NULL, 0);
        exit(error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN);
    }
    close(run->gate);
}

/* Collects the children that have ended, orphans too. Returns whether the command was one. */
static bool reap(command *run, const session *spool) {
    bool ended = false;
    int outcome = 0;
    for (pid_t pid; (pid = waitpid(-1, &outcome, WNOHANG)) > 0;) {
        if (pid == run->pid && !run->end_tick) {
            run->end_tick = clock_ticks(spool->shared->cycle_counter);
            run->status = outcome;
            ended = true;
        }
    }
    return ended;
}

/* A terminal signals the whole job itself, except that a hang-up goes to the session's leader. */
static bool needs_passing_on(const siginfo_t *received, const command *run) {
    if (received->si_code == SI_KERNEL) {
        return received->si_signo == SIGALRM ||
               (received->si_signo == SIGHUP && getsid(0) == getpid());
    }
    return received->si_signo != SIGCHLD && received->si_pid != run->pid;
}

static bool asks_to_stop(int number) {
    struct sigaction action;
    return (number == SIGINT || number == SIGTERM || number == SIGQUIT || number == SIGHUP) &&
           sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN;
}

/* A daemon leaves the process group, and counts only if it records. */
static bool has_stragglers(const session *spool) {
    siginfo_t child;
    return waitid(P_PGID, (id_t)getpgrp(), &child, WEXITED | WNOHANG | WNOWAIT) == 0 ||
           session_in_use(spool);
}

/* If the job was told to stop, its other processes get a second to do so. */
static void wait_for_stragglers(command *run, const session *spool, bool stopping) {
    const sigset_t awaited = awaited_signals();
    const uint64_t since = clock_nanoseconds();
    bool announced = false;
    while ((run->left_running = has_stragglers(spool))) {
        if (!announced && clock_nanoseconds() - since > second) {
            if (stopping) {
                return;
            }
            report("waiting for processes that %s left running; press Ctrl-C to stop waiting",
                   run->words[0]);
            announced = true;
        }
        const struct timespec pause = {.tv_nsec = (long)second / 50};
        if (asks_to_stop(sigtimedwait(&awaited, NULL, &pause))) {
            stopping = true;
            announced = false;
        }
        reap(run, spool);
    }
}

void command_wait(command *run, const session *spool) {
    const sigset_t awaited = awaited_signals();
    bool stopping = false;
    while (!reap(run, spool)) {
        siginfo_t received;
        if (sigwaitinfo(&awaited, &received) > 0) {
            stopping |= asks_to_stop(received.si_signo);
            if (needs_passing_on(&received, run)) {
                kill(run->pid, received.si_signo);
            }
        }
    }
    wait_for_stragglers(run, spool, stopping);
}

void command_exit_alike(const command *run) {
    if (WIFEXITED(run->status)) {
        exit(WEXITSTATUS(run->status));
    }
    const int number = WTERMSIG(run->status);
    prctl(PR_SET_DUMPABLE, 0); /* A core of the launcher would replace the command's. */
    signal(number, SIG_DFL);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    exit(EXIT_SIGNALLED + number); /* The first process of a container cannot signal itself. */
}
