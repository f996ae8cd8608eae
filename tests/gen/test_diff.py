"""rangegen diff says what changed, and marks what breaks saved queries."""

import pytest
import yaml
from specs import GOLDEN, write
from support import RANGEGEN, run

OLD = GOLDEN / "ranges.yaml"
UPLOAD = "  - name: upload\n    domain: network\n    docstring: Sending a finished segment.\n"


def diff(folder, spec, status=1):
    return run(RANGEGEN, "diff", OLD, write(folder, spec), status=status).stdout.splitlines()


def test_style_and_order_are_no_difference(tmp_path):
    spec = yaml.safe_load(OLD.read_text().replace("0x8000ff00", "'0x8000FF00'"))
    spec["ranges"].reverse()
    assert diff(tmp_path, spec, status=0) == []


@pytest.mark.parametrize("before, after, expected", [
    ("marks:", "marks:\n  - seek", ['added mark "seek"']),
    (UPLOAD, "", ['removed range "upload" [breaking]']),
    ("name: read packet", "name: demux",
     ['renamed range "demux": name "read packet" -> "demux" [breaking]']),
    ("label: Read packet", 'label: "Read\\n"',
     ['relabelled range "read packet": label "Read packet" -> "Read\\n" [breaking]']),
    ("category: filters", 'category: ""',
     ['moved range "filter": category "filters" -> "" [breaking]']),
    ("name: bitrate", "name: bitrate\n    domain: network",
     ['moved counter "bitrate": domain "codec" -> "network" [breaking]']),
    ("label: Video Codec", "label: Codec",
     ['relabelled domain "codec": label "Video Codec" -> "Codec" [breaking]']),
    ("label: Input/Output", "label: IO",
     ['relabelled category "io" of domain "codec": label "Input/Output" -> "IO" [breaking]']),
    ("type: uint32", "type: int",
     ['changed field "index" of range "decode": type "uint32" -> "int" [breaking]']),
    ("type: uint32", "type: uint32_t", []),
    ("{error: string}", "{}", ['changed range "decode": end_payload (error) -> () [breaking]',
                               'removed end field "error" of range "decode" [breaking]']),
    (UPLOAD, UPLOAD + "    payload: {n: int}\n",
     ['changed range "upload": payload () -> (n)', 'added field "n" of range "upload"']),
    (UPLOAD, UPLOAD + "    batch: true\n",
     ['changed range "upload": batch false -> true [breaking]']),
    ("batch: true", "batch: false", ['changed range "macroblock": batch true -> false']),
    ("forward: 2", "forward: 3",
     ['changed value "forward" of enum "frame_kind": number 2 -> 3 [breaking]']),
    ("darkorange", "red", ['changed range "read packet": color #ff8c00 -> #ff0000']),
    ("The whole run.", "All.", ['changed range "main": docstring']),
    ("prefix: vt", "prefix: tv", ['changed the spec: prefix "VT_" -> "TV_"']),
])
def test_each_change_is_listed(before, after, expected, tmp_path):
    assert before in OLD.read_text()
    lines = diff(tmp_path, OLD.read_text().replace(before, after), status=int(bool(expected)))
    breaking = sum(line.endswith("[breaking]") for line in expected)
    total = f"{breaking} of {len(expected)} changes can break saved queries and filters"
    assert lines == expected + [total] * bool(breaking)


def test_a_faulty_spec_is_reported_and_not_compared(tmp_path):
    done = run(RANGEGEN, "diff", OLD, write(tmp_path, "rangs: []"), status=1)
    assert done.stdout == "" and "unknown key" in done.stderr
    run(RANGEGEN, "diff", tmp_path / "absent.yaml", OLD, status=2)
