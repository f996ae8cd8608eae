/* What the NVTX back end's files share. No other part of the runtime includes NVTX. */
#ifndef RUNTIME_NVTX_H
#define RUNTIME_NVTX_H

/* GCC 16 guesses that each NVTX call goes to its set-up stub, and inlines that several times. As an
 * option, this would stop the Clang tools that read a parent project's compile commands. */
#if !defined(__clang__) && __GNUC__ >= 16
#pragma GCC optimize("no-speculatively-call-stored-functions")
#endif

#undef NVTX_DISABLE /* A parent project's switch for its own NVTX calls. */
#include <nvtx3/nvToolsExt.h>

/* CUDA 13 has schemas, counters and batches. CUDA 12 has none of them. */
#if __has_include(<nvtx3/nvToolsExtCounters.h>) && __has_include(<nvtx3/nvToolsExtSemanticsTime.h>)
#define HAVE_NVTX_SCHEMAS 1
#include <nvtx3/nvToolsExtCounters.h>
#include <nvtx3/nvToolsExtSemanticsCounters.h>
#include <nvtx3/nvToolsExtSemanticsTime.h>

/* Whether the tool implements a function of the payload extension. NVTX has no call that tells. */
#define TOOL_HAS(function)                                                               \
    (NVTX_EXT_PAYLOAD_VERSIONED_ID(nvtxExtPayloadSlots)[NVTX3EXT_CBID_##function + 1] != \
     NVTX_EXTENSION_DISABLED)
#else
#define HAVE_NVTX_SCHEMAS 0
#endif

#include "entry.h"

typedef struct nvtx_entry {
    /* The event as it goes out when the caller adds nothing. */
    nvtxEventAttributes_t attributes;
    nvtxDomainHandle_t domain;
    int32_t classic_type[2];    /* For the payload and the end payload: 0, or the classic slot's. */
    struct schemas *schemas[2]; /* The same: NULL if there is no payload, or it must go as text. */
    bool pops_payload;          /* The end payload can go with the pop, rather than in a mark. */
    uint64_t counter;           /* 0 if its samples must go as marks. */
    struct site_table *sites;
} nvtx_entry;

/* NVTX's table of the tool's functions. The CUDA naming calls are made through it, because their
 * own headers need CUDA's. */
#define TOOL(function) NVTX_VERSIONED_IDENTIFIER(nvtxGlobals).function##_impl_fnptr

/* A tool that knows no domains gets every event through the older calls. */
#define SEND(call, domain, ...)                                                                  \
    (__builtin_expect(TOOL(nvtxDomain##call) != NULL, 1) ? nvtxDomain##call(domain, __VA_ARGS__) \
                                                         : nvtx##call(__VA_ARGS__))

/* The back end that sends each event at once. */
extern const backend rangegen_nvtx;

void rangegen_nvtx_push_built(const entry *item, const char *text, const uint64_t *values);
void rangegen_nvtx_push_site(const entry *item, const uint64_t *values);
void rangegen_nvtx_pop_with(const entry *item, const uint64_t *values);

/* Its push and pop. They are inline, since every call on the way to the tool shows in a benchmark.
 */
static inline void rangegen_nvtx_push(const entry *item, const char *text, const uint64_t *values) {
    if (!text && !values) {
        SEND(RangePushEx, item->nvtx->domain, &item->nvtx->attributes);
    } else if (!text && !item->start.count) {
        rangegen_nvtx_push_site(item, values);
    } else {
        rangegen_nvtx_push_built(item, text, values);
    }
}

static inline void rangegen_nvtx_pop(const entry *item, const uint64_t *values) {
    if (values) {
        rangegen_nvtx_pop_with(item, values);
    } else if (__builtin_expect(TOOL(nvtxDomainRangePop) != NULL, 1)) {
        nvtxDomainRangePop(item->nvtx->domain);
    } else {
        nvtxRangePop();
    }
}

/* Sets the message to a registered string or, if the tool has none, to the text, which must last.
 */
void rangegen_nvtx_register(nvtxEventAttributes_t *attributes, nvtxDomainHandle_t domain,
                            const char *text);

/* ---- nvtx_sites.c: labels that show only their call site ---- */

/* The event for the call site in `values`, registered on first use. NULL if that failed. */
const nvtxEventAttributes_t *rangegen_nvtx_site(const entry *item, const uint64_t *values);
void rangegen_nvtx_forget_sites(nvtx_entry *state);

#if HAVE_NVTX_SCHEMAS

/* ---- nvtx_schemas.c: payloads in binary ---- */

enum { MAX_NUMBERS_SIZE = RANGEGEN_IMPL_MAX_FIELDS * sizeof(uint64_t) };

typedef struct {
    nvtxPayloadData_t parts[RANGEGEN_IMPL_MAX_FIELDS];
    _Alignas(uint64_t) char bytes[RANGEGEN_IMPL_MAX_FIELDS * RANGEGEN_IMPL_STRING_SIZE];
} packed_payload;

/* With the lock held. NULL if the tool takes no schemas. */
struct schemas *rangegen_nvtx_schemas(nvtxDomainHandle_t domain, const payload *fields);

/* Returns the number of parts. */
uint32_t rangegen_nvtx_pack(packed_payload *out, struct schemas *known, const uint64_t *values);

/* Whether the values are the payload as they stand, whatever they are. */
bool rangegen_nvtx_plain_words(const payload *fields);

/* A bit for each enum field whose value has no name. */
uint32_t rangegen_nvtx_unnamed(const payload *fields, const uint64_t *values);

/* With the lock held: appends an entry for each field that is not a string, from byte `*size` on,
 * and moves `*size` past them. Enums in `unnamed` become plain numbers. Returns the new count. */
size_t rangegen_nvtx_describe_numbers(nvtxPayloadSchemaEntry_t *entries, size_t count, size_t *size,
                                      nvtxDomainHandle_t domain, const payload *fields,
                                      uint32_t unnamed);

/* Writes those fields from `out` on, which is aligned to 8, and returns their size. */
size_t rangegen_nvtx_pack_numbers(char *out, const payload *fields, const uint64_t *values);

/* A schema is static if it has a size. Returns 0 if the tool refuses it. */
uint64_t rangegen_nvtx_schema(nvtxDomainHandle_t domain, const nvtxPayloadSchemaEntry_t *entries,
                              size_t count, size_t size, uint64_t flags);

/* ---- nvtx_batch.c ---- */

/* The back end that batches what it can, or NULL if the tool takes no batches. */
const backend *rangegen_nvtx_batching(void);

#endif

#endif
