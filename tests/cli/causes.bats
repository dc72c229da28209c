#!/usr/bin/env bats
# The likely cause of a finding, and shrinking that is cut short and goes on.
load common

@test "check names a cause, and its command goes on with shrinking that was cut short" {
    skip_if_sanitized
    printf '#include <stdio.h>\nint main(void) { return puts("1") < 0; }\n' >mine.c
    run -1 gridtrial check cleaner mine.c --input "$ROOT/corpus/cleaner/sample-2.in" \
        --shrink-time 0.000001 --out first
    contains "$output" "Shrinking was cut short"
    jq -e '.findings[0] | .fully_shrunk == false and .cause == null' first/summary.json
    printf '#include <stdio.h>\nint main(void) { return puts("-4") < 0; }\n' >mine.c
    run -1 eval "$(jq -r '.findings[0].shrink_command' first/summary.json) --out out"
    contains "$output" "Likely cause: It always answers -4; that fits all"
    jq -e '.findings[0] | .fully_shrunk and .rows * .cols == 9 and .shrink_command == null
        and (.cause | startswith("It always answers -4"))' out/summary.json
    contains "$(cat out/report.html)" "It always answers -4"
}

@test "probe shrinks a variant's failure and names its cause" {
    skip_if_sanitized
    cat >mine.c <<'END'
#include <gridtrial/solver.h>
static int64_t solve(const gt_board *board) { return 0 * board->rows; }
GT_VARIANT(.puzzle = GT_CLEANER, .name = "mine", .solve = solve);
END
    run -1 gridtrial probe cleaner "$ROOT/corpus/cleaner/sample-2.in" --with mine.c \
        --shrink-time 60 --out out
    jq -e '.findings[0] | .fully_shrunk and .rows * .cols == 1
        and (.cause | startswith("It always answers 0"))' out/summary.json
}
