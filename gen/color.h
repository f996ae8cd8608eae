/* Colours, as 0xAARRGGBB: the spec's own names, CSS names, numbers, and those derived from names.
 */
#ifndef GEN_COLOR_H
#define GEN_COLOR_H

#include "load.h"
#include "table.h"

typedef struct {
    const char *name;
    uint32_t rgb;
} css_color;

enum { CSS_COLOR_COUNT = 148 };
extern const css_color css_colors[CSS_COLOR_COUNT];

typedef struct {
    bool set;
    uint32_t argb;
} optional_color;

typedef struct {
    messages *log;
    table own; /* From a name in lower case to its record in `colors`. */
} palette;

/* Takes in the spec's `colors`, and reports their faults. */
palette make_palette(messages *log, const record *root);

/* The record's `color`, or `inherited` if it has none. */
optional_color resolve_color(const palette *colors, const record *from, optional_color inherited);

/* A colour that depends on nothing but the identifier, and on which dark text is readable. */
uint32_t derive_color(const char *identifier);

#endif
