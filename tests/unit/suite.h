/* Each unit test file defines its one suite, and main.c runs it. */
#ifndef TESTS_SUITE_H
#define TESTS_SUITE_H

#include <check.h>

void add_tests(TCase *tests);

#endif
