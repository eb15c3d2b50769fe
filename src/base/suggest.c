#include "base/suggest.h"

#include <ctype.h>

enum { LONGEST = 64 };

/* Insertions, deletions, changes and swaps of neighbours, ignoring letter case. */
static size_t edit_distance(struct wt_view a, struct wt_view b) {
    size_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= a.len; i++) {
        for (size_t j = 0; j <= b.len; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            bool differs = tolower(a.data[i - 1]) != tolower(b.data[j - 1]);
            cost[i][j] =
                wt_min(cost[i - 1][j - 1] + differs, wt_min(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
                cost[i][j] = wt_min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a.len][b.len];
}

void wt_suggest_consider(struct wt_suggestion *suggestion, const char *name) {
    struct wt_view typed = suggestion->typed, candidate = wt_view_of(name);
    if (typed.len > LONGEST || candidate.len > LONGEST)
        return;
    size_t allowed = 1 + typed.len / 4, distance = edit_distance(typed, candidate);
    bool overlaps = wt_min(typed.len, candidate.len) >= 3 &&
                    (wt_starts_with(typed, candidate) ||
                     memmem(candidate.data, candidate.len, typed.data, typed.len));
    if ((distance <= allowed || overlaps) &&
        (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

bool wt_suggest(struct wt_error *err, struct wt_view typed, wt_names_fn *names) {
    struct wt_suggestion suggestion = {.typed = typed};
    for (size_t i = 0; names(i); i++)
        wt_suggest_consider(&suggestion, names(i));
    if (suggestion.best)
        wt_error_append(err, "; did you mean '%s'?", suggestion.best);
    return suggestion.best != NULL;
}
