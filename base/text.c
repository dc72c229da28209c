#include "base/text.h"

#include <glib.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>

/* ICU gives this confidence to any encoding that it merely cannot rule out. */
enum { BLOCK_BYTES = 256 << 10, PIVOT_UNITS = 1024, NO_EVIDENCE = 10 };
/* One null after the last line gives the tail a little evidence of UTF-16, so it needs more. */
enum { TAIL_BYTES = 30, TAIL_EVIDENCE = 40, LONGEST_CHARACTER = 4 };

typedef struct {
    FILE *bytes;
    UConverter *from, *to;
    const char *at, *end;
    UChar *pivot_from, *pivot_to;
    UChar pivot[PIVOT_UNITS];
    char block[BLOCK_BYTES];
} decoder;

/* ICU counts these as UTF-8, which forbids them. In CP949 they are common syllables. */
static bool has_overlong_pair(const char *block, int32_t length) {
    const char *bad;
    return !g_utf8_validate(block, length, &bad) && bad + 1 < block + length &&
           (bad[0] & 0xfe) == 0xc0 && (bad[1] & 0xc0) == 0x80;
}

/* The form of Unicode that ICU is surest of, or NULL. It tells UTF-16 by a few bytes, and the first
 * may be a title in another script, so it is shown the last too. */
static const char *unicode_form(const char *block, int32_t length, UErrorCode *state) {
    const int32_t starts[] = {0, MAX(length - TAIL_BYTES, 0) & ~1};
    UCharsetDetector *detector = ucsdet_open(state);
    const char *name = NULL;
    int32_t best = NO_EVIDENCE;
    for (size_t part = 0; part < G_N_ELEMENTS(starts); part++) {
        const char *among = part > 0 || has_overlong_pair(block, length) ? "UTF-16" : "UTF";
        best = part > 0 ? MAX(best, TAIL_EVIDENCE) : best;
        ucsdet_setText(detector, block + starts[part], length - starts[part], state);
        int32_t count = 0;
        /* To ICU it is an error that nothing matches. */
        const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &(UErrorCode){*state});
        for (int32_t i = 0; i < count; i++) {
            if (!g_str_has_prefix(ucsdet_getName(matches[i], state), among) ||
                ucsdet_getConfidence(matches[i], state) <= best)
                continue;
            best = ucsdet_getConfidence(matches[i], state);
            name = g_intern_string(ucsdet_getName(matches[i], state));
        }
    }
    ucsdet_close(detector);
    return name;
}

/* ICU takes a little Korean for Latin. So text is Korean if it can be, unless that would make a
 * syllable of a no-break space. */
static bool is_korean(const char *block, int32_t length) {
    g_autofree char *text = g_convert(block, length, "UTF-8", "CP949", &(gsize){0}, NULL, NULL);
    return text && !memmem(block, (size_t)length, "\xa0\xa0", 2) &&
           !memmem(block, (size_t)length, "\xc2\xa0", 2);
}

/* A byte that is no UTF-8 is Windows-1252, so a file may be either or a mixture. */
static void read_as_windows(const void *unused, UConverterToUnicodeArgs *to, const char *bytes,
                            int32_t length, UConverterCallbackReason reason, UErrorCode *state) {
    (void)unused;
    if (reason > UCNV_IRREGULAR)
        return;
    UChar units[LONGEST_CHARACTER];
    *state = U_ZERO_ERROR;
    UConverter *windows = ucnv_open("cp1252", state);
    const int32_t count = ucnv_toUChars(windows, units, LONGEST_CHARACTER, bytes, length, state);
    ucnv_cbToUWriteUChars(to, units, count, 0, state);
    ucnv_close(windows);
}

static UConverter *open_converter(const char *block, int32_t length, UErrorCode *state) {
    const char *name = unicode_form(block, length, state);
    name = name ? name : is_korean(block, length) ? "windows-949" : "UTF-8";
    UConverter *converter = ucnv_open(name, state);
    if (g_str_equal(name, "UTF-8"))
        ucnv_setToUCallBack(converter, read_as_windows, NULL, NULL, NULL, state);
    return converter;
}

static ssize_t read_text(void *cookie, char *text, size_t room) {
    decoder *d = cookie;
    char *out = text;
    UErrorCode state = U_ZERO_ERROR;
    do {
        if (d->at == d->end && !feof(d->bytes)) {
            d->at = d->block;
            d->end = d->block + fread(d->block, 1, BLOCK_BYTES, d->bytes);
        }
        if (!d->from)
            d->from = open_converter(d->at, (int32_t)(d->end - d->at), &state);
        const UBool is_last = (UBool)feof(d->bytes);
        ucnv_convertEx(d->to, d->from, &out, text + room, &d->at, d->end, d->pivot, &d->pivot_from,
                       &d->pivot_to, d->pivot + PIVOT_UNITS, false, is_last, &state);
    } while (out == text && U_SUCCESS(state) && !feof(d->bytes) && !ferror(d->bytes));
    return out == text && (ferror(d->bytes) || U_FAILURE(state)) ? -1 : out - text;
}

static int close_text(void *cookie) {
    g_autofree decoder *d = cookie;
    ucnv_close(d->from);
    ucnv_close(d->to);
    return fclose(d->bytes);
}

FILE *text_open(FILE *bytes) {
    if (!bytes)
        return NULL;
    decoder *d = g_new0(decoder, 1);
    d->bytes = bytes;
    d->to = ucnv_open("UTF-8", &(UErrorCode){U_ZERO_ERROR});
    d->pivot_from = d->pivot_to = d->pivot;
    return fopencookie(d, "r", (cookie_io_functions_t){.read = read_text, .close = close_text});
}

char *text_decode(const char *bytes, size_t length) {
    UErrorCode state = U_ZERO_ERROR;
    UConverter *from = open_converter(bytes, (int32_t)length, &state);
    char *text = g_malloc0(4 * length + 1);
    ucnv_toAlgorithmic(UCNV_UTF8, from, text, 4 * (int32_t)length, bytes, (int32_t)length, &state);
    ucnv_close(from);
    return text;
}
