/* What the fields of a scanned line are. `at` points to a field, or to the end of the line. */
#ifndef PUZZLES_TEXT_FIELDS_H
#define PUZZLES_TEXT_FIELDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WALL_CELLS "01"
#define MARK_CELLS "BbEe"
#define ALL_CELLS WALL_CELLS MARK_CELLS

static inline bool is_digit(int32_t code) {
    return code >= '0' && code <= '9';
}

static inline bool is_one_of(int32_t code, const char *set) {
    while (*set && *set != code)
        set++;
    return *set != '\0';
}

static inline size_t field_length(const char *at) {
    size_t length = 0;
    while (at[length] && at[length] != ' ')
        length++;
    return length;
}

static inline const char *field_after(const char *at) {
    at += field_length(at);
    return at + (*at == ' ');
}

size_t field_count(const char *at);

/* Whether the field is a whole number. One of over nine digits is read as a billion. */
bool field_number(const char *at, int32_t *value);

/* Whether the fields hold cells and nothing else. */
bool fields_are_cells(const char *at);

typedef struct {
    size_t cells, others;   /* in bytes, without spaces */
    size_t digits, letters; /* letters are those that are no cell, and all beyond ASCII */
} character_counts;

character_counts count_characters(const char *at);

/* Whether the line is words for people. A row with a few stray characters is not. */
bool is_prose(const char *at);

/* The code of a character of two or three bytes, which are all that have a meaning in a board; or
 * else its first byte. The text must end in a zero. */
int32_t character_at(const uint8_t *text, size_t *length);

typedef struct {
    char text[64];
} quotation;

/* For a message: the start of the text, or its first character, in quotes. */
quotation quote_text(const char *at, size_t length);
quotation quote_character(const char *at);

#endif
