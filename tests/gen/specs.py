"""Writes specs, runs the command on them, and reads back what it wrote."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path
from types import SimpleNamespace

from support import RANGEGEN, need, run

GOLDEN = Path(__file__).parent / "golden"
BAD = Path(__file__).parent / "bad"
ALL_FORMATS = "header,source,markdown,json,nsys-report"

# Text that means something in C, Markdown, JSON, Python, SQL, a shell or a profiler's filter.
AWKWARD = [
    "*/ /*", "??/", "??=", "%s %n", 'say "hi"', "it's", '"""', "back\\slash", "end\\", "a\\\nb",
    "two\nlines", "cr\rhere", "tab\there", "a|b", "a\\|b", "`tick`", "```", "<script>x</script>",
    "<!--", "$(touch hit)", "${HOME}", "$a$", "'; DROP TABLE StringIds; --", "# heading", "- item",
    "[a](b)", "![a](b)", "**bold**", "_x_", "~~x~~", "&amp;", "www.a.example/_b_", "http://a/*b*",
    "a@b", "x,y/z", "[i]*+", " padded ", "-flag", "größe", "读取", "🙂", "\x1b[2J",
    "\x7f", "a\u2028b",
]


def as_label(text):
    return text.replace("{", "{{").replace("}", "}}")


def write(folder, spec, name="ranges.yaml"):
    """`spec` is bytes, text, or data to write as JSON."""
    if not isinstance(spec, (bytes, str)):
        spec = json.dumps(spec, ensure_ascii=False, indent=1)
        spec = spec.replace("\x7f", "\\u007f").replace("\u2028", "\\u2028")
    folder.mkdir(exist_ok=True)
    (folder / name).write_bytes(spec if isinstance(spec, bytes) else spec.encode())
    return folder / name


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def generate(folder, spec):
    """Writes every format into folder/out, and returns that."""
    run(RANGEGEN, "generate", write(folder, spec), "-o", folder / "out", "--emit", ALL_FORMATS)
    return folder / "out"


def resolved(folder, spec):
    return json.loads((generate(folder, spec) / "ranges.json").read_bytes())


class Page(HTMLParser):
    """A reference as cmark-gfm renders it, with raw HTML let through so that tests can see it."""

    def __init__(self, path):
        super().__init__()
        self.elements, self.open = [], []
        extensions = ["table", "autolink", "strikethrough", "tasklist", "footnotes"]
        options = [word for name in extensions for word in ("-e", name)]
        self.html = run(need("cmark-gfm"), "--unsafe", *options, path).stdout
        self.feed(self.html)

    def handle_starttag(self, tag, attrs):
        element = SimpleNamespace(tag=tag, attrs=dict(attrs), text="", depth=len(self.open))
        self.elements.append(element)
        self.open.append(element)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        for element in self.open:
            element.text += data

    def handle_comment(self, data):
        self.elements.append(SimpleNamespace(tag="!--", attrs={}, text=data, depth=len(self.open)))

    def all(self, *tags):
        return [element for element in self.elements if element.tag in tags]

    def texts(self, *tags):
        return [element.text for element in self.all(*tags)]

    def commands(self, program):
        blocks = [e.text for e in self.all("code") if e.attrs.get("class") == "language-sh"]
        return [line for block in blocks for line in block.split("\n")
                if re.match(rf"(\w+=\w+ )?{program} ", line)]
