/* Quantities as people read them: three digits and a unit. The text lives in the returned value,
 * so use it within one expression, as in printf("%s", seconds_text(t).text). */
#ifndef BASE_UNITS_H
#define BASE_UNITS_H

typedef struct {
    char text[48];
} short_text;

short_text seconds_text(double seconds); /* 21.4 µs */
short_text bytes_text(double bytes);     /* 381 MiB */
short_text count_text(double count);     /* 1,234,567 */
short_text number_text(double value);    /* 1.05, 31.4, 6,300 */
short_text factor_text(double ratio);    /* 3.12× faster, for one time over another */
short_text exponent_text(double power);  /* 2.0 */

#endif
