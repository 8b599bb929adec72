/* The tables of options, and the parsing of a call. */
#include "cli/call.h"

#include <string.h>

#include "cli/commands.h"

#define FLAG(field) NULL, PC_OPTION_FLAG, offsetof(pc_call, field)
#define TEXT(field) PC_OPTION_TEXT, offsetof(pc_call, field)
#define COUNT(field) PC_OPTION_COUNT, offsetof(pc_call, field)
#define BYTES(field) PC_OPTION_BYTES, offsetof(pc_call, field)
#define NUMBER(field) PC_OPTION_NUMBER, offsetof(pc_call, field)
#define CHOICE(field) PC_OPTION_CHOICE, offsetof(pc_call, field)

const pc_option PC_KMEANS_OPTIONS[] = {
    {"-k", "K", COUNT(k), "the number of clusters; a .dat file supplies its own", 1},
    {"--init", "kmeans++|random|first|FILE", TEXT(init), "the starting centres (kmeans++)", 0},
    {"--runs", "N", COUNT(runs), "keep the best of N starts (1)", 1},
    {"--seed", "S", COUNT(seed), "for the starts (1)", 0},
    {"--max-iter", "N", COUNT(max_iterations), "the most iterations in a run (300)", 0},
    {"--method", "auto|lloyd|pruned", CHOICE(method), "changes the time, never the answer", 0},
    {"--stop", "labels|error", CHOICE(stop),
     "when no label changes, or also when the error stops falling", 0},
    {"--screen", "int8|int16|float32|differences", TEXT(screen),
     "pin the precision that scores centres", 0},
    {0},
};

const pc_option PC_PAM_OPTIONS[] = {
    {"-k", "K", COUNT(k), "the number of clusters; a .dat file supplies its own", 1},
    {"--metric", "euclidean|manhattan|cosine|precomputed", CHOICE(metric),
     "with the last, DATA is a matrix of distances (euclidean)", 0},
    {"--max-iter", "N", COUNT(max_iterations), "the most swaps (no limit)", 0},
    {"--sample", "N", COUNT(sample), "cluster N of the rows, then label them all", 1},
    {"--seed", "S", COUNT(seed), "for the sample (1)", 0},
    {0},
};

const pc_option PC_GREEDY_OPTIONS[] = {
    {"--threshold", "T[,T...]", TEXT(thresholds), "a row joins a centre more similar than this", 0},
    {"--metric", "precomputed|cosine|tanimoto", CHOICE(metric),
     "DATA is a matrix of similarities (the default), vectors, or bits", 0},
    {"--text", "COLUMN", TEXT(request.text), "DATA is a CSV file with documents in COLUMN", 0},
    {"--lines", FLAG(request.lines), "DATA has a document on each line", 0},
    {"--rank", "sum|count", CHOICE(ranking),
     "choose centres by summed similarity, or by neighbours (sum)", 0},
    {0},
};

const pc_option PC_SILHOUETTE_OPTIONS[] = {
    {"--silhouette", FLAG(silhouette), "add the mean silhouette width", 0},
    {0},
};

const pc_option PC_TILE_OPTIONS[] = {
    {"--tiles", "auto|stored|recomputed", CHOICE(tiles), "changes the time, never the answer", 0},
    {0},
};

const pc_option PC_CHECK_OPTIONS[] = {
    {"--centres", "FILE", TEXT(centres), "the centres to score", 0},
    {"--labels", "FILE", TEXT(labels), "the cluster of each row, from 0", 0},
    {"-k", "K", COUNT(k), "the number of centres to expect, and the default of --blobs", 1},
    {"--json", FLAG(json), "print one JSON object", 0},
    {0},
};

const pc_option PC_GENERATE_OPTIONS[] = {
    {"-o", "FILE", TEXT(output), "CSV, .dat, .npy or .h5; - is standard output", 0},
    {"-n", "N", COUNT(request.rows), "rows", 1},
    {"-k", "K", COUNT(k), "true centres", 1},
    {"--seed", "S", COUNT(data_seed), "for the rows (1)", 0},
    {0},
};

const pc_option PC_CONVERT_OPTIONS[] = {
    {"-o", "FILE", TEXT(output), "CSV, .dat, .npy or .h5; - is standard output", 0},
    {"-k", "K", COUNT(k), "the default of --blobs, and the k of a .dat file", 1},
    {0},
};

const pc_option PC_BATCH_OPTIONS[] = {
    {"--min-time", "SECONDS", NUMBER(min_time), "warm up, then repeat each call for this long", 0},
    {"--dry-run", FLAG(dry_run), "check the calls and run none", 0},
    {0},
};

const pc_option PC_DATA_OPTIONS[] = {
    {"-n", "N", COUNT(request.rows), "DATA's first N rows, or the rows to make", 1},
    {"--columns", "A,B,3-7", TEXT(request.columns), "use these columns: names, or numbers from 0",
     0},
    {"--ignore", "A,B,3-7", TEXT(request.ignore), "leave these columns out", 0},
    {"--header", "auto|yes|no", CHOICE(request.header), "whether a line names the columns", 0},
    {"--separator", "auto|tab|semicolon|bar|comma|space", CHOICE(request.separator),
     "what stands between cells", 0},
    {"--decimal", "auto|point|comma", CHOICE(request.decimal), "the decimal mark", 0},
    {"--generate", "blobs|uniform|similarity", TEXT(recipe.kind), "make the rows, in place of DATA",
     0},
    {"--blobs", "K", COUNT(recipe.k), "true centres of made rows (k)", 1},
    {"--data-seed", "S", COUNT(data_seed), "for made rows (1)", 0},
    {0},
};

