#include "server/leaflet.h"

#include <cmark.h>
#include <string.h>
#include <strings.h>

#include "base/disk.h"
#include "base/text.h"

// Markup and pictures are left out.
static void append_plain(struct buffer *out, cmark_node *block) {
    cmark_iter *walk = cmark_iter_new(block);
    while (cmark_iter_next(walk) != CMARK_EVENT_DONE) {
        cmark_node *node = cmark_iter_get_node(walk);
        cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_IMAGE) {
            cmark_iter_reset(walk, node, CMARK_EVENT_EXIT);
        } else if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE) {
            buffer_text(out, cmark_node_get_literal(node));
        } else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
            buffer_byte(out, ' ');
        }
    }
    cmark_iter_free(walk);
}

// NULL if nothing is left of it.
static const char *trim(const char *text, size_t most, struct arena *arena) {
    text += strspn(text, " ");
    size_t size = strnlen(text, most);
    while (size && (text[size - 1] == ' ' || (text[size] & 0xC0) == 0x80)) {
        size--;
    }
    return size ? arena_copy(arena, text, size) : NULL;
}

static const char *first_of(cmark_node *document, cmark_node_type type, size_t most,
                            struct arena *arena) {
    struct buffer plain = {0};
    const char *found = NULL;
    cmark_node *block = cmark_node_first_child(document);
    for (; block && !found; block = cmark_node_next(block)) {
        if (cmark_node_get_type(block) == type) {
            plain.size = 0;
            append_plain(&plain, block);
            found = trim(buffer_string(&plain), most, arena);
        }
    }
    buffer_free(&plain);
    return found;
}

static const char *find_file(const char *folder, const char *wanted, struct arena *arena) {
    for (const char *const *name = disk_list(folder, arena); *name; name++) {
        const char *path = arena_format(arena, "%s/%s", folder, *name);
        if (strcasecmp(*name, wanted) == 0 && disk_is_file(path)) {
            return path;
        }
    }
    return NULL;
}

static const char *choose_file(const char *folder, const char *entry, struct arena *arena) {
    const char *best =
        entry ? arena_format(arena, "%.*s.md", (int)(strrchr(entry, '.') - entry), entry)
              : "rules.md";
    const char *path = find_file(folder, best, arena);
    return path ? path : find_file(folder, entry ? "rules.md" : "README.md", arena);
}

bool leaflet_read(struct leaflet *leaflet, const char *folder, const char *entry,
                  struct arena *arena, struct error *error) {
    *leaflet = (struct leaflet){0};
    const char *path = choose_file(folder, entry, arena);
    if (!path) {
        return true;
    }
    if (disk_size_of(path) > LEAFLET_MAX_SIZE) {
        return error_set(error, ERROR_VALUE, "%s is larger than the limit of %d KiB",
                         disk_name_of(path), LEAFLET_MAX_SIZE >> 10);
    }
    struct buffer text = {0};
    bool read = disk_read(path, LEAFLET_MAX_SIZE, &text, error);
    if (read) {
        text_normalize(&text);
        leaflet->text = arena_string(arena, buffer_string(&text));
        cmark_node *document =
            cmark_parse_document(leaflet->text, strlen(leaflet->text), CMARK_OPT_VALIDATE_UTF8);
        leaflet->title = first_of(document, CMARK_NODE_HEADING, LEAFLET_MAX_TITLE, arena);
        leaflet->summary = first_of(document, CMARK_NODE_PARAGRAPH, LEAFLET_MAX_SUMMARY, arena);
        cmark_node_free(document);
    }
    buffer_free(&text);
    return read;
}
