/* Splits a label into text and placeholders. */
#ifndef GEN_LABEL_H
#define GEN_LABEL_H

#include "load.h"

/* A label in which braces mean nothing. */
label literal_label(arena *memory, const char *text);

/* `owner` must have its payloads. */
label parse_label(messages *log, const setting *written, const entry *owner);

#endif
