/* What a spec may not exceed, besides MAX_FIELDS. docs/spec.md states each. */
#ifndef GEN_SPEC_LIMITS_H
#define GEN_SPEC_LIMITS_H

enum {
    MIB = 1024 * 1024,
    MAX_SPEC_BYTES = 64 * MIB,
    /* Keys, scalars, lists and mappings, as written. This bounds memory, where bytes do not. */
    MAX_VALUES = 5'000'000,
    MAX_NESTING = 64,
    /* What all aliases together may stand for. A value counts as its text and VALUE_BYTES more. */
    MAX_ALIAS_BYTES = 64 * MIB,
    VALUE_BYTES = 16,
    /* Of any text but a docstring. C promises string literals no longer than this. */
    MAX_TEXT_BYTES = 4095,
    /* Colours defined in terms of each other. */
    MAX_COLOR_CHAIN = 16,
    /* Of one file that `check --sources` reads. */
    MAX_SOURCE_BYTES = 512 * MIB,
    /* Errors shown, and warnings shown. The rest are counted. */
    MAX_MESSAGES = 1000,
};

#endif
