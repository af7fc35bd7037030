// Cells of CSV.
#include "unit.h"

#include "base/csv.h"

static void assert_cell(const char *text, const char *expected) {
    struct buffer out = {0};
    csv_write_text(&out, text);
    out.size--;
    assert_wrote(&out, expected);
}

static void no_text_can_start_a_formula_whatever_separates_the_cells(void **state) {
    assert_cell("=1+1", "\"'=1+1\"");
    assert_cell(" +1", "\" '+1\"");
    assert_cell("\t-1", "\"\t'-1\"");
    assert_cell("a;\"@b", "\"a;\"\"'@b\"");
    assert_cell("a\r\n=b", "\"a\r\n'=b\"");
}

static void other_text_and_numbers_stay_as_they_are(void **state) {
    assert_cell("Anne-Marie a@b, \"x\"", "\"Anne-Marie a@b, \"\"x\"\"\"");
    assert_cell(NULL, "\"\"");
    struct buffer out = {0};
    csv_write_number(&out, -2.5);
    csv_write_number(&out, 3);
    csv_end_row(&out);
    assert_wrote(&out, "-2.5,3\r\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_text_can_start_a_formula_whatever_separates_the_cells),
        cmocka_unit_test(other_text_and_numbers_stay_as_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
