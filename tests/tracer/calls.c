/* The calls of nvToolsExt.h. */
#include "scenario.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static nvtxEventAttributes_t registered(nvtxStringHandle_t label) {
    nvtxEventAttributes_t event = labelled(nullptr);
    event.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
    event.message.registered = label;
    return event;
}

static void forms(void) {
    nvtxEventAttributes_t event = labelled("ex");
    nvtxRangePushA("narrow");
    nvtxRangePushW(L"wide \u00e9\U0001F600");
    nvtxRangePushEx(&event);
    nvtxMarkA("narrow");
    nvtxMarkW(L"wide");
    nvtxMarkEx(&event);
    nvtxRangePop();
    nvtxRangePop();
    nvtxDomainRangePop(nullptr);
    nvtxRangePop();
    nvtxRangeEnd(nvtxRangeStartA("narrow"));
    nvtxRangeEnd(nvtxRangeStartW(L"wide"));
    event.messageType = NVTX_MESSAGE_TYPE_UNICODE;
    event.message.unicode = L"wide ex";
    nvtxRangeEnd(nvtxRangeStartEx(&event));
    nvtxMarkA(nullptr);
    nvtxMarkEx(nullptr);
}

static void looks(void) {
    nvtxDomainHandle_t engine = nvtxDomainCreateA("engine");
    nvtxDomainHandle_t storage = nvtxDomainCreateW(L"storage");
    nvtxDomainNameCategoryA(engine, 0xfffffff0, "memory");
    nvtxNameCategoryW(0xfffffff0, L"global");
    nvtxEventAttributes_t event = registered(nvtxDomainRegisterStringW(engine, L"work"));
    const nvtxDomainHandle_t domains[] = {engine, engine, engine, engine, storage, nullptr};
    const uint32_t categories[] = {0xfffffff0, 0xfffffff0, 0xfffffff0, 7, 0xfffffff0, 0xfffffff0};
    for (size_t i = 0; i < sizeof domains / sizeof(nvtxDomainHandle_t); i++) {
        event.category = categories[i];
        event.colorType = NVTX_COLOR_ARGB;
        event.color = i < 2 ? 0xff76b900 : 0xffff0000;
        nvtxDomainRangePushEx(domains[i], &event);
        nvtxDomainRangePop(domains[i]);
    }
    nvtxDomainMarkEx(engine, &event);
    nvtxDomainNameCategoryW(storage, 0xfffffff0, L"named late");
    nvtxDomainDestroy(storage);
}

static void many_labels(void) {
    for (int i = 0; i < 2 * 3000; i++) {
        char label[32];
        snprintf(label, sizeof label, "label %d", i % 3000);
        const nvtxEventAttributes_t event = registered(nvtxDomainRegisterStringA(nullptr, label));
        nvtxRangePushEx(&event);
        nvtxRangePop();
    }
}

#define MARK_WITH(type, member, value) \
    event.payloadType = NVTX_PAYLOAD_TYPE_##type, event.payload.member = (value), nvtxMarkEx(&event)

static void numbers(void) {
    nvtxEventAttributes_t event = labelled("number");
    MARK_WITH(UNSIGNED_INT64, ullValue, UINT64_MAX);
    MARK_WITH(INT64, llValue, INT64_MIN);
    MARK_WITH(UNSIGNED_INT32, uiValue, UINT32_MAX);
    MARK_WITH(INT32, iValue, -5);
    MARK_WITH(FLOAT, fValue, 0.1F);
    MARK_WITH(DOUBLE, dValue, 0.1 + 0.2);
    MARK_WITH(DOUBLE, dValue, NAN);
    MARK_WITH(DOUBLE, dValue, -INFINITY);
}

