#include "report/plot.h"

#include "base/embed.h"
#include "base/process/process.h"
#include "report/markup.h"

EMBED(plot_script, "report/assets/plot.gp");
EMBED(marker_shapes, "report/assets/markers.svg");

enum { CURVES_HEIGHT = 230, ROW_HEIGHT = 27, UNDER_ROWS = 52, MAX_ROW_NAME = 20, LETTER_WIDTH = 7 };

/* Okabe and Ito's colours, with the blue lightened to show on a dark page too. Each has a marker
 * of its own, which is a point type of gnuplot. */
static const struct {
    const char *colour;
    int marker;
} STYLES[] = {{"#2585d3", 7},  {"#e69f00", 5}, {"#8b929e", 6},
              {"#009e73", 13}, {"#cc79a7", 9}, {"#d55e00", 11},
              {"#56b4e9", 4},  {"#a89c1c", 8}, [STYLE_FASTER] = {"#009e73", 9}};

struct plot {
    plot_kind kind;
    axis_unit x_unit, y_unit;
    GArray *points, *x_values, *y_values;
    GPtrArray *texts; /* markup; the script has {{N}} for each */
    GPtrArray *step_names;
    GString *labels; /* the commands that place the rows' names and the notes */
    int rows, longest_name;
    bool has_notes;
};

static size_t look_of(int style) {
    return (size_t)style % G_N_ELEMENTS(STYLES);
}

static guint add_text(GPtrArray *texts, const char *text) {
    GString *escaped = g_string_new(NULL);
    markup_add(escaped, "%s", text);
    g_ptr_array_add(texts, g_string_free(escaped, FALSE));
    return texts->len - 1;
}

plot *plot_new(plot_kind kind, axis_unit x, axis_unit y, const char *x_title) {
    plot *p = g_new(plot, 1);
    *p = (plot){.kind = kind,
                .x_unit = x,
                .y_unit = y,
                .points = g_array_new(FALSE, FALSE, sizeof(plot_point)),
                .x_values = g_array_new(FALSE, FALSE, sizeof(double)),
                .y_values = g_array_new(FALSE, FALSE, sizeof(double)),
                .texts = g_ptr_array_new_with_free_func(g_free),
                .step_names = g_ptr_array_new_with_free_func(g_free),
                .labels = g_string_new(NULL)};
    add_text(p->texts, x_title);
    return p;
}

bool plot_add(plot *p, plot_point point) {
    if (!axis_can_show(p->x_unit, point.x) || !axis_can_show(p->y_unit, point.y))
        return false;
    const bool across = p->y_unit == AXIS_ROWS;
    const axis_unit unit = across ? p->x_unit : p->y_unit;
    if (point.low >= point.high || !axis_can_show(unit, point.low) ||
        !axis_can_show(unit, point.high))
        point.low = point.high = across ? point.x : point.y;
    g_array_append_val(p->points, point);
    g_array_append_val(p->x_values, point.x);
    if (!across)
        g_array_append_val(p->y_values, point.y);
    g_array_append_vals(across ? p->x_values : p->y_values, (double[]){point.low, point.high}, 2);
    return true;
}

double plot_add_row(plot *p, const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    const glong length = g_utf8_strlen(valid, -1);
    g_autoptr(GString) shown = g_string_new(valid);
    if (length > MAX_ROW_NAME) {
        const char *from = g_utf8_offset_to_pointer(valid, MAX_ROW_NAME / 2);
        const char *to = g_utf8_offset_to_pointer(valid, length - MAX_ROW_NAME / 2 + 1);
        g_string_printf(shown, "%.*s…%s", (int)(from - valid), valid, to);
    }
    p->longest_name = MAX(p->longest_name, (int)MIN(length, MAX_ROW_NAME));
    const double y = -++p->rows;
    g_array_append_val(p->y_values, y);
    g_string_append_printf(p->labels, "set ytics add ('{{%u}}' %g)\n",
                           add_text(p->texts, shown->str), y);
    return y;
}

void plot_name_step(plot *p, const char *name) {
    g_ptr_array_add(p->step_names, g_strdup(name));
}

void plot_add_note(plot *p, int style, double y, const char *text) {
    p->has_notes = true;
    g_string_append_printf(p->labels,
                           "set label '{{%u}}' at screen 0.985, first %g right tc rgb '%s'\n",
                           add_text(p->texts, text), y, STYLES[look_of(style)].colour);
}

void plot_match_axes(plot *p, const plot *other) {
    g_array_append_vals(p->x_values, other->x_values->data, other->x_values->len);
    g_array_append_vals(p->y_values, other->y_values->data, other->y_values->len);
}

bool plot_is_empty(const plot *p) {
    return p->points->len == 0;
}

int plot_height(const plot *p) {
    return p->y_unit == AXIS_ROWS ? UNDER_ROWS + ROW_HEIGHT * p->rows : CURVES_HEIGHT;
}

const char *plot_markers(void) {
    return marker_shapes;
}

void plot_add_swatch(GString *svg, int style) {
    markup_add(svg,
               "<g color=\"%s\"><path d=\"M-12 0h24\" stroke=\"currentColor\" stroke-width=\"2\"/>"
               "<use href=\"#gpPt%d\" transform=\"scale(4)\"/></g>",
               STYLES[look_of(style)].colour, STYLES[look_of(style)].marker - 1);
}

