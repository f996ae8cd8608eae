#include "groups.h"

#include "declare.h"
#include "suggest.h"

typedef struct {
    category model;
    optional_color color;
} category_state;

typedef struct {
    domain model;
    optional_color color;
    table categories;
} domain_state;

/* Stands for the declaration of a domain or category that has none. */
static const record undeclared;

static domain_state *add_domain(grouping *groups, const char *name, const record *from) {
    arena *memory = groups->log->memory;
    domain_state *added = arena_array(memory, 1, sizeof(domain_state));
    added->model = (domain){.name = name,
                            .label = text_of(from, KEY_LABEL, name),
                            .docstring = text_of(from, KEY_DOCSTRING, "")};
    added->color = resolve_color(groups->colors, from, groups->default_color);
    added->categories.memory = memory;
    table_add(&groups->by_name, name, added);
    groups->domains = arena_grow(memory, groups->domains, groups->domain_count, sizeof(void *));
    groups->domains[groups->domain_count++] = &added->model;
    return added;
}

static category_state *add_category(grouping *groups, domain_state *parent, const char *name,
                                    const record *from) {
    arena *memory = groups->log->memory;
    category_state *added = arena_array(memory, 1, sizeof(category_state));
    added->model = (category){.name = name,
                              .label = text_of(from, KEY_LABEL, name),
                              .docstring = text_of(from, KEY_DOCSTRING, "")};
    added->color = resolve_color(groups->colors, from, parent->color);
    table_add(&parent->categories, name, added);
    const category **all =
        arena_grow(memory, parent->model.categories, parent->model.category_count, sizeof(void *));
    all[parent->model.category_count++] = &added->model;
    parent->model.categories = all;
    return added;
}

static void declare_categories(grouping *groups, domain_state *parent, const record *from) {
    table names = {.memory = groups->log->memory};
    const setting all = records_of(from, KEY_CATEGORIES);
    for (size_t i = 0; i < all.count; i++) {
        const char *name = text_of(&all.records[i], KEY_NAME, "");
        declare(groups->log, &names, "category", name, &all.records[i]);
        add_category(groups, parent, name, &all.records[i]);
    }
}

static void declare_domains(grouping *groups, setting all) {
    messages *log = groups->log;
    table names = {.memory = log->memory};
    table labels = {.memory = log->memory};
    for (size_t i = 0; i < all.count; i++) {
        const record *from = &all.records[i];
        const char *name = text_of(from, KEY_NAME, "");
        domain_state *added = add_domain(groups, name, from);
        declare_categories(groups, added, from);
        /* The global domain is declared as "", to give it categories. */
        if (!from->settings[KEY_NAME] ||
            !declare(log, &names, "domain", *name ? name : "(global)", from)) {
            continue;
        }
        const record *twin = table_add(&labels, added->model.label, from);
        if (!*name && *added->model.label) {
            report_error(log, from->settings[KEY_LABEL]->where,
                         "the global domain cannot have a label");
        } else if (twin) {
            report_warning(log, from->where,
                           "two domains have the label \"%s\", so the profiler shows them as one",
                           added->model.label);
            report_note(log, twin->where, "the other is here");
        }
    }
}

static void report_unknown(messages *log, const char *noun, const setting *written,
                           const table *known) {
    report_error(log, written->where, "unknown %s \"%s\"", noun, written->text);
    suggestion search = {.log = log, .wrong = written->text};
    suggest_keys(&search, known);
    if (!report_suggestion(&search)) {
        report_advice(log, "declare it under \"domains\"");
    }
}

/* Returns nullptr if there is no such domain. */
static domain_state *find_domain(grouping *groups, const setting *written) {
    const char *name = written ? written->text : "";
    domain_state *found = table_find(&groups->by_name, name);
    return found || (*name && groups->closed) ? found : add_domain(groups, name, &undeclared);
}

static void check_defaults(grouping *groups) {
    const char *domain_name = text_of(groups->defaults, KEY_DOMAIN, nullptr);
    if (domain_name && !table_find(&groups->by_name, domain_name)) {
        report_unknown(groups->log, "domain", groups->defaults->settings[KEY_DOMAIN],
                       &groups->by_name);
    }
    const char *category_name = text_of(groups->defaults, KEY_CATEGORY, nullptr);
    if (!category_name) {
        return;
    }
    table known = {.memory = groups->log->memory};
    for (size_t i = 0; i < groups->domain_count; i++) {
        for (size_t j = 0; j < groups->domains[i]->category_count; j++) {
            table_add(&known, groups->domains[i]->categories[j]->name, groups->domains[i]);
        }
    }
    if (!table_find(&known, category_name)) {
        report_unknown(groups->log, "category", groups->default_category, &known);
        groups->default_category = nullptr;
    }
}

grouping make_grouping(const palette *colors, const record *root, const record *defaults) {
    grouping groups = {
        .log = colors->log,
        .colors = colors,
        .defaults = defaults,
        .default_color = resolve_color(colors, defaults, (optional_color){}),
        .closed = root->settings[KEY_DOMAINS] != nullptr,
        .default_category = defaults->settings[KEY_CATEGORY],
        .by_name.memory = colors->log->memory,
    };
    if (groups.closed) {
        declare_domains(&groups, records_of(root, KEY_DOMAINS));
        check_defaults(&groups);
    }
    return groups;
}

static void report_missing_category(const grouping *groups, const domain_state *parent,
                                    const record *from, const setting *written) {
    messages *log = groups->log;
    if (written == groups->default_category) {
        report_error(
            log, from->where,
            "the default category \"%s\" is not in the domain of \"%s\"; name another, or write category: \"\"",
            written->text, text_of(from, KEY_NAME, ""));
    } else if (!*parent->model.name && parent->categories.count <= 1) {
        report_error(log, written->where,
                     "unknown category \"%s\" in the global domain; name the domain that has it",
                     written->text);
    } else {
        report_unknown(log, "category", written, &parent->categories);
    }
}

optional_color place_entry(grouping *groups, const record *from, entry *out) {
    const setting *own_domain = from->settings[KEY_DOMAIN];
    const setting *written = from->settings[KEY_CATEGORY];
    if (!written && out->kind != ENTRY_COUNTER) {
        written = groups->default_category;
    }
    domain_state *parent =
        find_domain(groups, own_domain ? own_domain : groups->defaults->settings[KEY_DOMAIN]);
    if (!parent) {
        if (own_domain) {
            report_unknown(groups->log, "domain", own_domain, &groups->by_name);
        }
        parent = find_domain(groups, nullptr);
        written = nullptr;
    }
    const char *name = written ? written->text : "";
    category_state *found = table_find(&parent->categories, name);
    if (!found && *name && groups->closed) {
        report_missing_category(groups, parent, from, written);
        name = "";
        found = table_find(&parent->categories, name);
    }
    found = found ? found : add_category(groups, parent, name, &undeclared);

    const entry **all = arena_grow(groups->log->memory, found->model.entries,
                                   found->model.entry_count, sizeof(void *));
    all[found->model.entry_count++] = out;
    found->model.entries = all;
    out->domain = &parent->model;
    out->category = &found->model;
    return found->color;
}
