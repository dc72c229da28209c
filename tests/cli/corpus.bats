#!/usr/bin/env bats
# `merge`, and findings in the parser. Both need a copy of the tree that they can change.
load common

# Its parser dies of too many brackets, and its corpus is empty.
setup_file() {
    export TREE=$BATS_FILE_TMPDIR/tree
    mkdir -p "$TREE"/{build,corpus/{inputs,cleaner,block,log}} "$ROOT/build/cache"
    (cd "$ROOT" && cp -r include base puzzles generate solvers subjects fuzz "$TREE")
    cp "$GRIDTRIAL" "$TREE/build/gridtrial"
    ln -s "$ROOT/build/cache" "$TREE/build/cache"
    sed -i 's/lines_fail(.*"too many brackets are open");/abort();/' "$TREE/puzzles/text/lines.c"
}

@test "merge keeps an input that covers something new, once" {
    skip_if_sanitized
    : >"$TREE/corpus/inputs/parser.hex"
    mkdir -p campaign/corpus/parser
    printf '2\n00\n00\n' | tee campaign/corpus/parser/{a,b} >/dev/null
    run -0 "$TREE/build/gridtrial" merge --from campaign
    [ "$(cat "$TREE/corpus/inputs/parser.hex")" = 320a30300a30300a ]
    run -2 "$TREE/build/gridtrial" merge --from .
    contains "$output" "holds no campaign"
}

@test "a text that breaks the parser is cut down to what matters, and its command repeats it" {
    skip_if_sanitized
    printf 'a title\n[[[[[[[[[[[[0, 1]]]' | od -An -v -tx1 | tr -d ' \n' >"$TREE/corpus/inputs/parser.hex"
    run -1 "$TREE/build/gridtrial" fuzz --puzzle parser --engine libfuzzer --time 1 --jobs 1 --seed 1 --out out
    # Eight brackets may be open.
    [ "$(cat out/findings/parser-crash.in)" = '[[[[[[[[[' ]
    run ! bash -c "$(jq -r '.findings[0].command' out/summary.json)"
}
