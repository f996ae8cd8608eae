"""An installed copy: its files, its CMake and pkg-config packages, and CPack's archives."""

import os
import re
import shlex
import shutil
import tarfile

import pytest
from projects import (MAIN, SPEC, THIS_NVTX, VERSION, Project, application, contents, documented, header,
                      install_rangegen, libraries, pushed)

from support import BUILD, RANGEGEN, ROOT, cached, need, nsys, run

DOCUMENTED = application() | {"CMakeLists.txt": header() + documented("find_package")}
MAKEFILE = documented("pkg-config") + """
libwork.so: main.c ranges.c
\t$(CC) -shared -fPIC -Dmain=work -Wl,--no-undefined -o $@ $^ $(FLAGS)

host: libwork.so
\techo 'int work(void); int main(void) { return work(); }' | $(CC) -o $@ -xc - -L. -lwork '-Wl,-rpath,$$ORIGIN'
"""


def library_folder(prefix):
    return next(prefix.rglob("librangegen[._]*")).parent


def make(folder, prefix, *words):
    """Builds with a plain Makefile, and returns its folder and the environment to run in."""
    source = Project(folder, {"Makefile": MAKEFILE, "ranges.yaml": SPEC, "main.c": MAIN}).source
    env = {"PKG_CONFIG_PATH": library_folder(prefix) / "pkgconfig", "LD_LIBRARY_PATH": library_folder(prefix)}
    run(need("make"), "-C", source, *words, env=env)
    return source, env


def test_no_installed_text_names_the_checkout_or_the_prefix(prefix):
    files = contents(prefix)
    names = {path.name for path in files}
    assert names >= {"rangegen", "rangegen-trace", "rangegen.1", "rangegen.schema.json", "rangegen.pc"}
    for path, data in files.items():
        if b"\0" not in data:
            assert not any(os.fsencode(place) in data for place in (ROOT, BUILD, "first prefix")), path


@pytest.mark.parametrize("tool", ["cmake", "pkg-config"])
def test_a_program_of_another_project_shows_in_nsys(tmp_path, prefix, tool):
    nsys.find()
    if tool == "cmake":
        folder, env = Project(tmp_path, DOCUMENTED).make(prefixes=[prefix]).binary, None
    else:
        folder, env = make(tmp_path, prefix)
    assert [event.label for event in nsys.profile(tmp_path, folder / "app", env=env).events] == ["Work"]


def test_pkg_config_serves_a_program_and_a_shared_object(tmp_path, prefix):
    folder, env = make(tmp_path, prefix, "app", "host")
    assert pushed(folder / "app", env=env) == pushed(folder / "host", env=env) == ["Work"]
    assert not re.search("cuda|nv|yaml", " ".join(libraries(folder / "app")))
    assert run("pkg-config", "--modversion", "rangegen", env=env).stdout == f"{VERSION}\n"


def test_pkg_config_serves_cpp_and_cuda(tmp_path, prefix):
    folder, env = make(tmp_path, prefix, "ranges.c")
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "rangegen", env=env).stdout)
    for compiler, source, *language in ("c++", "main.cpp", "-x", "c"), ("nvcc", "main.cu"):
        (folder / source).write_text(MAIN)
        run(need(compiler), source, *language, "ranges.c", *flags, "-o", compiler, cwd=folder)
        assert pushed(folder / compiler) == ["Work"]


def test_pkg_config_names_a_library_that_has_a_postfix(tmp_path):
    debug = install_rangegen(tmp_path, "-DRANGEGEN_NVTX=OFF", "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_DEBUG_POSTFIX=_d")
    folder, _ = make(tmp_path, debug, f"RANGEGEN='{RANGEGEN}'")
    run(folder / "app")


def test_the_build_folder_serves_as_a_prefix(tmp_path):
    project = Project(tmp_path, application(languages="CXX", source="main.cpp")).make(prefixes=[BUILD])
    assert f"rangegen_DIR:PATH={BUILD}/" in (project.binary / "CMakeCache.txt").read_text()
    assert pushed(project.binary / "app") == ["Work"]


def test_find_package_checks_the_version(tmp_path, prefix):
    project = Project(tmp_path, application(f"find_package(rangegen {VERSION} EXACT REQUIRED)"))
    project.configure(prefixes=[prefix])
    project.write(application("find_package(rangegen 999 REQUIRED)"))
    assert f"version: {VERSION}" in project.refusal()


@pytest.mark.parametrize("setup", [
    "find_package(rangegen REQUIRED)",
    "function(find)\nfind_package(rangegen REQUIRED)\nendfunction()\nfind()\nfind()"])
