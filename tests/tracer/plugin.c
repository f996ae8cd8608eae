/* A library with its own copy of NVTX, whose strings go away when it is unloaded. */
#include <nvtx3/nvToolsExt.h>

__attribute__((constructor)) static void load(void) {
    nvtxDomainHandle_t domain = nvtxDomainCreateA("shared");
    nvtxDomainNameCategoryA(domain, 3, "plugin category");
    const nvtxEventAttributes_t event = {
        .version = NVTX_VERSION,
        .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE,
        .category = 3,
        .messageType = NVTX_MESSAGE_TYPE_REGISTERED,
        .message.registered = nvtxDomainRegisterStringA(domain, "pushed by the plugin")};
    nvtxDomainRangePushEx(domain, &event);
}

__attribute__((destructor)) static void unload(void) {
    nvtxMarkA("unloading");
}
