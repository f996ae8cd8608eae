/* One call of each form, by rangegen and by the fastest hand-written NVTX that we know for it.
 * BODY is what is annotated, and `i` is a uint64_t that changes. */
#ifndef BENCH_FORMS_H
#define BENCH_FORMS_H

#include <nvtx3/nvToolsExtCounters.h>
#ifdef __cplusplus
#include <nvtx3/nvtx3.hpp>
#endif
#include <rangegen/rangegen.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "ranges.h"

/* Tuned code registers everything once, and keeps its events ready. */
typedef struct {
    nvtxDomainHandle_t domain;
    nvtxEventAttributes_t event;
    nvtxEventAttributes_t thousand[1000];
    uint64_t fields, text, rows, counter;
    const rangegen_range *defined;
    const char *name;
    uint64_t nanoseconds;
} prepared;

extern __attribute__((visibility("hidden"))) prepared ready;

#define PUSH(event) nvtxDomainRangePushEx(ready.domain, event)
#define POP() nvtxDomainRangePop(ready.domain)
#define AROUND(event) \
    PUSH(event);      \
    BODY;             \
    POP();
#define EVENT_WITH(type, value)                \
    nvtxEventAttributes_t event = ready.event; \
    event.payloadType = type;                  \
    event.payload.ullValue = value;
#define EVENT_WITH_SCHEMA(schema, size)                     \
    const nvtxPayloadData_t data = {schema, size, &fields}; \
    EVENT_WITH(NVTX_PAYLOAD_TYPE_EXT, (uintptr_t)&data)     \
    event.reserved0 = 1;

#define loop_none BODY;
#define block_rangegen \
    RANGE_PLAIN();     \
    BODY;
#define pair_rangegen   \
    RANGE_PLAIN_PUSH(); \
    BODY;               \
    RANGE_PLAIN_POP();
#define functions_rangegen \
    range_plain_push();    \
    BODY;                  \
    range_plain_pop();
#define batched_rangegen \
    RANGE_BATCHED();     \
    BODY;
#define batched_number_rangegen \
    RANGE_BATCHED_NUMBER(i);    \
    BODY;
/* The least that any batched range can cost. */
#ifdef __x86_64__
#define READ_CLOCK() __asm__ volatile("rdtsc" ::: "rax", "rdx")
#else
#define READ_CLOCK() nvtxTimestampGet()
#endif
#define clocks_none \
    READ_CLOCK();   \
    BODY;           \
    READ_CLOCK();
#define value_block_rangegen \
    RANGEGEN_RANGE(defined); \
    BODY;
#define value_pair_rangegen       \
    rangegen_push(defined, NULL); \
    BODY;                         \
    rangegen_pop(defined);
#define block_simple         \
    nvtxRangePushA("plain"); \
    BODY;                    \
    nvtxRangePop();
#define block_tuned AROUND(&ready.event)

#define number_rangegen \
    RANGE_NUMBER(i);    \
    BODY;
#define number_tuned EVENT_WITH(NVTX_PAYLOAD_TYPE_UNSIGNED_INT64, i) AROUND(&event)

#define fields_rangegen \
    RANGE_FIELDS(i, 1); \
    BODY;
#define fields_tuned                   \
    const uint64_t fields[2] = {i, 1}; \
    EVENT_WITH_SCHEMA(ready.fields, sizeof fields) AROUND(&event)

/* Both copy a string that is known only at run time, and only for a listener. */
#define text_rangegen          \
    RANGE_TEXT(i, ready.name); \
    BODY;
#define text_tuned                                                         \
    if (ready.domain) {                                                    \
        struct {                                                           \
            uint64_t bytes;                                                \
            char name[256];                                                \
        } fields;                                                          \
        const size_t length = strnlen(ready.name, sizeof fields.name - 1); \
        fields.bytes = i;                                                  \
        memcpy(fields.name, ready.name, length);                           \
        fields.name[length] = '\0';                                        \
        EVENT_WITH_SCHEMA(ready.text, sizeof fields.bytes + length + 1)    \
        PUSH(&event);                                                      \
    }                                                                      \
    BODY;                                                                  \
    POP();

/* It formats only for a listener, as careful code would. */
#define formatted_rangegen \
    RANGE_FORMATTED(i);    \
    BODY;
#define formatted_tuned                                 \
    if (ready.domain) {                                 \
        char label[32];                                 \
        snprintf(label, sizeof label, "item %lu", i);   \
        EVENT_WITH(NVTX_PAYLOAD_TYPE_UNSIGNED_INT64, i) \
        event.messageType = NVTX_MESSAGE_TYPE_ASCII;    \
        event.message.ascii = label;                    \
        PUSH(&event);                                   \
    }                                                   \
    BODY;                                               \
    POP();

#define function_rangegen \
    RANGE_FUNCTION();     \
    BODY;
#define function_simple       \
    nvtxRangePushA(__func__); \
    BODY;                     \
    nvtxRangePop();

#define result_rangegen \
    RANGE_ROWS();       \
    BODY;               \
    RANGE_ROWS_RESULT(i);
#define result_tuned                                                 \
    PUSH(&ready.event);                                              \
    BODY;                                                            \
    const uint64_t rows = i;                                         \
    const nvtxPayloadData_t data = {ready.rows, sizeof rows, &rows}; \
    nvtxRangePopPayload(ready.domain, &data, 1);

#define handle_rangegen                         \
    range_plain_handle h = RANGE_PLAIN_START(); \
    BODY;                                       \
    RANGE_PLAIN_END(h);
#define value_handle_rangegen                          \
    rangegen_handle h = rangegen_start(defined, NULL); \
    BODY;                                              \
    rangegen_end(h);
#define handle_simple                           \
    nvtxRangeId_t h = nvtxRangeStartA("plain"); \
    BODY;                                       \
    nvtxRangeEnd(h);
#define handle_tuned                                                      \
    nvtxRangeId_t h = nvtxDomainRangeStartEx(ready.domain, &ready.event); \
    BODY;                                                                 \
    nvtxDomainRangeEnd(ready.domain, h);

#define mark_rangegen \
    MARK_TICK();      \
    BODY;
#define mark_simple    \
    nvtxMarkA("tick"); \
    BODY;
#define mark_tuned                                \
    nvtxDomainMarkEx(ready.domain, &ready.event); \
    BODY;

#define counter_rangegen       \
    COUNTER_DEPTH((int64_t)i); \
    BODY;
#define counter_tuned                                                \
    nvtxCounterSampleInt64(ready.domain, ready.counter, (int64_t)i); \
    BODY;

static inline uint64_t clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}
#define timed_rangegen                     \
    RANGE_PLAIN_TIMED(&ready.nanoseconds); \
    BODY;
#define timed_tuned                                                                \
    PUSH(&ready.event);                                                            \
    const uint64_t start = clock_now();                                            \
    BODY;                                                                          \
    __atomic_fetch_add(&ready.nanoseconds, clock_now() - start, __ATOMIC_RELAXED); \
    POP();

#ifdef __cplusplus
struct bench_domain {
    static constexpr const char *name = "bench";
};
#define function_hpp                   \
    NVTX3_FUNC_RANGE_IN(bench_domain); \
    BODY;

/* Tuned NVTX that, like the block form, pops on an exception. */
struct guard {
    __attribute__((always_inline)) guard() {
        PUSH(&ready.event);
    }
    __attribute__((always_inline)) ~guard() {
        POP();
    }
};
#define block_guard \
    guard scope;    \
    BODY;
#endif

#endif
