#include "base/blame.h"

#include <glib.h>

/* Lines that quote the user's source or its #error do not count, nor does text in quotes. */
static const char PATTERN[] =
    "^(?!.*(#\\s*(error|warning)|static.assert|warning: |note: ))(\\S[^\"\\n]*: [^\"\\n;]*)?("
    "out of memory|memory exhausted|cannot allocate memory|OutOfMemoryError|"
    "resource temporarily unavailable|cannot v?fork|posix_spawn|too many open files|"
    "out of file descriptors|"
    "no space left on device|disk quota exceeded|file too large|size limit exceeded|"
    "read-only file system|input/output error|cannot create temporary file|"
    "unable to (make temporary|open output) file|cannot open output file|error while writing|"
    "signal terminated program|terminated with signal|failed due to signal|"
    "(cannot|unable to) execute|internal compiler error|error while loading shared libraries|"
    "failed to map segment|cannot map zero-fill|error occurred during initialization of VM)";

bool blames_machine(const char *words) {
    g_autofree char *valid = g_utf8_make_valid(words, -1);
    return g_regex_match_simple(PATTERN, valid, G_REGEX_MULTILINE | G_REGEX_CASELESS, 0);
}
