#include "runner/journal.h"

#include "base/hash.h"

static size_t quota_of(const struct journal *journal) {
    return journal->quota ? journal->quota : LOG_MAX_MATCH_SIZE;
}

static void tell(const struct journal *journal, enum remark_kind kind, int seat, struct span text) {
    if (journal->console.hear) {
        journal->console.hear(journal->console.data, &(struct remark){kind, journal->tick, seat,
                                                                      text, journal->by_script});
    }
}

static void tell_whole_lines(struct journal *journal, int seat) {
    struct journal_page *page = &journal->pages[seat];
    while (page->heard < page->text.size) {
        const uint8_t *line = page->text.bytes + page->heard;
        const uint8_t *end = memchr(line, '\n', page->text.size - page->heard);
        if (!end) {
            return;
        }
        tell(journal, REMARK_PRINT, seat, (struct span){line, (size_t)(end - line)});
        page->heard += (size_t)(end - line) + 1;
    }
}

static void end_line(struct buffer *text) {
    if (text->size > 0 && text->bytes[text->size - 1] != '\n') {
        buffer_byte(text, '\n');
    }
}

static void write_on_page(struct journal *journal, int seat, const char *text, size_t size) {
    struct journal_page *page = &journal->pages[seat];
    if (page->overflowed) {
        return;
    }
    size_t tick_room = LOG_MAX_TICK_SIZE - page->text.size;
    size_t match_room = quota_of(journal) - page->match_size;
    size_t room = tick_room < match_room ? tick_room : match_room;
    page->overflowed = size > room;
    buffer_append(&page->text, text, page->overflowed ? room : size);
    page->match_size += page->overflowed ? room : size;
    if (page->overflowed) {
        bool for_good = page->match_size == quota_of(journal);
        end_line(&page->text);
        buffer_format(&page->text, "[over %zu KiB was printed in this %s; the rest is dropped]\n",
                      (for_good ? quota_of(journal) : LOG_MAX_TICK_SIZE) >> 10,
                      for_good ? "match" : "tick");
    }
    journal->has_text = true;
    tell_whole_lines(journal, seat);
}

static void write_text(void *data, int seat, const char *text, size_t size) {
    struct journal *journal = data;
    journal->by_script = seat == LOG_SCRIPT_SEAT;
    write_on_page(journal, journal->by_script ? LOG_GAME_SEAT : seat, text, size);
    journal->by_script = false;
}

struct log journal_log(struct journal *journal) {
    return (struct log){write_text, journal};
}

void journal_begin_match(struct journal *journal, int seat_count) {
    journal->tick = 0;
    for (int seat = 0; seat <= seat_count; seat++) {
        journal->pages[seat] = (struct journal_page){.text = journal->pages[seat].text};
    }
}

void journal_free(struct journal *journal) {
    for (int seat = 0; seat <= FRAY_MAX_SEATS; seat++) {
        buffer_free(&journal->pages[seat].text);
    }
}

void journal_miss(struct journal *journal, int seat, const char *reason) {
    struct journal_page *page = &journal->pages[seat];
    reason =
        page->miss_size < quota_of(journal) ? reason : "[too many reasons; the rest are dropped]";
    struct span text = span_of(reason);
    uint64_t hash = hash_bytes(text.bytes, text.size);
    if (page->last_miss != hash) {
        page->last_miss = hash;
        page->miss_size += text.size;
        tell(journal, REMARK_MISS, seat, text);
    }
    if (journal->recorder) {
        recorder_miss(journal->recorder, seat, reason);
    }
}

void journal_end_tick(struct journal *journal) {
    for (int seat = 0; journal->has_text && seat <= FRAY_MAX_SEATS; seat++) {
        struct journal_page *page = &journal->pages[seat];
        end_line(&page->text);
        tell_whole_lines(journal, seat);
        if (journal->recorder && page->text.size > 0) {
            recorder_log(journal->recorder, seat, buffer_span(&page->text));
        }
        page->text.size = 0;
        page->heard = 0;
        page->overflowed = page->overflowed && page->match_size == quota_of(journal);
    }
    journal->has_text = false;
}
