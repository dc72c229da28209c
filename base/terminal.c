#include "base/terminal.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_CHARACTER = 4, DELETE = 0x7f };
static const gunichar INVALID = (gunichar)-1, CUT_SHORT = (gunichar)-2;

typedef struct {
    FILE *plain, *filtered;
    char held[LONGEST_CHARACTER]; /* a character may come in two writes */
    size_t held_length;
} filter;

static filter output, errors;

static bool is_printable(gunichar character) {
    static const gunichar UNPRINTABLE[][2] = {
        {0, 0x1f},        {DELETE, 0x9f},   {0x61c, 0x61c},         {0x200e, 0x200f},
        {0x2028, 0x202e}, {0x2066, 0x206f}, {0x110000, G_MAXUINT32}};
    for (size_t i = 0; i < G_N_ELEMENTS(UNPRINTABLE); i++)
        if (character >= UNPRINTABLE[i][0] && character <= UNPRINTABLE[i][1])
            return false;
    return true;
}

static gunichar first_character(const char *text, size_t length) {
    return *text ? g_utf8_get_char_validated(text, (gssize)length) : 0;
}

size_t printable_span(const char *text, size_t length) {
    size_t span = 0;
    for (;;) {
        while (span < length && text[span] >= ' ' && text[span] < DELETE)
            span++;
        if (span == length || !is_printable(first_character(text + span, length - span)))
            return span;
        span = (size_t)(g_utf8_next_char(text + span) - text);
    }
}

char *printable_line(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *line = g_string_new(NULL);
    for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
        const gunichar character = g_utf8_get_char(next);
        g_string_append_unichar(line, is_printable(character) ? character : ' ');
    }
    return g_string_free(line, FALSE);
}

/* Writes what is held, unless it may yet become a character. */
static void release_held(filter *f) {
    while (f->held_length) {
        const gunichar character = first_character(f->held, f->held_length);
        if (character == CUT_SHORT && f->held_length < LONGEST_CHARACTER)
            return;
        const bool is_byte = character < DELETE || character == INVALID || character == CUT_SHORT;
        const size_t used = is_byte ? 1 : f->held_length;
        if (is_printable(character) || character == '\n' || character == '\t')
            fwrite(f->held, 1, used, f->plain);
        else if (is_byte)
            fprintf(f->plain, "\\x%02x", (guchar)f->held[0]);
        else
            fprintf(f->plain, "\\u%04x", character);
        f->held_length -= used;
        memmove(f->held, f->held + used, f->held_length);
    }
}

/* Allocates nothing, because it also carries the news that memory has run out. */
static ssize_t write_filtered(void *cookie, const char *text, size_t length) {
    filter *f = cookie;
    for (size_t done = 0; done < length;) {
        const size_t span = f->held_length ? 0 : printable_span(text + done, length - done);
        fwrite(text + done, 1, span, f->plain);
        done += span;
        if (done < length) {
            f->held[f->held_length++] = text[done++];
            release_held(f);
        }
    }
    return fflush(f->plain) == 0 && !ferror(f->plain) ? (ssize_t)length : 0;
}

static FILE *open_filter(filter *f, FILE *plain, int buffering) {
    *f = (filter){.plain = plain};
    f->filtered = fopencookie(f, "w", (cookie_io_functions_t){.write = write_filtered});
    if (!f->filtered)
        return plain;
    setvbuf(f->filtered, NULL, buffering, 0);
    return f->filtered;
}

void terminal_protect(void) {
    stdout = open_filter(&output, stdout, isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF);
    stderr = open_filter(&errors, stderr, _IONBF);
}

static FILE *plain_of(FILE *stream) {
    if (stream == output.filtered)
        return output.plain;
    return stream == errors.filtered ? errors.plain : stream;
}

void terminal_unprotect(void) {
    stdout = plain_of(stdout);
    stderr = plain_of(stderr);
}

void terminal_command(FILE *stream, const char *sequence) {
    fflush(stream);
    fputs(sequence, plain_of(stream));
    fflush(plain_of(stream));
}

bool is_terminal(FILE *stream) {
    return isatty(fileno(plain_of(stream))) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}
