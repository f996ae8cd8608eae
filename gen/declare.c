#include "declare.h"

bool declare(messages *log, table *names, const char *noun, const char *name, const record *from) {
    if (!*name) {
        if (from->settings[KEY_NAME]) {
            report_error(log, from->where, "this %s's name is empty", noun);
        }
        return false;
    }
    const record *first = table_add(names, name, from);
    if (first) {
        report_error(log, from->where, "duplicate %s \"%s\"", noun, name);
        report_note(log, first->where, "first given here");
    }
    return !first;
}
