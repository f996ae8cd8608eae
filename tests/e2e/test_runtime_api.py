"""<rangegen/rangegen.h> and <rangegen/cuda.h>."""

from support import STRICT, run

DEFINE = """
    static const rangegen_range *define(const char *domain, const char *category, const char *name) {
        rangegen_range_info info;
        memset(&info, 0, sizeof info);
        info.domain = domain, info.category = category, info.name = name, info.color = 0x76b900;
        return rangegen_define(&info);
    }"""

EVERY_CALL = """
    uint64_t ns = 0;
    const rangegen_range *task = define("library", "task", "run");
    rangegen_init();
    { RANGEGEN_RANGE(task); RANGEGEN_RANGE(task, NULL); RANGEGEN_RANGE_TIMED(&ns, task, "timed"); }
    rangegen_push(task, "pushed"); rangegen_pop(task);
    rangegen_handle none = {0}, h = rangegen_start(task, "started");
    rangegen_end(none); rangegen_end(h);
    rangegen_mark(task, NULL);
    rangegen_name_thread("main");
    rangegen_name_cuda_device(1, "gpu");
    rangegen_name_cuda_context((struct CUctx_st *)0x10, "context");
    rangegen_name_cuda_stream((struct CUstream_st *)0x20, "stream");
    rangegen_name_cuda_event((struct CUevent_st *)0x30, "event");
    rangegen_name_cuda_stream(NULL, NULL);
    atexit(rangegen_shutdown);
    printf("%d %d %d", rangegen_enabled(task), rangegen_nvtx_domain("library") != NULL, rangegen_category_id("task") != 0);"""


def test_a_range_defined_at_run_time_has_every_form(project, record, language):
    got = record(project.build(EVERY_CALL, before=DEFINE, language=language))
    assert got.outline() == ["push run", "push run", "push timed", "pop", "pop", "pop", "push pushed",
                             "pop", "start started", "end", "mark run"]
    assert {(e.domain, e.category, e.color) for e in got.of("push")} == {("library", "task", 0xFF76B900)}
    assert got.stdout == "1 1 1"


def test_cuda_resources_are_named_without_linking_cuda(project, record):
    program = project.build(EVERY_CALL, before=DEFINE)
    got = record(program)
    assert [(c.id, c.text) for kind in ("device", "context", "stream", "event") for c in got.of(kind)] == [
        (1, "gpu"), (0x10, "context"), (0x20, "stream"), (0x30, "event")]
    assert "libcuda" not in run("ldd", program).stdout
    assert run(program).stdout == "0 0 1"


def test_rangegen_disable_needs_no_library(project, record, language):
    source = ("#include <rangegen/cuda.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
              f"{DEFINE}\nint main(void) {{ {EVERY_CALL} }}")
    got = record(project.compile(source, "-O0", *STRICT, "-DRANGEGEN_DISABLE", language=language).output)
    assert (got.stdout, got.calls) == ("0 0 0", [])


def test_the_same_info_gives_the_same_range_and_its_names_are_copied(project, record):
    got = record(project.build(before=DEFINE, main="""
        char *name = strdup("first");
        const rangegen_range *range = define(name, name, name);
        memset(name, 'X', 5); free(name);
        assert(range == define("first", "first", "first") && range != define("first", NULL, "first"));
        assert(define(NULL, NULL, "a") == define("", "", "a"));
        assert(!define("a", "b", NULL) && !rangegen_define(NULL));
        rangegen_mark(range, NULL);"""), mode="cupti")
    assert got.outline() == ["mark first"]


def test_a_null_range_is_off(project, record):
    assert record(project.build("""
        assert(RANGE_DETAIL_ID == NULL && !rangegen_enabled(NULL));
        RANGEGEN_RANGE(RANGE_DETAIL_ID, "x");
        rangegen_push(NULL, "x"); rangegen_pop(NULL); rangegen_mark(NULL, "x");
        rangegen_end(rangegen_start(NULL, "x"));""")).events == []


def test_a_range_of_the_spec_is_a_constant_value(project, record, language):
    got = record(project.build(language=language, main="""
        static const rangegen_range *const ranges[] = {RANGE_ACQUIRE_GPU_ID, RANGE_COPY_ID, RANGE_API_ID};
        for (int i = 0; i < 3; i++) { RANGEGEN_RANGE(ranges[i], NULL); }
        rangegen_mark(MARK_SPILL_ID, "own text");"""))
    assert [e.text for e in got.events if e.text] == ["Acquire GPU", "copy", "api", "own text"]


def test_run_time_text_is_not_registered(project, record):
    got = record(project.build("""
        for (int i = 0; i < 50; i++) { char text[16]; sprintf(text, "task %d", i); RANGEGEN_RANGE(RANGE_INNER_ID, text); }"""))
    assert len(got.of("push")) == 50 and [c.text for c in got.of("string")] == ["inner"]


def test_names_from_the_spec_stand_for_their_labels_before_any_range_is_used(project, record):
    got = record(project.build(before=DEFINE + "\n#include <nvtx3/nvToolsExt.h>", main="""
        nvtxEventAttributes_t raw = {.version = NVTX_VERSION, .size = sizeof raw, .message.ascii = "raw",
            .messageType = NVTX_MESSAGE_TYPE_ASCII, .category = rangegen_category_id("memory")};
        nvtxDomainMarkEx(rangegen_nvtx_domain("engine"), &raw);
        rangegen_mark(define("engine", "unused", "late"), NULL);
        rangegen_mark(define("engine", "new", "late"), NULL);
        MARK_SPILL(1);"""))
    assert [(e.domain, e.category) for e in got.events] == [
        ("Query Engine", name) for name in ("Memory traffic", "Only at run time", "new", "Memory traffic")]
    assert len(got.of("domain")) == 1


def test_a_defined_range_obeys_the_verbosity(project, record):
    program = project.build("""rangegen_mark(rangegen_define(
        &(rangegen_range_info){.name = "n", .label = "Shown", .verbosity = RANGEGEN_VERBOSE}), NULL);""")
    assert record(program).events == []
    assert record(program, env={"RANGEGEN_VERBOSITY": "verbose"}).outline() == ["mark Shown"]


def test_the_tool_gets_a_threads_whole_name_under_its_kernel_id(project, record):
    name = "decoder " * 200
    call, = record(project.build(f'rangegen_name_thread("{name}");')).of("thread")
    assert (call.text, call.id) == (name, call.thread)


def test_one_librarys_shutdown_silences_nobody(project, record):
    got = record(project.build("""
        rangegen_shutdown();
        rangegen_init(); rangegen_init(); RANGE_INNER_PUSH(); rangegen_shutdown(); rangegen_shutdown();
        RANGE_INNER_POP(); MARK_TICK();"""))
    assert got.outline() == ["push inner", "pop", "mark tick"]
