#include "runner/trace.h"

#include "base/json.h"
#include "schema/value_json.h"

void trace_write_line(struct buffer *out, struct match *match, bool with_actions) {
    const struct match_setup *setup = match_setup(match);
    const struct schema *schema = &setup->rules->schema;
    size_t start = out->size;
    buffer_format(out, "{\"tick\":%u,\"states\":[", match_tick(match));
    for (int seat = 1; seat <= setup->seat_count; seat++) {
        const fray_value *state = match_observe(match, seat);
        if (!state) {
            out->size = start;
            return;
        }
        json_write_comma(out);
        value_write_json(out, &schema->player_state, state);
    }
    buffer_text(out, with_actions ? "],\"actions\":[" : "");
    for (int seat = 1; with_actions && seat <= setup->seat_count; seat++) {
        const fray_value *action = match_input(match, seat)->action;
        json_write_comma(out);
        value_write_json(out, &schema->player_action, action ? action : &(fray_value){0});
    }
    buffer_text(out, "]}\n");
}
