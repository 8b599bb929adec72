/* Crosses the lists of ranks, threads and nodes. */
#include "sweep/layouts.h"

#include "base/integers.h"
#include "program/options.h"

enum { PACKED = -1, SPREAD = -2, MOST = 1 << 24 };

typedef struct {
    int64_t count; /* for nodes also PACKED or SPREAD */
    bool automatic;
} choice;

typedef PC_LIST(choice) choices;

static pc_status parse(pc_pool *pool, const char *option, const char *text, int64_t most,
                       choices *list, pc_error *error) {
    bool nodes = pc_same(option, "--nodes");
    pc_words words = pc_split(pool, text, ',');
    PC_EACH(word, words) {
        int64_t count = 0;
        if (pc_same(*word, "auto"))
            for (count = 1; count <= most; count *= 2)
                PC_PUSH(pool, *list, {.count = count, .automatic = true});
        else if (nodes && (pc_same(*word, "packed") || pc_same(*word, "spread")))
            PC_PUSH(pool, *list, {.count = pc_same(*word, "packed") ? PACKED : SPREAD});
        else if (pc_parse_count(*word, &count) && count >= 1 && count <= MOST)
            PC_PUSH(pool, *list, {.count = count});
        else
            return PC_FAIL(error, PC_WRONG_CALL, "%s takes counts from 1 up or %s, not '%s'",
                           option, nodes ? "auto, packed or spread" : "auto", *word);
    }
    return PC_OK;
}

static pc_placed_layout place(pc_pool *pool, pc_allocation allocation, pc_layout asked) {
    pc_placed_layout placed = {.layout = asked};
    if (asked.nodes == PACKED) {
        int64_t ranks_a_node = pc_max(allocation.cores / asked.threads, 1);
        placed.layout.nodes = pc_min(pc_divide_up(asked.ranks, ranks_a_node), allocation.nodes);
        placed.placement = "packed";
    } else if (asked.nodes == SPREAD) {
        placed.layout.nodes = asked.ranks;
        placed.placement = "spread";
    } else {
        placed.placement = pc_counted(pool, asked.nodes, "node");
    }
    return placed;
}

pc_status pc_list_layouts(pc_pool *pool, const pc_grid *grid, pc_allocation allocation,
                          pc_layouts *layouts, pc_error *error) {
    choices all_ranks = {0}, all_threads = {0}, all_nodes = {0};
    int64_t cores = allocation.nodes * allocation.cores;
    PC_TRY(parse(pool, "--ranks", grid->ranks, cores, &all_ranks, error));
    PC_TRY(parse(pool, "--threads", grid->threads, allocation.cores, &all_threads, error));
    PC_TRY(parse(pool, "--nodes", grid->nodes, allocation.nodes, &all_nodes, error));
    PC_EACH(nodes, all_nodes)
        PC_EACH(threads, all_threads)
            PC_EACH(ranks, all_ranks) {
                pc_layout asked = {ranks->count, threads->count, nodes->count};
                pc_placed_layout placed = place(pool, allocation, asked);
                bool optional = (ranks->automatic && asked.ranks > 1) ||
                                (threads->automatic && asked.threads > 1);
                if (placed.layout.ranks >= placed.layout.nodes &&
                    (!optional || pc_holds(allocation, placed.layout)))
                    PC_PUSH(pool, *layouts, placed);
            }
    if (!layouts->count)
        return PC_FAIL(error, PC_WRONG_CALL, "--ranks %s makes no layout with --nodes %s",
                       grid->ranks, grid->nodes);
    return PC_OK;
}
