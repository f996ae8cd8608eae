"""The reference, as cmark-gfm renders it."""

import random
import re

import pytest
from specs import AWKWARD, GOLDEN, Page, as_label, generate, write
from support import need, run

STRUCTURE = ["h1", "h2", "h3", "h4", "h5", "h6", "hr", "table", "tr", "td", "section"]
MARKDOWN_TAGS = {*STRUCTURE, *"p a em strong del code pre ul ol li blockquote br thead tbody th "
                 "img input".split()}


def render(folder, spec):
    return Page(generate(folder, spec) / "ranges.md")


def render_docstrings(folder, docstrings):
    return render(folder, {"ranges": [
        {"name": n, "docstring": text, "payload": [{"name": "f", "type": "int", "docstring": text}]}
        for n, text in enumerate(docstrings)]})


def skeleton(page):
    return [(e.tag, e.depth) for e in page.elements
            if e.tag in STRUCTURE or e.attrs.get("class") in ("language-c", "language-sh")]


def test_the_index_comes_first_is_sorted_and_links_to_every_entry():
    page = Page(GOLDEN / "ranges.md")
    assert page.texts("h2")[0] == "Index"
    links = [e for e in page.all("a") if e.attrs.get("href", "").startswith("#vt_")]
    assert [e.text for e in links] == sorted(page.texts("h4"), key=str.lower)
    anchors = [e.attrs["id"] for e in page.all("a") if "id" in e.attrs]
    assert len(set(anchors)) == len(anchors)
    assert {e.attrs["href"][1:] for e in page.all("a") if "href" in e.attrs} == set(anchors)


def test_swatches_are_text_of_the_nearest_color(tmp_path):
    colors = "red orange yellow green blue purple saddlebrown black white".split()
    page = render(tmp_path, {"ranges": [{"name": n, "color": c} for n, c in enumerate(colors)]})
    assert "".join(cell[0] for cell in page.texts("td")[:45:5]) == "🟥🟧🟨🟩🟦🟪🟫⬛⬜"
    assert page.all("img") == []


def test_a_batched_range_gets_a_reason_in_place_of_a_capture_command(tmp_path):
    page = render(tmp_path, "ranges: {a: {batch: true}}")
    assert page.commands("nsys") == [] and "This range is batched, so it can't trigger" in page.html
    assert page.commands("ncu") == ["ncu --nvtx --nvtx-include 'a/' ./app"]


def test_a_label_that_nsys_cannot_match_is_pointed_out(tmp_path):
    page = render(tmp_path, {"ranges": ['a "b"', "c\\", "d\\e", "f's"]})
    assert page.html.count("can't trigger on a label") == 2


def test_names_and_labels_render_as_they_are(tmp_path):
    def spec(texts):
        return {"enums": {"e": texts}, "ranges": [
            {"name": n, "label": as_label(text), "domain": text, "category": text}
            for n, text in enumerate(texts)]}

    page = render(tmp_path, spec(AWKWARD))
    shown = [text.replace("\r", "\n") for text in AWKWARD]
    assert page.texts("h4") == shown
    assert page.texts("h3")[:-1] == ["Category: " + text for text in shown]
    assert {page.texts("td").count(text) for text in AWKWARD if "\r" not in text} == {3}
    assert skeleton(page) == skeleton(render(tmp_path, spec([f"n{n}" for n in range(len(shown))])))


def arguments_of(folder, commands):
    """What a shell passes to the profiler for each command."""
    script = "nsys() { printf '%s\\0' \"$@\"; printf '\\1'; }; ncu() { nsys \"$@\"; }\n"
    stdout = run(need("bash"), "-c", script + "\n".join(commands), cwd=folder).stdout
    return [call.split("\0")[:-1] for call in stdout.split("\1")[:-1]]


