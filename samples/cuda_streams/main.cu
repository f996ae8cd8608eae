// Streams, copies and kernels, with names for CUDA's resources and a range in a function that runs
// on both the host and the device.
#include "ranges.h"

#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <rangegen/cuda.h>
#include <string>

namespace {

constexpr int chunk_count = 4;
constexpr int chunk_size = 1 << 20;
constexpr int block_size = 256;
constexpr size_t chunk_bytes = chunk_size * sizeof(float);
constexpr int exit_skipped = 77;

enum class direction { to_device, to_host };

struct chunk {
    float *host;
    float *device;
    cudaStream_t stream;
    cudaEvent_t done;
    range_chunk_handle span;
};

void check(cudaError_t status, const char *action) {
    if (status != cudaSuccess) {
        std::fprintf(stderr, "cannot %s: %s\n", action, cudaGetErrorString(status));
        std::exit(EXIT_FAILURE);
    }
}

__host__ __device__ float scale(float value) {
    RANGE_SCALE();
    return 2 * value + 1;
}

__global__ void scale_all(float *values) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    values[i] = scale(values[i]);
}

void copy(float *to, const float *from, direction way, cudaStream_t stream) {
    RANGE_COPY(chunk_bytes, way);
    check(cudaMemcpyAsync(to, from, chunk_bytes, cudaMemcpyDefault, stream), "copy");
}

void launch(const chunk &part) {
    RANGE_LAUNCH();
    scale_all<<<chunk_size / block_size, block_size, 0, part.stream>>>(part.device);
    check(cudaGetLastError(), "launch the kernel");
}

chunk prepare(int index) {
    chunk part{};
    check(cudaMallocHost(&part.host, chunk_bytes), "allocate host memory");
    check(cudaMalloc(&part.device, chunk_bytes), "allocate device memory");
    check(cudaStreamCreate(&part.stream), "create a stream");
    check(cudaEventCreate(&part.done), "create an event");
    const std::string name = "chunk " + std::to_string(index);
    rangegen_name_cuda_stream(part.stream, name.c_str());
    rangegen_name_cuda_event(part.done, (name + " done").c_str());
    for (int i = 0; i < chunk_size; i++) {
        part.host[i] = static_cast<float>(index);
    }
    return part;
}

void enqueue(chunk &part, int index) {
    part.span = RANGE_CHUNK_START(index);
    copy(part.device, part.host, direction::to_device, part.stream);
    launch(part);
    copy(part.host, part.device, direction::to_host, part.stream);
    check(cudaEventRecord(part.done, part.stream), "record an event");
}

// Returns how many values are wrong.
int finish(const chunk &part, int index) {
    check(cudaEventSynchronize(part.done), "wait for a chunk");
    RANGE_CHUNK_END(part.span);
    const float expected = scale(static_cast<float>(index));
    int wrong = 0;
    for (int i = 0; i < chunk_size; i++) {
        wrong += part.host[i] != expected;
    }
    check(cudaEventDestroy(part.done), "destroy an event");
    check(cudaStreamDestroy(part.stream), "destroy a stream");
    check(cudaFree(part.device), "free device memory");
    check(cudaFreeHost(part.host), "free host memory");
    return wrong;
}

} // namespace

int main() {
    int devices = 0;
    const cudaError_t status = cudaGetDeviceCount(&devices);
    if (status != cudaSuccess || devices == 0) {
        std::printf("no usable GPU: %s\n", cudaGetErrorString(status));
        return exit_skipped;
    }
    rangegen_name_cuda_device(0, "scaling GPU");

    chunk parts[chunk_count];
    for (int i = 0; i < chunk_count; i++) {
        parts[i] = prepare(i);
    }
    for (int i = 0; i < chunk_count; i++) {
        enqueue(parts[i], i);
    }
    int wrong = 0;
    for (int i = 0; i < chunk_count; i++) {
        wrong += finish(parts[i], i);
    }
    std::printf("%d of %d values are wrong\n", wrong, chunk_count * chunk_size);
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
