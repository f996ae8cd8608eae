"""What a spec means, seen through the resolved JSON."""

import re

import pytest
import yaml
from specs import AWKWARD, GOLDEN, as_label, contents, generate, resolved, write
from support import RANGEGEN, ROOT, run

CLEAN = """\
ranges:
  - name: load
    label: Laden – 読み込み
    color: red
    payload:
      - name: bytes
        type: size
    docstring: Reads it.
  - name: store
    color: red
    docstring: Writes it.
"""
STYLES = {
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "UTF-16 LE": ("\ufeff" + CLEAN).encode("utf-16-le"),
    "UTF-16 BE": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "flow": yaml.safe_dump(yaml.safe_load(CLEAN), default_flow_style=True),
    "JSON": yaml.safe_load(CLEAN),
    "document markers": "%YAML 1.2\n---\n" + CLEAN + "...\n---\n# Nothing more.\n",
    "block docstring": CLEAN.replace("docstring: ", "docstring: |+\n      "),
    "block label": CLEAN.replace("label: ", "label: >\n      "),
    "empty values": CLEAN + "    label:\n    payload: ~\n  -\nmarks:\ndomains: null\ndefaults:\n",
    "tags": CLEAN.replace("name: load", "name: !!str load"),
    "letter case": CLEAN.replace("red", "RED").replace("size", "Size_T"),
    "anchors and merges": """
        x-red: &red {color: red, docstring: Overridden.}
        x-blue: &blue {color: blue}
        x-fields: &fields {bytes: size}
        ranges:
          - {name: load, label: Laden – 読み込み, docstring: Reads it., <<: *red, payload: *fields}
          - {<<: [*red, *blue], name: store, docstring: Writes it.}""",
    "keyed by name": """
        defaults: {color: 0xff0000}
        ranges:
          load: {label: Laden – 読み込み, payload: [bytes: size], docstring: Reads it.}
          store: {docstring: Writes it.}""",
}


def column(data, key, kind="ranges"):
    return [entry[key] for entry in data[kind]]


@pytest.mark.parametrize("style", STYLES)
def test_ordinary_yaml_gives_the_same_output_as_clean_yaml(style, tmp_path):
    clean = contents(generate(tmp_path / "clean", CLEAN))
    assert contents(generate(tmp_path / "other", STYLES[style])) == clean


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_messages_quote_the_line_in_any_encoding(encoding, tmp_path):
    spec = write(tmp_path, "docstring: é\r\ncolors:\r\n  é: #ff0000\r\n".encode(encoding))
    stderr = run(RANGEGEN, "check", spec, status=1).stderr
    assert ":3:6: error: # starts a YAML comment" in stderr and "  é: #ff0000\n" in stderr


def test_text_in_another_encoding_is_refused_at_its_place(tmp_path):
    spec = write(tmp_path, "ranges: []\ndocstring: größe\n".encode("latin-1"))
    assert re.search(r":2:1\d: error: .*UTF-8", run(RANGEGEN, "check", spec, status=1).stderr)


@pytest.mark.parametrize("spec", ["ranges: []", "ranges:", "{}"])
def test_a_spec_may_have_no_ranges(spec, tmp_path):
    assert resolved(tmp_path, spec)["ranges"] == []


def test_names_that_yaml_gives_a_meaning_are_text(tmp_path):
    data = resolved(tmp_path, "ranges: [no, on, null, 1st pass, 1.50, {name: 007}, last: ]")
    assert column(data, "label") == ["no", "on", "null", "1st pass", "1.50", "007", "last"]


def test_the_prefix_starts_every_macro(tmp_path):
    data = resolved(tmp_path, "{prefix: My Lib, ranges: [a], marks: [a], counters: [a]}")
    assert [column(data, "macro", kind) for kind in ("ranges", "marks", "counters")] == [
        ["MY_LIB_RANGE_A"], ["MY_LIB_MARK_A"], ["MY_LIB_COUNTER_A"]]


@pytest.mark.parametrize("kind, body, taken", [
    ("ranges", {}, "push pop start end timed enabled id"),
    ("ranges", {"end_payload": {"n": "int"}}, "push pop start end timed enabled id result"),
    ("marks", {}, "enabled id"),
    ("counters", {}, "enabled"),
])
def test_only_suffixes_that_an_entry_has_can_collide(kind, body, taken, tmp_path):
    others = {f"a {word}": {} for word in "push pop start end timed enabled id result x".split()}
    stderr = run(RANGEGEN, "check", write(tmp_path, {kind: {"a": body, **others}}), status=1).stderr
    assert re.findall(r"both give \w+_A_(\w+)", stderr) == taken.upper().split()


