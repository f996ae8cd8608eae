"""Ranges in the awkward parts of a process's life: threads, start and exit, fork, and plugins."""

from collections import Counter

import pytest
from support import BUILD, SANITIZE, run
from support.program import Project

EVERYBODY = {"RANGEGEN_CHECK": "abort", "RANGEGEN_ROCTX": 1, "LD_LIBRARY_PATH": BUILD / "tools" / "roctx"}
LOAD = """
    static void *load(const char *path) { void *plugin = dlopen(path, RTLD_NOW); assert(plugin); return plugin; }
    static void call(void *plugin) { void (*work)(void); *(void **)&work = dlsym(plugin, "work"); work(); }"""


def test_threads_that_race_on_first_use_lose_nothing(project, record):
    got = record(project.build(before="""
        static pthread_barrier_t go;
        static void *work(void *unused) {
            pthread_barrier_wait(&go);
            for (int i = 0; i < 50; i++) {
                RANGE_ACQUIRE_GPU(); RANGE_API(); RANGE_ALL_REDUCE(1, i % 5);
                RANGEGEN_RANGE(rangegen_define(&(rangegen_range_info){.domain = "comms", .name = "task"}));
            }
            return unused;
        }""", main="""
        pthread_t threads[8];
        pthread_barrier_init(&go, 0, 8);
        for (int i = 0; i < 8; i++) pthread_create(&threads[i], 0, work, 0);
        for (int i = 0; i < 8; i++) pthread_join(threads[i], 0);"""))
    assert Counter(e.text for e in got.of("push")) == {n: 400 for n in ("Acquire GPU", "work", "all_reduce", "task")}
    assert len(got.of("pop")) == 1600
    assert (len(got.of("initialize")), len(got.of("domain")), len(got.of("string"))) == (1, 2, 5)


def test_nothing_runs_at_load_time(project, record):
    program = project.build("if (argc > 1) { MARK_TICK(); }")
    assert record(program).calls == [] and record(program, "go").outline() == ["mark tick"]


def test_constructors_destructors_and_exit_handlers_have_ranges(project, record):
    got = record(project.build(language="cpp", before="""
        static struct Early { ~Early() { RANGE_SEND_POP(); } } early;
        static struct Global { Global() { RANGE_API(); } ~Global() { RANGE_API(); } } global;
        __attribute__((constructor(200))) static void first() { RANGE_API(); }
        __attribute__((destructor)) static void last() { RANGE_API(); }
        static void handler() { RANGE_API(); }""",
        main="RANGE_SEND_PUSH(); atexit(handler); rangegen_init(); rangegen_shutdown();"), env=EVERYBODY)
    assert [e.text for e in got.of("push")] == ["first", "Global", "send", "handler", "~Global", "last"]
    assert len(got.of("pop")) == 6


def test_a_forked_child_works_while_other_threads_register(project, record):
    if "-fsanitize=address" in " ".join(SANITIZE):
        pytest.skip("AddressSanitizer's own allocator can deadlock in the child of a threaded fork")
    got = record(project.build(before="""
        static int stop;
        static void *churn(void *unused) {
            while (!__atomic_load_n(&stop, __ATOMIC_RELAXED)) rangegen_define(&(rangegen_range_info){.name = "churn"});
            return unused;
        }""", main="""
        RANGE_OUTER();
        pthread_t thread; pthread_create(&thread, 0, churn, 0);
        for (int i = 0, status; i < 20; i++) {
            if (!fork()) { alarm(20); MARK_TICK(); _exit(0); }
            wait(&status); assert(status == 0);
        }
        __atomic_store_n(&stop, 1, __ATOMIC_RELAXED); pthread_join(thread, 0);"""))
    assert got.outline() == ["push outer", *["mark tick"] * 20, "pop"]
    assert len({e.process for e in got.of("mark")}) == 20


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("other"), """
        ranges: [{name: inner, label: theirs, domain: Query Engine, category: network},
                 {name: api, label: "{function}", domain: Query Engine, category: scheduling}]""")


def test_two_libraries_with_a_runtime_each_share_a_domain(project, other, record):
    ours = project.build(before="void work(void) { RANGE_INNER(); }")
    theirs = other.build(before="void work(void) { RANGE_INNER(); RANGE_API(); }")
    got = record(project.build(before=LOAD, main="call(load(argv[1])); call(load(argv[2]));"), ours, theirs)
    assert [(e.text, e.domain, e.category) for e in got.of("push")] == [
        ("inner", "Query Engine", "scheduling"), ("theirs", "Query Engine", "network"),
        ("work", "Query Engine", "scheduling")]
    first, second, third = (e.category_id for e in got.of("push"))
    assert first == third != second


def test_two_unprefixed_specs_link_into_one_program(project, other, record):
    theirs = other.compile('#include "ranges.h"\nvoid work(void) { RANGE_INNER(); }', "-c").output
    got = record(project.build(before="void work(void);", main="RANGE_INNER(); work();", link=[theirs, other.tables()]))
    assert [e.text for e in got.of("push")] == ["inner", "theirs"]


