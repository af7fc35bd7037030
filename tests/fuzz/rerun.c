// Stands in for libFuzzer in the tests' build: `fuzzer --target=NAME FILE...` runs each file once.
#include <stdio.h>
#include <stdlib.h>

#include "base/disk.h"
#include "base/memory.h"
#include "frame.h"

int main(int count, char **arguments) {
    LLVMFuzzerInitialize(&count, &arguments);
    for (int i = 2; i < count; i++) {
        struct buffer input = {0};
        struct error error;
        REQUIRE_DONE(disk_read(arguments[i], DISK_MAX_FILE_SIZE, &input, &error), &error);
        printf("%s\n", arguments[i]);
        fflush(stdout);

        // With no room to spare, a read past its end is seen.
        input.bytes = memory_resize(input.bytes, input.size);
        LLVMFuzzerTestOneInput(input.bytes, input.size);
        buffer_free(&input);
    }
    return 0;
}