def test_a_color_comes_from_the_nearest_place_that_has_one(tmp_path):
    data = resolved(tmp_path, """
        colors: {Green: "#00FF00", brand: GREEN, blue: blue}
        defaults: {color: 0x000004}
        domains:
          tinted: {color: 0x000003, categories: {hot: {color: 0x000002}, plain: }}
          bare:
        ranges:
          own: {domain: tinted, category: hot, color: 0x80000001}
          category: {domain: tinted, category: hot}
          domain: {domain: tinted, category: plain}
          default: {domain: bare}
          redefined: {color: brand}
          itself: {color: blue}
          css: {color: RebeccaPurple}""")
    assert column(data, "color") == [
        "0x80000001", "#000002", "#000003", "#000004", "#00ff00", "#0000ff", "#663399"]


def test_a_derived_color_depends_on_the_name_alone(tmp_path):
    alone = resolved(tmp_path, "ranges: [acquire_gpu]")
    crowded = resolved(tmp_path, "{prefix: p, ranges: [a, Acquire GPU, b]}")
    assert column(alone, "color")[0] == column(crowded, "color")[1]
    assert len(set(column(crowded, "color"))) == 3


def test_defaults_apply_until_they_are_undone(tmp_path):
    data = resolved(tmp_path, """
        defaults: {domain: d, category: c, verbosity: Verbose}
        ranges: {a: , b: {domain: "", verbosity: 0}, c: {category: "", verbosity: 2}}
        counters: [n]""")
    assert [(r["domain"], r["category"], r["verbosity"]) for r in data["ranges"]] == [
        ("d", "c", "verbose"), ("", "c", "normal"), ("d", "", "trace")]
    assert [data["counters"][0][key] for key in ("domain", "verbosity", "type")] == [
        "d", "verbose", "int64"]


def test_the_global_domain_can_be_given_categories(tmp_path):
    data = resolved(tmp_path, '{domains: {"": {categories: [io]}}, ranges: {a: {category: io}}}')
    assert (column(data, "domain"), column(data, "category")) == ([""], ["io"])


def test_only_an_explicit_label_of_a_range_or_mark_has_placeholders(tmp_path):
    data = resolved(tmp_path, """
        ranges:
          a: {label: "{{{line}}} {file}", payload: {line: int}}
          "{function}":
        counters: {c: {label: "{x}"}}""")
    assert column(data, "label_parts") == [
        [{"kind": "text", "text": "{"}, {"kind": "field", "field": "line"},
         {"kind": "text", "text": "} "}, {"kind": "file"}],
        [{"kind": "text", "text": "{function}"}]]
    assert column(data, "label", "counters") == ["{x}"]


def test_enum_values_count_on_from_the_one_before(tmp_path):
    data = resolved(tmp_path, """
        enums:
          listed: [no, null, yes]
          mapped: {values: {low: -9223372036854775808, mask: 0xFF, next: , same: 256}}""")
    assert column(data, "values", "enums") == [
        {"no": 0, "null": 1, "yes": 2}, {"low": -2**63, "mask": 255, "next": 256, "same": 256}]


def test_one_label_may_stand_in_two_categories(tmp_path):
    spec = {"ranges": {n: {"label": "Copy", "category": n, "docstring": "."} for n in "ab"}}
    assert run(RANGEGEN, "check", "--strict", write(tmp_path, spec)).stderr == ""


def test_text_reaches_the_json_unchanged(tmp_path):
    data = resolved(tmp_path, {"ranges": [
        {"name": i, "label": as_label(text), "domain": text, "docstring": text + "."}
        for i, text in enumerate(AWKWARD)]})
    assert column(data, "label") == column(data, "domain") == AWKWARD
    assert column(data, "docstring") == [text + "." for text in AWKWARD]


@pytest.mark.parametrize("page", ["spec.md", "command.md"])
def test_the_manuals_specs_are_valid(page, tmp_path):
    examples = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)
    assert examples
    for example in examples:
        run(RANGEGEN, "check", write(tmp_path, example))


def test_the_golden_spec_has_no_warnings():
    assert run(RANGEGEN, "check", GOLDEN / "ranges.yaml").stderr == ""


def test_text_cut_by_a_comment_is_a_warning_even_with_no_last_line_end(tmp_path):
    stderr = run(RANGEGEN, "check", write(tmp_path, "docstring: Pass #2")).stderr
    assert ":1:17: warning: # starts a YAML comment" in stderr
