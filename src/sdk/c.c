// The C SDK: the fixed files in sdk/c/fray_bot, and a generated fray_messages.h and .c among them.
#include "sdk/c.h"

static const char *const RUNTIME[] = {
    "fray_bot.h",    "fray_private.h", "fray_client.c", "fray_crash.c", "fray_decode.c",
    "fray_encode.c", "fray_memory.c",  "fray_socket.c", "fray_types.c", NULL};

static bool generate(struct sdk_output *output, struct error *error) {
    struct c_sdk sdk = c_start(output);
    c_write_header(&sdk, sdk_add_file(output, "fray_bot/fray_messages.h"));
    c_write_tables(&sdk, sdk_add_file(output, "fray_bot/fray_messages.c"));
    return sdk_add_runtime(output, "c", "fray_bot", RUNTIME, error);
}

static bool generate_starter(struct sdk_output *output, struct buffer *out, struct error *error) {
    struct c_sdk sdk = c_start(output);
    return c_write_starter(&sdk, out, error) &&
           sdk_append_template(sdk_offer_file(output, "compile_flags.txt"), "c/compile_flags.txt",
                               NULL, error);
}

const struct sdk_language SDK_C = {
    .name = "c",
    .generate = generate,
    .starter_name = "main.c",
    .generate_starter = generate_starter,
};
