/* Text as lines in one plain form, whatever their line ends, separators and brackets. */
#ifndef PUZZLES_TEXT_LINES_H
#define PUZZLES_TEXT_LINES_H

#include "base/failure.h"

#include <stdint.h>
#include <stdio.h>

/* The window holds the longest clean row twice, and still stays in the processor's cache. */
enum { WINDOW_BYTES = 128 << 10 };

/* A line of the file, or the part of one between brackets: fields with one space between them. */
typedef struct {
    char *text;
    size_t length, room;
    long number;
    int depth;       /* of brackets */
    bool has_gap;    /* an empty field among the others, as in 0,,1 */
    bool is_clean;   /* a long row of 0 and 1, joined into one field */
    bool is_comment; /* from its first character on */
} text_line;

typedef struct {
    FILE *text;
    const char *name;
    failure *error;
    bool failed;

    text_line line; /* the current one */
    const char *at; /* its fields that are still to be read */
    int depth;
    long last_fence; /* the line of the latest Markdown fence */

    /* The rest is private. */
    text_line ahead;
    bool has_ahead, follows_opener;
    long number; /* of the line that comes next */
    size_t next, end;
    uint8_t window[WINDOW_BYTES];
} lines;

/* These go to the next line that is not blank. They give false at the end of the text, or once
 * `failed` is set. Only the first passes over comments. The last gives no character a meaning. */
bool lines_advance(lines *in);
bool lines_advance_to_any(lines *in);
bool lines_advance_verbatim(lines *in);

/* The line that lines_advance would go to, or NULL. */
const char *lines_look_ahead(lines *in);

/* "NAME:NUMBER: cause". The first failure stands, since later ones follow from it. */
__attribute__((format(printf, 3, 4))) bool lines_fail(lines *in, long number, const char *format,
                                                      ...);
#define FAIL_HERE(in, ...) lines_fail(in, (in)->line.number, __VA_ARGS__)

#endif
