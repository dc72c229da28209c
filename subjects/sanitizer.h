/* Reads what ASan, UBSan or a failed assertion print. Free the texts with g_free. */
#ifndef SUBJECTS_SANITIZER_H
#define SUBJECTS_SANITIZER_H

#include <stdbool.h>

/* The error that the first report names, such as "heap-buffer-overflow"; or NULL. */
char *sanitizer_cause(const char *errors);

/* The part of a report that is worth reading, or else the last lines. */
char *sanitizer_excerpt(const char *errors);

/* Whether the sanitizer could not get what it needs itself, and whether that was at its start. */
bool sanitizer_gave_up(const char *errors);
bool sanitizer_never_began(const char *errors);

/* Such as "throws std::out_of_range: ...", for C++ or Rust; or NULL. Free it with g_free. */
char *escaped_exception(const char *errors);

#endif
