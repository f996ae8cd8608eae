/* The runtime's formatter, its store and its filter. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "format.h"
#include "settings.h"
#include "store.h"
#include "suite.h"

static uint64_t next_random(uint64_t *state) {
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return *state ^ *state >> 29;
}

static const char *formatted(rangegen_impl_type type, uint64_t value) {
    static char text[64];
    const field only = {.type = type, .label = "n"};
    writer out = WRITER(text);
    rangegen_write_fields(&out, &(payload){&only, 1}, &value);
    return text;
}

START_TEST(integers_read_as_printf_writes_them) {
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        const uint64_t value = i ? next_random(&seed) >> i % 64 : UINT64_C(1) << 63;
        char expected[64];
        snprintf(expected, sizeof expected, " (n=%" PRId64 ")", (int64_t)(0 - value));
        ck_assert_str_eq(formatted(RANGEGEN_IMPL_INT64, 0 - value), expected);
        snprintf(expected, sizeof expected, " (n=%" PRIu64 ")", value);
        ck_assert_str_eq(formatted(RANGEGEN_IMPL_UINT64, value), expected);
        snprintf(expected, sizeof expected, " (n=0x%" PRIx64 ")", value);
        ck_assert_str_eq(formatted(RANGEGEN_IMPL_POINTER, value), expected);
    }
}
END_TEST

START_TEST(text_is_cut_between_characters_and_nothing_follows_the_cut) {
    static const char *const characters[] = {"a", "\xc3\xa9", "\xe2\x82\xac", "\xf0\x9f\x99\x82"};
    uint64_t seed = 2;
    for (int round = 0; round < 500; round++) {
        char text[4 * 16 + 1];
        char room[16];
        char *end = text;
        size_t fits = 0;
        for (int i = 0; i < 16; i++) {
            end = stpcpy(end, characters[next_random(&seed) % 4]);
            fits = (size_t)(end - text) < sizeof room ? (size_t)(end - text) : fits;
        }
        writer out = WRITER(room);
        rangegen_write(&out, text);
        rangegen_write(&out, "!");
        text[fits] = '\0';
        ck_assert_str_eq(room, text);
    }
}
END_TEST

START_TEST(an_enum_finds_each_of_its_numbers_and_no_other) {
    static const rangegen_impl_enum_value values[] = {
        {"least", INT64_MIN}, {"minus", -1}, {"four", 4}, {"six", 6}, {"most", INT64_MAX}};
    for (size_t count = 0; count <= 5; count++) {
        const rangegen_impl_enumeration names = {"e", values, count};
        for (size_t i = 0; i < 5; i++) {
            ck_assert_pstr_eq(rangegen_enum_name(&names, (uint64_t)values[i].number),
                              i < count ? values[i].name : nullptr);
        }
        ck_assert_ptr_null(rangegen_enum_name(&names, 5));
    }
}
END_TEST

START_TEST(interned_strings_keep_their_address_past_the_first_chunk) {
    enum { COUNT = 50000 };
    static const char *copies[COUNT];
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < COUNT; i++) {
            char text[32];
            snprintf(text, sizeof text, "name %d", i);
            const char *copy = rangegen_intern(text);
            if (strcmp(copy, text) != 0 || (pass && copy != copies[i])) {
                ck_abort_msg("%s has changed", text);
            }
            copies[i] = copy;
        }
    }
    ck_assert_ptr_eq(rangegen_intern(nullptr), rangegen_intern(""));
}
END_TEST

/* Saved queries and other libraries' copies of the runtime depend on these. */
START_TEST(the_hash_behind_category_ids_is_fnv_1a) {
    ck_assert_uint_eq(rangegen_hash("a", 1), 0xe40c292c);
    ck_assert_uint_eq(rangegen_hash("foobar", 6), 0xbf9cf968);
}
END_TEST

static bool passes(const char *filter) {
    setenv("RANGEGEN_FILTER", filter, 1);
    rangegen_read_settings();
    return rangegen_filter_passes("engine", "memory", "copy", "engine/memory/copy");
}

START_TEST(the_first_pattern_sets_the_default_and_the_last_match_wins) {
    ck_assert(passes("") && passes(" , ") && passes("-other") && passes("-*,c[aeiou]py"));
    ck_assert(!passes("other") && !passes("copy,-mem*") && !passes("memory/copy") &&
              !passes("eng"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, integers_read_as_printf_writes_them);
    tcase_add_test(tests, text_is_cut_between_characters_and_nothing_follows_the_cut);
    tcase_add_test(tests, an_enum_finds_each_of_its_numbers_and_no_other);
    tcase_add_test(tests, interned_strings_keep_their_address_past_the_first_chunk);
    tcase_add_test(tests, the_hash_behind_category_ids_is_fnv_1a);
    tcase_add_test(tests, the_first_pattern_sets_the_default_and_the_last_match_wins);
}
