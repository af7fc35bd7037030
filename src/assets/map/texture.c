#include "assets/map/texture.h"

#include <ctype.h>
#include <fnmatch.h>

#include "base/disk.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "fray/contents.h"

enum showing {
    UNSEEN,
    DRAWN,
    HOLED,
};

// The first pattern that fits a name, without its folders, counts.
static const struct meaning {
    const char *pattern;
    enum showing showing;
    enum substance substance;
    uint32_t contents;
} MEANINGS[] = {
    {"[*!]*lava*skip", UNSEEN, SUBSTANCE_LIQUID, FRAY_CONTENTS_LAVA},
    {"[*!]*slime*skip", UNSEEN, SUBSTANCE_LIQUID, FRAY_CONTENTS_SLIME},
    {"[*!]*skip", UNSEEN, SUBSTANCE_LIQUID, FRAY_CONTENTS_WATER},
    {"[*!]*lava*", DRAWN, SUBSTANCE_LIQUID, FRAY_CONTENTS_LAVA},
    {"[*!]*slime*", DRAWN, SUBSTANCE_LIQUID, FRAY_CONTENTS_SLIME},
    {"[*!]*", DRAWN, SUBSTANCE_LIQUID, FRAY_CONTENTS_WATER},
    {"sky*", DRAWN, SUBSTANCE_SOLID, FRAY_CONTENTS_SKY},
    {"{ladder*", HOLED, SUBSTANCE_SOLID, FRAY_CONTENTS_LADDER},
    {"{*", HOLED, .substance = SUBSTANCE_SOLID},
    {"ladder", UNSEEN, SUBSTANCE_CLIP, FRAY_CONTENTS_LADDER},
    {"ladderclip", UNSEEN, SUBSTANCE_CLIP, FRAY_CONTENTS_LADDER},
    {"ladder*", DRAWN, SUBSTANCE_SOLID, FRAY_CONTENTS_LADDER},
    {"clip", UNSEEN, .substance = SUBSTANCE_CLIP},
    {"playerclip", UNSEEN, .substance = SUBSTANCE_CLIP},
    {"full*clip", UNSEEN, .substance = SUBSTANCE_CLIP},
    {"slick", UNSEEN, SUBSTANCE_SOLID, FRAY_CONTENTS_SLICK},
    {"skip", UNSEEN, .substance = SUBSTANCE_SOLID},
    {"caulk", UNSEEN, .substance = SUBSTANCE_SOLID},
    {"nodraw", UNSEEN, .substance = SUBSTANCE_SOLID},
    {"null", UNSEEN, .substance = SUBSTANCE_SOLID},
    {"weapclip", UNSEEN, .substance = SUBSTANCE_SOLID},
    {"trigger", UNSEEN, .substance = SUBSTANCE_SOLID},
    {"aaatrigger", UNSEEN, .substance = SUBSTANCE_SOLID},
    {"origin", UNSEEN, .substance = SUBSTANCE_ORIGIN},
    {"hint", UNSEEN, .substance = SUBSTANCE_NOTE},
    {"hintskip", UNSEEN, .substance = SUBSTANCE_NOTE},
    {"areaportal", UNSEEN, .substance = SUBSTANCE_NOTE},
    {"clusterportal", UNSEEN, .substance = SUBSTANCE_NOTE},
    {"botclip", UNSEEN, .substance = SUBSTANCE_NOTE},
    {"monsterclip", UNSEEN, .substance = SUBSTANCE_NOTE},
    {"donotenter", UNSEEN, .substance = SUBSTANCE_NOTE},
    {"nodrop", UNSEEN, .substance = SUBSTANCE_NOTE},
    {"lightgrid", UNSEEN, .substance = SUBSTANCE_NOTE},
    {"nodrawnonsolid", UNSEEN, .substance = SUBSTANCE_NOTE},
    {"*", DRAWN, .substance = SUBSTANCE_SOLID},
};

