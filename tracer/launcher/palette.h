/* chrome://tracing colours a range only by one of its own colour names. */
#ifndef TRACER_PALETTE_H
#define TRACER_PALETTE_H

#include <stdint.h>

/* The name whose colour is nearest to 0xAARRGGBB. */
const char *palette_nearest(uint32_t color);

#endif
