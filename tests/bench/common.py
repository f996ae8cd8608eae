"""What the parts of the benchmark share."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from support import BUILD, RANGEGEN, run
from support.program import INCLUDES

HERE = Path(__file__).resolve().parent
WORK = BUILD / "bench"
COMPILERS = {"GCC": ("gcc", "g++"), "Clang": ("clang-22", "clang++-22")}
FLAGS = ["-O2", "-D_GNU_SOURCE=1", f"-I{HERE}", *INCLUDES]


def flags_for(command: str) -> list[str]:
    """By default GCC 16 makes hand-written NVTX larger and slower, which would flatter rangegen."""
    return FLAGS if "clang" in command else [*FLAGS, "-fno-speculatively-call-stored-functions"]


def generate(name: str, spec: str) -> Path:
    """Returns a folder with the spec as ranges.yaml, and the files generated from it."""
    folder = WORK / name
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "ranges.yaml").write_text(spec)
    run(RANGEGEN, "generate", folder / "ranges.yaml", "-o", folder)
    return folder


def forms_folder() -> Path:
    thousand = "".join(f"  n{i:03}: {{docstring: One of many.}}\n" for i in range(1000))
    return generate("forms", (HERE / "ranges.yaml").read_text() + thousand)


def table(title: str, heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n### {title}\n")
    for cells in (heading, ["---"] * len(heading), *rows):
        print("| " + " | ".join(cells) + " |", flush=True)
