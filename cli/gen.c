#include "cli/command.h"
#include "generate/family.h"
#include "puzzles/text.h"

static bool generate(const puzzle *p, const arguments *args, board *b, failure *error) {
    if (!option_given(args, "family") || !option_given(args, "size"))
        return fail_input(error, "gen needs --map, or --family and --size, as in: %s",
                          args->of->example);
    const family *f = family_find(p, option_text(args, "family"), error);
    int64_t side = 0;
    uint64_t seed = DEFAULT_SEED;
    if (!f || !option_integer(args, "size", 1, GT_MAX_SIDE, &side, error) ||
        !option_seed(args, &seed, error))
        return false;
    if (option_given(args, "judge") && (side < p->judge.min_side || side > p->judge.max_side))
        return fail_input(error, "the judge takes %s boards of size %d to %d, not %d", p->name,
                          p->judge.min_side, p->judge.max_side, (int)side);
    return family_generate(p, f, (int32_t)side, seed, b, error);
}

static bool convert_map(const puzzle *p, const arguments *args, board *b, failure *error) {
    if (option_given(args, "family") || option_given(args, "size") || option_given(args, "seed"))
        return fail_input(error, "--map does not go with --family, --size or --seed");
    return board_read(p, option_text(args, "map"), b, error);
}

static bool keeps_judge_rules(const puzzle *p, const board *b, failure *error) {
    failure broken;
    return puzzle_accepts(p, b, JUDGE_RULES, &broken) ||
           fail(error, broken.code, "this board cannot keep the judge's rules: %s", broken.message);
}

static status gen(const arguments *args, failure *error) {
    const puzzle *p = puzzle_find(operand(args, 0), error);
    auto_board b = {0};
    const bool made = p &&
                      (option_given(args, "map") ? convert_map : generate)(p, args, &b, error) &&
                      (!option_given(args, "judge") || keeps_judge_rules(p, &b, error));
    if (made)
        board_write(p, &b, stdout);
    return made ? STATUS_OK : error->code;
}

COMMAND(.name = "gen", .place = 20, .operands = "PUZZLE", .min_operands = 1, .max_operands = 1,
        .summary = "print a board in the judge's format",
        .example = "gridtrial gen block --family maze --size 100 --seed 7", .run = gen,
        .options = (const option[]){
            {"family", "NAME", "the board's shape; `gridtrial list` shows the families"},
            {"size", "N", "the board's side, up to 16384"},
            {"seed", "S", "picks one board of the family (default: 1)"},
            {"map", "FILE", "make the board from a MovingAI map, in place of a family"},
            {"judge", NULL, "refuse a board that breaks the judge's rules"},
            {0}});
