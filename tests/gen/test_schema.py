"""The JSON Schema agrees with the loader."""

import json
import re

import jsonschema
import pytest
import yaml
from random_specs import random_spec
from specs import BAD, GOLDEN, write
from support import RANGEGEN, ROOT, run

SCHEMA = json.loads(run(RANGEGEN, "schema").stdout)
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)


def test_the_schema_is_valid_and_describes_every_key():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    for section in [SCHEMA, *SCHEMA["definitions"].values()]:
        assert all(key["description"] for key in section.get("properties", {}).values())


def test_the_manuals_table_of_keys_is_the_loaders():
    table = (ROOT / "docs" / "spec.md").read_text().split("| Where | Keys |\n|---|---|\n")[1]
    documented = [sorted(re.findall(r"`(\w+)`", row.split("|")[2]))
                  for row in table.split("\n\n")[0].splitlines()]
    sections = [SCHEMA, *SCHEMA["definitions"].values()]
    loaded = [sorted(section["properties"]) for section in sections if "properties" in section]
    assert sorted(documented) == sorted(loaded)


@pytest.mark.parametrize("spec", [
    (GOLDEN / "ranges.yaml").read_text(),
    '{"$schema": "./rangegen.schema.json", "ranges": ["a"]}',
    "ranges: [a, no, 1, {b: }, {c: {color: red}}]",
    "ranges: {a: , b: {verbosity: TRACE, batch: yes, payload: [n: int], label: }}",
    "{x-mine: [1], marks: , counters: {c: {type: Double}}, enums: {e: [a]}, colors: {c: 0x112233}}",
])
def test_what_the_loader_takes_is_valid(spec, tmp_path):
    run(RANGEGEN, "check", write(tmp_path, spec))
    VALIDATOR.validate(yaml.safe_load(spec))


def test_random_specs_are_valid():
    for seed in range(10):
        VALIDATOR.validate(random_spec(seed))


@pytest.mark.parametrize("name", [
    "unknown_key", "unknown_key_with_nothing_near", "unknown_verbosity", "missing_name",
    "counter_type", "batch_is_not_boolean", "enum_without_values", "unquoted_placeholder",
    "wrong_shapes", "top_level_list", "enum_numbers",
])
def test_faults_of_shape_are_invalid(name):
    assert not VALIDATOR.is_valid(yaml.safe_load((BAD / f"{name}.yaml").read_text()))
