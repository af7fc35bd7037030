// /api/code: the versions of somebody's code, and which of them plays.
#include "base/disk.h"
#include "base/json.h"
#include "server/contest/api.h"
#include "server/contest/locker.h"
#include "server/form.h"

void upload_write_json(struct buffer *out, const struct upload *upload, int current,
                       const char *log) {
    if (!upload->version) {
        buffer_text(out, "null");
        return;
    }
    json_open_object(out);
    json_member_integer(out, "version", upload->version);
    json_member_text(out, "status", UPLOAD_STATUS_NAMES[upload->status]);
    json_member_flag(out, "current", upload->version == current);
    json_member_date(out, "created", upload->created_ms);
    json_member_text(out, "file", upload->file_name);
    json_member_integer(out, "bytes", upload->size);
    json_member_text(out, "language", upload->language);
    json_member_text(out, "trial", upload->trial);
    if (log) {
        json_member_text(out, "log", log);
    }
    buffer_byte(out, '}');
}

bool code_find_owner(struct visit *visit, struct participant *owner) {
    const char *asked = request_parameter(visit->request, "participant");
    int id = visit->caller.participant;
    struct error error;
    bool read = !asked || visit_read_id(asked, "participant", &id, &error);
    if (!visit->caller.admin && (!read || id != visit->caller.participant)) {
        visit_refuse(visit, 403, "only the admin has other participants' code");
        return false;
    }
    if (!read || !store_find_participant(visit->server->store, id, visit->arena, owner, &error)) {
        visit_fail(visit, &error);
        return false;
    }
    return true;
}

bool code_check_change(struct visit *visit, struct participant *owner) {
    if (!visit->caller.admin && !visit->server->contest->settings.uploads_open) {
        visit_refuse(visit, 403, "the contest's admin has closed uploads");
        return false;
    }
    return code_find_owner(visit, owner);
}

// That of the path, or else the latest. Returns false after refusing.
static bool find_version(struct visit *visit, struct participant *owner, struct upload *upload) {
    int version = 0;
    struct error error;
    if (!code_find_owner(visit, owner)) {
        return false;
    }
    bool found =
        (!visit->parts[0] || visit_read_id(visit->parts[0], "version", &version, &error)) &&
        store_find_upload(visit->server->store, owner->id, version, visit->arena, upload, &error);
    if (!found) {
        visit_fail(visit, &error);
    }
    return found;
}

void handle_version(struct visit *visit) {
    struct participant owner;
    struct upload upload;
    if (find_version(visit, &owner, &upload)) {
        const char *log;
        struct error error;
        struct buffer out = {0};
        bool read =
            store_read_upload_log(visit->server->store, &upload, visit->arena, &log, &error);
        upload_write_json(&out, &upload, owner.current, log);
        visit_conclude(visit, read, &out, &error);
    }
}

static void list_versions(struct visit *visit, const struct participant *owner) {
    struct uploads list;
    struct error error;
    struct buffer out = {0};
    bool read = store_list_uploads(visit->server->store, owner->id, visit->arena, &list, &error);
    buffer_byte(&out, '[');
    for (int i = 0; i < list.count; i++) {
        upload_write_json(&out, &list.items[i], owner->current, NULL);
    }
    buffer_byte(&out, ']');
    visit_conclude(visit, read, &out, &error);
}

void handle_versions(struct visit *visit) {
    struct participant owner;
    if (code_find_owner(visit, &owner)) {
        list_versions(visit, &owner);
    }
}

void handle_version_file(struct visit *visit) {
    struct participant owner;
    struct upload upload;
    if (!find_version(visit, &owner, &upload)) {
        return;
    }
    struct buffer file = {0};
    struct error error;
    if (disk_read(locker_path(visit->server->contest, &upload, visit->arena), DISK_MAX_FILE_SIZE,
                  &file, &error)) {
        visit_name_download(visit, upload.file_name);
        exchange_respond(visit->exchange, 200, "application/octet-stream", buffer_span(&file));
    } else {
        server_log(visit->server, "%s", error.message);
        visit_refuse(visit, 500, "the server cannot read that version's file");
    }
    buffer_free(&file);
}

// Only the admin may choose none: for the opponent, that brings the house bot back.
static bool choose(struct visit *visit, struct participant *owner, const json_t *form,
                   struct error *error) {
    struct store *store = visit->server->store;
    struct upload upload = {.status = UPLOAD_READY};
    owner->current = -1;
    return form_read_number(form, "version", !visit->caller.admin, INT32_MAX, &owner->current,
                            error) &&
           (owner->current >= 0 || error_set(error, ERROR_VALUE, "expected {\"version\":N}")) &&
           (!owner->current ||
            store_find_upload(store, owner->id, owner->current, visit->arena, &upload, error)) &&
           (upload.status == UPLOAD_READY ||
            error_set(error, ERROR_REFUSED, "version %d has not passed its trial",
                      owner->current)) &&
           store_save_participant(store, owner, error);
}

void handle_version_choose(struct visit *visit) {
    struct participant owner;
    struct error error;
    if (!code_check_change(visit, &owner)) {
        return;
    }
    json_t *form = form_parse(visit->body, FRAY_STRINGS("version"), &error);
    if (form && choose(visit, &owner, form, &error)) {
        list_versions(visit, &owner);
    } else {
        visit_fail(visit, &error);
    }
    json_decref(form);
}
