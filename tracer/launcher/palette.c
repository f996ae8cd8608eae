#include "palette.h"

#include <stddef.h>

/* The darkest colours are left out, since labels are drawn in black. */
static const struct {
    const char *name;
    uint32_t color;
} palette[] = {
    {"background_memory_dump", 0x00b4b4},
    {"bad", 0xb47d00},
    {"cq_build_failed", 0xee8888},
    {"cq_build_passed", 0x99ee66},
    {"cq_build_running", 0xffff77},
    {"detailed_memory_dump", 0xb400b4},
    {"generic_work", 0x7d7d7d},
    {"good", 0x007d00},
    {"grey", 0xdddddd},
    {"rail_animation", 0xf44a3f},
    {"rail_load", 0x0da861},
    {"rail_response", 0x4387fd},
    {"startup", 0xe6e600},
    {"terrible", 0xb40000},
    {"thread_state_iowait", 0xff8c00},
    {"thread_state_runnable", 0x85a0d2},
    {"thread_state_running", 0x7ec894},
    {"thread_state_uninterruptible", 0xb67d8f},
    {"thread_state_unknown", 0xc79b7d},
};

/* Brightness counts for less than hue, by which people tell ranges apart. */
static int32_t distance(uint32_t a, uint32_t b) {
    const int32_t red = (int32_t)(a >> 16 & 0xff) - (int32_t)(b >> 16 & 0xff);
    const int32_t green = (int32_t)(a >> 8 & 0xff) - (int32_t)(b >> 8 & 0xff);
    const int32_t blue = (int32_t)(a & 0xff) - (int32_t)(b & 0xff);
    const int32_t brightness = red + green + blue;
    return 4 * (red * red + green * green + blue * blue) - brightness * brightness;
}

const char *palette_nearest(uint32_t color) {
    size_t nearest = 0;
    int32_t shortest = INT32_MAX;
    for (size_t i = 0; i < sizeof palette / sizeof *palette; i++) {
        const int32_t this_far = distance(color, palette[i].color);
        nearest = this_far < shortest ? i : nearest;
        shortest = this_far < shortest ? this_far : shortest;
    }
    return palette[nearest].name;
}
