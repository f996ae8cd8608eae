/* A colour, shown in Markdown with no image and no style sheet, both of which GitHub strips. */
#ifndef GEN_SWATCH_H
#define GEN_SWATCH_H

#include <stdint.h>

/* The nearest of Unicode's nine coloured squares. */
const char *swatch(uint32_t argb);

#endif
