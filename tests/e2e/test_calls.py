"""Each way to call a range, as the recording tool sees it."""

import pytest
from support import run


def test_a_range_carries_its_label_color_domain_and_category(project, record, language):
    got = record(project.build("RANGE_OUTER(); RANGE_ACQUIRE_GPU(); RANGE_INNER();", language=language))
    assert got.outline() == ["push outer", "push Acquire GPU", "push inner", "pop", "pop", "pop"]
    assert [event.domain for event in got.events] == ["", *["Query Engine"] * 4, ""]
    _, gpu, inner = got.of("push")
    assert (gpu.color, gpu.category, gpu.registered) == (0xFFFF0000, "scheduling", 1)
    assert inner.color == 0xFFFFA500


def test_push_pop_and_the_typed_functions(project, record, language):
    got = record(project.build("""
        RANGE_INNER_PUSH(); RANGE_INNER_POP();
        void (*push)(size_t, const char *) = range_copy_push;
        push(1, "up"); range_copy_pop();
        range_all_reduce_push(2, 1); range_all_reduce_pop();""", language=language))
    assert [e.text for e in got.of("push")] == ["inner", "Copy up", "all_reduce"]
    assert len(got.of("pop")) == 3


def test_every_way_out_of_a_block_closes_the_range(project, record, language):
    got = record(project.build(language=language, before="""
        static int early(int n) { RANGE_INNER(); if (n) { return 1; } MARK_TICK(); return 2; }""",
        main="""
        early(argc);
        for (int i = 0;; i++) { RANGE_SEND(); if (i == 0) continue; break; }
        { RANGE_OUTER(); if (argc) goto out; }
        out: MARK_TICK();"""))
    assert got.outline() == ["push inner", "pop", *["push send", "pop"] * 2, "push outer", "pop",
                             "mark tick"]


def test_an_exception_closes_the_range(project, record):
    got = record(project.build(language="cpp", main="""
        try { RANGE_INNER(); RANGE_SCAN(); throw 1; } catch (int) { MARK_TICK(); }"""))
    assert got.outline() == ["push inner", "push scan", "pop", "pop", "mark tick"]


def test_pthread_exit_closes_the_range_with_fexceptions(project, record):
    got = record(project.build(flags=["-fexceptions"],
        before="static void *work(void *p) { RANGE_INNER(); pthread_exit(p); }",
        main="pthread_t t; pthread_create(&t, 0, work, 0); pthread_join(t, 0);"))
    assert got.outline() == ["push inner", "pop"]


COUNT_EVALUATIONS = """
    int n = 0;
    { RANGE_COPY((size_t)++n, "x"); }
    RANGE_SIGNED_PUSH((int8_t)++n); RANGE_SIGNED_POP();
    range_query_handle q = RANGE_QUERY_START((uint64_t)++n); RANGE_QUERY_END(q, ++n);
    RANGE_SCAN_PUSH(); RANGE_SCAN_POP(++n, "x");
    { RANGE_QUERY(0); RANGE_QUERY_RESULT(++n); }
    { RANGE_ALL_REDUCE(0, ++n); RANGE_FLAG(++n); }
    MARK_SPILL((size_t)++n);
    COUNTER_QUEUE_DEPTH(++n);
    { RANGEGEN_RANGE(RANGE_INNER_ID, (++n, "x")); }
    RANGE_SEND_END((++n, RANGE_SEND_START()));
    printf("%d %d", n, RANGE_SEND_ENABLED() + MARK_TICK_ENABLED() + COUNTER_LOAD_ENABLED());"""


def test_arguments_are_evaluated_once_if_on_and_never_if_off(project, record, language):
    program = project.build(COUNT_EVALUATIONS, language=language)
    assert record(program).stdout == "12 3"
    assert run(program).stdout == "0 0"
    assert record(program, env={"RANGEGEN_FILTER": "-*"}).stdout == "0 0"
    compiled_out = project.build(COUNT_EVALUATIONS, language=language,
                                 defines=("-DRANGES_MAX_VERBOSITY=-1",))
    assert record(compiled_out).stdout == "0 0"


def test_a_handle_is_ended_on_another_thread_and_a_zeroed_one_is_ignored(project, record, language):
    got = record(project.build(language=language, before="""
        static void *finish(void *h) { RANGE_SEND_END(*(range_send_handle *)h); return 0; }""",
        main="""
        range_send_handle none = {0}, h = RANGE_SEND_START();
        RANGE_SEND_END(none);
        pthread_t t; pthread_create(&t, 0, finish, &h); pthread_join(t, 0);"""))
    start, end = got.events
    assert (start.text, end.call, end.id, end.domain) == ("send", "end", start.id, "comms")
    assert end.thread != start.thread


