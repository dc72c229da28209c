#include "base/json.h"
#include "cli/command.h"
#include "generate/family.h"
#include "report/table.h"
#include "subjects/variants/registry.h"

static const char *summary_of(const variant *v) {
    return v->spec->summary ? v->spec->summary : "";
}

static json_t *describe(const puzzle *p) {
    json_t *variants = json_array(), *families = json_array();
    const variant_list all = registry_list(p);
    for (size_t i = 0; i < all.count; i++) {
        const gt_variant *spec = all.items[i]->spec;
        json_array_append_new(variants,
                              json_pack("{ss so si sb sb}", "name", spec->name, "summary",
                                        json_text(summary_of(all.items[i])), "max_side",
                                        spec->max_side ? spec->max_side : GT_MAX_SIDE, "judge_only",
                                        spec->judge_only, "route", spec->route != NULL));
    }
    for (const family *f = families_of(p); f->name; f++)
        json_array_append_new(families,
                              json_pack("{ss ss}", "name", f->name, "summary", f->summary));
    return json_pack("{ss ss so so}", "name", p->name, "title", p->title, "variants", variants,
                     "families", families);
}

static void print_json(void) {
    json_t *all = json_array();
    for (const puzzle *const *p = puzzles; *p; p++)
        json_array_append_new(all, describe(*p));
    json_print(json_pack("{si so}", "gridtrial_format", FORMAT_VERSION, "puzzles", all));
}

static void print_puzzle(const puzzle *p) {
    g_autoptr(table) t = TABLE(p->name, "", p->title);
    const variant_list all = registry_list(p);
    for (size_t i = 0; i < all.count; i++) {
        table_text(t, i ? "" : "  variants");
        table_text(t, all.items[i]->name);
        table_text(t, summary_of(all.items[i]));
    }
    for (const family *f = families_of(p); f->name; f++) {
        table_text(t, f == families_of(p) ? "  families" : "");
        table_text(t, f->name);
        table_text(t, f->summary);
    }
    table_print(t, TABLE_TEXT);
}

static status list(const arguments *args, failure *error) {
    (void)error;
    if (option_given(args, "json")) {
        print_json();
        return STATUS_OK;
    }
    for (const puzzle *const *p = puzzles; *p; p++) {
        if (p != puzzles)
            putchar('\n');
        print_puzzle(*p);
    }
    return STATUS_OK;
}

COMMAND(.name = "list", .place = 10,
        .summary = "show the puzzles, their variants and their families",
        .example = "gridtrial list --with mine.c", .run = list,
        .options = (const option[]){{"json", NULL, "print JSON"}, OPTION_WITH, {0}});
