/* Parses a command line by its command's table, and reads typed values from it. */
#include "cli/command.h"

#include <inttypes.h>
#include <string.h>

static const option *find_option(const command *c, const char *word, failure *error) {
    const size_t length = strcspn(word, "=");
    for (const option *o = c->options; o && o->name; o++)
        if (word[1] == '-' && length == strlen(o->name) + 2 && g_str_has_prefix(word + 2, o->name))
            return o;
    fail_input(error, "unknown option \"%.*s\" for %s; choose from ", (int)length, word, c->name);
    for (const option *o = c->options; o && o->name; o++)
        fail_more(error, "--%s, ", o->name);
    fail_more(error, "--help");
    return NULL;
}

/* Advances *words past the option's value, if that is a word of its own. */
static bool take_option(arguments *args, char ***words, failure *error) {
    const option *o = find_option(args->of, **words, error);
    if (!o)
        return false;
    char *equals = strchr(**words, '=');
    if (!o->value && equals)
        return fail_input(error, "--%s takes no value", o->name);
    char *value = !o->value ? **words : equals ? equals + 1 : *++*words;
    if (!value || !*value)
        return fail_input(error, "--%s needs a value: --%s %s", o->name, o->name, o->value);
    GPtrArray *values = g_hash_table_lookup(args->given, o->name);
    if (!values) {
        values = g_ptr_array_new();
        g_ptr_array_add(values, NULL);
        g_hash_table_insert(args->given, (char *)o->name, values);
    }
    g_ptr_array_insert(values, (int)values->len - 1, value);
    return true;
}

static bool check_operand_count(const arguments *args, failure *error) {
    const command *c = args->of;
    if (args->operands->len > c->max_operands)
        return fail_input(error, "%s does not expect \"%s\"; see gridtrial %s --help", c->name,
                          operand(args, c->max_operands), c->name);
    return args->operands->len >= c->min_operands ||
           fail_input(error, "%s needs %s, as in: %s", c->name, c->operands, c->example);
}

bool arguments_parse(arguments *args, char **words, bool *wants_help, failure *error) {
    args->operands = g_ptr_array_new();
    args->given =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (bool options_ended = false; *words && !args->rest; words++) {
        if (options_ended || (*words)[0] != '-' || !(*words)[1]) {
            g_ptr_array_add(args->operands, *words);
        } else if (g_str_equal(*words, "--")) {
            options_ended = true;
            args->rest = args->of->takes_rest ? words + 1 : NULL;
        } else if (g_str_equal(*words, "--help") || g_str_equal(*words, "-h")) {
            return *wants_help = true;
        } else if (!take_option(args, &words, error)) {
            return false;
        }
    }
    return check_operand_count(args, error);
}

void arguments_clear(arguments *args) {
    g_clear_pointer(&args->operands, g_ptr_array_unref);
    g_clear_pointer(&args->given, g_hash_table_unref);
}

const char *operand(const arguments *args, unsigned index) {
    return index < args->operands->len ? args->operands->pdata[index] : NULL;
}

bool option_given(const arguments *args, const char *name) {
    return g_hash_table_contains(args->given, name);
}

const char *option_text(const arguments *args, const char *name) {
    const GPtrArray *values = g_hash_table_lookup(args->given, name);
    return values ? values->pdata[values->len - 2] : NULL;
}

const char *const *option_values(const arguments *args, const char *name) {
    static const char *const none[] = {NULL};
    const GPtrArray *values = g_hash_table_lookup(args->given, name);
    return values ? (const char *const *)values->pdata : none;
}

GStrv option_list(const arguments *args, const char *name) {
    g_autofree char *joined = g_strjoinv(",", (GStrv)option_values(args, name));
    g_auto(GStrv) items = g_strsplit(joined, ",", -1);
    GStrv distinct = g_new0(char *, g_strv_length(items) + 1), next = distinct;
    for (GStrv item = items; *item; item++)
        if (!g_strv_contains((const char *const *)distinct, g_strstrip(*item)))
            *next++ = g_strdup(*item);
    return distinct;
}

bool parse_integer(const char *name, const char *text, int64_t least, int64_t most, int64_t *value,
                   failure *error) {
    gint64 parsed;
    if (!g_ascii_string_to_signed(text, 10, least, most, &parsed, NULL))
        return fail_input(error,
                          "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"",
                          name, least, most, text);
    *value = parsed;
    return true;
}

bool option_integer(const arguments *args, const char *name, int64_t least, int64_t most,
                    int64_t *value, failure *error) {
    const char *text = option_text(args, name);
    return !text || parse_integer(name, text, least, most, value, error);
}

bool option_seed(const arguments *args, uint64_t *seed, failure *error) {
    const char *text = option_text(args, "seed");
    guint64 parsed = *seed;
    if (text && !g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &parsed, NULL))
        return fail_input(error, "--seed takes a whole number from 0 up, not \"%s\"", text);
    *seed = parsed;
    return true;
}

bool option_real(const arguments *args, const char *name, double least, double most, double *value,
                 failure *error) {
    const char *text = option_text(args, name);
    if (!text)
        return true;
    char *rest;
    const double parsed = g_ascii_strtod(text, &rest);
    if (*rest || !(parsed >= least && parsed <= most))
        return fail_input(error, "--%s takes a number from %g to %g, not \"%s\"", name, least, most,
                          text);
    *value = parsed;
    return true;
}

bool option_bytes(const arguments *args, const char *name, size_t *value, failure *error) {
    const char *text = option_text(args, name);
    if (!text)
        return true;
    static const char PREFIXES[] = "KMGT";
    char *unit;
    const double amount = g_ascii_strtod(text, &unit);
    const char *prefix = strchr(PREFIXES, *unit ? g_ascii_toupper(*unit) : 'M');
    if (!prefix || !(amount > 0 && amount < 1e7) ||
        !g_regex_match_simple("^(.(i?B)?)?$", unit, G_REGEX_CASELESS, 0))
        return fail_input(error, "--%s takes a size such as 512M or 2G, not \"%s\"", name, text);
    *value = (size_t)MAX(1, amount * (double)((uint64_t)1024 << 10 * (prefix - PREFIXES)));
    return true;
}

bool option_choice(const arguments *args, const char *name, const char *const *choices, int *value,
                   failure *error) {
    const char *text = option_text(args, name);
    if (!text)
        return true;
    for (int index = 0; choices[index]; index++) {
        if (g_str_equal(choices[index], text)) {
            *value = index;
            return true;
        }
    }
    g_autofree char *known = g_strjoinv(", ", (GStrv)choices);
    return fail_input(error, "unknown %s \"%s\"; choose from %s", name, text, known);
}