def test_labels_show_their_call_site(project, record, language):
    got = record(project.build(language=language, before="""
        static void load(void) { RANGE_API(); }
        static void store(void) { RANGE_API_PUSH(); RANGE_API_POP(); }""", main="""
        load(); store(); load();
        #line 70 "some/folder/kernel.cu"
        { RANGE_HERE(); }
        { RANGE_HERE(); RANGE_STEP(-3, 0.1f); }
        range_api_push(); range_api_pop();
        range_step_push(1, 2); range_step_pop();"""))
    assert [(e.text, e.registered) for e in got.of("push")] == [
        ("load", 1), ("store", 1), ("load", 1), ("kernel.cu:70 {main}", 1),
        ("kernel.cu:71 {main}", 1), ("main step -3 of 0.1", 0), ("api", 1), ("step step 1 of 2", 0)]
    assert [call.text for call in got.of("string")].count("load") == 1


def test_many_functions_share_one_function_range(project, record):
    names = [f"f{i}" for i in range(300)]
    got = record(project.build(
        before="\n".join(f"static void {name}(void) {{ RANGE_API(); }}" for name in names),
        main="for (int i = 0; i < 2; i++) {" + "".join(f"{name}();" for name in names) + "}"))
    assert [e.text for e in got.of("push")] == names * 2
    assert len(got.of("string")) == len(names) + 1


@pytest.mark.parametrize("ceiling", [0, -1])
def test_a_timer_counts_with_no_profiler_and_when_compiled_out(project, language, ceiling):
    done = run(project.build(language=language, defines=(f"-DRANGES_MAX_VERBOSITY={ceiling}",), main="""
        uint64_t total[3] = {5, 0, 0}, *next = total;
        { RANGE_INNER_TIMED(next++); usleep(2000); }
        { RANGE_QUERY_TIMED(next++, 7); usleep(2000); RANGE_QUERY_RESULT(1); }
        { RANGEGEN_RANGE_TIMED(next++, RANGE_SEND_ID, NULL); usleep(2000); }
        { RANGE_INNER_TIMED(NULL); }
        printf("%d %lu %lu %lu", (int)(next - total), total[0], total[1], total[2]);"""))
    evaluated, *totals = map(int, done.stdout.split())
    assert evaluated == 3 and min(totals) >= 2_000_000


def test_a_timed_range_is_also_a_range(project, record):
    got = record(project.build('uint64_t ns = 0; RANGE_COPY_TIMED(&ns, 8, "up");'))
    assert got.outline()[0] == "push Copy up" and got.outline()[-1] == "pop"


def test_a_constexpr_function_has_its_range_at_run_time_only(project, record):
    got = record(project.build(language="cpp", flags=["-std=c++14"], before="""
        constexpr int twice(int n) { RANGE_INNER(); RANGE_SCAN(); RANGE_SCAN_RESULT(n, "x"); return 2 * n; }
        static_assert(twice(2) == 4, "");""", main="return twice(argc) - 2;"))
    assert [e.text for e in got.of("push")] == ["inner", "scan"] and len(got.of("pop")) == 2


def test_what_a_tool_returns_changes_nothing(project, record):
    got = record(project.build("""
        { RANGE_INNER(); } range_send_handle h = RANGE_SEND_START(); RANGE_SEND_END(h);
        rangegen_end(rangegen_start(RANGE_SEND_ID, NULL));"""), mode="failing")
    assert got.outline() == ["push inner", "pop", *["start send", "end"] * 2]
    assert [e.id for e in got.of("end")] == [0, 0]


@pytest.mark.parametrize("mode", ["cupti", "core"])
def test_a_tool_with_no_handles_gets_labels_as_text(project, record, mode):
    got = record(project.build("RANGE_ACQUIRE_GPU(); RANGE_API(); RANGE_PROBE(); MARK_TICK();"), mode=mode)
    assert got.outline() == ["push Acquire GPU", "push main", "push probe", "mark tick", *["pop"] * 3]
    assert not any(e.registered for e in got.of("push"))


def test_a_range_leaves_errno_alone(project):
    run(project.build(before="#include <errno.h>", main="errno = 77; { RANGE_INNER(); } return errno;"),
        env={"RANGEGEN_ROCTX": 1, "NVTX_INJECTION64_PATH": "/no/such/tool.so"}, status=77)
