"""RANGEGEN_CHECK, which needs no profiler."""

import re
import signal

import pytest
from support import run

ON = {"RANGEGEN_CHECK": 1}
IN_THREAD = "pthread_t t; pthread_create(&t, 0, work, 0); pthread_join(t, 0);"
FAULTS = {
    "crossed": ("", "RANGE_ACQUIRE_GPU_PUSH(); RANGE_INNER_PUSH(); RANGE_ACQUIRE_GPU_POP(); RANGE_INNER_POP();",
                '"engine/scheduling/acquire_gpu" is crossed: it is popped while "engine/scheduling/inner" is open'),
    "orphan": ("", "RANGE_OUTER_POP();", '"outer" is popped with no push'),
    "orphan inside another": ("", "RANGE_API(); RANGE_INNER_POP();",
                              '"engine/scheduling/inner" is popped with no push while "engine/api" is open'),
    "ended twice": ("", """range_send_handle a = RANGE_SEND_START(); RANGE_SEND_END(a);
                    range_send_handle b = RANGE_SEND_START(); RANGE_SEND_END(a); RANGE_SEND_END(b);""",
                    '"comms/send" is ended twice'),
    "open at exit": ("", "RANGE_SEND_PUSH();", '"comms/send" is still open at process exit'),
    "never ended": ("", "(void)RANGE_SEND_START();", '"comms/send" was started and is still open at process exit'),
    "open at thread exit": ("RANGE_SEND_PUSH();", IN_THREAD + "MARK_TICK();", '"comms/send" is still open at thread exit'),
    "open on a running thread": ("RANGE_SEND(); pthread_barrier_wait(&ready); pause();", """
        pthread_t t; pthread_barrier_init(&ready, 0, 2); pthread_create(&t, 0, work, 0); pthread_barrier_wait(&ready);""",
        '"comms/send" is still open at process exit'),
}


def build(project, thread, main):
    return project.build(main, before=f"pthread_barrier_t ready; void *work(void *p) {{ {thread} return p; }}")


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_is_reported_once_by_name(project, record, fault):
    thread, main, message = FAULTS[fault]
    program = build(project, thread, main)
    for done in run(program, env=ON), record(program, env=ON, mode="nsys"):
        assert re.fullmatch(rf"rangegen: thread \d+: {re.escape(message)}\n", done.stderr)
    assert message in run(program, env={"RANGEGEN_CHECK": "abort"}, status=-signal.SIGABRT).stderr
    assert record(program).stderr == ""


def test_a_pop_on_another_thread_names_both_threads(project):
    done = run(build(project, 'rangegen_name_thread("decoder 3"); printf("%d ", gettid()); RANGE_SEND_POP();',
                     'RANGE_SEND_PUSH();' + IN_THREAD + 'printf("%d", gettid());'), env=ON)
    worker, main = done.stdout.split()
    assert done.stderr.splitlines() == [
        f'rangegen: thread {worker} (decoder 3): "comms/send" is popped with no push',
        f'rangegen: thread {main}: "comms/send" is still open at process exit']


def test_a_correct_program_reports_nothing(project):
    done = run(project.build(before="""
        static range_query_handle query;
        static void deep(int n) { RANGE_INNER(); if (n) deep(n - 1); }
        static void *work(void *p) { deep(1000); RANGE_QUERY_END(query, 1); return p; }""", main="""
        RANGE_OUTER();
        RANGE_INNER_PUSH(); RANGE_SEND_PUSH(); RANGE_INNER_POP(); RANGE_SEND_POP();
        range_send_handle inherited = RANGE_SEND_START();
        if (!fork()) exit(0);
        int status; wait(&status); assert(status == 0);
        RANGE_SEND_END(inherited);
        for (int i = 0; i < 3; i++) { query = RANGE_QUERY_START(1); """ + IN_THREAD + """ }
        puts(RANGE_INNER_ENABLED() ? "checked" : "off");"""), env={"RANGEGEN_CHECK": "abort"})
    assert (done.stdout, done.stderr) == ("checked\n", "")