static void overlap(void) {
    name_this_thread("main");
    nvtxDomainHandle_t first = nvtxDomainCreateA("first");
    nvtxDomainHandle_t second = nvtxDomainCreateA("second");
    nvtxRangePushA("outer");
    push_in(first, "a");
    push_in(first, "a inner");
    push_in(second, "b");
    nvtxDomainRangePop(first);
    nvtxDomainRangePop(nvtxDomainCreateA("first"));
    push_in(first, "nested");
    nvtxDomainRangePop(first);
    nvtxDomainRangePop(second);
    nvtxRangePop();
}

static nvtxRangeId_t handed_over;

static void end_and_start(void) {
    name_this_thread("a thread name that is longer than the kernel allows");
    nvtxRangeEnd(handed_over);
    handed_over = nvtxRangeStartA("back");
}

static void rename_after_first_event(void) {
    ranges("decode", 1);
    pthread_setname_np(pthread_self(), "decoder");
}

static void name_both_ways(void) {
    name_this_thread("chosen");
    pthread_setname_np(pthread_self(), "ignored");
    ranges("choose", 1);
}

static void kernel_names(void) {
    ranges("start", 1);
    run_thread(rename_after_first_event);
    run_thread(name_both_ways);
    pthread_setname_np(pthread_self(), "boss");
}

static void spans(void) {
    nvtxNameOsThreadW((uint32_t)gettid(), L"main");
    nvtxRangeStartA("never ended");
    handed_over = nvtxRangeStartA("there");
    run_thread(end_and_start);
    nvtxRangeEnd(handed_over);
    nvtxRangeEnd(handed_over);
    nvtxRangeEnd(0);
}

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* Prints the least and the most that the range can have lasted. */
static void duration(void) {
    ranges("first", 1);
    const double before = microseconds();
    nvtxRangePushA("sleep");
    const double start = microseconds();
    sleep_milliseconds(number_argument(0));
    const double end = microseconds();
    nvtxRangePop();
    printf("%f %f\n", end - start, microseconds() - before);
}

/* Uses each of the zero-terminated strings on stdin in every place that takes text. */
static void strings(void) {
    char *text = nullptr;
    size_t size = 0;
    while (getdelim(&text, &size, '\0', stdin) > 0) {
        nvtxDomainHandle_t domain = nvtxDomainCreateA(text);
        nvtxEventAttributes_t event = registered(nvtxDomainRegisterStringA(domain, text));
        event.category = 1;
        nvtxDomainNameCategoryA(domain, 1, text);
        nvtxDomainRangePushEx(domain, &event);
        nvtxMarkA(text);
        nvtxDomainRangePop(domain);
        name_this_thread(text);
    }
    free(text);
    nvtxRangeEnd(nvtxRangeStartW((const wchar_t[]){'a', 0xd800, 0x110000, (wchar_t)-1, 'z', 0}));
}

static void print_peak_memory(void) {
    char line[256];
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status)) {
        if (strncmp(line, "VmHWM:", 6) == 0) {
            printf("%ld\n", strtol(line + 6, nullptr, 10));
        }
    }
    require(status && fclose(status) == 0, "/proc/self/status");
}

/* One range in ten has a label of its own, and one in ten is a start/end range. */
static void volume(void) {
    const nvtxEventAttributes_t event = registered(nvtxDomainRegisterStringA(nullptr, "same"));
    for (long i = 0, count = number_argument(0) / 10; i < count; i++) {
        char label[32];
        snprintf(label, sizeof label, "item %ld", i);
        ranges(label, 1);
        nvtxRangeEnd(nvtxRangeStartA("span"));
        for (int j = 0; j < 8; j++) {
            nvtxRangePushEx(&event);
            nvtxRangePop();
        }
    }
    print_peak_memory();
}

const scenario scenarios[] = {SCENARIO(forms),
                              SCENARIO(looks),
                              SCENARIO(many_labels),
                              SCENARIO(numbers),
                              SCENARIO(overlap),
                              SCENARIO(spans),
                              SCENARIO(duration),
                              SCENARIO(strings),
                              SCENARIO(volume),
                              SCENARIO(kernel_names),
                              {0}};
