"""The reference's `ncu` commands, pasted into a shell."""

import csv
import json
import re
import shlex
import string
from concurrent.futures import ThreadPoolExecutor

from support import need, run
from support.program import Project

TEXTS = ["plain", " padded ", "-flag", "regex:a", "größe 读取", "two\nlines", "tab\there", "a\\/b", "[i]",
         *(f"{mark}a{mark}b{mark}" for mark in string.punctuation)]
# Profiles quickly, leaves the GPU's clocks alone, and prints a row for each kernel.
OPTIONS = "--clock-control none --cache-control none --metrics launch__grid_size --csv"


def selected(program, commands):
    """The grid sizes of the kernels that each command profiles."""
    def grids(command):
        done = run(need("bash"), "-c", f"{command.removesuffix('./app')} {OPTIONS} {shlex.quote(str(program))}")
        rows = csv.DictReader(line for line in done.stdout.splitlines() if line.startswith('"'))
        return [int(row["Metric Value"].replace(",", "")) for row in rows]

    need("ncu")
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(grids, commands))


def command_of(project, name):
    entry = (project.folder / "ranges.md").read_text().split(f'<a id="range_{name}">')[1]
    return re.search(r"^ncu .*", entry, re.M).group()


def program_of(build_cuda, project, body):
    return build_cuda(project, f"""#include "ranges.h"
        __global__ void kernel() {{}}
        static void launch(unsigned grid) {{ kernel<<<grid, 1>>>(); }}
        int main() {{ {body} return cudaDeviceSynchronize(); }}""")


def test_each_command_selects_its_own_range_whatever_its_text(tmp_path, build_cuda):
    ranges = []
    for text in TEXTS:
        label = text.replace("{", "{{").replace("}", "}}")
        for shape in {"label": label}, {"label": label + "{n}" + label, "payload": {"n": "int"}}:
            # The second and third are what a loose filter would also select.
            ranges += [shape | {"domain": text}, shape | {"domain": f"x{text}x"},
                       shape | {"domain": text, "label": f"x{shape['label']}x"}]
    project = Project(tmp_path, json.dumps({"ranges": [
        each | {"name": f"r{n}"} for n, each in enumerate(ranges)]}, ensure_ascii=False))
    program = program_of(build_cuda, project, "".join(
        f"{{ RANGE_R{n}({'7' if 'payload' in each else ''}); launch({n + 1}); }}\n" for n, each in enumerate(ranges)))
    commands = [command_of(project, f"r{n}") for n in range(0, len(ranges), 3)]
    found = selected(program, commands)
    assert [(command, grids) for n, (command, grids) in enumerate(zip(commands, found)) if grids != [3 * n + 1]] == []


def test_every_form_of_range_filters_kernels(tmp_path, build_cuda):
    project = Project(tmp_path, """
        ranges:
          outer: {}
          inner: {payload: {bytes: size, why: string}, end_payload: {rows: int}}
          batched: {batch: true}
          step: {label: "Step {n}", payload: {n: int}}
          span: {domain: d}""")
    program = program_of(build_cuda, project, """
        launch(1);
        {
            RANGE_OUTER(); launch(2);
            { RANGE_INNER(8, "why"); launch(3); RANGE_INNER_RESULT(1); }
            { RANGE_BATCHED(); launch(4); }
            RANGE_STEP_PUSH(1); launch(5); RANGE_STEP_POP();
        }
        range_span_handle span = RANGE_SPAN_START(); launch(6); RANGE_SPAN_END(span);
        launch(7);""")
    commands = [command_of(project, name) for name in ("outer", "inner", "batched", "step")]
    assert selected(program, [*commands, command_of(project, "span").replace("/'", "'")]) == [
        [2, 3, 4, 5], [3], [4], [5], [6]]
