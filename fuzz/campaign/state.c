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

fuzzed_subject *target_subject(const target_state *k, const char *name) {
    for (size_t i = 0; k && i < k->count; i++)
        if (g_str_equal(k->subjects[i].v->name, name))
            return (fuzzed_subject *)&k->subjects[i];
    return NULL;
}

target_state *campaign_target(const campaign *c, const char *name) {
    FOR_EACH (target_state, k, c->targets)
        if (g_str_equal(target_name(&k->t), name))
            return k;
    return NULL;
}

const char *campaign_path(const campaign *c, const char *part, const target_state *k) {
    return path_of(c->folder, part, target_name(&k->t));
}

size_t campaign_findings(const campaign *c) {
    return json_array_size(json_object_get(c->summary, "findings"));
}
