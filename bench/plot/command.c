/* parclust-bench plot: exports each figure's table, and has gnuplot draw it. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "plot/figure.h"
#include "program/whole_file.h"
#include "support/files.h"
#include "support/process.h"

typedef struct {
    pc_findings findings;
    const char *formats;
    char scripts[PATH_MAX];
    PC_LIST(pc_words) drawings; /* gnuplot's commands, to run in the output folder */
    pc_words prefixes;          /* of file names, one for each series so far */
    pc_error *error;
} request;

static pc_figure (*const kinds[])(const pc_findings *findings, pc_results series) = {
    pc_scaling_figure, pc_size_figure,   pc_comparison_figure,
    pc_phase_figure,   pc_device_figure, NULL};

/* Letters and digits only, so that no name that gnuplot is given can be a command. */
static void add_prefix(request *asked, const char *title) {
    pc_pool *pool = asked->findings.pool;
    char *plain = pc_format(pool, "%.100s", title), *end = plain;
    for (const char *letter = plain; *letter; letter++)
        if (isalnum((unsigned char)*letter))
            *end++ = *letter;
        else if (end > plain && end[-1] != '_')
            *end++ = '_';
    end[end > plain && end[-1] == '_' ? -1 : 0] = '\0';
    const char *prefix = *plain ? plain : "series";
    for (int64_t known = asked->prefixes.count, number = 2;
         pc_place(pool, &asked->prefixes, prefix) < known; number++)
        prefix = pc_format(pool, "%s%" PRId64, *plain ? plain : "series", number);
}

static pc_status export_page(request *asked, const pc_result *first, const pc_figure *figure,
                             int64_t page) {
    pc_pool *pool = asked->findings.pool;
    const char *prefix = asked->prefixes.at[asked->prefixes.count - 1];
    const char *suffix = page ? pc_format(pool, "_%" PRId64, page + 1) : "";
    const char *table = pc_format(pool, "%s_%s%s.csv", prefix, figure->name, suffix);
    pc_words formats = pc_split(pool, asked->formats, ',');
    for (const char *const *script = figure->scripts; *script; script++)
        PC_EACH(format, formats) {
            pc_words command = {0};
            pc_add_words(pool, &command, "gnuplot -d -c");
            PC_PUSH(pool, command, pc_format(pool, "%s/%s.gp", asked->scripts, *script));
            PC_PUSH(pool, command, table);
            PC_PUSH(pool, command, pc_format(pool, "%s_%s%s.%s", prefix, *script, suffix, *format));
            PC_PUSH(pool, asked->drawings, command);
        }
    pc_whole_file file;
    const char *path = pc_format(pool, "%s/%s", asked->findings.output, table);
    PC_TRY(pc_make_folders(pool, path, asked->error));
    PC_TRY(pc_whole_file_open(&file, path, asked->error));
    pc_write_figure(file.stream, &asked->findings, first, figure, page);
    return pc_whole_file_close(&file, PC_OK, asked->error);
}

static pc_status export_figures(request *asked) {
    const pc_findings *findings = &asked->findings;
    pc_pool *pool = findings->pool;
    pc_groups all_series = pc_group(pool, pc_valid_results(pool, findings->results), pc_series_key);
    PC_EACH(series, all_series) {
        add_prefix(asked, pc_series_title(findings, series->at[0]));
        for (int kind = 0; kinds[kind]; kind++) {
            pc_figure figure = kinds[kind](findings, *series);
            for (int64_t page = 0, pages = pc_count_pages(pool, &figure); page < pages; page++)
                PC_TRY(export_page(asked, series->at[0], &figure, page));
        }
    }
    return PC_OK;
}

static void say_how_to_draw(const request *asked) {
    pc_say("there is no gnuplot, so only the figures' tables were written. Where there is one, run "
           "this command again, or these in %s:",
           asked->findings.output);
    PC_EACH(command, asked->drawings)
        pc_say("  %s", pc_quote_words(asked->findings.pool, *command));
}

static pc_status draw(const request *asked) {
    enum { PATIENCE = 300 };
    pc_pool *pool = asked->findings.pool;
    PC_EACH(command, asked->drawings) {
        pc_process process;
        PC_TRY(pc_process_start(&process, pool, *command, asked->findings.output, asked->error));
        pc_exit exit = pc_process_end(&process, PATIENCE);
        if (exit.status == PC_NOT_FOUND) {
            say_how_to_draw(asked);
            return PC_OK;
        }
        if (exit.status)
            return PC_FAIL(asked->error, PC_SYSTEM, "%s: %s", pc_quote_words(pool, *command),
                           exit.how);
    }
    if (asked->drawings.count)
        pc_say("%s in %s", pc_counted(pool, asked->drawings.count, "figure file"),
               asked->findings.output);
    else
        pc_say("no figures: that takes valid points on two layouts or sizes, or another program's");
    return PC_OK;
}

static const pc_option own_options[] = {
    {"--format", "png|svg|pdf,...", PC_OPTION_TEXT, offsetof(request, formats),
     "one format or several (png)", 0},
    {"-o", "DIR", PC_OPTION_TEXT, offsetof(request, findings.output),
     "the folder to write to (the first record's name without .h5)", 0},
    {0},
};

static const pc_option *const options[] = {pc_findings_options, own_options, NULL};

static pc_status run(const pc_invocation *call) {
    request asked = {.findings.output = "", .formats = "png", .error = call->error};
    PC_TRY(pc_find(call, options, &asked.findings));
    pc_words formats = pc_split(call->pool, asked.formats, ',');
    PC_EACH(format, formats)
        if (!pc_same(*format, "png") && !pc_same(*format, "svg") && !pc_same(*format, "pdf"))
            return PC_FAIL(call->error, PC_WRONG_CALL, "--format takes png, svg or pdf, not '%s'",
                           *format);
    if (!*asked.findings.output)
        asked.findings.output = pc_stem(call->pool, asked.findings.paths.at[0]);
    const char *scripts = getenv("PARCLUST_PLOTS");
    if (!realpath(scripts ? scripts : PC_PLOTS, asked.scripts))
        return PC_FAIL(call->error, PC_SYSTEM, "there is no %s; set PARCLUST_PLOTS to plots/",
                       scripts ? scripts : PC_PLOTS);
    PC_TRY(export_figures(&asked));
    return draw(&asked);
}

const pc_bench_command pc_plot_command = {
    .name = "plot",
    .usage = "RECORD... [OPTION]...",
    .summary = "Draw time, speedup and efficiency with gnuplot.",
    .options = options,
    .run = run,
};
