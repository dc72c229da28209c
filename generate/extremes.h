/* The extremes that the judge's sizes allow: the most states, the longest routes, the thinnest and
 * the smallest boards. */
#ifndef GENERATE_EXTREMES_H
#define GENERATE_EXTREMES_H

#include "puzzles/puzzle.h"

/* Hands over those that keep the rules, each once, the likeliest to break a program first. */
void extremes_visit(const puzzle *p, rules kept,
                    void (*visit)(const board *b, const char *name, void *context), void *context);

#endif
