// fray backup and fray restore: a server's data folder, to a file and back.
#include "store/backup.h"

#include "cli/output.h"
#include "cli/serve_settings.h"

static const struct flag FLAGS[] = {DATA_FLAG, {0}};

static bool back_up(struct arguments *arguments, struct error *error) {
    const char *folder = serve_data_folder(arguments, error);
    if (!folder || !backup_write(folder, arguments->words[0], error)) {
        return false;
    }
    output_message("Wrote %s. It holds the server's private key and everybody's code.",
                   arguments->words[0]);
    return true;
}

static bool restore(struct arguments *arguments, struct error *error) {
    const char *folder = serve_data_folder(arguments, error);
    if (!folder || !backup_restore(arguments->words[0], folder, error)) {
        return false;
    }
    output_message("Restored %s.", folder);
    return true;
}

const struct command BACKUP_COMMAND = {
    .name = "backup",
    .words = "FILE",
    .summary = "save a server's data as a zip, even while it runs",
    .least_words = 1,
    .most_words = 1,
    .flags = FLAGS,
    .run = back_up,
};

const struct command RESTORE_COMMAND = {
    .name = "restore",
    .words = "FILE",
    .summary = "fill an empty data folder from a backup",
    .least_words = 1,
    .most_words = 1,
    .flags = FLAGS,
    .run = restore,
};
