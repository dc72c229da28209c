/* A campaign's figures: in summary.json, on its page and on the terminal. */
#ifndef FUZZ_OUTCOME_H
#define FUZZ_OUTCOME_H

#include "fuzz/campaign.h"

/* Marks the findings of --goal slow, which rest on counted work and not on a failure. */
#define SLOW_GOAL_SIGNATURE "work"

/* Takes up the totals of earlier runs from the summary. */
void outcome_resume(campaign *c);

/* Adds a point to each engine's curve. */
void outcome_note_progress(campaign *c);

bool outcome_save(campaign *c, failure *why);
/* Also says what the campaign is worth, and writes the page. */
bool outcome_publish(campaign *c, failure *why);

void outcome_show_finding(const char *text);
void outcome_print(const campaign *c);

/* Fails if a variant that was asked for got no verdict, or a corpus was not run. */
bool outcome_is_complete(const campaign *c, failure *why);

#endif
