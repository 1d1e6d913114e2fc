# Checks the style of the code, and writes the pages that are generated.

.PHONY: lint lint-format lint-layers lint-docs format docs

TIDIED := $(call chosen,$(filter %.c,$(CODE)))

lint: lint-format lint-layers $(if $(ONLY),,lint-docs) $(TIDIED:%=build/lint/%.ok) ## check format, layers, the reference page and clang-tidy (ONLY=TEXT)

lint-format: | $(AFTER_DEPS)
	@clang-format --dry-run --Werror $(call chosen,$(CODE))

lint-layers:
	@.ci/check-layers

lint-docs: build/throng
	@build/throng help --markdown | diff -u docs/reference.md - || \
	    { echo "docs/reference.md is stale: run \`make docs\`"; exit 1; }
	@grep -q "$(STATECHART_STAMP)" docs/images/statechart.svg || \
	    { echo "the statechart's picture is stale: run \`make docs\`"; exit 1; }

build/lint/%.ok: % $(wildcard .clang-tidy tests/.clang-tidy) | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@echo "tidy    $<"
	@clang-tidy --quiet $< -- $(COMPILE) $(call for_tests,build/throng) >$@.log 2>&1 || \
	    { cat $@.log; exit 1; }
	@$(CC) $(COMPILE) -Itests -MM -MP -MT $@ -MF $(@:.ok=.d) $<
	@touch $@
-include $(wildcard build/lint/*/*/*.d)

format: ## rewrite the code, or the files whose path has ONLY=TEXT in it, in the project's format
	@clang-format -i $(call chosen,$(CODE))

docs: build/throng docs/images/statechart.svg ## write docs/reference.md from the schema, and draw the statechart
	build/throng help --markdown >docs/reference.md

# The picture is stamped with the checksum of the table that it was drawn from.
STATECHART_STAMP = <!-- table $$(build/throng help statechart | cksum) -->
docs/images/statechart.svg: build/throng
	@grep -qs "$(STATECHART_STAMP)" $@ || { .ci/install-missing graphviz && \
	    { build/throng help statechart | dot -Tsvg && echo "$(STATECHART_STAMP)"; } >$@; }
