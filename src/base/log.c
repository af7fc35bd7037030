#include "base/log.h"

#include "base/buffer.h"

void log_tell(const struct log *log, const char *format, va_list list) {
    struct buffer line = {0};
    buffer_text(&line, "fray: ");
    buffer_format_list(&line, format, list);
    buffer_byte(&line, '\n');
    log_write(log, LOG_GAME_SEAT, (const char *)line.bytes, line.size);
    buffer_free(&line);
}
