"""The rangegen-trace command: its options, output file, exit status and installation."""

import os
import signal
import socket

import pytest
from tracing import (CALLS, Trace, environment, in_private_mounts, names, needs_tracer, record)

from support import BUILD, SANITIZE, TRACER, cached, need, run

pytestmark = needs_tracer


def launch(folder, *words, before=(), env=None, **options):
    done = run(*before, TRACER, *words, env=environment(folder) | (env or {}), cwd=folder,
               **options)
    assert not list((folder / "tmp").iterdir())
    return done


def files(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != "tmp")


def test_the_command_keeps_its_arguments_streams_and_status(tmp_path):
    script = 'cat; echo "$@"; echo complaint >&2; exit 7'
    done = launch(tmp_path, "-o", "t.json", "sh", "-c", script, "sh", "-o", "a b", "--help",
                  input="typed\n", status=7)
    assert done.stdout == "typed\n-o a b --help\n"
    assert done.stderr.startswith("complaint\nrangegen-trace: wrote t.json: 0 ranges")
    assert Trace(tmp_path / "t.json").ranges == []


def test_the_command_inherits_no_descriptor_or_signal_setting(tmp_path):
    before = ["env", "--ignore-signal=CHLD,HUP"]
    for probe in ["grep", "^Sig[BI]", "/proc/self/status"], ["ls", "/proc/self/fd"]:
        assert launch(tmp_path, *probe, before=before).stdout == run(*before, *probe).stdout


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGUSR1])
def test_the_launcher_dies_of_the_commands_signal(tmp_path, number):
    record(tmp_path, "sh", "-c", f"kill -{int(number)} $$", status=-number)


def test_the_default_name_holds_the_process_id(tmp_path):
    pid = launch(tmp_path, "sh", "-c", "echo $$").stdout.strip()
    assert files(tmp_path) == [f"trace-{pid}.json"]


def test_patterns_in_the_name_expand_once(tmp_path):
    done = launch(tmp_path, "--output=%h %p %q{RANK} 100%%p.json", "sh", "-c", "echo $$",
                  env={"RANK": "3%p"})
    assert files(tmp_path) == [f"{socket.gethostname()} {done.stdout.strip()} 3%p 100%p.json"]


@pytest.mark.parametrize("options, message", [
    (["-o", "%q{NOT_SET}"], "the variable NOT_SET is not set"),
    (["-o", "%q{OPEN"], "needs a variable's name in braces"),
    (["-o", "%q"], "needs a variable's name in braces"),
    (["-o", "%x"], "unknown pattern %x"),
    (["-o", "end%"], "unknown pattern %;"),
    (["-o", "no/such\x1b/t.json"], "cannot write no/such\\x1b/t.json: No such file or directory"),
    (["-o", "tmp"], "cannot write tmp: Is a directory"),
    (["-o", ""], "cannot write : No such file or directory"),
    (["--frobnicate"], "unknown option --frobnicate"),
])
def test_a_fault_is_reported_before_the_command_runs(tmp_path, options, message):
    assert message in launch(tmp_path, *options, "touch", "ran", status=2).stderr
    assert files(tmp_path) == []


def test_an_output_without_permission_is_reported_before_the_command_runs(tmp_path):
    (tmp_path / "kept.json").touch(0o444)
    as_user = [need("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    done = launch(tmp_path, "-o", "kept.json", "touch", "ran", before=as_user, status=2)
    assert "cannot write kept.json: Permission denied" in done.stderr
    assert files(tmp_path) == ["kept.json"]


def test_an_unusable_temporary_folder_is_reported(tmp_path):
    done = launch(tmp_path, "touch", "ran", env={"TMPDIR": "missing"}, status=2)
    assert "temporary folder in missing: No such file or directory" in done.stderr
    assert files(tmp_path) == []


def test_help_version_and_usage(tmp_path):
    assert launch(tmp_path, "--help").stdout.startswith("usage: rangegen-trace [-o FILE]")
    version = cached("CMAKE_PROJECT_VERSION")
    assert launch(tmp_path, "--version").stdout == f"rangegen-trace {version}\n"
    assert "no command to run" in launch(tmp_path, status=2).stderr
    assert "-o needs a file name" in launch(tmp_path, "-o", status=2).stderr


@pytest.mark.parametrize("command, status, cause", [
    ("./missing", 127, "No such file or directory"), ("./old.json", 126, "Permission denied")])
def test_a_command_that_cannot_run_changes_no_file(tmp_path, command, status, cause):
    (tmp_path / "old.json").write_text("old")
    for output in "old.json", "new.json":
        done = launch(tmp_path, "-o", output, command, status=status)
        assert done.stderr == f"rangegen-trace: error: cannot run {command}: {cause}\n"
    assert files(tmp_path) == ["old.json"] and (tmp_path / "old.json").read_text() == "old"


def test_a_longer_old_trace_is_replaced(tmp_path):
    (tmp_path / "trace.json").write_text("old" * 10_000)
    assert len(record(tmp_path, CALLS, "forms").ranges) == 3


@pytest.mark.parametrize("own_status, status", [(0, 2), (5, 5)])
def test_a_trace_that_cannot_be_written_is_a_failure(tmp_path, own_status, status):
    done = launch(tmp_path, "-o", "/dev/full", "sh", "-c", f"exit {own_status}", status=status)
    assert done.stderr == "rangegen-trace: error: cannot write /dev/full: No space left on device\n"


def test_half_a_trace_is_not_left_on_a_full_disk(tmp_path):
    (tmp_path / "small").mkdir()
    small = in_private_mounts(f"mount -t tmpfs -o size=64k none '{tmp_path}/small'")
    done = launch(tmp_path, "-o", "small/t.json", CALLS, "many_labels",
                  before=[*small, "sh", "-c", '"$@"; echo $?; ls small', "sh"])
    assert done.stdout == "2\n"
    assert "cannot write small/t.json: No space left on device" in done.stderr


def test_a_process_that_cannot_reach_the_launcher_says_so(tmp_path):
    trace = record(tmp_path, "env", "-u", "RANGEGEN_TRACE_SPOOL", CALLS, "forms")
    assert "not recording: RANGEGEN_TRACE_SPOOL is not set" in trace.stderr


def test_an_installed_copy_works_after_it_is_moved(tmp_path):
    run(cached("CMAKE_COMMAND"), "--install", BUILD / "tracer", "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "moved here")
    (tmp_path / "link").symlink_to(prefix / "bin" / "rangegen-trace")
    trace = record(tmp_path, "sh", "-c", 'echo "$NVTX_INJECTION64_PATH"; "$0" spans', CALLS,
                   tracer=tmp_path / "link")
    assert trace.stdout.startswith(str(prefix.resolve()))
    assert names(trace.spans) == ["never ended", "there", "back"]
    assert list(prefix.rglob("man1/rangegen-trace.1"))

    os.unlink(trace.stdout.strip())
    assert "librangegen-trace.so: No such file" in run(tmp_path / "link", "true", status=2).stderr


@pytest.mark.skipif(bool(SANITIZE), reason="the sanitizers add symbols")
def test_the_library_exports_only_the_entry_points():
    library = TRACER.with_name("librangegen-trace.so")
    listing = run(need("nm"), "-D", "--defined-only", "-j", library)
    assert set(listing.stdout.split()) - {"InitializeInjectionNvtxExtension"} == {
        "InitializeInjectionNvtx2"}
