"""The same calls under the real Nsight Systems, read back from its SQLite export."""

from collections import Counter

import pytest
from support import missing, nsys

EVERY_FORM = """
    rangegen_name_thread("a name of more than fifteen characters");
    uint64_t ns = 0;
    RANGE_OUTER();
    { RANGE_ACQUIRE_GPU_TIMED(&ns); RANGE_INNER_PUSH(); RANGE_INNER_POP(); }
    { RANGE_API(); RANGE_COPY(4096, "h2d"); }
    range_signed_push(-4); range_signed_pop();
    { RANGE_REAL(0.5f); RANGE_FLAG(true); RANGE_ADDRESS((void *)0xabc); RANGE_ALL_REDUCE(1, 2); }
    { RANGE_EVERY_TYPE(-128, "one", -32768, INT32_MIN, INT64_MIN, 255, 65535, NULL, UINT32_MAX,
                       UINT64_MAX, -7, 12345, 1.5f, -2.25, true, (void *)0x1234, -5, -9); }
    { RANGE_SCAN(); RANGE_SCAN_RESULT(12, "done"); }
    { RANGE_QUERY(5); RANGE_QUERY_RESULT(50); }
    range_query_handle q = RANGE_QUERY_START(6);
    pthread_t t; pthread_create(&t, 0, finish, &q); pthread_join(t, 0);
    MARK_SPILL(9); MARK_RETRY(1, "busy"); COUNTER_QUEUE_DEPTH(-2); COUNTER_LOAD(0.75);
    { RANGE_PROBE(); RANGE_BUCKET(3, 0, 0.25f); }
    rangegen_range_info info;
    memset(&info, 0, sizeof info);
    info.domain = "plugin", info.category = "tasks", info.name = "task", info.color = 0xff010203;
    { RANGEGEN_RANGE(rangegen_define(&info), "task 7"); }
    rangegen_name_cuda_device(0, "gpu");"""
FINISH = "static void *finish(void *q) { RANGE_QUERY_END(*(range_query_handle *)q, 60); return 0; }"


def only(report, label):
    event, = report.labelled(label)
    return event


def inside(inner, outer):
    return inner.thread == outer.thread and outer.start <= inner.start <= inner.end <= outer.end


def test_every_form_arrives_with_its_values(project, tmp_path, language, schemas):
    report = nsys.profile(tmp_path, project.build(EVERY_FORM, FINISH, language=language))
    outer, gpu = only(report, "outer"), only(report, "Acquire GPU")
    assert (gpu.domain, gpu.category, gpu.color, outer.domain) == ("Query Engine", "scheduling", 0xFFFF0000, "")
    assert gpu.thread_name == "a name of more than fifteen characters"
    assert inside(only(report, "inner"), gpu) and inside(gpu, outer)
    assert inside(only(report, "Copy h2d"), only(report, "main"))
    assert [only(report, name).value for name in ("signed", "real", "flag", "spill")] == [-4, 0.5, 1, 9]
    assert {name: only(report, name).fields for name in ("Copy h2d", "address", "all_reduce", "scan", "retry")} == {
        "Copy h2d": {"bytes": 4096, "direction": "h2d"}, "address": {"1st": "0xabc"},
        "all_reduce": {"Message size [bytes]": 1, "op": "max"}, "scan": {"rows": 12, "note": "done"},
        "retry": {"op": "product", "why": "busy"}}
    assert only(report, "every_type").fields == [
        dict(a=-128, b=-32768, c=-2**31, d=-2**63, e=255, f=65535, g=2**32 - 1, h=2**64 - 1, i=-7, j=12345,
             k=1.5, l=-2.25, m=1, n="0x1234", o="low", p=-9, s="one"), dict(t="(null)")]

    block, result, span, end = report.labelled("query")
    assert [(e.kind, e.value) for e in (block, result, span, end)] == [("range", 5), ("mark", 50), ("span", 6), ("mark", 60)]
    assert block.start <= result.start <= block.end and span.start <= end.start <= span.end
    assert span.end_thread == end.thread != span.thread

    probe, bucket, task = (only(report, name) for name in ("probe", "bucket", "task 7"))
    assert inside(bucket, probe) and inside(probe, outer)
    assert (probe.color, probe.category) == (0xFF123456, "Memory traffic")
    assert bucket.fields.items() >= {"size": 3, "op": "sum", "load": 0.25}.items()
    assert ("_begin" in bucket.fields) == nsys.takes_batches()
    assert (task.domain, task.category, task.color) == ("plugin", "tasks", 0xFF010203)
    assert [tuple(row) for row in report.db.execute(
        "SELECT s.value, coalesce(d.intVal, d.doubleVal) FROM GENERIC_EVENTS e"
        " JOIN GENERIC_EVENT_DATA d USING (genericEventId) JOIN GENERIC_EVENT_TYPES t USING (typeId)"
        " JOIN StringIds s ON s.id = t.nameId ORDER BY e.timestamp")] == [("queue_depth", -2), ("Load factor", 0.75)]