static void write_axis(GString *script, char name, axis_unit unit, axis a, GPtrArray *texts) {
    g_string_append_printf(script, "set %crange [%.9g:%.9g]\nset %ctics (", name, a.low, a.high,
                           name);
    for (size_t i = 0; i < a.count; i++)
        g_string_append_printf(script, "%s'{{%u}}' %.9g", i ? ", " : "",
                               add_text(texts, a.ticks[i].text), a.ticks[i].at);
    g_string_append_printf(script, ")\n%c_rule = %s\n", name,
                           unit == AXIS_RATIO     ? "1"
                           : unit == AXIS_PERCENT ? "0"
                                                  : "NaN");
    if (axis_is_logarithmic(unit))
        g_string_append_printf(script, "set logscale %c\n", name);
}

/* The lowest style is drawn last, so it lies on top. */
static int by_style_then_x(gconstpointer first, gconstpointer second) {
    const plot_point *a = first, *b = second;
    return a->style != b->style ? b->style - a->style : (a->x > b->x) - (a->x < b->x);
}

static void write_series(GString *script, GArray *points) {
    g_autoptr(GString) looks = g_string_new(NULL);
    g_array_sort(points, by_style_then_x);
    g_string_append(script, "$points << END\n");
    int series = 0;
    for (guint i = 0; i < points->len; i++) {
        const plot_point *at = &g_array_index(points, plot_point, i);
        if (i == 0 || at->style != at[-1].style) {
            g_string_append(script, i ? "\n\n" : "");
            g_string_append_printf(looks, "set style line %d lc rgb '%s' pt %d\n", ++series,
                                   STYLES[look_of(at->style)].colour,
                                   STYLES[look_of(at->style)].marker);
        }
        g_string_append_printf(script, "%.9g %.9g %.9g %.9g\n", at->x, at->y, at->low, at->high);
    }
    g_string_append_printf(script, "END\n%sseries = %d\n", looks->str, series);
}

static void write_script(GString *script, plot *p) {
    static const char *const KINDS[] = {"curves", "traces", "dots", "swarm"};
    const int left = p->rows ? 14 + LETTER_WIDTH * p->longest_name : 62;
    const int right = p->has_notes ? 64 : 16;
    g_string_append_printf(
        script, "reset\nkind = '%s'\nwidth = %d\nheight = %d\nleft = %d.0\nright = %d.0\n",
        KINDS[p->kind], PLOT_WIDTH, plot_height(p), left, right);
    axis across = axis_fit(p->x_unit, p->x_values);
    for (tick *t = across.ticks; t < across.ticks + across.count; t++)
        if (t->at >= 1 && t->at <= p->step_names->len)
            g_strlcpy(t->text, p->step_names->pdata[(int)t->at - 1], sizeof t->text);
    axis_thin(&across, p->x_unit, (double)(PLOT_WIDTH - left - right) / LETTER_WIDTH);
    write_axis(script, 'x', p->x_unit, across, p->texts);
    write_axis(script, 'y', p->y_unit, axis_fit(p->y_unit, p->y_values), p->texts);
    g_string_append(script, p->labels->str);
    write_series(script, p->points);
    g_string_append(script, plot_script);
}

/* Leaves the drawing alone: no prologue, no ids to clash, and no font, ink or paper of its own. */
static char *tidy(const char *svg) {
    static const rewrite CHANGES[] = {
        {"(?s)^.*</defs>|</g>\\s*$|<title>[^<]*</title>|xlink:", ""},
        {" (id|class|font-family|font-size|stroke-linecap|stroke-linejoin)=\"[^\"]*\"", ""},
        {" color=\"black\"|<path stroke='black'[^>]*>", ""},
        {"<use [^>]* color='white'/>", ""},
        {"fill=\"black\"", "fill=\"currentColor\""},
        {"\\s+", " "},
        {"> <", "><"},
        {"<g [^>]*></g>", ""}};
    return markup_rewrite(svg, CHANGES, G_N_ELEMENTS(CHANGES));
}

static GStrv run_gnuplot(const GString *script, guint count, failure *error) {
    const process_spec spec = {.argv = WORDS("gnuplot", "--default-settings"),
                               .input = script->str,
                               .input_length = script->len,
                               .seconds = 60};
    g_auto(process_result) ran = {0};
    if (!process_run(&spec, &ran, error))
        return NULL;
    g_auto(GStrv) drawings = g_strsplit(ran.output->str, "</svg>", -1);
    if (process_succeeded(&ran) && g_strv_length(drawings) == count + 1)
        return g_steal_pointer(&drawings);
    const char *ending = process_describe(&ran);
    fail_to_run(error, "gnuplot %s without drawing them: %s", ending, g_strstrip(ran.errors->str));
    return NULL;
}

GStrv plots_draw(const GPtrArray *plots, failure *error) {
    if (plots->len == 0)
        return g_new0(char *, 1);
    g_autoptr(GString) script = g_string_new(NULL);
    for (guint i = 0; i < plots->len; i++)
        write_script(script, plots->pdata[i]);
    g_auto(GStrv) raw = run_gnuplot(script, plots->len, error);
    if (!raw)
        return NULL;
    GStrv drawings = g_new0(char *, plots->len + 1);
    for (guint i = 0; i < plots->len; i++) {
        const plot *p = plots->pdata[i];
        g_autofree char *drawing = tidy(raw[i]);
        drawings[i] = markup_fill(drawing, (const char *const *)p->texts->pdata, p->texts->len);
    }
    return drawings;
}

void plot_free(plot *p) {
    g_array_free(p->points, TRUE);
    g_array_free(p->x_values, TRUE);
    g_array_free(p->y_values, TRUE);
    g_ptr_array_free(p->texts, TRUE);
    g_ptr_array_free(p->step_names, TRUE);
    g_string_free(p->labels, TRUE);
    g_free(p);
}
