// Tiled's XML, as a tree.
#include "assets/tiled/node.h"

#include <expat.h>

#include "base/shortage.h"
#include "base/text.h"

struct element {
    struct node *node; // Its parent's, if the element has no node of its own.
    bool own;
    bool holds_cells;
    size_t text_start;
};

struct parsing {
    struct source *source;
    XML_Parser parser;
    struct element open[TILED_MAX_DEPTH + 1]; // The first is the document.
    int depth;
    struct buffer text; // Of the open nodes, the innermost last.
};

static int line_of(const struct parsing *parsing) {
    return (int)XML_GetCurrentLineNumber(parsing->parser);
}

static void stop(struct parsing *parsing, const char *reason) {
    struct node place = {.file = parsing->open[0].node->file, .line = line_of(parsing)};
    source_fail(parsing->source, &place, "%s", reason);
    XML_StopParser(parsing->parser, false);
}

// The oldest encoding has an element for each cell.
static void add_cell(struct parsing *parsing, const char **attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2) {
        gid = strcmp(attributes[0], "gid") == 0 ? attributes[1] : gid;
    }
    buffer_format(&parsing->text, "%s,", gid);
}

static void begin_element(void *data, const char *name, const char **attributes) {
    struct parsing *parsing = data;
    const struct element *parent = &parsing->open[parsing->depth];
    if (parsing->depth == TILED_MAX_DEPTH || !source_proceed(parsing->source, parent->node)) {
        _Static_assert(TILED_MAX_DEPTH == 32, "the message names it");
        stop(parsing, "the elements are nested more than 32 deep");
        return;
    }
    bool is_data = strcmp(name, "data") == 0 && strcmp(parent->node->kind, "layer") == 0;
    bool is_wrapper = strcmp(name, "properties") == 0 || strcmp(name, "animation") == 0;
    bool is_cell = parent->holds_cells && strcmp(name, "tile") == 0;
    struct element element = {
        .own = parsing->depth == 0 || !(is_data || is_wrapper || is_cell),
        .holds_cells = is_data || strcmp(name, "chunk") == 0,
        .text_start = parsing->text.size,
    };
    element.node = element.own ? node_add(parsing->source, parent->node, name, line_of(parsing))
                               : parent->node;
    if (is_cell) {
        add_cell(parsing, attributes);
    }
    for (; !is_cell && *attributes; attributes += 2) {
        node_set(parsing->source, element.node, attributes[0], attributes[1]);
    }
    parsing->open[++parsing->depth] = element;
}

static void end_element(void *data, const char *name) {
    (void)name;
    struct parsing *parsing = data;
    if (parsing->source->failed) {
        return;
    }
    const struct element *element = &parsing->open[parsing->depth--];
    size_t size = parsing->text.size - element->text_start;
    if (element->own && size > 0) {
        element->node->text =
            arena_copy(&parsing->source->scratch, parsing->text.bytes + element->text_start, size);
        parsing->text.size = element->text_start;
    }
}

static void take_text(void *data, const char *text, int size) {
    buffer_append(&((struct parsing *)data)->text, text, (size_t)size);
}

// Entities could make a small file huge, and Tiled writes none.
static void begin_doctype(void *data, const char *name, const char *system, const char *public,
                          int has_declarations) {
    (void)name, (void)system, (void)public;
    if (has_declarations) {
        stop(data, "a DOCTYPE with declarations of its own is not supported");
    }
}

static const char *fault_in_words(enum XML_Error fault, bool is_utf8) {
    if (fault == XML_ERROR_NO_ELEMENTS || fault == XML_ERROR_UNCLOSED_TOKEN ||
        fault == XML_ERROR_PARTIAL_CHAR) {
        return "the file is cut short";
    }
    return !is_utf8 && (fault == XML_ERROR_INVALID_TOKEN || fault == XML_ERROR_UNKNOWN_ENCODING)
               ? "it is not in UTF-8: save it as that"
               : XML_ErrorString(fault);
}

void source_parse_xml(struct source *source, struct node *document, struct span text) {
    const char *bytes = (const char *)text.bytes;
    bool is_utf8 = text_is_utf8(bytes, text.size); // As UTF-16 is by now, whatever it declares.
    XML_Parser parser = XML_ParserCreate(is_utf8 ? "UTF-8" : NULL);
    shortage_check(!parser);
    struct parsing parsing = {.source = source, .parser = parser, .open = {{.node = document}}};
    XML_SetUserData(parser, &parsing);
    XML_SetElementHandler(parser, begin_element, end_element);
    XML_SetCharacterDataHandler(parser, take_text);
    XML_SetStartDoctypeDeclHandler(parser, begin_doctype);
    if (XML_Parse(parser, bytes, (int)text.size, true) != XML_STATUS_OK) {
        shortage_check(XML_GetErrorCode(parser) == XML_ERROR_NO_MEMORY);
        document->line = line_of(&parsing);
        source_fail(source, document, "this is not valid XML: %s",
                    fault_in_words(XML_GetErrorCode(parser), is_utf8));
    }
    XML_ParserFree(parser);
    buffer_free(&parsing.text);
}
