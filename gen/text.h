/* Small operations on UTF-8 text. The program never sets a locale, so letter case is ASCII's. */
#ifndef GEN_TEXT_H
#define GEN_TEXT_H

#include "arena.h"
#include "buffer.h"

#include <stdbool.h>
#include <stdint.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

enum { INVALID_CHARACTER = 0x110000 };

/* Returns the character at *text and steps past it. A stray byte gives INVALID_CHARACTER. */
uint32_t next_character(const char **text);

bool is_control(uint32_t character);
bool starts_with(const char *text, const char *prefix);

/* Whether `byte` is in `set`. NUL never is. */
bool is_one_of(char byte, const char *set);

/* Whether the text has nothing but bytes of `set`. */
bool consists_of(const char *text, const char *set);

/* What follows the last slash. */
const char *base_name(const char *path);

char *lower_case(arena *memory, const char *text);
char *upper_case(arena *memory, const char *text);

/* Appends one line that is safe for a terminal: control characters and stray bytes become escapes.
 */
void put_printable(buffer *out, const char *text);

#endif
