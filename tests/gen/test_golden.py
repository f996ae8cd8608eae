"""Output and messages equal the committed files. tests/gen/refresh rewrites those."""

import pytest
from specs import BAD, GOLDEN, contents, generate
from support import RANGEGEN, ROOT, run


def test_every_format_matches_its_golden_file(tmp_path):
    golden = {path.name: path.read_text() for path in GOLDEN.glob("ranges*")}
    written = contents(generate(tmp_path, golden.pop("ranges.yaml")))
    assert {name: data.decode() for name, data in written.items()} == golden


def test_the_installed_schema_is_what_the_command_prints():
    assert run(RANGEGEN, "schema").stdout == (ROOT / "gen" / "rangegen.schema.json").read_text()


@pytest.mark.parametrize("spec", sorted(BAD.glob("*.yaml")), ids=lambda path: path.stem)
def test_a_bad_spec_gets_its_message_and_no_output(spec, tmp_path):
    done = run(RANGEGEN, "generate", "--strict", spec.name, "-o", tmp_path / "out",
               cwd=BAD, status=1)
    assert done.stderr == spec.with_suffix(".txt").read_text()
    assert not (tmp_path / "out").exists()
