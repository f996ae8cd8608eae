#include "swatch.h"

#include <stddef.h>

enum { GREY_CHROMA = 32, DARK = 176 };

static const struct {
    int32_t below_hue;
    const char *light;
    const char *dark;
} squares[] = {{15, "🟥", "🟥"},  {45, "🟧", "🟫"},  {68, "🟨", "🟫"}, {170, "🟩", "🟩"},
               {255, "🟦", "🟦"}, {335, "🟪", "🟪"}, {360, "🟥", "🟥"}};

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

const char *swatch(uint32_t argb) {
    const int32_t red = (int32_t)(argb >> 16 & 0xff);
    const int32_t green = (int32_t)(argb >> 8 & 0xff);
    const int32_t blue = (int32_t)(argb & 0xff);
    const int32_t high = larger(red, larger(green, blue));
    const int32_t chroma = high + larger(-red, larger(-green, -blue));
    if (chroma < GREY_CHROMA) {
        return high < 128 ? "⬛" : "⬜";
    }
    const int32_t hue = high == red     ? (360 + 60 * (green - blue) / chroma) % 360
                        : high == green ? 120 + 60 * (blue - red) / chroma
                                        : 240 + 60 * (red - green) / chroma;
    size_t i = 0;
    while (hue >= squares[i].below_hue) {
        i++;
    }
    return high < DARK ? squares[i].dark : squares[i].light;
}
