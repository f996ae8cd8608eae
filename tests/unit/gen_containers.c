#include "suite.h"

#include "buffer.h"
#include "table.h"

#include <stdio.h>
#include <string.h>

enum { MANY = 5000 };

START_TEST(a_growing_array_keeps_its_items) {
    arena memory = {};
    uint32_t *items = nullptr;
    for (uint32_t i = 0; i < MANY; i++) {
        items = arena_grow(&memory, items, i, sizeof *items);
        items[i] = i;
        memset(arena_array(&memory, 3, 1), 0xff, 3);
    }
    for (uint32_t i = 0; i < MANY; i++) {
        ck_assert_uint_eq(items[i], i);
    }
    arena_free(&memory);
}
END_TEST

START_TEST(a_table_keeps_the_first_value_of_each_key_until_it_is_reset) {
    static char keys[MANY][16];
    arena memory = {};
    table map = {.memory = &memory};
    for (uint32_t i = 0; i < MANY; i++) {
        snprintf(keys[i], sizeof keys[i], "%u", i);
        ck_assert_ptr_null(table_add(&map, keys[i], keys[i]));
    }
    for (uint32_t i = 0; i < MANY; i++) {
        ck_assert_ptr_eq(table_add(&map, keys[i], "later"), keys[i]);
    }
    ck_assert_ptr_eq(table_find(&map, "42"), keys[42]);
    ck_assert_ptr_null(table_find(&map, "absent"));
    table_reset(&map, 1);
    for (uint32_t i = 0; i < MANY; i++) {
        ck_assert_ptr_null(table_add(&map, keys[i], keys[i]));
    }
    arena_free(&memory);
}
END_TEST

START_TEST(a_buffer_takes_long_output_and_does_not_expand_values) {
    buffer out = {};
    buffer_printf(&out, "%*s", MANY, "");
    buffer_fill(&out, "<$a>", (variables){['a'] = "$b %s"});
    ck_assert_str_eq(buffer_string(&out) + MANY, "<$b %s>");
    buffer_free(&out);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_growing_array_keeps_its_items);
    tcase_add_test(tests, a_table_keeps_the_first_value_of_each_key_until_it_is_reset);
    tcase_add_test(tests, a_buffer_takes_long_output_and_does_not_expand_values);
}
