#include "os.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static pthread_mutex_t lock;
static bool locked_for_fork;
static void (*after_fork)(void);
static pthread_key_t exit_key;
static enum { KEY_NONE, KEY_LIVE, KEY_DELETED } exit_key_state;

void rangegen_mutex_init(os_mutex *mutex) {
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_ERRORCHECK);
    pthread_mutex_init(mutex, &attributes);
    pthread_mutexattr_destroy(&attributes);
}

void rangegen_mutex_lock(os_mutex *mutex) {
    pthread_mutex_lock(mutex);
}

void rangegen_mutex_unlock(os_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

static void before_fork(void) {
    const bool locked = pthread_mutex_lock(&lock) == 0;
    locked_for_fork = locked;
}

static void in_parent(void) {
    if (locked_for_fork) {
        pthread_mutex_unlock(&lock);
    }
}

/* The child's thread has a new id, so it does not count as the owner. Only ThreadSanitizer takes
 * note of the unlock. */
static void in_forked_child(void) {
    in_parent();
    rangegen_mutex_init(&lock);
    if (after_fork) {
        after_fork();
    }
}

static void create_lock(void) {
    rangegen_mutex_init(&lock);
    pthread_atfork(before_fork, in_parent, in_forked_child);
}

bool rangegen_lock(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_lock);
    return pthread_mutex_lock(&lock) == 0;
}

void rangegen_unlock(void) {
    pthread_mutex_unlock(&lock);
}

void rangegen_os_on_fork(void (*in_child)(void)) {
    after_fork = in_child;
}

void rangegen_os_on_thread_exit(void (*ending)(void *), void *value) {
    if (exit_key_state == KEY_NONE && pthread_key_create(&exit_key, ending) == 0) {
        __atomic_store_n(&exit_key_state, KEY_LIVE, __ATOMIC_RELAXED);
    }
    if (exit_key_state == KEY_LIVE) {
        pthread_setspecific(exit_key, value);
    }
}

/* The runtime may be part of a plugin that is unloaded while threads that used it live on. */
__attribute__((destructor(101))) static void forget_threads(void) {
    if (__atomic_load_n(&exit_key_state, __ATOMIC_RELAXED) == KEY_LIVE && rangegen_lock()) {
        pthread_key_delete(exit_key);
        exit_key_state = KEY_DELETED;
        rangegen_unlock();
    }
}

/* What atexit calls. ThreadSanitizer's atexit forgets the module, and calls into an unloaded one.
 */
int __cxa_atexit(void (*function)(void *), void *argument, void *module);
extern void *__dso_handle __attribute__((visibility("hidden")));

bool rangegen_os_at_exit(void (*ending)(void *unused)) {
    return __cxa_atexit(ending, NULL, &__dso_handle) == 0;
}

/* The kernel's flags are the seventh field after the command's name, which may hold anything. */
bool rangegen_os_is_fork(void) {
    enum { PF_FORKNOEXEC = 0x40 };
    char line[256] = "";
    const int file = open("/proc/self/stat", O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    const char *next = read(file, line, sizeof line - 1) > 0 ? strrchr(line, ')') : NULL;
    close(file);
    for (int skipped = 0; next && skipped < 7; skipped++) {
        next = strchr(next + 1, ' ');
    }
    return next && strtoul(next, NULL, 10) & PF_FORKNOEXEC;
}

uint32_t rangegen_os_thread_id(void) {
    return (uint32_t)syscall(SYS_gettid);
}

/* dladdr takes the loader's lock, and neither allocates nor disturbs dlerror. */
void rangegen_os_wait_for_loader(void) {
    Dl_info unused = {0};
    dladdr(&unused, &unused);
}

void *rangegen_os_load(const char *library) {
    return dlopen(library, RTLD_LAZY | RTLD_LOCAL);
}

os_function rangegen_os_find(void *library, const char *name) {
    void *address = dlsym(library ? library : RTLD_DEFAULT, name);
    os_function function;
    memcpy(&function, &address, sizeof function);
    return function;
}

bool rangegen_os_matches(const char *glob, const char *text, bool or_up_to_slash) {
    return fnmatch(glob, text, or_up_to_slash ? FNM_LEADING_DIR : 0) == 0;
}
