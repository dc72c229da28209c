#include "base/units.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

short_text count_text(double count) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.0f", count);
    short_text out = {{0}};
    char *next = out.text;
    for (const char *digit = digits; *digit; digit++) {
        *next++ = *digit;
        if (digit[1] && *digit != '-' && strlen(digit + 1) % 3 == 0)
            *next++ = ',';
    }
    return out;
}

short_text number_text(double value) {
    if (value >= 999.5) {
        const double last_place = pow(10, floor(log10(value)) - 2);
        return count_text(round(value / last_place) * last_place);
    }
    short_text out;
    snprintf(out.text, sizeof out.text, "%.*f", value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2, value);
    return out;
}

short_text exponent_text(double power) {
    short_text out;
    snprintf(out.text, sizeof out.text, "%.1f", fabs(power) < 0.05 ? 0 : power); /* never -0.0 */
    return out;
}

static short_text scaled(double value, double step, const char *const *units) {
    for (; value >= 999.5 && units[1]; units++)
        value /= step;
    short_text out;
    snprintf(out.text, sizeof out.text, "%.40s %s", number_text(value).text, *units);
    return out;
}

short_text seconds_text(double seconds) {
    return scaled(seconds * 1e9, 1000, (const char *[]){"ns", "µs", "ms", "s", NULL});
}

short_text bytes_text(double bytes) {
    if (bytes >= 999.5)
        return scaled(bytes / 1024, 1024,
                      (const char *[]){"KiB", "MiB", "GiB", "TiB", "PiB", NULL});
    short_text out;
    snprintf(out.text, sizeof out.text, "%.0f B", bytes);
    return out;
}

short_text factor_text(double ratio) {
    short_text out;
    snprintf(out.text, sizeof out.text, "%.30s× %s", number_text(fmax(ratio, 1 / ratio)).text,
             ratio < 1 ? "faster" : "slower");
    return out;
}
