/* Names for GPU resources on a profiler's timeline.
 *
 * Each function takes the driver API's handle or the runtime API's, and none makes a program link
 * CUDA. ROCTx has names for devices and streams only: pass HIP's to the same two functions. */
#ifndef RANGEGEN_CUDA_H
#define RANGEGEN_CUDA_H

#include "rangegen.h"

#ifdef __cplusplus
extern "C" {
#endif

RANGEGEN_IMPL_QUIET("-Wshadow")

#define RANGEGEN_IMPL_NAME(kind, handle, name) \
    RANGEGEN_IMPL_CALL(rangegen_impl_name(kind, handle, name), (void)0)

/** `device` is a CUdevice or a device number. */
RANGEGEN_IMPL_PUBLIC void rangegen_name_cuda_device(int device, const char *name) {
    RANGEGEN_IMPL_NAME(RANGEGEN_IMPL_DEVICE, rangegen_impl_int(device), name);
}

/** `context` is a CUcontext. */
RANGEGEN_IMPL_PUBLIC void rangegen_name_cuda_context(const void *context, const char *name) {
    RANGEGEN_IMPL_NAME(RANGEGEN_IMPL_CONTEXT, rangegen_impl_pointer(context), name);
}

/** `stream` is a CUstream, a cudaStream_t or a hipStream_t. */
RANGEGEN_IMPL_PUBLIC void rangegen_name_cuda_stream(const void *stream, const char *name) {
    RANGEGEN_IMPL_NAME(RANGEGEN_IMPL_STREAM, rangegen_impl_pointer(stream), name);
}

/** `event` is a CUevent or a cudaEvent_t. */
RANGEGEN_IMPL_PUBLIC void rangegen_name_cuda_event(const void *event, const char *name) {
    RANGEGEN_IMPL_NAME(RANGEGEN_IMPL_EVENT, rangegen_impl_pointer(event), name);
}

RANGEGEN_IMPL_LOUD

#ifdef __cplusplus
}
#endif

#endif
