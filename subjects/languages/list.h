#ifndef SUBJECTS_LANGUAGES_LIST_H
#define SUBJECTS_LANGUAGES_LIST_H

#include "subjects/languages/language.h"

/* For help and messages. */
#define LANGUAGE_NAMES "c, c++, python, java or javascript"
#define LANGUAGE_SUFFIXES ".c, .cpp, .py, .java or .js"

/* The language that a file's name stands for, or NULL. */
const language *language_of(const char *path);

/* Such as "python", "C++" or "js". An unknown name fails with a list of the known ones. */
const language *language_find(const char *name, failure *error);

#endif
