/* Bytes as people save them, turned into UTF-8: for boards and for source files alike. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdio.h>

/* A stream of the text in `bytes`, which may be any form of Unicode, CP949 or Windows-1252. Closing
 * it closes `bytes`. NULL if `bytes` is. */
FILE *text_open(FILE *bytes);

/* The same for bytes in memory. Free it with g_free. */
char *text_decode(const char *bytes, size_t length);

#endif
