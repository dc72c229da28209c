#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "base/failure.h"

#include <glib.h>

/* Atomic: the file is whole or as it was. A length of -1 means that `bytes` is a string. */
bool file_write(const char *path, const void *bytes, gssize length, failure *error);

/* Free it with g_free. `length` may be NULL. */
char *file_read(const char *path, size_t *length, failure *error);

/* The last few KiB of a log; empty if there is none. Free it with g_free. */
char *file_tail(const char *path);

/* Makes the folder and its parents, and checks that it can be written. */
bool folder_make(const char *path, failure *error);
void folder_remove(const char *path);

/* A scratch_folder is removed and freed when its variable goes out of scope. */
char *folder_make_scratch(failure *error);
void folder_drop_scratch(char **path);
#define scratch_folder __attribute__((cleanup(folder_drop_scratch))) char *

/* The sorted paths of the entries whose names end in `suffix`; none if there is no such folder. */
GStrv folder_list(const char *path, const char *suffix);

#endif
