/* Keeps users' text from commanding a terminal, or from reordering what it shows. */
#ifndef BASE_TERMINAL_H
#define BASE_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

/* From here on, stdout and stderr spell out every unprintable character but a line break and a tab:
 * as \x1b, or from DEL upwards as \u202e, which means the same inside JSON. */
void terminal_protect(void);
/* Gives a fork its plain streams back. */
void terminal_unprotect(void);

/* Writes gridtrial's own escape sequences, as they are. */
void terminal_command(FILE *stream, const char *sequence);
bool is_terminal(FILE *stream);

/* How many bytes at the start of `text` are UTF-8 without a control or bidirectional character. */
size_t printable_span(const char *text, size_t length);

/* Valid UTF-8 on one line, with a space for each unprintable character. Free it with g_free. */
char *printable_line(const char *text);

#endif
