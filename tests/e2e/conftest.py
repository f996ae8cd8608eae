from pathlib import Path

import pytest
from support import NVTX_INCLUDE, recorder
from support.program import Project

SPEC = Path(__file__).with_name("spec.yaml").read_text()


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("project"), SPEC)


@pytest.fixture(params=["c", "cpp"])
def language(request):
    return request.param


@pytest.fixture
def record(tmp_path):
    """Runs a command under the recording tool."""
    return lambda *command, **options: recorder.record(tmp_path, *command, **options)


@pytest.fixture
def schemas():
    if not Path(NVTX_INCLUDE, "nvtx3/nvToolsExtSemanticsTime.h").exists():
        pytest.skip("these NVTX headers have no schemas, counters or batches")
