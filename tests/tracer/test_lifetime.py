"""Nothing is lost or written twice, however threads and processes end."""

import contextlib
import os
import pty
import re
import signal
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from tracing import (CALLS, LIFETIME, MANY, PROGRAMS, Trace, end, environment, in_private_mounts,
                     names, needs_tracer, record)

from support import SANITIZE, TRACER, need

pytestmark = needs_tracer


def test_threads_that_exit_keep_their_ranges(tmp_path):
    trace = record(tmp_path, LIFETIME, "short_threads")
    assert trace.counts() == {"short": 600, "left open": 200, "popped by a destructor": 200}
    assert len({event["tid"] for event in trace.ranges}) == 200
    assert all(event["args"] == {} for event in trace.named("popped by a destructor"))
    for event in trace.named("left open"):
        assert event["args"] == {"unfinished": True} and end(event) < trace.marks[-1]["ts"]


def test_threads_that_race_to_start_lose_nothing(tmp_path):
    trace = record(tmp_path, LIFETIME, "racing_threads")
    assert list(Counter(event["tid"] for event in trace.ranges).values()) == [MANY] * 6


def assert_counted_without_gaps(trace):
    numbers = [int(name) for name in names(trace.ranges) if name.isdigit()]
    assert numbers == list(range(len(numbers)))
    assert len(numbers) >= int(trace.stdout.split()[0]) >= MANY
    assert trace.only("for ever")["args"] == {"unfinished": True}
    assert trace.lost_calls == 0


def test_threads_still_running_at_exit_keep_their_ranges(tmp_path):
    trace = record(tmp_path, LIFETIME, "running_at_exit")
    assert_counted_without_gaps(trace)
    assert names(trace.marks) == ["atexit"]
    assert end(trace.only("for ever")) > trace.marks[0]["ts"]


def assert_open_ranges_were_closed(trace):
    assert_counted_without_gaps(trace)
    (last,), (span,) = trace.marks, trace.spans
    assert trace.only("open")["args"] == span["args"] == {"unfinished": True}
    assert min(end(trace.only("open")), trace.span_ends[span["id"]]["ts"]) >= last["ts"]


@pytest.mark.parametrize("number", [signal.SIGSEGV, signal.SIGABRT, signal.SIGKILL])
def test_a_crash_loses_nothing(tmp_path, number):
    trace = record(tmp_path, LIFETIME, "die", int(number), status=-number)
    assert_open_ranges_were_closed(trace)


def test_a_crash_of_a_child_loses_nothing(tmp_path):
    trace = record(tmp_path, "sh", "-c", '"$0" die 9; exit 3', LIFETIME, status=3)
    assert_open_ranges_were_closed(trace)


@contextlib.contextmanager
def job(folder, *command, before=(), stdin=subprocess.DEVNULL):
    """The launcher in a process group of its own, which ends with the block."""
    words = [*before, TRACER, "-o", folder / "trace.json", *command]
    with subprocess.Popen(words, env=os.environ | environment(folder), text=True, stdin=stdin,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          start_new_session=not before, preexec_fn=restore_signals) as launcher:
        try:
            yield launcher
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(launcher.pid, signal.SIGKILL)


def restore_signals():
    """Tests that run in the background or under nohup inherit these as ignored."""
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


def wait_until_ready(launcher):
    counted = launcher.stdout.readline()
    assert launcher.stdout.readline() == "ready\n"
    return counted


def finish(folder, launcher, status, stdout=""):
    stderr = launcher.communicate(timeout=120)[1]
    assert launcher.returncode == status, stderr
    assert not list((folder / "tmp").iterdir())
    return Trace(folder / "trace.json", stdout, stderr)


def test_ctrl_c_at_a_terminal_ends_the_command_and_keeps_the_trace(tmp_path):
    keyboard, terminal = pty.openpty()
    in_foreground = [need("setsid"), "--ctty"]
    with job(tmp_path, LIFETIME, "die", before=in_foreground, stdin=terminal) as launcher:
        counted = wait_until_ready(launcher)
        os.write(keyboard, b"\x03")
        assert_open_ranges_were_closed(finish(tmp_path, launcher, -signal.SIGINT, counted))
    os.close(keyboard)
    os.close(terminal)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_to_the_launcher_reaches_the_command(tmp_path, number):
    with job(tmp_path, LIFETIME, "die") as launcher:
        counted = wait_until_ready(launcher)
        launcher.send_signal(number)
        assert_open_ranges_were_closed(finish(tmp_path, launcher, -number, counted))


@pytest.mark.parametrize("kill", [os.kill, os.killpg])
def test_killing_the_launcher_leaves_no_process_or_file(tmp_path, kill):
    with job(tmp_path, LIFETIME, "die") as launcher:
        wait_until_ready(launcher)
        kill(launcher.pid, signal.SIGKILL)
        launcher.communicate(timeout=120)  # The pipes close when every process has ended.
    assert list(tmp_path.rglob("*")) == [tmp_path / "tmp"]


def test_temporary_files_are_private(tmp_path):
    no_umask = [need("setsid"), "sh", "-c", 'umask 0; exec "$@"', "sh"]
    with job(tmp_path, LIFETIME, "die", before=no_umask) as launcher:
        wait_until_ready(launcher)
        modes = [path.stat().st_mode & 0o777 for path in sorted((tmp_path / "tmp").rglob("*"))]
        launcher.terminate()
        finish(tmp_path, launcher, -signal.SIGTERM)
    assert modes == [0o700, 0o600, 0o600, 0o600]


