/* Plays the recorded calls back in the order of their times, a process at a time, and pairs them
 * into ranges. It holds only the ranges that are open. */
#ifndef TRACER_REPLAY_H
#define TRACER_REPLAY_H

#include "chrome.h"
#include "command.h"
#include "summary.h"

void replay(const session *spool, const command *run, chrome *trace, summary *totals);

#endif
