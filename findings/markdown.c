#include "findings/markdown.h"

#include "base/files.h"
#include "base/json.h"
#include "report/campaign_page.h"
#include "report/table.h"

enum { MOST_QUOTED_LINES = 80 };

static void add_paragraph(GString *out, const char *lead, const char *text) {
    g_string_append(out, lead);
    markdown_add(out, text);
    g_string_append(out, "\n\n");
}

/* Indented, since no text can close such a block as it could a fence. */
static void add_quoted(GString *out, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i] && i <= MOST_QUOTED_LINES; i++)
        g_string_append_printf(out, "    %s\n", i < MOST_QUOTED_LINES ? lines[i] : "…");
    g_string_append_c(out, '\n');
}

char *summary_markdown(const json_t *summary, const char *folder) {
    GString *out = g_string_new(NULL);
    add_paragraph(out, "### ", campaign_title(summary));
    if (*json_text_at(summary, "no_verdict"))
        add_quoted(out, json_text_at(summary, "no_verdict"));
    FOR_EACH_JSON (entry, json_object_get(summary, "sentences"))
        add_paragraph(out, "", json_text_of(entry));
    g_autoptr(table) solutions = campaign_solutions(summary);
    if (table_row_count(solutions) > 0) {
        table_write(solutions, TABLE_MARKDOWN, out);
        g_string_append_c(out, '\n');
    }
    FOR_EACH_JSON (entry, json_object_get(summary, "findings")) {
        const char *heading =
            text_intern("%s: %s", json_text_at(entry, "variant"), json_text_at(entry, "kind"));
        g_autofree char *text = file_read(finding_path(folder, entry, "txt"), NULL, NULL);
        add_paragraph(out, "#### ", heading);
        add_quoted(out, text ? text : json_text_at(entry, "what"));
    }
    FOR_EACH_JSON (entry, json_object_get(summary, "warnings")) {
        add_paragraph(out, "#### ", "Warning");
        add_quoted(out, json_text_of(entry));
    }
    return g_string_free(out, FALSE);
}
