"""Projects outside the checkout, in folders with spaces in their names, built as a user would."""

import os
import re
import shutil

from support import NVTX_INCLUDE, ROOT, cached, need, recorder, run

CMAKE = cached("CMAKE_COMMAND")
VERSION = cached("CMAKE_PROJECT_VERSION")
THIS_NVTX = f"-DRANGEGEN_NVTX_INCLUDE_DIR={NVTX_INCLUDE}"
RUNTIME_ONLY = "-DRANGEGEN_BUILD_GENERATOR=OFF"
GENERATORS = ["Ninja", "Unix Makefiles"]

SPEC = """\
ranges:
  work: {label: Work, docstring: The work.}
  detail: {verbosity: verbose, docstring: Some of it.}
  dust: {verbosity: trace, docstring: Very little of it.}
"""
MAIN = """\
#include "ranges.h"
int main(void) { RANGE_WORK(); RANGE_DETAIL(); RANGE_DUST(); return 0; }
"""


def documented(words):
    """The one block of code in docs/building.md that holds these words."""
    blocks = re.findall(r"^```\w+\n(.*?)^```", (ROOT / "docs" / "building.md").read_text(), re.M | re.S)
    (block,) = [block for block in blocks if words in block]
    return block


def header(languages="C"):
    return f"cmake_minimum_required(VERSION 4.4)\nproject(outside LANGUAGES {languages})\n"


def application(setup="find_package(rangegen REQUIRED)", options="", languages="C", source="main.c"):
    """The files of a project with one spec and one program, `app`."""
    return {"ranges.yaml": SPEC, source: MAIN, "CMakeLists.txt": f"""{header(languages)}{setup}
        rangegen_add_ranges(app_ranges SPEC ranges.yaml {options})
        add_executable(app {source})
        target_link_libraries(app PRIVATE app_ranges)
        """}


def pushed(program, **options):
    """The labels that a tool receives from a program."""
    return [event.text for event in recorder.record(program.parent, program, **options).of("push")]


def libraries(program):
    """The shared libraries that a file needs."""
    lines = map(str.split, run(need("objdump"), "-p", program).stdout.splitlines())
    return [words[1] for words in lines if words[:1] == ["NEEDED"]]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def copy_checkout(folder):
    return shutil.copytree(ROOT, folder, ignore=lambda parent, names: (
        {"build", ".git"} if parent == str(ROOT) else {"__pycache__"}))


def commit_all(folder):
    """Makes a folder a git repository, and returns its one commit."""
    git = [need("git"), "-C", folder, "-c", "user.name=test", "-c", "user.email=", "-c",
           "commit.gpgsign=false"]
    for words in ["init", "-q"], ["add", "-A"], ["commit", "-q", "--no-verify", "-m", "Everything"]:
        run(*git, *words)
    return run(*git, "rev-parse", "HEAD").stdout.strip()


class Project:
    """Writes `files` under `folder`, or takes the `source` tree that is already there."""

    def __init__(self, folder, files=None, source=None):
        self.source, self.binary = source or folder / "the source", folder / "the build"
        self.write(files or {})

    def write(self, files):
        for name, text in files.items():
            (self.source / name).parent.mkdir(parents=True, exist_ok=True)
            (self.source / name).write_text(text)

    def edit(self, name, old, new):
        text = (self.source / name).read_text()
        assert old in text
        self.write({name: text.replace(old, new, 1)})

    def configure(self, *options, prefixes=(), generator="Ninja", **how):
        if prefixes:
            options += ("-DCMAKE_PREFIX_PATH=" + ";".join(map(str, prefixes)),)
        return run(CMAKE, "-S", self.source, "-B", self.binary, "-G", generator, *options, **how)

    def refusal(self, *options, **how):
        """The error of a configure step that must fail, on one line."""
        return " ".join(self.configure(*options, status=1, **how).stderr.split())

    def build(self, *targets, fails=False):
        """Returns what the build printed."""
        done = run(CMAKE, "--build", self.binary, "--parallel", os.cpu_count(),
                   *(["--target", *targets] if targets else []), status=None if fails else 0)
        assert bool(done.returncode) == fails, done.stdout
        return done.stdout + done.stderr

    def make(self, *options, **how):
        """Configures and builds, with no warning from either step."""
        assert "Warning" not in self.configure(*options, **how).stderr
        assert "warning" not in self.build()
        return self


def install(binary, folder):
    """Installs a build, moves the prefix, and returns where it is now."""
    run(CMAKE, "--install", binary, "--prefix", folder / "first prefix")
    return (folder / "first prefix").rename(folder / "moved prefix")


def install_rangegen(folder, *options):
    """Builds and installs the runtime alone, and leaves nothing of the build."""
    rangegen = Project(folder, source=ROOT)
    rangegen.configure(RUNTIME_ONLY, "-DRANGEGEN_WERROR=ON", *options)
    rangegen.build()
    prefix = install(rangegen.binary, folder)
    shutil.rmtree(rangegen.binary)
    return prefix
