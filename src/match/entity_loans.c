#include "match/entity_loans.h"

#include "match/entity_table.h"

void loans_recall(struct entities *entities, size_t kept) {
    struct entity_loans *loans = &entities->loans;
    if (loans_count(loans) <= kept) {
        return;
    }
    struct entity_record *const *ended = loans_list(loans) + kept;
    size_t count = loans_count(loans) - kept;
    roster_note(entities, ended, count);
    lookout_note(entities, ended, count);
    for (size_t i = 0; i < count; i++) {
        ended[i]->lent = false;
    }
    loans->records.size = kept * sizeof(struct entity_record *);
}

void loans_distrust(struct entities *entities) {
    entities->roster.current = false;
    lookout_forget(&entities->lookout);
}
