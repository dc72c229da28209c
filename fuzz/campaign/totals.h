/* A campaign's figures: in summary.json, on its page and on the terminal. */
#ifndef FUZZ_CAMPAIGN_TOTALS_H
#define FUZZ_CAMPAIGN_TOTALS_H

#include "fuzz/campaign/state.h"

/* Marks the findings of --goal slow, which rest on counted work and not on a failure. */
#define SLOW_GOAL_SIGNATURE "work"

/* Takes up the totals of earlier runs from the summary. */
void totals_resume(campaign *c);

/* Adds a point to each engine's curve. */
void totals_note_progress(campaign *c);

bool totals_save(campaign *c, failure *error);
/* Also says what the campaign is worth, and writes the page. */
bool totals_publish(campaign *c, failure *error);

void show_finding(const char *text);
void totals_print(const campaign *c);

/* Fails if a variant that was asked for got no verdict, or a corpus was not run. */
bool totals_is_complete(const campaign *c, failure *error);

#endif
