# Every test runs in an empty folder of its own. $GRIDTRIAL is the program, $ROOT the checkout,
# and $SANITIZED is set when the program was built with ASan and UBSan.
bats_require_minimum_version 1.5.0

export ROOT=${BATS_TEST_DIRNAME%/tests/cli}
export GRIDTRIAL=${GRIDTRIAL:-$ROOT/build/gridtrial}
export ASAN_OPTIONS=allocator_may_return_null=1:exitcode=99 UBSAN_OPTIONS=exitcode=99

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

gridtrial() {
    "$GRIDTRIAL" "$@"
}

# contains TEXT PART
contains() {
    [[ $1 == *"$2"* ]] || {
        printf 'expected to find: %s\nin: %s\n' "$2" "$1"
        return 1
    }
}

# What does not depend on how gridtrial itself was built is tested once.
skip_if_sanitized() {
    [[ -z $SANITIZED ]] || skip "the plain pass covers this"
}