def test_an_nsys_with_no_schemas_or_batches_loses_nothing(project, tmp_path):
    report = nsys.profile(tmp_path, project.build(EVERY_FORM, FINISH), nsys=nsys.find(2024))
    assert inside(only(report, "bucket"), only(report, "probe")) and inside(only(report, "scan"), only(report, "outer"))
    assert only(report, "queue_depth").value == -2
    assert {event.label for event in report.events if event.kind == "mark"} >= {
        "Copy h2d (bytes=4096, direction=h2d)", "scan (rows=12, note=done)", "bucket (size=3, op=sum, load=0.25)"}


@pytest.mark.parametrize("year", [None, 2025])
def test_batched_ranges_that_nest_or_alternate_lose_nothing(project, tmp_path, year):
    report = nsys.profile(tmp_path, project.build("""
        RANGE_ACQUIRE_GPU();
        for (int i = 0; i < 1000; i++) { RANGE_PROBE(); { RANGE_BUCKET(1, 0, 0); } { RANGE_PROBE(); RANGE_INNER(); } }
        RANGE_SEND();"""), nsys=nsys.find(year))
    assert Counter(event.label for event in report.events) == {
        "Acquire GPU": 1, "probe": 2000, "bucket": 1000, "inner": 1000, "send": 1}
    assert {(event.color, event.category) for event in report.labelled("probe")} == {(0xFF123456, "Memory traffic")}


def test_an_excluded_domain_closes_its_gates(project, tmp_path, schemas):
    program = project.build('RANGE_SEND(); RANGE_INNER(); printf("on: %d%d\\n", RANGE_SEND_ENABLED(), RANGE_INNER_ENABLED());')
    report = nsys.profile(tmp_path, program, options=["--nvtx-domain-exclude=comms"])
    assert "on: 01" in report.stdout and [event.label for event in report.events] == ["inner"]


def test_a_range_triggers_a_capture_that_has_its_batched_ranges(project, tmp_path):
    program = project.build("""
        RANGE_OUTER(); { RANGE_SEND(); } { RANGE_PACKET(); }
        { RANGE_ACQUIRE_GPU(); RANGE_INNER(); for (int i = 0; i < 10; i++) { RANGE_PROBE(); } }
        RANGE_SEND();""")
    report = nsys.profile(tmp_path, program, options=["-c", "nvtx", "-p", "Acquire GPU@Query Engine", "--kill", "none"])
    assert Counter(event.label for event in report.events) == {"Acquire GPU": 1, "inner": 1, "probe": 10}


def test_every_batched_range_is_on_its_own_thread(project, tmp_path):
    report = nsys.profile(tmp_path, project.build(before="""
        static void *work(void *leave_open) {
            RANGE_OUTER_PUSH();
            for (int i = 0; i < 50000; i++) { RANGE_PROBE(); }
            if (!leave_open) RANGE_OUTER_POP();
            return 0;
        }""", main="""
        pthread_t t[2];
        for (int i = 0; i < 2; i++) pthread_create(&t[i], 0, work, i ? t : NULL);
        for (int i = 0; i < 2; i++) pthread_join(t[i], 0);
        work(t); exit(0);"""))
    outers = {event.thread: event for event in report.labelled("outer")}
    probes = report.labelled("probe")
    assert Counter((event.kind, event.thread) for event in probes) == {("range", thread): 50000 for thread in outers}
    # nsys gives a range that is never popped no true times, so only one thread's can be compared.
    assert len(outers) == 3 and sum(inside(event, outers[event.thread]) for event in probes) >= 50000


