// The words of Tiled's formats that Fray knows. Any other is a feature that it would miss.
#include "assets/tiled/node.h"

#include "base/memory.h"

#define LAYER_WORDS                                                                         \
    "id name type class x y width height opacity visible locked tintcolor offsetx offsety " \
    "parallaxx parallaxy mode property "
#define LAYER_KINDS "layer objectgroup imagelayer group "

// Each kind's attributes and children. A kind with no row is only of use to the editor.
static const struct {
    const char *kind, *words;
} VOCABULARY[] = {
    {"map", LAYER_KINDS "type version tiledversion class orientation renderorder compressionlevel "
                        "width height tilewidth tileheight hexsidelength staggeraxis staggerindex "
                        "parallaxoriginx parallaxoriginy backgroundcolor nextlayerid nextobjectid "
                        "infinite editorsettings property tileset xmlns xmlns:xsi "
                        "xsi:schemaLocation"},
    {"tileset", "type version tiledversion firstgid source name class tilewidth tileheight spacing "
                "margin tilecount columns objectalignment tilerendersize fillmode backgroundcolor "
                "image tileoffset grid property tile terraintypes terrains wangsets "
                "transformations editorsettings"},
    {"tileoffset", "x y"},
    {"image", "source trans width height format id"},
    {"tile", "id type class terrain probability x y width height property image objectgroup frame"},
    {"frame", "tileid duration"},
    {"layer", LAYER_WORDS "encoding compression chunk startx starty"},
    {"chunk", "x y width height"},
    {"objectgroup", LAYER_WORDS "color draworder object"},
    {"imagelayer", LAYER_WORDS "repeatx repeaty image"},
    {"group", LAYER_WORDS LAYER_KINDS},
    {"object", "id name type class x y width height rotation opacity gid visible template property "
               "ellipse point polygon polyline text"},
    {"polygon", "points"},
    {"polyline", "points"},
    {"text", "fontfamily pixelsize wrap color bold italic underline strikeout kerning halign "
             "valign"},
    {"template", "type tileset object"},
    {"property", "name type propertytype value property"},
};

static bool is_among(const char *word, const char *words) {
    while (*words) {
        size_t size = strcspn(words, " ");
        if (strncmp(words, word, size) == 0 && !word[size]) {
            return true;
        }
        words += size + (words[size] == ' ');
    }
    return false;
}

static bool check_word(struct source *source, const struct node *owner, const struct node *place,
                       const char *word, const char *words) {
    bool known = is_among(word, words);
    if (!known) {
        source_warn(source, place, "the %s's '%.60s' is not supported, and has no effect",
                    owner->kind, word);
    }
    return known;
}

void source_check_vocabulary(struct source *source, const struct node *node) {
    const char *words = NULL;
    for (size_t i = 0; i < COUNT_OF(VOCABULARY) && !words; i++) {
        words = strcmp(VOCABULARY[i].kind, node->kind) == 0 ? VOCABULARY[i].words : NULL;
    }
    if (!words) {
        return;
    }
    for (const struct attribute *each = node->attributes; each; each = each->next) {
        check_word(source, node, node, each->name, words);
    }
    for (const struct node *child = node->first; child; child = child->next) {
        if (check_word(source, node, child, child->kind, words)) {
            source_check_vocabulary(source, child);
        }
    }
}
