// /api/scripts: the admin reads the contest's scripts, and approves them for rounds.
#include "base/json.h"
#include "server/contest/api.h"
#include "server/contest/vetting.h"
#include "store/approvals.h"

void handle_scripts(struct visit *visit) {
    struct vetting list;
    struct error error;
    struct buffer out = {0};
    bool listed = vetting_list(visit->server->contest, visit->arena, &list, &error);
    char digits[DIGEST_DIGITS + 1];
    buffer_byte(&out, '[');
    for (size_t i = 0; listed && i < list.count; i++) {
        const struct vetted *script = &list.items[i];
        json_open_object(&out);
        json_member_text(&out, "name", script->name);
        json_member_text(&out, "hash", digest_spell(script->digest, digits));
        json_member_flag(&out, "present", script->text);
        json_member_flag(&out, "needed", script->needed);
        json_member_flag(&out, "approved", script->approved);
        buffer_byte(&out, '}');
    }
    buffer_byte(&out, ']');
    visit_conclude(visit, listed, &out, &error);
}

// One that the contest does not have gets only its hash.
static bool find_script(struct visit *visit, struct vetted *script, struct error *error) {
    struct vetting list;
    *script = (struct vetted){0};
    if (!digest_read(visit->parts[0], &script->digest)) {
        return error_set(error, ERROR_NOT_FOUND,
                         "expected a script's hash, of %d hexadecimal digits", DIGEST_DIGITS);
    }
    bool listed = vetting_list(visit->server->contest, visit->arena, &list, error);
    for (size_t i = 0; listed && i < list.count && !script->text; i++) {
        *script = digest_equal(&list.items[i].digest, &script->digest) ? list.items[i] : *script;
    }
    return listed;
}

void handle_script(struct visit *visit) {
    struct vetted script;
    struct error error;
    struct buffer out = {0};
    bool found =
        find_script(visit, &script, &error) &&
        (script.text || error_set(&error, ERROR_NOT_FOUND,
                                  "the contest has no such script; it may have been edited"));
    if (found) {
        json_open_object(&out);
        json_member_text(&out, "name", script.name);
        json_write_key(&out, "text");
        json_write_string(&out, script.text, script.size);
        buffer_byte(&out, '}');
    }
    visit_conclude(visit, found, &out, &error);
}

static void change_approval(struct visit *visit, bool approved) {
    struct store *store = visit->server->store;
    struct vetted script;
    struct error error;
    if (find_script(visit, &script, &error) &&
        (approved ? store_add_approval(store, (struct approval){script.digest, script.name}, &error)
                  : store_remove_approval(store, &script.digest, &error))) {
        visit->server->contest->approval_count += approved;
        handle_scripts(visit);
    } else {
        visit_fail(visit, &error);
    }
}

void handle_script_approve(struct visit *visit) {
    change_approval(visit, true);
}

void handle_script_withdraw(struct visit *visit) {
    change_approval(visit, false);
}
