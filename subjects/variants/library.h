/* A shared object that the user built. This needs only the C library. */
#ifndef SUBJECTS_VARIANTS_LIBRARY_H
#define SUBJECTS_VARIANTS_LIBRARY_H

#include <stdbool.h>

/* Registers the gridtrial_variant of what dlopen returned; false if there is none. */
bool library_register(void *handle, const char *source);

#endif
