/* The man page's section on commands, from the same tables as --help. */
#include "base/words.h"
#include "cli/command.h"

#include <stdio.h>

/* One line of text, which roff must not take for a request or typeset as prose. */
static void print_line(const char *font, const char *text) {
    printf("\\&%s", font);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar code = g_utf8_get_char(at);
        if (code == '-')
            fputs("\\-", stdout);
        else if (code == '\\')
            fputs("\\e", stdout);
        else if (code > '~')
            printf("\\[u%04X]", code);
        else
            putchar((int)code);
    }
    puts(*font ? "\\fR" : "");
}

static void print_command(const command *c) {
    const char *summary = text_intern("%c%s.", g_ascii_toupper(c->summary[0]), c->summary + 1);
    printf(".SS %s %s\n", c->name, c->operands ? c->operands : "");
    print_line("", summary);
    for (const option *o = c->options; o && o->name; o++) {
        g_autofree char *flag = g_strconcat("--", o->name, o->value ? " " : NULL, o->value, NULL);
        puts(".TP");
        print_line("\\fB", flag);
        print_line("", o->help);
    }
    puts(".PP\nExample:");
    print_line("\\fB", c->example);
}

static status manual(const arguments *args, failure *error) {
    (void)args, (void)error;
    for (const command *const *c = commands(); *c; c++)
        if (!(*c)->is_hidden)
            print_command(*c);
    return STATUS_OK;
}

COMMAND(.name = "manual", .is_hidden = true, .summary = "print the commands' part of the man page",
        .example = "gridtrial manual", .run = manual);
