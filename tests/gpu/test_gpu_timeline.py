"""What Nsight Systems shows only with a GPU: names of CUDA resources, and ranges on the GPU's rows."""

import csv
import json

import pytest
from support import ROOT, nsys, run
from support.program import Project

SAMPLE = ROOT / "samples" / "cuda_streams"


def profile(folder, program):
    return nsys.profile(folder, program, traces="cuda,nvtx")


def names(report, resource):
    return sorted(row["name"] for row in report.db.execute(f"SELECT name FROM TARGET_INFO_NVTX_CUDA_{resource}"))


def projected(folder):
    """How many kernels and copies nsys puts in the ranges of each label."""
    run(nsys.find(), "stats", "-r", "nvtx_gpu_proj_sum", "-f", "csv", "-o", folder / "stats", folder / "report.sqlite")
    with open(folder / "stats_nvtx_gpu_proj_sum.csv") as table:
        return {row["Range"].split(":")[-1]: int(row["Total GPU Ops"]) for row in csv.DictReader(table)}


def test_the_sample_has_its_names_and_its_ranges_on_the_gpu(tmp_path, build_cuda):
    project = Project(tmp_path, (SAMPLE / "ranges.yaml").read_text())
    report = profile(tmp_path, build_cuda(project, (SAMPLE / "main.cu").read_text()))
    assert f"0 of {4 << 20} values are wrong" in report.stdout
    assert names(report, "DEVICE") == ["scaling GPU"]
    assert names(report, "STREAM") == [f"chunk {i}" for i in range(4)]
    assert projected(tmp_path).items() >= {"launch": 4, "Copy to_device": 4, "Copy to_host": 4}.items()


@pytest.mark.parametrize("batch", [False, True], ids=["direct", "batched"])
def test_a_context_has_its_name_and_nested_ranges_have_their_kernels(tmp_path, build_cuda, batch):
    if batch and not nsys.takes_batches():
        pytest.skip("batching needs nsys 2026.1")
    project = Project(tmp_path, json.dumps({"ranges": {"outer": {}, "step": {"batch": batch}, "part": {"batch": batch}}}))
    report = profile(tmp_path, build_cuda(project, """#include "ranges.h"
        #include <cuda.h>
        #include <rangegen/cuda.h>
        __global__ void kernel() {}
        int main() {
            CUcontext context;
            cudaFree(0); cuCtxGetCurrent(&context); rangegen_name_cuda_context(context, "engine");
            RANGE_OUTER();
            for (int i = 0; i < 2000; i++) {
                kernel<<<1, 1>>>();
                RANGE_STEP(); kernel<<<1, 1>>>();
                RANGE_PART(); kernel<<<1, 1>>>();
            }
            return cudaDeviceSynchronize();
        }"""))
    assert names(report, "CONTEXT") == ["engine"]
    assert {bool(event.fields) for event in report.labelled("step")} == {batch}
    assert projected(tmp_path) == {"outer": 6000, "step": 4000, "part": 2000}
