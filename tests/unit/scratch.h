// Tests that run in an empty folder of their own.
#pragma once

#include "unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/disk.h"

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

static inline int scratch_enter(void **state) {
    char *folder = strdup("/tmp/fray-unit-XXXXXX");
    *state = folder;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static inline int scratch_leave(void **state) {
    disk_remove(*state);
    int failed = chdir("/") || disk_is_folder(*state);
    free(*state);
    return failed;
}

static inline void scratch_write(const char *path, const char *text) {
    struct arena arena = {0};
    struct error error;
    assert_true(disk_make_folder(disk_folder_of(path, &arena), &error));
    assert_true(disk_write(path, span_of(text), &error));
    arena_free(&arena);
}
