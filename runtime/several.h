/* Events for more than one back end at once. */
#ifndef RUNTIME_SEVERAL_H
#define RUNTIME_SEVERAL_H

#include "entry.h"

/* Passes each event to all of its entry's back ends. A handle has room for one id and each of them
 * has its own, so it keeps a record of every started range, and can tell when one is ended twice.
 */
extern const senders rangegen_to_several;

/* Under the nesting check, visits each range that this process started and has not ended, with the
 * id that the check gave it. */
void rangegen_each_open_span(void (*visit)(const entry *item, uint64_t id));

#endif
