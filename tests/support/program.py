"""Generates a spec and compiles programs against it, as a user's build would."""

import itertools

from . import BUILD, CC, NVTX_INCLUDE, RANGEGEN, ROOT, SANITIZE, STRICT, cached, run

CXX = cached("CMAKE_CXX_COMPILER") or (CC.replace("clang", "clang++") if "clang" in CC else "g++")
RUNTIME = [f"-L{BUILD}/lib", f"-Wl,-rpath,{BUILD}/lib", "-lrangegen", "-ldl", "-pthread"]
INCLUDES = [f"-I{ROOT}/include", *(["-isystem", NVTX_INCLUDE] if NVTX_INCLUDE else [])]
PRELUDE = """\
#include "ranges.h"
#include <rangegen/cuda.h>
#include <assert.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
"""


class Project:
    """A folder with the generated files of one spec."""

    numbers = itertools.count()

    def __init__(self, folder, spec):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "ranges.yaml").write_text(spec)
        run(RANGEGEN, "generate", folder / "ranges.yaml", "-o", folder)
        self.compiled = {}

    def tables(self, *defines):
        """ranges.c as an object file."""
        if defines not in self.compiled:
            self.compiled[defines] = self.fresh(".o")
            run(CC, "-O2", "-fPIC", *STRICT, *SANITIZE, *INCLUDES, *defines, "-c",
                self.folder / "ranges.c", "-o", self.compiled[defines])
        return self.compiled[defines]

    def fresh(self, suffix=""):
        return self.folder / f"program{next(self.numbers)}{suffix}"

    def compile(self, source, *flags, language="c", compiler=None, status=0):
        """Runs the compiler on exactly this source. The result's `output` is the file it wrote."""
        path, output = self.fresh("." + language), self.fresh()
        path.write_text(source + "\n")
        done = run(compiler or (CC if language == "c" else CXX), f"-I{self.folder}", *INCLUDES,
                   path, "-o", output, *flags, status=status)
        done.output = output
        return done

    def build(self, main=None, before="", flags=(), defines=(), language="c", link=()):
        """Builds an executable from the body of its main(), or a shared object if there is none."""
        source = PRELUDE + before + "\n"
        if main is not None:
            source += f"int main(int argc, char **argv) {{\n(void)argc, (void)argv;\n{main}\n}}\n"
        return self.compile(
            source, "-O2", "-g", "-D_GNU_SOURCE=1", *STRICT, *SANITIZE, *defines, *flags,
            *(["-shared", "-fPIC"] if main is None else []), self.tables(*defines), *link,
            *RUNTIME, language=language).output
