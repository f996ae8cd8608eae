#include "report.h"

#include "text.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((format(printf, 2, 0))) static void print(const char *kind, const char *format,
                                                        va_list arguments) {
    char raw[2 * PATH_MAX];
    vsnprintf(raw, sizeof raw, format, arguments);
    buffer safe = {0};
    put_printable(&safe, raw);
    fprintf(stderr, "rangegen-trace: %s%s\n", kind, buffer_string(&safe));
    buffer_free(&safe);
}

void report(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print("", format, arguments);
    va_end(arguments);
}

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print("error: ", format, arguments);
    va_end(arguments);
    exit(STATUS_TROUBLE);
}

void *allocate(size_t count, size_t size) {
    return must_have(calloc(count ? count : 1, size));
}
