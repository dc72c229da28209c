#include "subjects/variants/changes.h"

#include "base/files.h"
#include "base/process/process.h"

#include <string.h>

/* One source of one tree. */
typedef struct {
    const source_tree *tree;
    const char *path;
    char *text;    /* preprocessed */
    GStrv symbols; /* its object's global ones, as nm lists them: "name type ..." */
    bool is_reached;
} unit;

struct changes {
    GArray *units; /* of both trees */
};

static unit *unit_at(const changes *c, guint index) {
    return &g_array_index(c->units, unit, index);
}

static bool add_units(changes *c, const source_tree *tree, failure *error) {
    for (GStrv path = tree->sources; *path; path++) {
        const char *preprocessed = source_tree_compile(tree, *path, WORDS("-E", "-P"), error);
        const unit u = {tree, *path,
                        .text = preprocessed ? file_read(preprocessed, NULL, error) : NULL};
        if (!u.text)
            return false;
        g_array_append_val(c->units, u);
    }
    return true;
}

static bool has_twin(const changes *c, const unit *u) {
    for (guint i = 0; i < c->units->len; i++) {
        const unit *other = unit_at(c, i);
        if (other != u && g_str_equal(other->path, u->path))
            return g_str_equal(other->text, u->text);
    }
    return false;
}

static bool list_symbols(unit *u, failure *error) {
    const char *object = source_tree_compile(u->tree, u->path, WORDS("-c"), error);
    g_auto(process_result) nm = {0};
    const process_spec spec = {.argv = WORDS("nm", "-P", "-g", object)};
    if (!object || !process_run_tool(&spec, &nm, error))
        return false;
    u->symbols = g_strsplit(g_strchomp(nm.output->str), "\n", -1);
    return true;
}

static bool links_to(const unit *user, const unit *provider) {
    for (GStrv offered = provider->symbols; *offered; offered++) {
        const size_t through_space = strcspn(*offered, " ") + 1;
        const bool is_defined =
            (*offered)[through_space - 1] && !strchr("Uvw", (*offered)[through_space]);
        for (GStrv named = user->symbols; is_defined && *named; named++)
            if (strncmp(*named, *offered, through_space) == 0)
                return true;
    }
    return false;
}

static void reach_users(const changes *c, const unit *provider) {
    for (guint i = 0; i < c->units->len; i++) {
        unit *user = unit_at(c, i);
        if (!user->is_reached && user->tree == provider->tree && links_to(user, provider)) {
            user->is_reached = true;
            reach_users(c, user);
        }
    }
}

changes *changes_between(const source_tree *then, const source_tree *now, failure *error) {
    g_autoptr(changes) c = g_new(changes, 1);
    c->units = g_array_new(FALSE, FALSE, sizeof(unit));
    if (!add_units(c, then, error) || !add_units(c, now, error))
        return NULL;
    for (guint i = 0; i < c->units->len; i++)
        unit_at(c, i)->is_reached = !has_twin(c, unit_at(c, i));
    if (changes_are_none(c))
        return g_steal_pointer(&c);
    for (guint i = 0; i < c->units->len; i++)
        if (!list_symbols(unit_at(c, i), error))
            return NULL;
    for (guint i = 0; i < c->units->len; i++)
        if (unit_at(c, i)->is_reached)
            reach_users(c, unit_at(c, i));
    return g_steal_pointer(&c);
}

bool changes_are_none(const changes *c) {
    for (guint i = 0; i < c->units->len; i++)
        if (unit_at(c, i)->is_reached)
            return false;
    return true;
}

/* GT_VARIANT leaves its file's name in the text of whichever source includes it. A variant whose
 * source cannot be found that way may be anywhere. */
bool changes_reach(const changes *c, const variant *v) {
    const char *quoted = text_intern("\"%s\"", v->source);
    bool is_found = false;
    for (guint i = 0; i < c->units->len; i++) {
        if (!strstr(unit_at(c, i)->text, quoted))
            continue;
        if (unit_at(c, i)->is_reached)
            return true;
        is_found = true;
    }
    return !is_found && !changes_are_none(c);
}

void changes_free(changes *c) {
    for (guint i = 0; i < c->units->len; i++) {
        g_free(unit_at(c, i)->text);
        g_strfreev(unit_at(c, i)->symbols);
    }
    g_array_unref(c->units);
    g_free(c);
}
