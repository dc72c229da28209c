/* FOLDER/summary.json of a campaign or a check. Beside "findings", its page shows these if set:
 *
 *   "command"    the command line
 *   "no_verdict" why a want of findings is no pass
 *   "sentences"  ["what was tried, and what that is worth", ...]
 *   "warnings"   ["text, which may have several lines", ...]
 *   "engines"    [{"name", "runs", "edges"}]
 *   "coverage"   [{"file", "lines", "lines_covered", "branches", "branches_covered"}]
 *   "progress"   [{"engine", "seconds", "runs", "edges"}], in order of time
 *   "stages"     [{"name", "boards", "largest_side"}], what a check tried
 *   "solutions"  [{"name", "result", "text"}], of a folder that was checked
 *   "work"       [{"puzzle", "variant", "board", "work_per_cell", "text"}], of --goal slow;
 *                "board" is a family's name or "worst found", and "text" is optional: that board */
#ifndef FINDINGS_SUMMARY_H
#define FINDINGS_SUMMARY_H

#include "base/failure.h"

#include <jansson.h>

/* `kind` is "fuzz" or "check". It has "gridtrial_format", "kind" and an empty "findings". */
json_t *summary_new(const char *kind);

/* `path` is a summary.json of either kind. */
json_t *summary_read(const char *path, failure *error);

/* The folder's summary, to resume from, or a new one if it has none. Fails if it is damaged or of
 * another kind. */
json_t *summary_open(const char *folder, const char *kind, failure *error);

/* Names the command that is at work on it, and empties its "sentences" and "warnings". */
void summary_begin(json_t *summary, const char *command);

/* Adds a text to one of those two lists, and returns it. */
__attribute__((format(printf, 3, 4))) const char *summary_add(json_t *summary, const char *list,
                                                              const char *format, ...);

/* Sets "no_verdict", or with NULL removes it. */
void summary_withhold_verdict(json_t *summary, const char *reason);

/* Atomic, and cheap enough to call often. */
bool summary_save(const json_t *summary, const char *folder, failure *error);

/* Saves it and writes FOLDER/report.html. */
bool summary_publish(const json_t *summary, const char *folder, failure *error);

/* From here on, standard output gets each published summary as Markdown, and nothing else. What
 * would have gone there goes to standard error. */
void summary_switch_to_markdown(void);

#endif
