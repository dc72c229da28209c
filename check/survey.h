/* The checks of a folder's solutions, gathered into one report. */
#ifndef CHECK_SURVEY_H
#define CHECK_SURVEY_H

#include "check/state.h"

typedef struct {
    word_list paths;       /* of its solutions, at any depth */
    word_list passed_over; /* the files whose names tell no language */
    const char *root, *out;
    json_t *summary;
    status worst;
} survey;

/* `options` name the folder. If they name a language, no file is passed over for its name. */
bool survey_open(survey *s, const check_options *options, failure *error);

/* `options` name one of `paths`. A solution that cannot be checked gets a line that says why. */
void survey_check(survey *s, check_options options);

/* Saves the report, and adds its text to `out`. A finding outranks a solution that was not checked.
 */
status survey_report(survey *s, GString *out, failure *error);

void survey_clear(survey *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(survey, survey_clear)

#endif
