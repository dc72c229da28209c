#!/usr/bin/env bats
load common

# Saved trials, so that the tables can be checked against known times without running an engine.
save_trials() {
    mkdir out
    cat >out/strength.json <<'END'
{"gridtrial_format": 1, "seconds": 20, "defects": {"block-key-6-bits": {
  "libFuzzer": [3, 1, 2], "AFL++": [1, null, 5], "random": [null, null, null],
  "libFuzzer, corpus": [null, 1, null], "AFL++, corpus": [1, 1, 1]}}}
END
}

@test "a miss counts against both the share and the median" {
    save_trials
    run -0 gridtrial defects --defect block-key-6-bits --trials 3 --out out
    output=$(tr -s ' ' <<<"$output")
    contains "$output" "libFuzzer 100.0% 100.0% 1 of 1 2.00 s"
    contains "$output" "AFL++ 66.6% 66.6% 0 of 1 5.00 s"
    contains "$output" "2.00 s 5.00 s (2/3) missed over 20 s (1/3) 1.00 s"
}

@test "trials with another time limit are not mixed in" {
    save_trials
    run -2 gridtrial defects --time 5 --out out
    contains "$output" "does not hold trials of 5 s"
}

@test "an unknown defect is refused with the names" {
    run -2 gridtrial defects --defect log-corners --out out
    contains "$output" "log-no-corners"
}

@test "every search finds a robot that turns the wrong way" {
    skip_if_sanitized
    run -0 gridtrial defects --defect cleaner-turns-right --trials 1 --time 60 --out out
    [ "$(grep -c '100.0%' <<<"$output")" = 5 ]
}
