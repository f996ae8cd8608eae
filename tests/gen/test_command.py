"""The command line, and what generate does to files."""

import os
import pty
import re
import resource
import subprocess

import pytest
from specs import contents, write
from support import RANGEGEN, ROOT, run

SPEC = "ranges:\n  - {name: load, docstring: Reads it.}\n"


@pytest.fixture
def folder(tmp_path):
    write(tmp_path, SPEC)
    return tmp_path


def generate(folder, *options, **how):
    return run(RANGEGEN, "generate", "ranges.yaml", *options, cwd=folder, **how)


def test_by_default_three_files_land_in_the_current_directory(folder):
    done = generate(folder)
    assert done.stdout + done.stderr == ""
    assert sorted(contents(folder)) == ["ranges.c", "ranges.h", "ranges.md", "ranges.yaml"]


@pytest.mark.parametrize("options", [
    ["-o", "a/b c", "--name", "my lib.v2", "--emit", "json,nsys-report"],
    ["-oa/b c/", "--name=my lib.v2", "--emit=json", "--emit=nsys-report"],
])
def test_options_choose_the_directory_the_name_and_the_formats(folder, options):
    generate(folder, *options)
    assert sorted(contents(folder / "a" / "b c")) == ["my lib.v2.json", "my lib.v2_summary.py"]


def test_a_spec_whose_name_starts_with_a_dash_follows_two(tmp_path):
    write(tmp_path, SPEC, "-x.1.yml")
    run(RANGEGEN, "generate", "--emit", "header", "--", "-x.1.yml", cwd=tmp_path)
    assert (tmp_path / "-x.1.h").exists()


@pytest.mark.parametrize("arguments, message", [
    ("", "no command"),
    ("genrate ranges.yaml", 'did you mean "generate"?'),
    ("generate", "too few arguments"),
    ("schema ranges.yaml", "too many arguments"),
    ("generate ranges.yaml --stict", 'did you mean "--strict"?'),
    ("generate ranges.yaml --docs x", 'unknown option "--docs"'),
    ("generate ranges.yaml -o", "-o needs a value"),
    ("generate ranges.yaml -o a -o b", "-o is given twice"),
    ("generate ranges.yaml --strict=no", "--strict takes no value"),
    ("generate ranges.yaml --emit header,markdwn", 'did you mean "markdown"?'),
    ("generate ranges.yaml --name ../up", "cannot stand in an #include"),
    ('generate ranges.yaml --name a"b', "cannot stand in an #include"),
    ("generate ranges.yaml --name a??=", "cannot stand in an #include"),
    ("generate absent.yaml", 'cannot read "absent.yaml": No such file'),
    ("generate .", 'cannot read ".": Is a directory'),
    ("generate ranges.yaml -o ranges.yaml/out", "Not a directory"),
])
def test_wrong_usage_and_io_errors_exit_with_2(folder, arguments, message):
    done = run(RANGEGEN, *arguments.split(), cwd=folder, status=2)
    assert done.stderr.startswith("rangegen: error: ") and message in done.stderr
    assert list(contents(folder)) == ["ranges.yaml"]


def test_help_and_version_go_to_standard_output():
    assert run(RANGEGEN, "check", "-h").stdout == run(RANGEGEN, "--help").stdout != ""
    assert re.fullmatch(r"rangegen \d+\.\d+\.\d+\n", run(RANGEGEN, "--version").stdout)


def test_the_man_page_has_every_command_option_and_format():
    manual = (ROOT / "docs" / "rangegen.1").read_text().replace("\\-", "-")
    words = re.findall(r"^  ([-\w]+)", run(RANGEGEN, "--help").stdout, re.M)
    assert len(words) > 10 and [word for word in words if word not in manual] == []


def test_a_warning_fails_only_when_strict(folder):
    write(folder, "ranges: [load]")
    assert "ranges.yaml:1:10: error: " in generate(folder, "--strict", status=1).stderr
    assert not (folder / "ranges.h").exists()
    assert "ranges.yaml:1:10: warning: " in generate(folder).stderr


@pytest.mark.parametrize("variables, colored", [
    ({}, True), ({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)])
def test_messages_are_colored_on_a_terminal(tmp_path, variables, colored):
    reader, terminal = pty.openpty()
    subprocess.run([RANGEGEN, "check", write(tmp_path, "ranges: [load]")], stderr=terminal,
                   env={"TERM": "xterm"} | variables, check=True)
    shown = os.read(reader, 4096)
    os.close(reader)
    os.close(terminal)
    assert b"warning:" in shown and (b"\x1b[" in shown) == colored


def test_only_files_whose_content_changes_are_touched(folder):
    generate(folder)
    for path in folder.iterdir():
        os.utime(path, (1, 1))
    write(folder, SPEC.replace("Reads", "Loads"))
    generate(folder)
    assert [path.name for path in folder.iterdir() if path.stat().st_mtime == 1] == ["ranges.c"]


def test_a_faulty_spec_changes_no_file(folder):
    generate(folder, "-o", "out")
    before = contents(folder / "out")
    write(folder, SPEC + "  - {name: store, color: grean}")
    generate(folder, "-o", "out", status=1)
    assert contents(folder / "out") == before


def test_a_file_that_cannot_be_written_keeps_the_others_from_being(folder):
    (folder / "out" / "ranges.md").mkdir(parents=True)
    assert "not a regular file" in generate(folder, "-o", "out", status=2).stderr
    assert [path.name for path in (folder / "out").iterdir()] == ["ranges.md"]


def test_running_out_of_space_changes_no_file(folder):
    generate(folder, "-o", "out")
    before = contents(folder / "out")
    write(folder, SPEC + "  - store")
    done = generate(folder, "-o", "out", status=2,
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert "cannot write" in done.stderr and contents(folder / "out") == before


def test_the_spec_is_never_overwritten(tmp_path):
    spec = write(tmp_path, {"ranges": []}, "ranges.json")
    before = contents(tmp_path)
    done = run(RANGEGEN, "generate", spec, "--emit", "header,json", cwd=tmp_path, status=2)
    assert "is the spec itself" in done.stderr and contents(tmp_path) == before


def test_links_and_modes_survive(folder):
    write(folder, "old", "real.md").chmod(0o600)
    (folder / "ranges.md").symlink_to("real.md")
    generate(folder, umask=0o027)
    assert (folder / "ranges.md").is_symlink() and "load" in (folder / "real.md").read_text()
    assert [(folder / name).stat().st_mode & 0o777 for name in ("real.md", "ranges.h")] == [
        0o600, 0o640]


def test_a_full_standard_output_is_an_error():
    with open("/dev/full", "wb") as full:
        assert subprocess.run([RANGEGEN, "schema"], stdout=full).returncode == 2
