/* "Did you mean": picks the known word that is nearest to a wrong one. */
#ifndef GEN_SUGGEST_H
#define GEN_SUGGEST_H

#include "messages.h"
#include "table.h"

/* Set `wrong`, and `log` if the word is from a spec, and zero the rest. */
typedef struct {
    messages *log;
    const char *wrong;
    const char *best; /* nullptr while no word is near enough. */
    size_t distance;
} suggestion;

void suggest_word(suggestion *search, const char *word);
void suggest_keys(suggestion *search, const table *words);

/* Adds the best word to the latest message. Returns false if there is none. */
bool report_suggestion(const suggestion *search);

/* Says on stderr that a word of the command line is unknown. */
void complain_unknown(const char *noun, const suggestion *search);

#endif
