import shutil

import pytest
from support import BUILD, NVTX_INCLUDE, SANITIZE, need, run


@pytest.fixture(scope="session")
def build_cuda():
    """Builds a CUDA program against a Project. CI has no GPU, so without one this skips even there."""
    if SANITIZE or not NVTX_INCLUDE:
        pytest.skip("NVIDIA's tools are tried against a build with NVTX and no sanitizer")
    if not shutil.which("nvidia-smi") or "GPU 0" not in run("nvidia-smi", "-L", status=None).stdout:
        pytest.skip("there is no NVIDIA GPU")
    return lambda project, source: project.compile(
        source, project.tables(), f"-L{BUILD}/lib", "-Xlinker", f"-rpath={BUILD}/lib", "-lrangegen", "-lcuda",
        language="cu", compiler=need("nvcc")).output
