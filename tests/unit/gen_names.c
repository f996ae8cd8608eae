#include "suite.h"

#include "color.h"
#include "identifier.h"
#include "suggest.h"
#include "text.h"

#include <string.h>

/* A name, and its identifier or "" if it is refused. */
static const char *const names[][2] = {
    {"acquire_gpu", "acquire_gpu"},
    {"Acquire GPU", "acquire_gpu"},
    {"acquire-gpu", "acquire_gpu"},
    {"AcquireGpu", "acquire_gpu"},
    {"acquireGPU", "acquire_gpu"},
    {"GPUCopy", "gpu_copy"},
    {"H2DCopy", "h2d_copy"},
    {"stage2Copy", "stage2_copy"},
    {"syncGPUs", "sync_gpus"},
    {"GPUIsBusy", "gpu_is_busy"},
    {"1st pass", "1st_pass"},
    {"__a::b[c]__", "a_b_c"},
    {"host→device — “copy”", "host_device_copy"},
    {"a\u00a0b", "a_b"},
    {"größe", ""},
    {"µs", ""},
    {"x²", ""},
    {"e\u0301", ""},
    {"*/", ""},
    {"", ""},
};

START_TEST(a_name_gives_its_words_or_an_error) {
    arena memory = {};
    messages log = {.memory = &memory};
    ck_assert_str_eq(make_identifier(&log, names[_i][0], (position){1, 1}), names[_i][1]);
    ck_assert(has_errors(&log) == !*names[_i][1]);
    arena_free(&memory);
}
END_TEST

/* A wrong word, and the suggestion or "". */
static const char *const typos[][2] = {
    {"colour", "color"},  {"nmae", "name"}, {"COLOR", "color"}, {"doc", "docstring"},
    {"domian", "domain"}, {"level", ""},    {"x", ""},          {"", ""},
};

START_TEST(only_a_near_word_is_suggested) {
    static const char *const known[] = {"name", "color", "colors", "docstring", "domain"};
    suggestion search = {.wrong = typos[_i][0]};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        suggest_word(&search, known[i]);
    }
    ck_assert_str_eq(search.best ? search.best : "", typos[_i][1]);
}
END_TEST

START_TEST(printable_text_has_no_controls_or_stray_bytes) {
    buffer out = {};
    put_printable(&out, "é🙂\n\033\xc2\x9b\xff\xc0\x80\xed\xa0\x80\xe2\x82");
    ck_assert_str_eq(buffer_string(&out),
                     "é🙂\\n\\x1b\\x9b\\xff\\xc0\\x80\\xed\\xa0\\x80\\xe2\\x82");
    buffer_free(&out);
}
END_TEST

START_TEST(css_colors_are_sorted_for_binary_search) {
    for (size_t i = 1; i < CSS_COLOR_COUNT; i++) {
        ck_assert_int_lt(strcmp(css_colors[i - 1].name, css_colors[i].name), 0);
    }
}
END_TEST

START_TEST(derived_colors_are_opaque_and_never_dark) {
    for (size_t i = 0; i < CSS_COLOR_COUNT; i++) {
        const uint32_t color = derive_color(css_colors[i].name);
        ck_assert_uint_eq(color >> 24, 0xff);
        ck_assert((color >> 16 & 0xff) >= 0x50 && (color >> 8 & 0xff) >= 0x50 &&
                  (color & 0xff) >= 0x50);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_name_gives_its_words_or_an_error, 0, COUNT_OF(names));
    tcase_add_loop_test(tests, only_a_near_word_is_suggested, 0, COUNT_OF(typos));
    tcase_add_test(tests, printable_text_has_no_controls_or_stray_bytes);
    tcase_add_test(tests, css_colors_are_sorted_for_binary_search);
    tcase_add_test(tests, derived_colors_are_opaque_and_never_dark);
}
