/* The commands, one in each command_*.c. They print their own messages. */
#ifndef GEN_COMMANDS_H
#define GEN_COMMANDS_H

#include "options.h"

status run_generate(const request *given);
status run_check(const request *given);
status run_diff(const request *given);
status run_schema(const request *given);

#endif
