.PHONY: test test-plain test-sanitized test-unit test-cli lint lint-format lint-scripts format
GROUPS_test := bench fuzz test
GROUPS_lint := lint
GROUPS_lint-format := lint

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/*/test_*.c)))
TEST_SUPPORT := $(call objects,$(wildcard tests/support/*.c))
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.c.o $(TEST_SUPPORT) $(LIBRARY_OBJECTS) $(BUILD)/sources.stamp
	@mkdir -p $(@D)
	@$(LINK) -lcmocka
$(call objects,$(wildcard tests/*/*.c)): | needs-test

test: test-plain test-sanitized ## run the unit and command tests, then again under ASan and UBSan

test-plain: test-unit test-cli

test-sanitized: | needs-test
	@$(MAKE) test-plain BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' SANITIZED=1

test-unit: $(UNIT_TESTS) | needs-test
	@for test in $(UNIT_TESTS); do echo "$$test"; $$test || exit; done

test-cli: $(PROGRAM) | needs-bench needs-fuzz needs-test
	@GRIDTRIAL=$(abspath $(PROGRAM)) SANITIZED=$(SANITIZED) bats --print-output-on-failure --timing \
		$(if $(SANITIZED),,--jobs 2 --no-parallelize-within-files) tests/cli

project_files = $(sort $(shell find . \( -path ./build -o -path ./results -o -path ./.git \) -prune \
	-o -type f \( $(1) \) -print))
CODE = $(call project_files,-name '*.[ch]' -o -name '*.cc' -o -name '*.cpp')
COMPILED = $(filter %.c %.cc,$(CODE))
SCRIPTS = $(call project_files,-name '*.sh' -o -name '*.bash' -o -name '*.bats') $(wildcard .ci/run)
PYTHON = $(call project_files,-name '*.py')
language = $(if $(filter %.cc,$(1)),-x c++ -std=c++17,-std=c11)

lint: lint-format lint-scripts | needs-lint $(BUILD)/build_settings.h ## check format, clang-tidy, scripts, and -Werror on gcc and clang
	@$(MAKE) $(addprefix lint-file/,$(COMPILED))

lint-format: | needs-lint
	@clang-format --dry-run --Werror $(CODE)

lint-scripts: | needs-lint
	scripts/check-layers.sh
	shellcheck -x $(SCRIPTS)
	$(if $(PYTHON),flake8 --max-line-length 100 $(PYTHON))
	$(if $(filter-out ./tests/%,$(PYTHON)),mypy --strict --cache-dir $(BUILD)/mypy $(filter-out ./tests/%,$(PYTHON)))

# Some of gcc's warnings need the optimiser. .ci/run builds these files with gcc and -Werror anyway.
BUILT_STRICTLY = $(if $(and $(filter gcc,$(CC)),$(filter -Werror,$(CFLAGS))),$(addprefix ./,$(LIBRARY_SOURCES) $(CLI_SOURCES) \
	$(wildcard tests/*/test_*.c)))
lint-file/%: FORCE
	@echo "lint $*"
	@$(if $(filter $*,$(BUILT_STRICTLY)),,gcc $(call language,$*) -O2 $(WARNINGS) -Werror $(INCLUDES) -S -o /dev/null $*)
	@clang $(call language,$*) $(WARNINGS) -Werror $(INCLUDES) -fsyntax-only $*
	@said=$$(clang-tidy --quiet $* -- $(call language,$*) $(INCLUDES) 2>&1) || { echo "$$said"; false; }

format: | needs-lint ## rewrite the code with clang-format
	@clang-format -i $(CODE)
