"""`batch: true`, against the recording tool. test_under_nsys.py has the real one."""

from collections import Counter

import pytest

pytestmark = pytest.mark.usefixtures("schemas")


@pytest.fixture
def batched(project, record):
    return lambda main, before="": record(project.build(main, before), mode="nsys")


def test_batched_ranges_nest_and_go_before_the_enclosing_pop(batched):
    got = batched("RANGE_OUTER(); RANGE_PROBE(); { RANGE_BUCKET(65535, 2, 0.25f); RANGE_PACKET(); }")
    assert got.outline()[0] == "push outer" and got.outline()[-1] == "pop"
    found = {event.text: event for event in got.of("batched")}
    probe, bucket, packet = found["probe"], found["bucket"], found["packet"]
    assert probe.begin <= bucket.begin <= packet.begin <= packet.end <= bucket.end <= probe.end
    assert (probe.domain, probe.category, probe.color) == ("Query Engine", "Memory traffic", 0xFF123456)
    assert (bucket.fields, packet.domain) == ({"size": 65535, "op": "max", "load": 0.25}, "comms")


def test_nested_ranges_with_whole_word_fields_keep_their_own_values(batched):
    got = batched("RANGE_OUTER(); for (uint64_t i = 0; i < 3; i++) { RANGE_CHUNK(i, 0.5); RANGE_CHUNK(~i, -1); }")
    assert [tuple(event.fields.values()) for event in got.of("batched")] == [
        pair for i in range(3) for pair in ((2**64 - 1 - i, -1), (i, 0.5))]


def test_each_thread_submits_all_of_its_own_many_at_a_time(batched):
    got = batched(before="""
        static void *work(void *p) {
            RANGE_OUTER();
            for (uint16_t i = 0; i < 5000; i++) { RANGE_BUCKET(i, 0, (float)(gettid() % 1000)); }
            return p;
        }""", main="""
        for (int round = 0; round < 2; round++) {
            pthread_t t[2];
            for (int i = 0; i < 2; i++) pthread_create(&t[i], 0, work, 0);
            for (int i = 0; i < 2; i++) pthread_join(t[i], 0);
        }""")
    assert Counter(e.fields["size"] for e in got.of("batched")) == {i: 4 for i in range(5000)}
    assert all(e.fields["load"] == e.thread % 1000 for e in got.of("batched"))
    assert len(got.of("batch")) < 1000


@pytest.mark.parametrize("main, expected", [
    ("RANGE_PROBE();", ["push probe", "pop"]),
    ("RANGE_PROBE(); RANGE_PROBE();", ["push probe", "batched probe", "pop"]),
    ('RANGE_OUTER(); RANGE_PROBE(); RANGEGEN_RANGE(RANGE_PROBE_ID, "own");',
     ["push outer", "push own", "pop", "batched probe", "pop"]),
    ("RANGE_OUTER(); RANGE_BUCKET(1, 99, 0);", ["push outer", "push bucket", "pop", "pop"]),
    ("RANGE_OUTER(); range_probe_handle h = RANGE_PROBE_START(); RANGE_PROBE_END(h);",
     ["push outer", "start probe", "end", "pop"]),
    ("RANGE_OUTER_PUSH(); RANGE_PROBE_PUSH(); RANGE_OUTER_POP(); RANGE_PROBE_POP(); MARK_TICK();",
     ["push outer", "pop", "batched probe", "mark tick"]),
    ("RANGE_OUTER(); RANGE_PACKET_PUSH(); RANGE_PROBE_PUSH(); RANGE_PACKET_POP(); rangegen_shutdown(); RANGE_PROBE_POP();",
     ["push outer", "batched packet", "batched probe", "pop"]),
    ("RANGE_OUTER(); { RANGE_PROBE(); } usleep(50000); { RANGE_PROBE(); } MARK_TICK();",
     ["push outer", "batched probe", "batched probe", "mark tick", "pop"]),
    ("RANGE_OUTER(); { RANGE_PROBE(); } RANGE_PROBE(); exit(0);", ["push outer", "batched probe", "batched probe"]),
], ids=["no enclosing range", "inside itself", "own text", "unnamed enum value", "start and end",
        "outlives the enclosing range", "two domains overlap", "old records", "exit"])
def test_nothing_is_held_back_where_it_could_be_lost(batched, main, expected):
    assert batched(main).outline() == expected


def test_deep_recursion_loses_nothing(batched):
    got = batched("RANGE_OUTER(); deep(199);", "static void deep(int n) { RANGE_PROBE(); if (n) deep(n - 1); }")
    assert len(got.of("batched")) + len(got.of("push")) == 201
    assert len(got.of("push")) == len(got.of("pop")) < 201


def test_a_thread_that_exits_inside_its_ranges_submits_them(batched):
    got = batched(before="static void *work(void *p) { RANGE_OUTER_PUSH(); { RANGE_PROBE(); } RANGE_PACKET_PUSH(); return p; }",
                  main="pthread_t t; pthread_create(&t, 0, work, 0); pthread_join(t, 0);")
    assert sorted(got.outline()) == ["batched packet", "batched probe", "push outer"]
    assert len({event.thread for event in got.events}) == 1


def test_what_a_running_thread_holds_at_exit_goes_as_spans_that_name_it(batched):
    got = batched(before="""
        static pthread_barrier_t ready;
        static void *work(void *p) { RANGE_OUTER(); { RANGE_BUCKET(7, 0, 0); } pthread_barrier_wait(&ready); pause(); return p; }""",
        main="pthread_t t; pthread_barrier_init(&ready, 0, 2); pthread_create(&t, 0, work, 0); pthread_barrier_wait(&ready);")
    outer, stray = got.events
    assert (stray.call, stray.fields["size"], stray.fields["from thread"]) == ("stray", 7, outer.thread)


def test_exit_handlers_that_run_later_send_directly(batched):
    got = batched("atexit(late); RANGE_OUTER(); RANGE_PROBE();", "static void late(void) { RANGE_OUTER_PUSH(); RANGE_PROBE(); }")
    assert got.outline() == ["push outer", "batched probe", "pop", "push outer", "push probe", "pop"]


def test_a_forked_child_does_not_repeat_its_parents_ranges(batched):
    got = batched("""
        RANGE_OUTER(); { RANGE_PROBE(); } RANGE_PROBE();
        if (!fork()) { RANGE_SEND(); RANGE_PACKET(); return 0; }
        wait(0);""")
    parent = got.events[0].process
    assert [(e.text, e.process) for e in got.of("batched")] == [("probe", parent)] * 2
    assert [e.text for e in got.of("push") if e.process != parent] == ["send", "packet"]


@pytest.mark.parametrize("mode", ["", "cupti"])
def test_a_tool_that_takes_no_batches_gets_each_range_directly(project, record, mode):
    got = record(project.build("RANGE_OUTER(); RANGE_PROBE();"), mode=mode)
    assert got.outline() == ["push outer", "push probe", "pop", "pop"]
