"""Claims that hold for every spec, tried on seeded random ones."""

import ast
import json
import random
import re

import pytest
from random_specs import random_spec
from specs import ALL_FORMATS, GOLDEN, generate, write
from support import CC, RANGEGEN, ROOT, STRICT, need, run


def calls(data):
    """A function that calls every entry."""
    def arguments(fields):
        return ", ".join('"s"' if f["type"] in ("string", "pointer") else "1" for f in fields)

    blocks = [f"{{ {e['macro']}({arguments(e.get('payload', [e]))}); }}"
              for e in data["ranges"] + data["marks"] + data["counters"]]
    return '#include "ranges.h"\nvoid use(void) {\n' + "\n".join(blocks) + "\n}\n"


@pytest.mark.parametrize("seed", range(12))
def test_a_valid_spec_gives_code_that_compiles(seed, tmp_path):
    out = generate(tmp_path, random_spec(seed))
    data = json.loads((out / "ranges.json").read_bytes())
    ast.parse((out / "ranges_summary.py").read_bytes())
    caller = write(out, calls(data), "use.c")
    flags = [*STRICT, "-fsyntax-only", "-I", ROOT / "include",
             f"-D{data['macro_prefix']}RANGES_MAX_VERBOSITY={2 - seed % 4}"]
    run(CC, "-std=c99", *flags, out / "ranges.c", caller)
    run(need("c++"), "-std=c++11", *flags, "-x", "c++", caller)


PIECES = [b"&a ", b"*a", b"<<: ", b"- ", b": ", b"{", b"}", b"[", b"]", b'"', b"\n", b"\n---\n",
          b"#", b"\0", b"\xff", b"~", b"!", b"? ", b"|", b"\t", b"name", b'""']


def mutate(data, pick):
    lines = data.splitlines(keepends=True)
    for _ in range(pick.randint(1, 3)):
        row = pick.randrange(len(lines))
        line, other = lines[row], pick.choice(lines)
        cut = pick.randint(0, len(line))
        lines[row] = pick.choice([
            b"", line + other, line[:cut] + b"\n", line[:cut] + pick.choice(PIECES) + line[cut:],
            line.partition(b":")[0] + b":" + (other.partition(b":")[2] or b"\n")])
    return b"".join(lines)


def test_any_mutation_gives_output_or_a_message(tmp_path):
    statuses = set()
    for seed in range(300):
        write(tmp_path, mutate((GOLDEN / "ranges.yaml").read_bytes(), random.Random(seed)))
        done = run(RANGEGEN, "generate", "ranges.yaml", "--emit", ALL_FORMATS,
                   cwd=tmp_path, status=None)
        has_error = re.search(r"^ranges.yaml:[1-9]\d*:[1-9]\d*: error: ", done.stderr, re.M)
        assert done.returncode == bool(has_error) and "Sanitizer" not in done.stderr, seed
        statuses.add(done.returncode)
    assert statuses == {0, 1}
