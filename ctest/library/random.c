/* The random numbers, and the rows that are made from them. */
#include "unit.h"

#include <math.h>

#include "base/random.h"
#include "table/table.h"

/* The known answers that come with Random123. */
TEST(philox_gives_the_published_vectors) {
    static const struct {
        pc_philox_block counter;
        uint64_t key;
        pc_philox_block expected;
    } vectors[] = {
        {{{0, 0, 0, 0}}, 0, {{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}}},
        {{{~0u, ~0u, ~0u, ~0u}}, UINT64_MAX, {{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}}},
        {{{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}},
         0x299f31d0a4093822,
         {{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}}},
    };
    for (int64_t i = 0; i < PC_LENGTH(vectors); i++) {
        pc_philox_block block = pc_philox(vectors[i].counter, vectors[i].key);
        assert_memory_equal(&block, &vectors[i].expected, sizeof block);
    }
}

TEST(a_shuffle_takes_every_element_once) {
    for (int64_t n = 1; n < 300; n++) {
        bool taken[300] = {0};
        for (int64_t i = 0; i < n; i++) {
            int64_t element = pc_random_shuffled((pc_random){7, PC_STREAM_SHUFFLE}, 0, i, n);
            assert_in_range(element, 0, n - 1);
            assert_false(taken[element]);
            taken[element] = true;
        }
    }
}

TEST(any_element_is_as_likely_to_come_first) {
    int counts[5] = {0};
    for (uint32_t shuffle = 0; shuffle < 50000; shuffle++)
        counts[pc_random_shuffled((pc_random){7, PC_STREAM_SHUFFLE}, shuffle, 0, 5)]++;
    for (int i = 0; i < 5; i++)
        assert_in_range(counts[i], 9600, 10400); /* 4.5 standard deviations */
}

TEST(noise_is_standard_normal_and_uncorrelated) {
    pc_context *context = pc_context_create();
    pc_recipe recipe = {"blobs", .n = 200000, .d = 5, .k = 1, .noise = 1, .type = PC_FLOAT64};
    pc_table table;
    assert_int_equal(pc_generate(context, &recipe, &table), PC_OK);
    const double *values = table.values;
    double n = (double)recipe.n;
    for (int64_t j = 0; j < recipe.d; j++) {
        double below[3] = {0}, square = 0, product = 0;
        for (const double *row = values; row < values + recipe.n * recipe.d; row += recipe.d) {
            below[0] += row[j] < -2;
            below[1] += row[j] < 0;
            below[2] += row[j] < 1;
            square += row[j] * row[j];
            product += row[j] * row[(j + 1) % recipe.d];
        }
        assert_true(fabs(below[0] / n - 0.02275) < 0.002);
        assert_true(fabs(below[1] / n - 0.5) < 0.005);
        assert_true(fabs(below[2] / n - 0.84134) < 0.004);
        assert_true(fabs(square / n - 1) < 0.015);
        assert_true(fabs(product / n) < 0.01);
    }
    pc_table_free(&table);
    pc_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(philox_gives_the_published_vectors),
        cmocka_unit_test(a_shuffle_takes_every_element_once),
        cmocka_unit_test(any_element_is_as_likely_to_come_first),
        cmocka_unit_test(noise_is_standard_normal_and_uncorrelated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