def test_a_header_does_not_link_against_another_specs_tables(project, other):
    done = project.compile('#include "ranges.h"\nint main(void) { RANGE_INNER(); }', other.tables(), status=1)
    assert "undefined reference to `ranges_" in done.stderr or "undefined hidden symbol" in done.stderr


def test_a_plugin_is_unloaded_and_another_takes_its_addresses(project, record):
    plugins = [project.build(language="cpp", before=f"""
        void {name}() {{ RANGE_API(); RANGE_PROBE(); }}
        extern "C" void work() {{ {name}(); }}""") for name in ("aaaa", "bbbb")]
    got = record(project.build(before=LOAD + """
        static void *host(void *paths) {
            for (char **path = paths; *path; path++) {
                void *plugin = load(*path);
                call(plugin);
                dlclose(plugin);
                assert(!dlopen(*path, RTLD_NOW | RTLD_NOLOAD));
            }
            return 0;
        }""", main="pthread_t t; pthread_create(&t, 0, host, argv + 1); pthread_join(t, 0); if (!fork()) _exit(0);"),
        *plugins, *plugins, mode="nsys", env=EVERYBODY)
    assert [e.text for e in got.events if e.text] == ["aaaa", "probe", "bbbb", "probe"] * 2


def test_a_plugin_that_is_unloaded_inside_a_range_submits_its_batch(project, record, schemas):
    plugin = project.build(before="void work(void) { RANGE_OUTER_PUSH(); for (int i = 0; i < 3; i++) { RANGE_PROBE(); } }")
    got = record(project.build(before=LOAD, main="void *plugin = load(argv[1]); call(plugin); dlclose(plugin); MARK_TICK();"),
                 plugin, mode="nsys")
    assert got.outline() == ["push outer", *["batched probe"] * 3, "mark tick"]


def test_first_use_waits_for_a_plugin_whose_constructor_calls_a_range(project, record):
    plugin = project.build(before="void announce(void); __attribute__((constructor)) static void start(void) { announce(); }")
    got = record(project.build(flags=["-rdynamic"], before="""
        static pthread_barrier_t loading;
        void announce(void) { pthread_barrier_wait(&loading); usleep(200000); MARK_TICK(); }
        static void *load(void *path) { return dlopen(path, RTLD_NOW); }""", main="""
        pthread_t t; pthread_barrier_init(&loading, 0, 2); pthread_create(&t, 0, load, argv[1]);
        pthread_barrier_wait(&loading); MARK_SPILL(1); pthread_join(t, 0);"""), plugin, timeout=60)
    assert sorted(got.outline()) == ["mark spill", "mark tick"]


ANNOTATED_MALLOC = """
    void *__libc_malloc(size_t);
    void *__libc_calloc(size_t, size_t);
    static long allocations;
    void *malloc(size_t size) { ON_ALLOCATION; return __libc_malloc(size); }
    void *calloc(size_t n, size_t size) { ON_ALLOCATION; return __libc_calloc(n, size); }"""
needs_own_malloc = pytest.mark.skipif(bool(SANITIZE), reason="the sanitizers replace malloc themselves")


@needs_own_malloc
def test_an_allocator_that_has_ranges_does_not_deadlock_set_up(project, record):
    got = record(project.build(before=ANNOTATED_MALLOC.replace("ON_ALLOCATION", "(void)allocations; (void)RANGE_SEND_ENABLED()"),
                               main="MARK_TICK(); RANGE_SEND();"), timeout=60)
    assert got.outline() == ["mark tick", "push send", "pop"]


@needs_own_malloc
@pytest.mark.parametrize("mode", ["nsys", "cupti"])
def test_no_call_allocates_or_grows_the_process(project, record, mode):
    got = record(project.build(before=ANNOTATED_MALLOC.replace("ON_ALLOCATION", "allocations++") + """
        static long resident(void) {
            long size = 0, pages = 0; FILE *file = fopen("/proc/self/statm", "r");
            assert(fscanf(file, "%ld %ld", &size, &pages) == 2); fclose(file); return pages;
        }
        static void every_form(int i) {
            char text[16]; sprintf(text, "%d", i);
            RANGE_API(); RANGE_COPY(1, text); RANGE_STEP(i, 0.5f); RANGE_PROBE(); RANGE_ALL_REDUCE(1, i + 9);
            RANGE_SCAN(); RANGE_SCAN_RESULT(i, text); RANGEGEN_RANGE(RANGE_INNER_ID, text);
            range_query_handle q = RANGE_QUERY_START(1); RANGE_QUERY_END(q, 2);
            MARK_RETRY(0, text); COUNTER_LOAD(i);
        }""", main="""
        for (int i = 0; i < 100; i++) every_form(i);
        resident();
        const long pages = resident(), before = allocations;
        for (int i = 0; i < 3000; i++) every_form(i);
        const long allocated = allocations - before;
        fprintf(stderr, "%ld %ld", allocated, resident() - pages);"""), mode=mode, env=EVERYBODY)
    allocations, pages = map(int, got.stderr.split())
    assert allocations == 0 and pages < 8 and len(got.of("start")) == 3100
