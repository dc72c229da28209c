/* The block's rules. Its pose is its left cell with GT_EAST, or its top cell with GT_SOUTH. */
#ifndef EXAMPLES_VARIANTS_BLOCK_FOLDER_MOVES_H
#define EXAMPLES_VARIANTS_BLOCK_FOLDER_MOVES_H

#include <gridtrial/solver.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { MOST_MOVES = 8 };

/* Fills `next` with the poses that are one move away, and returns how many they are. */
int moves_from(const gt_board *board, gt_pose from, gt_pose next[MOST_MOVES]);

#ifdef __cplusplus
}
#endif

#endif
