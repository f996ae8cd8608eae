/* Splits a label into text and placeholders. */
#ifndef GEN_LABEL_H
#define GEN_LABEL_H

#include "load.h"

/* By label_part_kind: "text", "field", and the built-in placeholders as a label spells them. */
extern const char *const label_part_names[PART_LINE + 1];

/* A label in which braces mean nothing. */
label literal_label(arena *memory, const char *text);

/* `owner` must have its payloads. */
label parse_label(messages *log, const setting *written, const entry *owner);

#endif
