"""The code in the manual compiles against the spec on its page, and its links lead somewhere."""

import re

import pytest
from support import ROOT, STRICT
from support.program import Project

PAGES = [ROOT / "README.md", ROOT / "samples" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "c") and page.name != "ranges.md"], ids=lambda page: page.name)
def test_the_c_on_a_page_compiles(page, tmp_path):
    Project(tmp_path, blocks(page, "yaml")[0]).compile("\n".join(blocks(page, "c")), "-c", *STRICT)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "yaml")], ids=lambda page: page.name)
def test_each_spec_on_a_page_is_valid(page, tmp_path):
    for spec in blocks(page, "yaml"):
        assert Project(tmp_path, spec).tables().exists()


def test_both_sides_of_the_migration_table_compile(tmp_path):
    page = ROOT / "docs" / "migrating.md"
    rows = re.findall(r"^\| `([^`]*;)` \| `([^`]*;)` \|$", page.read_text(), re.M)
    assert len(rows) > 10
    functions = [f"void f{number}(size_t bytes, int i, const char *title) {{ {code} }}"
                 for number, code in enumerate(cell for row in rows for cell in row)]
    Project(tmp_path, blocks(page, "yaml")[0]).compile("\n".join([
        '#include "ranges.h"', "#include <rangegen/rangegen.h>", "#include <nvtx3/nvtx3.hpp>", "void work();",
        *functions]), "-c", "-Werror", language="cpp")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            text = target.read_text()
            headings = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"^#+ (.*)", text, re.M)]
            assert anchor in headings or f'"{anchor}"' in text, f"{file}#{anchor}"
