// Finding and opening a map's files, and saying what is wrong in them.
#include "assets/tiled/node.h"

#include <ctype.h>

#include "base/text.h"

bool source_fail(struct source *source, const struct node *node, const char *format, ...) {
    if (!source->failed) {
        va_list list;
        va_start(list, format);
        error_set_list(source->error, ERROR_DAMAGED, format, list);
        va_end(list);
        error_prefix(source->error, "%s:%d: ", node->file, node->line);
        source->failed = true;
    }
    return false;
}

void source_warn(struct source *source, const struct node *node, const char *format, ...) {
    size_t count = BUFFER_COUNT(&source->warned, const char *);
    if (source->failed || count > ASSET_MAX_WARNINGS) {
        return;
    }
    struct error warning;
    va_list list;
    va_start(list, format);
    error_set_list(&warning, ERROR_NONE, format, list);
    va_end(list);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(BUFFER_ITEMS(&source->warned, const char *)[i], warning.message) == 0) {
            return;
        }
    }
    const char *said = arena_string(&source->scratch, warning.message);
    buffer_append(&source->warned, &said, sizeof said);
    asset_warn(source->reading, "%s:%d: %s", node->file, node->line, said);
}

bool source_proceed(struct source *source, const struct node *node) {
    if (arena_size(&source->scratch) > TILED_MAX_MEMORY ||
        arena_size(source->reading->arena) > TILED_MAX_MEMORY) {
        source_fail(source, node, "the level needs more than the limit of %d MiB",
                    TILED_MAX_MEMORY >> 20);
    }
    return !source->failed;
}

const char *source_keep(struct source *source, const char *text) {
    return *text ? arena_string(source->reading->arena, text) : "";
}

static bool is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || path[0] == ':' ||
           (isalpha((unsigned char)path[0]) && path[1] == ':');
}

static bool leads_out(const char *name) {
    return strcmp(name, "..") == 0 || strncmp(name, "../", 3) == 0;
}

const char *source_path(struct source *source, const struct node *node, const char *path) {
    return !*path || is_absolute(path)
               ? source_keep(source, path)
               : asset_path_beside(source->reading->arena, node->file, path);
}

const char *source_locate(struct source *source, const struct node *node, const char *path) {
    const char *name = source_path(source, node, path);
    if (!*name) {
        source_fail(source, node, "the %s names no file", node->kind);
    } else if (is_absolute(path)) {
        source_fail(source, node, "'%s' is an absolute path: move the file into the game's folder",
                    path);
    } else if (leads_out(name) && !source->failed) {
        source_fail(source, node, "'%s' is outside the game's folder: move the file into it", path);
        source->error->code = ERROR_REFUSED;
    }
    return source->failed ? NULL : name;
}

// The content tells the format, as Tiled also saves under the endings .xml and .json.
static void parse(struct source *source, struct node *document, struct span content,
                  const char *kind) {
    struct buffer text = {0};
    buffer_append(&text, content.bytes, content.size);
    text_normalize(&text);
    const char *start = buffer_string(&text);
    start += strspn(start, " \t\n");
    if (*start == '<') {
        source_parse_xml(source, document, buffer_span(&text));
    } else if (*start == '{') {
        source_parse_json(source, document, buffer_span(&text), kind);
    } else {
        source_fail(source, document, "expected a Tiled %s, but the file is %s", kind,
                    text.size ? "neither XML nor a JSON object" : "empty");
    }
    buffer_free(&text);
}

const struct node *source_open(struct source *source, const struct node *referrer, const char *name,
                               const char *kind) {
    if (source->failed) {
        return NULL;
    }
    const struct file *file = asset_read_file(source->reading, name, source->error);
    if (!file) {
        if (referrer) {
            error_prefix(source->error, "%s:%d: ", referrer->file, referrer->line);
        }
        source->failed = true;
        return NULL;
    }
    struct node document = {.kind = "file", .file = name, .line = 1};
    if (file->content.size > TILED_MAX_FILE_SIZE) {
        source_fail(source, &document, "the file is larger than the limit of %d MiB",
                    TILED_MAX_FILE_SIZE >> 20);
        return NULL;
    }
    parse(source, &document, file->content, kind);
    const struct node *root = document.first;
    if (source->failed || !root) {
        return NULL;
    }
    if (strcmp(root->kind, kind) != 0) {
        source_fail(source, root, "expected a Tiled %s, got a '%.40s'", kind, root->kind);
        return NULL;
    }
    source_check_vocabulary(source, root);
    return root;
}