def test_batched_ranges_of_a_thread_that_is_running_at_exit_are_kept(project, tmp_path, schemas):
    if not nsys.takes_batches():
        missing("batching needs nsys 2026.1")
    report = nsys.profile(tmp_path, project.build(before="""
        static pthread_barrier_t ready;
        static void *work(void *p) { RANGE_OUTER(); { RANGE_PROBE(); } pthread_barrier_wait(&ready); pause(); return p; }""",
        main="pthread_t t; pthread_barrier_init(&ready, 0, 2); pthread_create(&t, 0, work, 0); pthread_barrier_wait(&ready);"))
    probe = only(report, "probe")
    assert (probe.kind, probe.fields["from thread"]) == ("span", only(report, "outer").thread)


def test_a_forked_child_has_the_ranges_that_its_parent_used(project, tmp_path, schemas):
    report = nsys.profile(tmp_path, project.build(before="""
        static void work(size_t n) {
            RANGE_ACQUIRE_GPU(); RANGE_API(); RANGE_ALL_REDUCE(n, 1); RANGE_PROBE(); MARK_SPILL(n); COUNTER_QUEUE_DEPTH(1);
            RANGE_SEND_END(RANGE_SEND_START()); RANGEGEN_RANGE(rangegen_define(&(rangegen_range_info){.name = "task"}));
        }""", main="work(7); if (!fork()) { work(7); if (!fork()) work(7); else wait(0); exit(0); } wait(0);"),
        options=["--trace-fork-before-exec=true"])
    seen = {}
    for event in report.events:
        fields = event.fields if event.label == "all_reduce" else event.value
        seen.setdefault(event.thread, []).append((event.label, event.domain, event.category, fields))
    assert list(seen.values()) == 3 * [[
        ("Acquire GPU", "Query Engine", "scheduling", None), ("work", "Query Engine", "", None),
        ("all_reduce", "comms", "", {"Message size [bytes]": 7, "op": "product"}),
        ("probe", "Query Engine", "Memory traffic", None), ("spill", "Query Engine", "Memory traffic", 7),
        ("send", "comms", "", None), ("task", "", "", None)]]
    assert report.db.execute("SELECT count(*) FROM GENERIC_EVENTS").fetchone()[0] == 3


def test_a_runtime_that_is_first_used_in_a_forked_child_loses_no_batched_range(project, tmp_path):
    plugin = project.build(before="void work(void) { RANGE_INNER(); RANGE_PROBE(); }")
    report = nsys.profile(tmp_path, project.build("""
        MARK_TICK();
        void (*work)(void); *(void **)&work = dlsym(dlopen(argv[1], RTLD_NOW), "work");
        if (!fork()) work(); else wait(0);"""), plugin, options=["--trace-fork-before-exec=true"])
    assert [event.label for event in report.events] == ["tick", "inner", "probe"]


def test_faulty_nesting_and_two_runtimes_do_not_upset_it(project, tmp_path):
    plugin = project.build(before="void work(void) { RANGE_ACQUIRE_GPU(); RANGE_PROBE(); }")
    report = nsys.profile(tmp_path, project.build("""
        RANGE_SEND_POP(); RANGE_INNER();
        void *plugin = dlopen(argv[1], RTLD_NOW); void (*work)(void);
        *(void **)&work = dlsym(plugin, "work"); work(); dlclose(plugin);
        MARK_SPILL(1);"""), plugin)
    assert [(event.label, event.category) for event in report.events] == [
        ("inner", "scheduling"), ("Acquire GPU", "scheduling"), ("probe", "Memory traffic"), ("spill", "Memory traffic")]
