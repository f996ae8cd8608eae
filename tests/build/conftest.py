import os

import pytest

pytest.register_assert_rewrite("projects")

from projects import install
from support import BUILD, NVTX_INCLUDE, SANITIZE

os.environ.pop("nvtx3_ROOT", None)  # Each test says for itself where NVTX is.


@pytest.fixture(scope="session", autouse=True)
def ordinary_build():
    if SANITIZE or not NVTX_INCLUDE:
        pytest.skip("outside projects are tried against a build with NVTX and no sanitizer")


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """The build under test, installed and then moved."""
    return install(BUILD, tmp_path_factory.mktemp("installed"))
