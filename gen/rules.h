/* The checks that need the whole model: collisions, batching, docstrings and labels. */
#ifndef GEN_RULES_H
#define GEN_RULES_H

#include "messages.h"

void check_rules(messages *log, const spec *model);

#endif