def test_an_unloaded_plugin_keeps_its_names(tmp_path):
    trace = record(tmp_path, LIFETIME, "plugin", PROGRAMS / "libtracer_plugin.so")
    assert [(e["name"], e["cat"], e["args"]) for e in trace.ranges] == [
        ("pushed by the plugin", "shared", {"category": "plugin category"})] * 2
    assert names(trace.marks) == ["unloading"] * 2


@pytest.mark.parametrize("kernel", ["wipes on fork", "does not"])
def test_forked_children_record_once_and_inherit_names(tmp_path, kernel):
    trace = record(tmp_path, LIFETIME, "forks", kernel)
    assert trace.counts() == {"before": 5, "across": 1, "work": 3 * MANY, "inherited label": 3}
    assert list(Counter(event["pid"] for event in trace.named("work")).values()) == [MANY] * 3
    assert all(event["tid"] == event["pid"] for event in trace.ranges + trace.marks)
    assert {(e["cat"], e["args"]["category"]) for e in trace.named("inherited label")} == {
        ("inherited", "inherited category")}
    assert names(trace.spans) == ["across"]
    children = set(trace.processes) - {trace.only("across")["pid"]}
    assert sorted(mark["pid"] for mark in trace.marks) == sorted(children)


def test_exec_keeps_both_programs(tmp_path):
    trace = record(tmp_path, LIFETIME, "execs")
    assert trace.counts() == {"before": 5, "open at exec": 1, "work": MANY}
    assert {event["depth"] for event in trace.ranges} == {0}
    assert list(trace.processes.values()) == ["replacement"]


def test_a_background_child_is_waited_for(tmp_path):
    trace = record(tmp_path, "sh", "-c", '(sleep 0.2; "$0" work) & exit 4', LIFETIME, status=4)
    assert trace.counts() == {"work": MANY}


def test_a_daemon_that_records_is_waited_for(tmp_path):
    assert record(tmp_path, LIFETIME, "daemonizes").counts() == {"work": MANY}


def test_a_daemon_that_does_not_record_is_not_waited_for(tmp_path):
    script = "setsid sleep 600 >/dev/null 2>&1 & echo $!"
    trace = record(tmp_path, "sh", "-c", script, timeout=120)
    os.kill(int(trace.stdout), signal.SIGKILL)
    assert "0 ranges" in trace.stderr


def test_the_wait_for_a_child_can_be_interrupted(tmp_path):
    with job(tmp_path, "sh", "-c", '"$0" die 2>&- &', LIFETIME) as launcher:
        counted = wait_until_ready(launcher)
        assert "waiting for processes that sh left running" in launcher.stderr.readline()
        launcher.send_signal(signal.SIGINT)
        assert launcher.wait(timeout=120) == 0
        assert "still running" in launcher.stderr.read()
    assert_open_ranges_were_closed(Trace(tmp_path / "trace.json", counted))
    assert not list((tmp_path / "tmp").iterdir())


def test_a_signal_handler_may_interrupt_a_call(tmp_path):
    trace = record(tmp_path, LIFETIME, "interrupted")
    work, handler = map(int, trace.stdout.split())
    assert trace.counts() == {"work": work, "handler": handler}


def test_a_program_may_take_every_descriptor(tmp_path):
    trace = record(tmp_path, LIFETIME, "closes_files", tmp_path / "own", env={"TMPDIR": "tmp"},
                   cwd=tmp_path)
    assert trace.counts() == {"work": 2 * MANY}


def assert_loss_is_reported(trace, cause):
    assert trace.stdout == "survived\n"
    assert re.search(rf"incomplete: {trace.lost_calls} NVTX calls .*/tmp/.*: {cause}", trace.stderr)
    recorded = sum(1 if event["args"] else 2 for event in trace.ranges)
    assert recorded > 0 and recorded + trace.lost_calls == 2 * 11 * MANY


def test_a_full_disk_is_reported_and_the_program_goes_on(tmp_path):
    small = in_private_mounts('mount -t tmpfs -o size=2m none "$TMPDIR"', environment(tmp_path))
    trace = record(tmp_path, LIFETIME, "fills_disk", before=small)
    assert_loss_is_reported(trace, "No space left on device")


def test_a_file_size_limit_is_reported_and_the_program_goes_on(tmp_path):
    assert_loss_is_reported(record(tmp_path, LIFETIME, "fills_disk", 600_000), "File too large")


@pytest.mark.skipif(bool(SANITIZE), reason="the sanitizers hold on to freed memory")
def test_memory_stays_flat_over_ten_million_ranges(tmp_path):
    def peak_kilobytes(count):
        """Of the program, and of the launcher once it has all but finished the trace."""
        (tmp_path / "trace.json").unlink(missing_ok=True)
        os.mkfifo(tmp_path / "trace.json")
        with job(tmp_path, CALLS, "volume", str(count)) as launcher:
            with open(tmp_path / "trace.json", "rb", buffering=0) as pipe:
                lines = 0
                while lines < count:  # The ends of start/end ranges make a tenth more.
                    chunk = pipe.read(1 << 20)
                    assert chunk
                    lines += chunk.count(b"\n")
                status = Path(f"/proc/{launcher.pid}/status").read_text()
                while pipe.read(1 << 20):
                    pass
            stdout, stderr = launcher.communicate(timeout=120)
        assert f": {count} ranges" in stderr
        assert re.search(rf" {count * 8 // 10} .* same\n", stderr)
        return int(stdout), int(re.search(r"VmHWM:\s*(\d+)", status)[1])

    for small, large in zip(peak_kilobytes(1_000_000), peak_kilobytes(10_000_000)):
        assert large < small + 1024
