#include "assets/bsp/pictures.h"

#include "base/memory.h"
#include "base/text.h"

static const char *const ENDINGS[] = {".tga", ".jpg", ".png", ".jpeg"};

const char *picture_stem(struct arena *arena, const char *name) {
    size_t size = strlen(name);
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        size -= text_ends_with(name, ENDINGS[i]) ? strlen(ENDINGS[i]) : 0;
    }
    char *stem = arena_copy(arena, name, size);
    for (char *slash = stem; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return stem + (*stem == '/');
}

const char *picture_find(struct draft *draft, const char *name) {
    const char *stem = name ? picture_stem(&draft->scratch, name) : NULL;
    const char *found = NULL;
    for (size_t i = 0; stem && !found && i < COUNT_OF(ENDINGS); i++) {
        found = files_spelling(draft->reading->files,
                               arena_format(&draft->scratch, "%s%s", stem, ENDINGS[i]));
    }
    return found;
}

const char *picture_offer(struct draft *draft, const char *name) {
    const char *found = picture_find(draft, name);
    return found && asset_add_media(draft->reading, found) ? found : NULL;
}
