/* The ways in which threads and processes begin and end. */
#include "scenario.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* Enough ranges to fill the mapped window several times. */
enum { MANY = 12000 };

static void work(void) {
    ranges("work", MANY);
}

static void say(const char *line) {
    puts(line);
    fflush(stdout);
}

static pthread_key_t key;

static void pop_at_thread_exit(void *unused) {
    (void)unused;
    nvtxRangePop();
}

static void short_thread(void) {
    nvtxRangePushA("left open");
    nvtxRangePushA("popped by a destructor");
    pthread_setspecific(key, &key);
    ranges("short", 3);
}

static void short_threads(void) {
    nvtxMarkA("first");
    pthread_key_create(&key, pop_at_thread_exit);
    for (int i = 0; i < 200; i++) {
        run_thread(short_thread);
    }
    nvtxMarkA("joined");
}

static void racing_threads(void) {
    nvtxInitialize(nullptr); /* ThreadSanitizer objects to how NVTX itself starts up. */
    pthread_t threads[6];
    for (size_t i = 0; i < 6; i++) {
        threads[i] = start_thread(work);
    }
    for (size_t i = 0; i < 6; i++) {
        pthread_join(threads[i], nullptr);
    }
}

static _Atomic long completed;

/* Numbers its ranges, so that a missing or a repeated one shows. */
static void count_for_ever(void) {
    nvtxRangePushA("for ever");
    for (;; completed++) {
        char label[32];
        snprintf(label, sizeof label, "%ld", (long)completed);
        ranges(label, 1);
        if (completed > MANY) {
            sleep_milliseconds(completed % 100 == 0);
        }
    }
}

static void start_counting(void) {
    pthread_detach(start_thread(count_for_ever));
    while (completed < MANY) {
        sleep_milliseconds(1);
    }
    printf("%ld\n", (long)completed);
    fflush(stdout);
}

static void mark_exit(void) {
    nvtxMarkA("atexit");
}

static void running_at_exit(void) {
    atexit(mark_exit);
    start_counting();
}

/* Ends by the signal that the argument gives, or else waits for one. */
static void die(void) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    nvtxRangePushA("open");
    nvtxRangeStartA("open span");
    start_counting();
    nvtxMarkA("last");
    if (arguments[0]) {
        sleep_milliseconds(20);
        raise((int)number_argument(0));
    }
    say("ready");
    for (;;) {
        pause();
    }
}

static void plugin(void) {
    for (int i = 0; i < 2; i++) {
        void *library = dlopen(arguments[0], RTLD_NOW);
        require(library && dlclose(library) == 0, "dlopen");
        require(!dlopen(arguments[0], RTLD_NOW | RTLD_NOLOAD), "the plugin is unloaded");
        nvtxDomainRangePop(nvtxDomainCreateA("shared"));
    }
}

static void wait_for(pid_t child) {
    int status = -1;
    require(waitpid(child, &status, 0) == child && status == 0, "the child succeeds");
}

static void mark_child(void) {
    nvtxMarkA("fork handler");
}

/* The program's madvise replaces libc's, to stand in for a kernel without MADV_WIPEONFORK. */
int madvise(void *addr, size_t len, int advice) {
    if (advice == MADV_WIPEONFORK && arguments[0] && strcmp(arguments[0], "does not") == 0) {
        return 0;
    }
    return (int)syscall(SYS_madvise, addr, len, advice);
}

static void forks(void) {
    pthread_atfork(nullptr, nullptr, mark_child);
    nvtxDomainHandle_t domain = nvtxDomainCreateA("inherited");
    nvtxDomainNameCategoryA(domain, 1, "inherited category");
    nvtxEventAttributes_t event = labelled(nullptr);
    event.category = 1;
    event.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
    event.message.registered = nvtxDomainRegisterStringA(domain, "inherited label");
    ranges("before", 5);
    nvtxRangePushA("across");
    const nvtxRangeId_t span = nvtxRangeStartA("across");
    const pid_t child = fork();
    const pid_t grandchild = child == 0 ? fork() : 0;
    work();
    nvtxDomainRangePushEx(domain, &event);
    nvtxDomainRangePop(domain);
    nvtxRangeEnd(span);
    nvtxRangePop();
    if (child || grandchild) {
        wait_for(child ? child : grandchild);
    }
}

static void execs(void) {
    ranges("before", 5);
    nvtxRangePushA("open at exec");
    execl("/proc/self/exe", "replacement", "work", (char *)nullptr);
    require(0, "exec");
}

/* Leaves a process that has recorded, has left the job, and records again once its parent is gone.
 */
static void daemonizes(void) {
    nvtxMarkA("parent");
    int ends[2];
    require(pipe(ends) == 0, "pipe");
    if (fork() == 0) {
        setsid();
        close(ends[1]);
        char byte = 0;
        require(read(ends[0], &byte, 1) == 0, "the parent exits");
        sleep_milliseconds(100);
        work();
    }
}

static volatile sig_atomic_t handled;

static void handle(int number) {
    (void)number;
    ranges("handler", 1); /* NOLINT(bugprone-signal-handler): the tracer is to make it safe. */
    handled++;
}

static void interrupted(void) {
    long count = 1;
    ranges("work", 1);
    signal(SIGALRM, handle);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, nullptr);
    for (; handled < 40; count++) {
        ranges("work", 1);
    }
    signal(SIGALRM, SIG_IGN);
    printf("%ld %d\n", count, (int)handled);
}

/* Takes over every descriptor, as a daemon does, and checks that the tracer leaves them alone. */
static void closes_files(void) {
    work();
    const int file = open(arguments[0], O_WRONLY | O_CREAT, 0600);
    require(file >= 0, "open");
    for (int i = 3; i < 64; i++) {
        dup2(file, i);
    }
    require(chdir("/") == 0, "chdir");
    errno = EDOM;
    work();
    require(errno == EDOM, "errno is kept");
    struct stat status;
    require(fstat(file, &status) == 0 && status.st_size == 0, "the file is empty");
}

static void fills_disk(void) {
    if (arguments[0]) {
        const rlim_t size = (rlim_t)number_argument(0);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){size, size});
    }
    errno = EDOM;
    ranges("work", 10L * MANY);
    require(errno == EDOM, "errno is kept");
    run_thread(work);
    say("survived");
}

const scenario scenarios[] = {SCENARIO(work),
                              SCENARIO(short_threads),
                              SCENARIO(racing_threads),
                              SCENARIO(running_at_exit),
                              SCENARIO(die),
                              SCENARIO(plugin),
                              SCENARIO(forks),
                              SCENARIO(execs),
                              SCENARIO(daemonizes),
                              SCENARIO(interrupted),
                              SCENARIO(closes_files),
                              SCENARIO(fills_disk),
                              {0}};
