#include "cli/resume.h"

#include "base/disk.h"

bool resume_read(struct resume *resume, struct session *session, struct error *error) {
    const char *path = session_flag(session, "--load");
    if (!path) {
        return true;
    }
    if (!disk_read(path, SAVEGAME_MAX_SIZE, &resume->bytes, error)) {
        return false;
    }
    session->plan.savegame = &resume->savegame;
    session->plan.savegame_bytes = buffer_span(&resume->bytes);
    return savegame_decode(&resume->savegame, session->plan.savegame_bytes,
                           &session->arguments->arena, error) ||
           error_prefix(error, "cannot load %s: ", path);
}

void resume_free(struct resume *resume) {
    buffer_free(&resume->bytes);
}
