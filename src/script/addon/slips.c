#include "script/addon/slips.h"

#include "base/spelling.h"
#include "match/entity_rules.h"
#include "script/mentions.h"

static const char *find_meant(const struct entity_rules *rules, struct spelling *spelling) {
    for (const struct entity_field *field = rules->fields; field->name; field++) {
        spelling_offer(spelling, field->name);
    }
    for (uint32_t i = 0; i < rules->traits->member_count; i++) {
        spelling_offer(spelling, rules->traits->members[i].name);
    }
    return spelling->nearest[0] && spelling->distance == 1 ? spelling->nearest : NULL;
}

static bool is_written_as_field(const struct mention *mention, const char *name) {
    const char *after = mention->at + strlen(name);
    return (mention->at > mention->source && mention->at[-1] == '.') ||
           after[strspn(after, " ")] == '=';
}

// Returns NULL unless there is just one, and as a field: not in a list of names to try.
static const struct file *find_only_mention(const struct addon *addon, const char *name,
                                            int *line) {
    const struct file *only = NULL;
    for (size_t i = 0; i < ADDON_SOURCE_COUNT(addon->all); i++) {
        const struct file *file = ADDON_SOURCES(addon->all)[i]->file;
        struct mention mention = mention_before(file);
        while (addon_knows(addon, file) && mention_find_next(&mention, name)) {
            if (only || !is_written_as_field(&mention, name)) {
                return NULL;
            }
            only = file;
            *line = mention.line;
        }
    }
    return only;
}

void slips_check_name(struct addon *addon, const char *name) {
    fray_context *fray = addon->all->fray;
    struct spelling spelling = {.typed = name};
    const char *meant = find_meant(fray->setup.rules->entities, &spelling);
    int line = 0;
    const struct file *file = meant ? find_only_mention(addon, name, &line) : NULL;
    if (file) {
        struct error warning;
        error_set(&warning, ERROR_GAME,
                  "warning: %s:%d: nothing else uses an entity's '%s'; did you mean '%s'?\n",
                  files_title(file->name), line, name, meant);
        addon_print(addon, span_of(warning.message));
    }
}
