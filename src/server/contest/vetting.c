#include "server/contest/vetting.h"

#include "assets/level_names.h"
#include "base/files_reach.h"
#include "match/addons/addon.h"
#include "match/approvals.h"
#include "match/options.h"
#include "server/contest/season_private.h"
#include "server/maps.h"
#include "server/survey.h"
#include "store/approvals.h"

enum {
    MAX_NAMED = 5 // In a refusal.
};

static struct vetted *find(const struct buffer *list, const struct digest *digest,
                           const char *name) {
    struct vetted *items = BUFFER_ITEMS(list, struct vetted);
    for (size_t i = 0; i < BUFFER_COUNT(list, struct vetted); i++) {
        if (digest_equal(&items[i].digest, digest) && (!name || strcmp(items[i].name, name) == 0)) {
            return &items[i];
        }
    }
    return NULL;
}

static const char *find_first_level(const struct rules *rules, const struct files *files,
                                    const fray_value *options) {
    int place = map_option_place(rules);
    const fray_value *map = place >= 0 ? &options->items[place] : NULL;
    return map && map->kind == FRAY_STRING && map->count > 0
               ? level_find(files, map->text, &(struct error){0})
               : NULL;
}

// One that cannot be read, or is too large, is run by no match.
static void add_scripts(struct buffer *list, struct files *files, const struct reachable *scripts,
                        bool for_next_round, struct arena *arena) {
    for (size_t i = 0; i < ADDON_MAX_FILES && scripts[i].name; i++) {
        const char *name = files_title(scripts[i].name);
        const struct file *file =
            files_read(files, scripts[i].name, FILE_RULES, &(struct error){0});
        if (!file || file->content.size > ADDON_MAX_FILE_SIZE) {
            continue;
        }
        struct digest digest = script_digest(file);
        if (!find(list, &digest, name)) {
            struct vetted script = {
                name, digest, arena_copy(arena, file->content.bytes, file->content.size),
                file->content.size, .needed = for_next_round && scripts[i].certain};
            buffer_append(list, &script, sizeof script);
        }
    }
}

static bool add_edition(struct buffer *list, const struct contest *contest,
                        const struct edition *edition, const struct conditions *conditions,
                        bool for_next_round, struct arena *arena, struct error *error) {
    const struct rules *rules = &edition->rules;
    fray_value options;
    if (!options_from_json(rules, conditions->options, arena, &options, &(struct error){0}) ||
        rules_scripting(rules, &options) == SCRIPTING_OFF) {
        return true;
    }
    struct files *files = maps_open_files(contest->server, edition, error);
    if (files) {
        const char *level = find_first_level(rules, files, &options);
        add_scripts(list, files, files_list_reachable(files, level, SURVEY_ADDED, arena),
                    for_next_round, arena);
        files_free(files);
    }
    return files;
}

// Files that are alike share an approval.
static void add_approval(struct buffer *list, const struct approval *approval) {
    if (!find(list, &approval->digest, NULL)) {
        buffer_append(list, &(struct vetted){approval->name, .digest = approval->digest},
                      sizeof(struct vetted));
    }
    struct vetted *items = BUFFER_ITEMS(list, struct vetted);
    for (size_t i = 0; i < BUFFER_COUNT(list, struct vetted); i++) {
        items[i].approved = items[i].approved || digest_equal(&items[i].digest, &approval->digest);
    }
}

bool vetting_list(struct contest *contest, struct arena *arena, struct vetting *list,
                  struct error *error) {
    const struct season *season = contest->season;
    struct conditions next;
    struct approvals approvals;
    struct buffer found = {0};
    settings_apply(&contest->settings, &contest->edition->rules, arena, &next, &(struct error){0});
    bool listed =
        add_edition(&found, contest, contest->edition, &next, true, arena, error) &&
        (!season->edition || add_edition(&found, contest, season->edition,
                                         &season->round.conditions, false, arena, error)) &&
        store_list_approvals(contest->store, arena, &approvals, error);
    for (int i = 0; listed && i < approvals.count; i++) {
        add_approval(&found, &approvals.items[i]);
    }
    *list = (struct vetting){(void *)arena_copy(arena, found.bytes, found.size),
                             BUFFER_COUNT(&found, struct vetted)};
    buffer_free(&found);
    return listed;
}

bool vetting_check(struct contest *contest, struct arena *arena, struct error *error) {
    struct vetting list;
    if (!vetting_list(contest, arena, &list, error)) {
        return false;
    }
    const char *names = "";
    int count = 0;
    for (const struct vetted *each = list.items; each < list.items + list.count; each++) {
        if (each->needed && !each->approved && count++ < MAX_NAMED) {
            names = arena_format(arena, "%s%s%.100s", names, *names ? ", " : "", each->name);
        }
    }
    return count == 0 ||
           error_set(error, ERROR_REFUSED,
                     "a round runs only approved scripts, and these are not: %s%s. Approve them "
                     "under Scripts, or set the option scripting to off",
                     names, count > MAX_NAMED ? " and more" : "");
}

bool vetting_policy(struct contest *contest, const struct edition *edition, struct arena *arena,
                    struct script_policy *policy, struct error *error) {
    struct approvals approvals = {0};
    if (edition->rules.scripting_option >= 0 &&
        !store_list_approvals(contest->store, arena, &approvals, error)) {
        return false;
    }
    struct digest *digests = ARENA_ARRAY(arena, struct digest, (size_t)approvals.count);
    for (int i = 0; i < approvals.count; i++) {
        digests[i] = approvals.items[i].digest;
    }
    *policy = (struct script_policy){
        .ranked = true, .approved = digests, .approved_count = (size_t)approvals.count};
    return true;
}
