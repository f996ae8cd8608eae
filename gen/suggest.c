#include "suggest.h"

#include <ctype.h>
#include <string.h>

/* Comparing every wrong word with every known one is quadratic, so one spec gets a budget, counted
 * in compared characters. Past it, messages come without suggestions. */
enum { MAX_WORK = 50'000'000, MAX_WORD = 64 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool alike(char a, char b) {
    return tolower((uint8_t)a) == tolower((uint8_t)b);
}

/* How many insertions, deletions, replacements and swaps of neighbours turn `a` into `b`. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t edits[MAX_WORD + 1][MAX_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i && j) {
                best = smaller(smaller(edits[i - 1][j], edits[i][j - 1]) + 1,
                               (size_t)edits[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1])) {
                best = smaller(best, (size_t)edits[i - 2][j - 2] + 1);
            }
            edits[i][j] = (uint8_t)best;
        }
    }
    return edits[a_length][b_length];
}

/* Charges `work` to the budget, and returns whether it is still worth doing. */
static bool afford(const suggestion *search, size_t work) {
    messages *log = search->log;
    return !log || (log->kept_last && (log->suggestion_work += work) < MAX_WORK);
}

void suggest_word(suggestion *search, const char *word) {
    const size_t wrong_length = strnlen(search->wrong, MAX_WORD + 1);
    const size_t length = strnlen(word, MAX_WORD + 1);
    if (!afford(search, (wrong_length + 1) * (length + 1)) || !length || length > MAX_WORD ||
        wrong_length > MAX_WORD) {
        return;
    }
    const size_t distance = edit_distance(search->wrong, wrong_length, word, length);
    const bool abbreviated = wrong_length >= 3 && distance + wrong_length == length &&
                             strncmp(word, search->wrong, wrong_length) == 0;
    if (!abbreviated && distance > (wrong_length + length + 2) / 6) {
        return;
    }
    /* A tie goes to the first in the alphabet, so that the order of the words does not matter. */
    if (!search->best || distance < search->distance ||
        (distance == search->distance && strcmp(word, search->best) < 0)) {
        search->best = word;
        search->distance = distance;
    }
}

void suggest_keys(suggestion *search, const table *words) {
    for (size_t i = 0; i < words->capacity && afford(search, 1); i++) {
        if (words->slots[i].key) {
            suggest_word(search, words->slots[i].key);
        }
    }
}

bool report_suggestion(const suggestion *search) {
    if (search->best) {
        report_advice(search->log, "did you mean \"%s\"?", search->best);
    }
    return search->best;
}

void complain_unknown(const char *noun, const suggestion *search) {
    if (search->best) {
        complain("unknown %s \"%s\"; did you mean \"%s\"?", noun, search->wrong, search->best);
    } else {
        complain("unknown %s \"%s\"; see rangegen --help", noun, search->wrong);
    }
}
