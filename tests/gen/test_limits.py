"""Past a stated limit a spec is refused quickly, and within them the work is linear."""

import json
import resource

import pytest
from specs import ALL_FORMATS, write
from support import RANGEGEN, SANITIZE, run

MIB = 1 << 20
LAUGHS = "x-0: &a0 [x, x]\n" + "".join(
    f"x-{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
MERGES = "x-0: &a0 {k: v}\n" + "".join(
    f"x-{n}: &a{n} {{<<: [*a{n - 1}, *a{n - 1}]}}\n" for n in range(1, 60))


def run_within(seconds, mebibytes, *arguments, status):
    """Limits processor time, which a busy machine does not stretch. Sanitizers need more."""
    def limit():
        resource.setrlimit(resource.RLIMIT_CPU, (seconds * (10 if SANITIZE else 1),) * 2)
        if not SANITIZE:
            resource.setrlimit(resource.RLIMIT_AS, (mebibytes * MIB,) * 2)
    return run(RANGEGEN, *arguments, status=status, preexec_fn=limit)


@pytest.mark.parametrize("spec, message", [
    ("ranges: " + "[" * 1000000, "limit of 64 levels"),
    ("ranges:\n" + "- " * 1000000, "limit of 64 levels"),
    (LAUGHS, "aliases expand to more than the limit of 64 MiB"),
    (MERGES, "aliases expand to more than the limit of 64 MiB"),
    (f"x-a: &a {'x' * MIB}\nx-b: [{'*a, ' * 100}]", "aliases expand to more than the limit"),
    (f"ranges: [{'x' * 4096}]", "limit of 4095 bytes"),
    ({"ranges": {"a": {"payload": {f"f{n}": "int" for n in range(33)}}}}, "at most 32 fields"),
    ({"colors": {"c0": "red"} | {f"c{n + 1}": f"c{n}" for n in range(16)}}, "more than 16 names"),
], ids=["flow", "block", "aliases", "merges", "aliased text", "text", "fields", "colors"])
def test_a_spec_past_a_limit_is_refused_at_once(spec, message, tmp_path):
    assert message in run_within(1, 32, "check", write(tmp_path, spec), status=1).stderr


def test_a_spec_at_the_limits_is_taken(tmp_path):
    run(RANGEGEN, "check", "--strict", write(tmp_path, {
        "x-deep": json.loads("[" * 63 + "]" * 63),
        "colors": {"c0": "red"} | {f"c{n + 1}": f"c{n}" for n in range(15)},
        "ranges": [{"name": "x" * 4095, "color": "c15", "docstring": "y" * MIB,
                    "payload": {f"f{n}": "int" for n in range(32)}}]}))


def test_a_huge_file_is_refused_unread(tmp_path):
    with open(tmp_path / "huge.yaml", "wb") as file:
        file.truncate(64 * MIB + 1)
    assert "limit of 64 MiB" in run_within(1, 32, "check", file.name, status=1).stderr


def test_a_file_of_tiny_values_cannot_exhaust_memory(tmp_path):
    spec = write(tmp_path, "ranges:\n" + "- a\n" * 5000000)
    assert "limit of 5000000 values" in run_within(5, 1024, "check", spec, status=1).stderr


COUNT = 30000
LARGE = {
    "anchors": lambda: "ranges:\n" + "".join(f"- &a{n} r{n}\n" for n in range(COUNT)),
    "keys": lambda: {"ranges": {f"r{n}": None for n in range(COUNT)}},
    "domains": lambda: {"ranges": [{"name": n, "domain": n, "category": n} for n in range(COUNT)]},
    "enums": lambda: {"enums": {"big": list(range(COUNT))} | {f"e{n}": [0] for n in range(COUNT)}},
    "one line": lambda: "ranges: {" + "".join(f"r{n}: {{color: }}, " for n in range(COUNT)) + "}",
    "docstring": lambda: {"docstring": "\n\n".join(
        piece * 10 * COUNT for piece in ["\\``a", "](", "<http://", "- ", "> ", " *\n", "``` "])},
}


@pytest.mark.parametrize("shape", LARGE)
def test_large_specs_take_linear_time(shape, tmp_path):
    spec = write(tmp_path, LARGE[shape]())
    run_within(5, 512, "generate", spec, "-o", tmp_path, "--emit", ALL_FORMATS, status=0)


def test_many_wrong_references_take_linear_time_and_are_counted(tmp_path):
    spec = write(tmp_path, {
        "domains": [f"domain_{n}" for n in range(COUNT)],
        "ranges": [{"name": n, "domain": f"domian_{n}"} for n in range(COUNT)]})
    stderr = run_within(5, 512, "check", spec, status=1).stderr
    assert 'did you mean "domain_0"?' in stderr
    assert stderr.count(": error: ") == 1000 and f"{COUNT - 1000} more errors" in stderr
