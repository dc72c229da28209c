#ifndef SUBJECTS_LANGUAGES_LIST_H
#define SUBJECTS_LANGUAGES_LIST_H

#include "subjects/languages/language.h"

/* The language that a file's name stands for, or NULL. */
const language *language_of(const char *path);

#endif