def test_a_shell_passes_each_label_on_unchanged(tmp_path):
    page = render(tmp_path, {"ranges": [
        {"name": n, "label": as_label(text), "domain": "d"} for n, text in enumerate(AWKWARD)]})
    shown = [text.replace("\r", "\n") for text in AWKWARD]
    captures = arguments_of(tmp_path, page.commands("nsys"))
    assert [call[-2].removeprefix("--nvtx-capture=") for call in captures] == [
        re.sub(r"[@\\]", r"\\\g<0>", text) + "@d" for text in shown]
    for call, text in zip(arguments_of(tmp_path, page.commands("ncu")), shown, strict=True):
        if ";" in text or "\\" in text:
            expression = call[-2].removeprefix("regex:^d$@").removesuffix("/")
            assert [other for other in (text, text + "x", "x" + text) if re.search(expression, other)] == [text]
        else:
            assert call[-2] == "d@" + re.sub(r"[@,\[\]/*+]", r"\\\g<0>", text) + "/"


def test_commands_turn_on_the_level_and_match_placeholders(tmp_path):
    page = render(tmp_path, """
        ranges:
          a: {label: "Tile ({n})", payload: {n: int}, verbosity: 2}
          b: {label: "{function}"}
          c: {label: "{function}", domain: "a;b"}""")
    assert page.commands("ncu") == [
        r"RANGEGEN_VERBOSITY=trace ncu --nvtx --nvtx-include 'regex:^Tile \x28.*\x29$/' ./app",
        "ncu --nvtx --nvtx-include '{function}/' ./app",
        r"ncu --nvtx --nvtx-include 'regex:^a\x3bb$@^{function}$/' ./app"]


@pytest.mark.parametrize("docstring", [
    "*a* **b** ~~c~~ `d` [e](https://a.example/x_(y) \"f\") <https://a.example> g_h_i",
    "`std::vector<int>`, ``a ` <b>`` and `a\nspan<T>` over two lines; a < b && c > d \\<e\\> \\`",
    "One.\n\nTwo,  \nbroken.",
    "Steps:\n1. one\n2. two\n   - deep\n     lazy\n\n     more\n10) other",
    "* a\n\n  ```cpp\n  #include <vector>\n\n  x = `y`;\n  ```\n* b",
    "Code:\n\n    <div>\n\n      # indented\nText.",
    "````md\n```\n<b>\n```\n````\n~~~\n<i>\n~~~",
    "> Quoted\nlazily.\n> - item\n>\n> ```\n> <b>\n> ```",
    "The year\n1984. Then -O2 and #3.\n\n\tcode after a tab",
    "```\nnever closed <b>",
])
def test_a_docstring_renders_as_it_would_alone(docstring, tmp_path):
    alone = Page(write(tmp_path, docstring + "\n", "alone.md")).html
    assert alone in render(tmp_path, {"docstring": docstring}).html


@pytest.mark.parametrize("docstring", [
    "<script>alert(1)</script>", "a <b>b</b> <!-- c -->", "# Heading", "Title\n===", "Title\n---",
    "***", "a | b\n--|--\nc | d", "[name]: /target", "`<b>",
])
def test_html_and_structure_in_a_docstring_stay_text(docstring, tmp_path):
    assert docstring in render(tmp_path, {"docstring": docstring}).texts("p")


def test_no_docstring_disturbs_the_page(tmp_path):
    pieces = ["\n", "\n", "\n", "\n\n", " ", "  ", "    ", "\t", "\r", "\f", "- ", "* ",
              "1. ", "2) ", "> ", "`", "``", "```", "~~~", "`" * 300, "<x>", "<x>", "<!--",
              "\\", "[", "]", "](", ")", '"',
              "]:", "[^1]", "#", "=", "-", "---", "*", "_", "|", ":", "a", "http://a.b/", "www.a.b",
              "<http://a.b", ">", "&"]
    pick = random.Random(0)
    docstrings = ["".join(pick.choices(pieces, k=pick.randint(1, 25))) for _ in range(3000)]
    docstrings.append("    " + "`" * 300 + "\n2) ```\n   <x>")
    page = render_docstrings(tmp_path, docstrings)
    assert {element.tag for element in page.elements} <= MARKDOWN_TAGS
    assert skeleton(page) == skeleton(render_docstrings(tmp_path, ["a"] * len(docstrings)))
