#include "base/interrupt.h"
#include "cli/boards.h"
#include "cli/verdicts.h"
#include "subjects/subject.h"

static const int32_t DEFAULT_SIZES[] = {JUDGE_SIZE, 512, 0};

static status race(const arguments *args, failure *error) {
    const puzzle *p = puzzle_find(operand(args, 0), error);
    g_autoptr(GPtrArray) boards = p ? boards_from_options(args, p, DEFAULT_SIZES, error) : NULL;
    if (!boards)
        return error->code;
    interrupt_catch();
    pairing pair = {0};
    if (!pairing_from_words(p, operand(args, 1), operand(args, 2), &pair, error))
        return build_failure(error);
    return race_and_print(args, &pair, 1, (race_options){.boards = boards, .seconds = 10}, error);
}

COMMAND(.name = "race", .place = 50, .operands = "PUZZLE A B", .min_operands = 3, .max_operands = 3,
        .summary = "say whether B is faster than A; each is NAME, FILE.c, or either with @REVISION",
        .example = "gridtrial race block rcd mine.c --size 100", .run = race,
        .options = (const option[]){{"time", "SECONDS", "for the whole race (default: 10)"},
                                    OPTION_METRIC,
                                    OPTIONS_BOARDS,
                                    OPTIONS_VERDICTS,
                                    OPTION_WITH,
                                    {0}});
