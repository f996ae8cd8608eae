"""The cost of each call form: with no profiler, under nsys and under rangegen-trace."""

import os
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from operator import truediv
from pathlib import Path
from statistics import median

from common import COMPILERS, FLAGS, HERE, flags_for, forms_folder, table
from support import TRACER, nsys, run
from support.program import RUNTIME

Times = dict[tuple[str, str], list[float]]
BUILDS = [(compiler, module) for compiler in COMPILERS for module in ("executable", "library")]

# Each form of ours, and the hand-written forms that could stand in its place.
FORMS = {
    "block": ("Block", ["block"]),
    "pair": ("`_PUSH`, `_POP`", ["block"]),
    "functions": ("Typed functions", ["block"]),
    "function": ("`{function}` label", ["function"]),
    "formatted": ("`{field}` label", ["formatted"]),
    "number": ("One number", ["number"]),
    "fields": ("Number and enum", ["fields"]),
    "text": ("Number and string", ["text"]),
    "result": ("`_RESULT`", ["result"]),
    "handle": ("`_START`, `_END`", ["handle"]),
    "mark": ("Mark", ["mark"]),
    "counter": ("Counter", ["counter"]),
    "value_block": ("`RANGEGEN_RANGE`", ["block"]),
    "value_pair": ("`rangegen_push`, `_pop`", ["block"]),
    "value_handle": ("`rangegen_start`, `_end`", ["handle"]),
    "timed": ("`_TIMED`", ["timed"]),
}


def build(compiler: str, module: str, folder: Path) -> Path:
    cc, cxx = COMPILERS[compiler]
    program = folder / f"{cc}-{module}"
    flags = [*flags_for(cc), f"-I{folder}", "-fPIC" if module == "library" else "-fPIE", "-c"]
    sources = [(cc, "c", HERE / "cases.c"), (cxx, "c++", HERE / "cases.c"),
               (cc, "c", HERE / "prepare.c"), (cc, "c", folder / "ranges.c")]
    parts = [f"{program}{number}.o" for number in range(len(sources))]
    for (command, language, source), part in zip(sources, parts):
        # Clang takes half a minute over 512 uses of nvtx3.hpp, so unchanged parts are kept.
        text, seen = run(command, *flags, "-x", language, source, "-E").stdout, Path(f"{part}.seen")
        if not seen.exists() or seen.read_text() != text:
            run(command, *flags, "-x", language, source, "-o", part)
            seen.write_text(text)
    if module == "library":
        run(cxx, "-shared", *parts, *RUNTIME, "-o", f"{program}.so")
        parts = [f"{program}.so"]
    run(cxx, *FLAGS, "-x", "c", HERE / "main.c", "-x", "none", *parts, *RUNTIME, "-o", program)
    return program


@cache
def programs() -> dict[tuple[str, str], Path]:
    folder = forms_folder()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(BUILDS, pool.map(lambda each: build(*each, folder), BUILDS)))


def time(program: Path, calls: int, total: int, rounds: int, *globs: str, threads: int = 1,
         under: Sequence[object] = (), env: dict[str, str] | None = None) -> Times:
    output = run(*under, program, calls, total, rounds, threads, *globs, env=env).stdout
    rows = [line.split() for line in output.splitlines() if line.startswith("case ")]
    return {(row[1], row[2]): [float(word) for word in row[3:]] for row in rows}


def ours(times: Times, form: str) -> list[list[float]]:
    return [rounds for (name, _), rounds in times.items() if name == f"{form}/rangegen"]


def theirs(times: Times, *forms: str) -> list[list[float]]:
    """The hand-written cases in either language. nvtx3.hpp's best block is its function range."""
    return [rounds for (name, _), rounds in times.items()
            if (name.split("/")[0] in forms and not name.endswith("/rangegen"))
            or (name == "function/hpp" and "block" in forms)]


def slowest(cases: list[list[float]]) -> float:
    return max(map(median, cases))


def fastest(cases: list[list[float]]) -> float:
    return min(map(median, cases))


def cost(times: Times, form: str, *peers: str) -> float:
    """Our slower language against the fastest peer. A machine's speed drifts, so each ratio is taken
    within a round."""
    return max(median(map(truediv, own, peer)) for own in ours(times, form) for peer in theirs(times, *peers))


def cheaper(times: Times, form: str, *peers: str) -> str:
    return f"{1 / cost(times, form, *peers):.1f}x"


def compared(times: Times, form: str, *peers: str) -> list[str]:
    return [f"{slowest(ours(times, form)):.2f}", f"{fastest(theirs(times, *peers)):.2f}", cheaper(times, form, *peers)]


def workload(title: str, times: Times) -> list[str]:
    return [title, *(f"{median(times['workload/' + author, 'C']):.1f}" for author in ("none", "rangegen", "batched", "tuned"))]


WORKLOAD_HEADING = ["Nanoseconds a key", "No ranges", "rangegen", "rangegen, batched", "Tuned NVTX"]


