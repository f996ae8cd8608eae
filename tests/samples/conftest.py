import pytest

from support import BUILD, recorder


@pytest.fixture
def sample():
    """Gives the path of a sample's program."""
    def find(name):
        if not (BUILD / "samples").is_dir() or not recorder.LIBRARY.exists():
            pytest.skip("built without the samples or without NVTX")
        return BUILD / "bin" / name
    return find


@pytest.fixture
def record(sample, tmp_path):
    """Runs a sample under the recording tool and the nesting check, which must report nothing."""
    def run_sample(name, env=None, **options):
        got = recorder.record(tmp_path, sample(name), env={"RANGEGEN_CHECK": 1} | (env or {}), **options)
        assert got.stderr == ""
        return got
    return run_sample
