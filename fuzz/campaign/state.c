#include "fuzz/campaign/state.h"

#include "base/progress.h"

journal *target_journal(const target_state *k) {
    journal *draft = journal_draft(k->seconds);
    bool has_focus = false;
    for (size_t i = 1; i < k->count; i++)
        has_focus = has_focus || (k->subjects[i].is_asked_for && !k->subjects[i].is_out);
    for (size_t i = 0; i < k->count; i++) {
        const fuzzed_subject *e = &k->subjects[i];
        const double share = e->is_asked_for       ? SHARE_LARGE
                             : has_focus || i == 0 ? SHARE_SMALL
                                                   : SHARE_USUAL;
        if (!e->is_out)
            journal_add(&draft, e->v, share, e->max_side);
    }
    return draft;
}

fuzzed_subject *target_subject(target_state *k, const journal *j, int32_t index) {
    for (size_t i = 0; i < k->count; i++)
        if (g_str_equal(k->subjects[i].v->name, j->subjects[index].name))
            return &k->subjects[i];
    return NULL;
}

const char *campaign_path(const campaign *c, const char *part, const target_state *k) {
    return path_of(c->folder, part, target_name(&k->t));
}

size_t campaign_findings(const campaign *c) {
    return json_array_size(json_object_get(c->summary, "findings"));
}

void campaign_warn(campaign *c, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    progress_say("warning: %s", text);
    json_array_append_new(json_object_get(c->summary, "warnings"), json_text(text));
}
