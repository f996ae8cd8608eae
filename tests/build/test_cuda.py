"""Projects that enable only CUDA, and the CUDA sample."""

from collections import Counter

import pytest
from projects import THIS_NVTX, Project, application, pushed

from support import RANGEGEN, ROOT, need, recorder, run

NO_GPU = 77


def test_a_subproject_serves_a_parent_that_enables_only_cuda(tmp_path):
    files = application(f"add_subdirectory([[{ROOT}]] rangegen)", languages="CUDA", source="main.cu")
    project = Project(tmp_path, files)
    project.make(f"-DCMAKE_CUDA_COMPILER={need('nvcc')}", f"-DRANGEGEN_GENERATOR={RANGEGEN}", THIS_NVTX)
    assert pushed(project.binary / "app") == ["Work"]


@pytest.fixture(scope="module")
def sample(tmp_path_factory, prefix):
    project = Project(tmp_path_factory.mktemp("cuda"), source=ROOT / "samples" / "cuda_streams")
    flags = "-Werror all-warnings -Xcompiler=-Wall,-Wextra,-Wshadow,-Wconversion,-Werror"
    project.make(f"-DCMAKE_CUDA_COMPILER={need('nvcc')}", f"-DCMAKE_CUDA_FLAGS={flags}", prefixes=[prefix])
    return project.binary / "cuda_streams"


def test_the_sample_says_when_it_has_no_gpu(sample):
    assert run(sample, env={"CUDA_VISIBLE_DEVICES": ""}, status=NO_GPU).stdout.startswith("no usable GPU: ")


def test_the_sample_annotates_its_streams(sample, tmp_path):
    got = recorder.record(tmp_path, sample, status=None)
    if got.stdout.startswith("no usable GPU"):
        pytest.skip(got.stdout.strip())
    assert got.stdout == f"0 of {4 << 20} values are wrong\n"
    assert [event.text for event in got.of("start")] == [f"Chunk {i}" for i in range(4)]
    assert Counter(event.text for event in got.of("push")) == {
        "Copy to_device": 4, "launch": 4, "Copy to_host": 4, "scale": 4}
    assert {"scaling GPU", "chunk 0", "chunk 3 done"} <= {getattr(call, "text", "") for call in got.calls}
