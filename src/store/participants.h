// A contest's participants, and the versions of their code.
#pragma once

#include "base/arena.h"
#include "base/secret.h"
#include "store/store.h"

enum {
    OPPONENT_ID = 0 // It owns the test opponent's code, and has no token.
};

enum upload_status {
    UPLOAD_BUILDING,
    UPLOAD_READY,
    UPLOAD_FAILED,
    UPLOAD_STATUS_COUNT,
};

extern const char *const UPLOAD_STATUS_NAMES[UPLOAD_STATUS_COUNT];

struct upload {
    int participant;
    int version; // From 1; 0 for no upload.
    int64_t created_ms;
    const char *folder, *file_name;
    int64_t size;
    const char *digest; // Of its file, as digest_spell gives it.
    enum upload_status status;
    const char *language, *trial; // Either may be NULL. The second is a match's id.
};

struct uploads {
    struct upload *items;
    int count;
};

struct participant {
    int id;
    const char *name;
    struct digest token; // Zeros once it is revoked.
    int current;         // The version that plays, or 0.
};

struct participants {
    struct participant *items;
    int count;
};

// The highest id, which is also how many there are.
bool store_count_participants(struct store *store, int *count, struct error *error);

// Adds or updates.
bool store_save_participant(struct store *store, const struct participant *participant,
                            struct error *error);

// Fails with ERROR_NOT_FOUND if there is none.
bool store_find_participant(struct store *store, int id, struct arena *arena,
                            struct participant *participant, struct error *error);

// By id, without the opponent.
bool store_list_participants(struct store *store, struct arena *arena, struct participants *list,
                             struct error *error);

// Gives it the participant's next version.
bool store_add_upload(struct store *store, struct upload *upload, struct error *error);

// Writes its status, language, trial and log. One that is ready becomes the version that plays.
bool store_judge_upload(struct store *store, const struct upload *upload, const char *log,
                        struct error *error);

// Version 0 is the latest. Fails with ERROR_NOT_FOUND if there is none.
bool store_find_upload(struct store *store, int participant, int version, struct arena *arena,
                       struct upload *upload, struct error *error);

// It is empty until the upload has been judged.
bool store_read_upload_log(struct store *store, const struct upload *upload, struct arena *arena,
                           const char **log, struct error *error);

// One participant's, newest first.
bool store_list_uploads(struct store *store, int participant, struct arena *arena,
                        struct uploads *list, struct error *error);

// Everybody's, oldest first.
bool store_list_building(struct store *store, struct arena *arena, struct uploads *list,
                         struct error *error);

// Those that play in a round that is being made, or in one that is stored, by participant.
bool store_list_current(struct store *store, struct arena *arena, struct uploads *list,
                        struct error *error);
bool store_list_entered(struct store *store, int round, struct arena *arena, struct uploads *list,
                        struct error *error);

// Forgets all but the latest `kept`, the current one, and those in a round that has not ended.
bool store_prune_uploads(struct store *store, int participant, int kept, struct arena *arena,
                         struct uploads *forgotten, struct error *error);

// Whether any upload is in this folder. After a failure, it says that one is.
bool store_uses_folder(struct store *store, const char *folder);

// In bytes, of all that are kept.
bool store_weigh_uploads(struct store *store, int64_t *size, struct error *error);

// The uploads from before digests were kept, and how each is given one.
bool store_list_undigested(struct store *store, struct arena *arena, struct uploads *list,
                           struct error *error);
bool store_set_digest(struct store *store, const struct upload *upload, struct error *error);