const pc_option PC_RECIPE_OPTIONS[] = {
    {"-d", "D", COUNT(recipe.d), "columns to make", 1},
    {"--spread", "S", NUMBER(recipe.spread), "standard deviation of the true centres (1)", 0},
    {"--noise", "S", NUMBER(recipe.noise), "standard deviation of rows around theirs (1)", 0},
    {"--type", "float32|float64", CHOICE(type), "of made rows (float32)", 0},
    {0},
};

const pc_option PC_ANSWER_OPTIONS[] = {
    {"--labels", "FILE", TEXT(labels), "write each row's cluster: CSV, .npy or .h5, or -", 0},
    {"--centres", "FILE", TEXT(centres), "write the centres, likewise", 0},
    {"--json", FLAG(json), "print one JSON object in place of the summary", 0},
    {0},
};

const pc_option PC_BACKEND_OPTIONS[] = {
    {"--backend", "cpu|reference", TEXT(backend), "tuned kernels, or the plain definition", 0},
    {"--isa", "NAME", TEXT(isa), "avx512vnni, avx512, avx2, neon or portable (the best here)", 0},
    {"--memory", "SIZE", BYTES(memory), "for a node's pairs, as in 800M (what is free)", 0},
    {0},
};

const pc_option PC_THREAD_OPTIONS[] = {
    {"--threads", "T", COUNT(threads), "for each rank (its share of the cores)", 1},
    {0},
};

const pc_option PC_HELP_OPTIONS[] = {
    {"--help", FLAG(help), "print this", 0},
    {0},
};

static pc_status take_other(void *target, const char *name, const char *value, pc_error *error) {
    pc_call *call = target;
    const char *command = call->command->name;
    if (name)
        return PC_FAIL(error, PC_WRONG_CALL, "%s has no option %s; see parclust %s --help", command,
                       name, command);
    if (call->operand)
        return PC_FAIL(error, PC_WRONG_CALL, "%s takes one operand, and got both '%s' and '%s'",
                       command, call->operand, value);
    call->operand = value;
    return PC_OK;
}

pc_status pc_parse_call(const pc_command *command, int count, const char *const *words,
                        pc_call *call, pc_error *error) {
    pc_kmeans_options defaults = pc_kmeans_defaults(1);
    *call = (pc_call){.command = command,
                      .recipe = {.spread = -1, .noise = -1},
                      .data_seed = -1,
                      .type = -1,
                      .runs = defaults.runs,
                      .seed = (int64_t)defaults.seed,
                      .max_iterations = -1,
                      .metric = -1,
                      .init = "kmeans++"};
    pc_parser parser = {.tables = command->options, .target = call, .other = take_other};
    return pc_parse_options(&parser, count, words, error);
}

static pc_status resolve_recipe(pc_call *call, pc_error *error) {
    pc_recipe *recipe = &call->recipe;
    const pc_request *request = &call->request;
    if (request->columns || request->ignore || request->header || request->separator ||
        request->decimal)
        return PC_FAIL(error, PC_WRONG_CALL,
                       "--columns, --ignore, --header, --separator and --decimal are for a file, "
                       "not for made rows");
    bool square = strcmp(recipe->kind, "similarity") == 0;
    if (!request->rows || !(recipe->d || square))
        return PC_FAIL(error, PC_WRONG_CALL, "making rows needs -n%s", square ? "" : " and -d");
    recipe->n = request->rows;
    recipe->k = recipe->k ? recipe->k : call->k;
    recipe->spread = recipe->spread < 0 ? 1 : recipe->spread;
    recipe->noise = recipe->noise < 0 ? 1 : recipe->noise;
    recipe->seed = call->data_seed < 0 ? 1 : (uint64_t)call->data_seed;
    recipe->type = call->type < 0 ? PC_FLOAT32 : (pc_type)call->type;
    return PC_OK;
}

pc_status pc_resolve_rows(pc_call *call, pc_error *error) {
    const pc_recipe *recipe = &call->recipe;
    if (!call->operand == !recipe->kind)
        return PC_FAIL(error, PC_WRONG_CALL, "%s needs a DATA file or --generate%s",
                       call->command->name, recipe->kind ? ", not both" : "");
    if (recipe->kind)
        return resolve_recipe(call, error);
    if (recipe->d || recipe->k || recipe->spread >= 0 || recipe->noise >= 0 ||
        call->data_seed >= 0 || call->type >= 0)
        return PC_FAIL(error, PC_WRONG_CALL,
                       "-d, --blobs, --spread, --noise, --data-seed and --type are for "
                       "--generate, not for a file");
    call->request.path = call->operand;
    return PC_OK;
}

const char *pc_type_name(pc_type type) {
    return type == PC_FLOAT32 ? "float32" : type == PC_FLOAT64 ? "float64" : "uint8";
}