// The flags of Quake 2, most of which Quake 3 shares.
static const struct flag {
    struct side_flags bits;
    enum showing showing;
    enum substance substance;
    uint32_t contents;
    double transparency;
} FLAGS[] = {
    {{.contents = 1 << 3}, DRAWN, SUBSTANCE_LIQUID, .contents = FRAY_CONTENTS_LAVA},
    {{.contents = 1 << 4}, DRAWN, SUBSTANCE_LIQUID, .contents = FRAY_CONTENTS_SLIME},
    {{.contents = 1 << 5}, DRAWN, SUBSTANCE_LIQUID, .contents = FRAY_CONTENTS_WATER},
    {{.contents = 1 << 6}, DRAWN, .substance = SUBSTANCE_MIST},
    {{.contents = 1 << 16}, UNSEEN, .substance = SUBSTANCE_CLIP},
    {{.contents = 1 << 24}, UNSEEN, .substance = SUBSTANCE_ORIGIN},
    {{.contents = 1 << 29}, DRAWN, .contents = FRAY_CONTENTS_LADDER},
    {{.surface = 1 << 1}, DRAWN, .contents = FRAY_CONTENTS_SLICK},
    {{.surface = 1 << 2}, DRAWN, .contents = FRAY_CONTENTS_SKY},
    {{.surface = 1 << 4}, DRAWN, .transparency = 0.67},
    {{.surface = 1 << 5}, DRAWN, .transparency = 0.34},
    {{.surface = 1 << 7}, UNSEEN, .substance = SUBSTANCE_SOLID},
    {{.surface = 1 << 8}, UNSEEN, .substance = SUBSTANCE_NOTE},
};

static void respell_start(char *name, const char *word, char sign) {
    size_t size = strlen(word);
    if (strncmp(name, word, size) == 0) {
        name[0] = sign;
        memmove(name + 1, name + size, strlen(name + size) + 1);
    }
}

const char *texture_plain_name(struct span name, struct arena *arena) {
    size_t size = name.size < TEXTURE_MAX_NAME_SIZE ? name.size : TEXTURE_MAX_NAME_SIZE;
    char *plain = arena_copy(arena, name.bytes, size);
    text_mend(plain, size);
    for (char *at = plain; *at; at++) {
        *at = (char)(*at == '\\' ? '/' : tolower((uint8_t)*at));
    }
    char *last = plain + (disk_name_of(plain) - plain);
    respell_start(last, "star_", '*');
    respell_start(last, "#", '*');
    respell_start(last, "plus_", '+');
    if (text_ends_with(last, "_fbr")) {
        last[strlen(last) - strlen("_fbr")] = '\0';
    }
    return plain;
}

static void obey_flags(struct texture *texture) {
    struct side_flags flags = texture->use.flags;
    for (const struct flag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++) {
        if (flags.contents & flag->bits.contents || flags.surface & flag->bits.surface) {
            texture->is_drawn = texture->is_drawn && flag->showing != UNSEEN;
            texture->substance =
                flag->substance > texture->substance ? flag->substance : texture->substance;
            texture->contents |= flag->contents;
            texture->transparency = greater(texture->transparency, flag->transparency);
        }
    }
}

static void interpret(struct texture *texture) {
    const struct meaning *meaning = MEANINGS;
    while (fnmatch(meaning->pattern, disk_name_of(texture->name), 0) != 0) {
        meaning++;
    }
    texture->substance = meaning->substance;
    texture->contents = meaning->contents;
    texture->is_drawn = meaning->showing != UNSEEN;
    texture->has_holes = meaning->showing == HOLED;
    texture->transparency = texture->use.transparency;
    obey_flags(texture);
    if (texture->contents & FRAY_CONTENTS_SKY) { // Quake 2 also flags it as not drawn.
        texture->is_drawn = true;
        texture->transparency = 0;
    }
}

static bool are_alike(const struct texture_use *first, const struct texture_use *second) {
    return span_equal(first->name, second->name) && first->transparency == second->transparency &&
           first->flags.contents == second->flags.contents &&
           first->flags.surface == second->flags.surface;
}

struct texture *textures_find(struct textures *textures, struct texture_use use) {
    struct texture **link =
        &textures->buckets[hash_bytes(use.name.bytes, use.name.size) % TEXTURE_BUCKET_COUNT];
    while (*link && !are_alike(&(*link)->use, &use)) {
        link = &(*link)->next;
    }
    if (!*link && textures->count < TEXTURE_MAX_COUNT) {
        textures->count++;
        *link = ARENA_ARRAY(textures->arena, struct texture, 1);
        **link = (struct texture){use, .name = texture_plain_name(use.name, textures->arena)};
        interpret(*link);
    }
    return *link;
}
