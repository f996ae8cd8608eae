/* What stands in for the NVTX back end when RANGEGEN_NVTX is off. */
#include "entry.h"

const backend *rangegen_open_nvtx(void) {
    return NULL;
}

void *rangegen_impl_nvtx_domain(const char *name, const void *specs, const void *end) {
    (void)name, (void)specs, (void)end;
    return NULL;
}