def idle() -> None:
    heading = [f"{compiler}, {module}" for compiler, module in BUILDS]
    for calls in (512, 8):
        runs = [time(program, calls, 200_000, 60, "*") for program in programs().values()]
        rows = [[title, *(cheaper(times, form, *peers) for times in runs)] for form, (title, peers) in FORMS.items()]
        if calls == 512:
            rows.append(["Block, 1,000 different ranges", *(
                cheaper(time(program, 1000, 200_000, 200, "thousand/*"), "thousand", "thousand")
                for program in programs().values())])
            rows.append(["Block, two threads", *(
                cheaper(time(program, 512, 2_000_000, 30, "block/*", threads=2), "block", "block")
                for program in programs().values())])
            keys = runs[0]
        for title, pick, form in (("rangegen's block", ours, "block"), ("Fastest hand-written", theirs, "block"),
                                  ("The loop alone", theirs, "loop")):
            rows.append([f"*{title}, ns*", *(f"*{fastest(pick(times, form)):.3f}*" for times in runs)])
        table(f"No profiler, {calls} call sites: times cheaper", ["Form", *heading], rows)
    table("No profiler, counting keys in a hash table", WORKLOAD_HEADING, [workload("No profiler", keys)])


def under_nsys(folder: Path, *options: str) -> list[object]:
    return [nsys.find(), "profile", "-t", "nvtx", "-s", "none", "--cpuctxsw=none", "-f", "true",
            "-o", folder / "report", *options]


def count_in_report(folder: Path, label: str) -> int:
    run(nsys.find(), "export", "-t", "sqlite", "-f", "true", "-o", folder / "report.sqlite", folder / "report.nsys-rep")
    query = "SELECT count(*) FROM NVTX_EVENTS JOIN StringIds ON id = textId WHERE value = ?"
    return sqlite3.connect(folder / "report.sqlite").execute(query, [label]).fetchone()[0]


def profiled() -> None:
    chosen = {module: programs()["GCC", module] for module in ("executable", "library")}
    folder = chosen["library"].parent
    recording = under_nsys(folder)

    runs = [time(program, 8, 64, 1500, "*", under=recording) for program in chosen.values()]
    table("Under nsys, sent directly: cost against hand-written", ["Form", *map(str.capitalize, chosen)],
          [[title, *(f"{cost(times, form, *peers):.2f}x ({slowest(ours(times, form)):.0f} ns)" for times in runs)]
           for form, (title, peers) in FORMS.items()])

    rows = []
    for module, program in chosen.items():
        times = time(program, 512, 102_400, 7, "batched*", "clocks/*", "block/[stg]*", "*/hpp", under=recording)
        sent = 2 * 7 * (200 + 1 + 200 // 64) * 512  # Languages, rounds, repeats with the warm-up, sites.
        found = count_in_report(folder, "batched")
        assert found == sent, f"{found} of {sent} batched ranges are in the report"
        rows.append([f"Batched, {module}", *compared(times, "batched", "block")])
        rows.append([f"Batched with a number, {module}", *compared(times, "batched_number", "block")])
        clocks, peers = times["clocks/none", "C"], theirs(times, "block")
        rows.append([f"*Two clock reads alone, {module}*", f"*{median(clocks):.2f}*", f"*{fastest(peers):.2f}*",
                     f"*{min(median(map(truediv, peer, clocks)) for peer in peers):.1f}x*"])
    program = chosen["library"]
    times = time(program, 512, 102_400, 7, "batched/*", "block/[st]*", threads=2, under=recording)
    rows.append(["Batched, two threads", *compared(times, "batched", "block")])
    times = time(program, 512, 200_000, 30, "block/*", "*/hpp", "pair/*", under=under_nsys(folder, "--nvtx-domain-exclude=default,bench"))
    rows += [[f"Domain excluded, {form}", *compared(times, form, "block")] for form in ("block", "pair")]
    times = time(program, 512, 51_200, 3, "block/*", under=recording, env={"RANGEGEN_FILTER": "-plain"})
    rows.append(["Filtered out, block", *compared(times, "block", "block")])
    table("Under nsys, batched or off", ["Case", "ns", "Hand-written", "Times cheaper"], rows)
    table("Under nsys, counting keys in a hash table", WORKLOAD_HEADING,
          [workload("Under nsys", time(program, 512, 51_200, 15, "workload/*", under=recording))])


def traced() -> None:
    program = programs()["GCC", "executable"]
    tools = {"nsys": under_nsys(program.parent), "rangegen-trace": [TRACER, "-o", "/dev/null", "--"]}
    taken = {(tool, threads): slowest(ours(time(program, 512, 102_400, 15, "block/rangegen", threads=threads, under=command), "block"))
             for tool, command in tools.items() for threads in (1, 2)}
    table("Under rangegen-trace: nanoseconds a block range", ["Threads", *tools, "Times cheaper"],
          [[str(threads), *(f"{taken[tool, threads]:.0f}" for tool in tools),
            f"{taken['nsys', threads] / taken['rangegen-trace', threads]:.1f}x"] for threads in (1, 2)])