def test_a_project_need_not_enable_c(tmp_path, prefix, setup):
    project = Project(tmp_path, application(setup, "DOCS r.md", languages="CXX", source="main.cpp"))
    assert pushed(project.make(prefixes=[prefix]).binary / "app") == ["Work"]
    project.build("app_ranges_update_docs")
    assert "The work." in (project.source / "r.md").read_text()


def test_generated_code_refuses_headers_or_a_library_of_another_version(tmp_path, prefix):
    other = shutil.copytree(prefix, tmp_path / "other")
    project = Project(tmp_path, application()).make(prefixes=[other])
    project.build("clean")

    def renumber(path, pattern):
        path.write_text(re.sub(rf"(?<={pattern} )\d+", "999", path.read_text(), count=1))

    renumber(other / "include" / "rangegen" / "generated.h", "#define RANGEGEN_IMPL_ABI")
    assert "generated for another version of the rangegen runtime" in project.build(fails=True)
    for name in "ranges.h", "ranges.c":
        renumber(project.binary / "app_ranges.rangegen" / name, "#if RANGEGEN_IMPL_ABI !=")
    assert "undefined reference to `rangegen_impl_resolve_abi999'" in project.build(fails=True)


@pytest.fixture(scope="module")
def shared_prefix(tmp_path_factory):
    return install_rangegen(tmp_path_factory.mktemp("shared"), THIS_NVTX, "-DBUILD_SHARED_LIBS=ON")


def test_the_shared_runtime_has_a_soname_and_only_its_own_symbols(shared_prefix):
    library = library_folder(shared_prefix) / "librangegen.so"
    assert re.search(r"SONAME +librangegen\.so\.1\n", run(need("objdump"), "-p", library).stdout)
    symbols = run("nm", "-D", "--defined-only", "-j", library).stdout.split()
    assert "rangegen_define" in symbols
    assert [name for name in symbols if not name.startswith("rangegen_")] == []


def test_a_program_uses_the_shared_runtime_unless_everything_is_off(tmp_path, shared_prefix):
    project = Project(tmp_path, application())
    project.make(f"-DRANGEGEN_GENERATOR={RANGEGEN}", "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed",
                 prefixes=[shared_prefix])
    app = project.binary / "app"
    assert "librangegen.so.1" in libraries(app) and pushed(app) == ["Work"]

    project.write(application(options="MAX_VERBOSITY off"))
    project.build()
    assert "librangegen.so.1" not in libraries(app) and pushed(app) == []
    project.write({"main.c": "#include <rangegen/rangegen.h>\nint main(void) { rangegen_init(); }\n"})
    project.build()
    assert "librangegen.so.1" in libraries(app)


def test_pkg_config_serves_the_shared_runtime(tmp_path, shared_prefix):
    folder, env = make(tmp_path, shared_prefix, f"RANGEGEN='{RANGEGEN}'")
    assert "librangegen.so.1" in libraries(folder / "app") and pushed(folder / "app", env=env) == ["Work"]


def test_a_missing_command_is_reported(tmp_path, shared_prefix):
    project = Project(tmp_path, application())
    assert '"/absent", which is not a file' in project.refusal("-DRANGEGEN_GENERATOR=/absent",
                                                              prefixes=[shared_prefix])
    error = project.refusal("-URANGEGEN_GENERATOR", env={"PATH": ""})
    assert "there is no rangegen command for this machine" in error


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    need("dpkg-shlibdeps")
    folder = tmp_path_factory.mktemp("packages") / "with spaces"
    run(cached("CMAKE_CPACK_COMMAND"), "--config", BUILD / "CPackConfig.cmake", "-B", folder, cwd=folder.parent)
    return folder


def assert_usable(folder, prefix):
    app = Project(folder, DOCUMENTED).make(prefixes=[prefix]).binary / "app"
    assert " Work\n" in run(prefix / "bin" / "rangegen-trace", "-o", folder / "t.json", app).stderr


def test_the_debian_package_declares_its_needs_and_works(tmp_path, packages):
    (package,) = packages.glob(f"rangegen_{VERSION}_*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends").stdout
    assert {item.split()[0] for item in depends.split(",")} == {"libc6", "libyaml-0-2"}
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    assert_usable(tmp_path, tmp_path / "root" / "usr")


def test_the_tarball_works_wherever_it_is_unpacked(tmp_path, packages):
    (package,) = packages.glob("*.tar.gz")
    with tarfile.open(package) as archive:
        archive.extractall(tmp_path / "un packed")
    (prefix,) = (tmp_path / "un packed").iterdir()
    assert_usable(tmp_path, prefix)
