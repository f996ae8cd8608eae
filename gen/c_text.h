/* The spec's text, made safe for C. */
#ifndef GEN_C_TEXT_H
#define GEN_C_TEXT_H

#include "buffer.h"

/* The inside of a string literal, in ASCII. */
void c_string(buffer *out, const char *text);

/* The inside of a block comment. `margin` starts each line but the first. */
void c_comment(buffer *out, const char *text, const char *margin);

void c_upper(buffer *out, const char *text);

/* A number in decimal, written at the end of `digits`. It is much faster than printf. */
const char *c_number(char digits[static 24], size_t number);

#endif
