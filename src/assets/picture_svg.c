// SVG, whose size is that of its outermost element.
#include "assets/picture.h"

#include <expat.h>
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/shortage.h"

#define SVG_NAMESPACE "http://www.w3.org/2000/svg"

static const struct {
    const char *name;
    double pixels;
} UNITS[] = {
    {"", 1},    {"px", 1},         {"pt", 96.0 / 72}, {"pc", 16},
    {"in", 96}, {"cm", 96 / 2.54}, {"mm", 96 / 25.4}, {"em", 16},
};

// A length that is not given, or is a share of something else, is 0.
struct root {
    bool seen, is_svg;
    double width, height;
    double view[4];
};

static double read_length(const char *text) {
    char *unit;
    double number = strtod(text, &unit);
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        if (strcmp(unit, UNITS[i].name) == 0) {
            return number * UNITS[i].pixels;
        }
    }
    return 0;
}

static void read_view_box(const char *text, double view[4]) {
    for (int i = 0; i < 4; i++) {
        char *end;
        view[i] = strtod(text + strspn(text, ", "), &end);
        text = end;
    }
}

static void start_element(void *data, const char *name, const char **attributes) {
    struct root *root = data;
    if (root->seen) {
        return;
    }
    root->seen = true;
    root->is_svg = strcmp(name, SVG_NAMESPACE " svg") == 0;
    for (; attributes[0]; attributes += 2) {
        if (strcmp(attributes[0], "width") == 0) {
            root->width = read_length(attributes[1]);
        } else if (strcmp(attributes[0], "height") == 0) {
            root->height = read_length(attributes[1]);
        } else if (strcmp(attributes[0], "viewBox") == 0) {
            read_view_box(attributes[1], root->view);
        }
    }
}

static bool parse(struct span file, const char *encoding, struct root *root, struct error *error) {
    XML_Parser parser = XML_ParserCreateNS(encoding, ' ');
    shortage_check(!parser);
    XML_SetUserData(parser, root);
    XML_SetStartElementHandler(parser, start_element);
    bool parsed =
        XML_Parse(parser, (const char *)file.bytes, (int)file.size, true) == XML_STATUS_OK;
    enum XML_Error cause = XML_GetErrorCode(parser);
    shortage_check(cause == XML_ERROR_NO_MEMORY);
    unsigned long line = XML_GetCurrentLineNumber(parser);
    XML_ParserFree(parser);
    if (cause == XML_ERROR_UNKNOWN_ENCODING && !encoding) {
        return parse(file, "ISO-8859-1", root, error); // Any code page will do for numbers.
    }
    if (!root->seen) {
        return error_set(error, ERROR_VALUE, "this is not a PNG, GIF, WebP, JPEG or SVG picture");
    }
    return parsed || error_set(error, ERROR_DAMAGED, "line %lu: %s", line, XML_ErrorString(cause));
}

static uint32_t whole_pixels(double length) {
    return (uint32_t)fmax(1, fmin(round(length), UINT32_MAX));
}

bool picture_read_svg(struct span file, struct picture *picture, struct error *error) {
    struct root root = {0};
    if (!parse(file, NULL, &root, error)) {
        return false;
    }
    if (!root.is_svg) {
        return error_set(error, ERROR_VALUE, "expected <svg xmlns=\"" SVG_NAMESPACE "\">");
    }
    double ratio = root.view[3] > 0 ? root.view[2] / root.view[3] : 0;
    double width = root.height > 0 ? root.height * ratio : root.view[2];
    width = root.width > 0 ? root.width : width;
    double height = ratio > 0 ? width / ratio : 0;
    height = root.height > 0 ? root.height : height;
    if (!(width > 0 && height > 0)) {
        return error_set(error, ERROR_VALUE, "an SVG needs a width and a height, or a viewBox");
    }
    picture->format = "svg";
    picture->width = whole_pixels(width);
    picture->height = whole_pixels(height);
    return true;
}
