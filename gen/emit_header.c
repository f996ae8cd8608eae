/* NAME.h: one line for each way to call each entry. <rangegen/generated.h> has the machinery. */
#include <ctype.h>
#include <string.h>

#include "c_layout.h"
#include "c_text.h"
#include "emit.h"

/* The variables of the templates:
 *
 *   $M  RANGE_COPY         $f  range_copy         $L  RANGES_NORMAL_, which picks a form's macro
 *   $T  the gate array     $i  the gate's index   $v  all that goes to the runtime at the start
 *   $a  bytes_, name_      $t  the same, typed    $c  ", " if there are any
 *   $A, $E, $C, $V         those four for the end payload */
#define ID_LINES                                    \
    "#define $M_ENABLED() $L(ENABLED, $T_at($i))\n" \
    "#define $M_ID $L(ID, $T[$i])\n"

static const char plain_block[] = "#define $M() $L(BLOCK, $T_at($i))\n";
static const char function_block[] = "#define $M() $L(FUNCTION_BLOCK, $T_at($i))\n";
static const char block_with_values[] = "#define $M($a) $L(BLOCK_WITH, $T_at($i), $v)\n";
static const char block_with_result[] =
    "#define $M($a) $L(RESULT_BLOCK, $T_at($i), $M_SCOPE_, RANGEGEN_IMPL_WORDS($n, $s), $v)\n"
    "#define $M_RESULT($A) $L(RESULT, $M_SCOPE_, $V)\n";

static const char plain_push[] = "#define $M_PUSH() $L(PUSH, $T_at($i))\n";
static const char push_with_values[] =
    "#define $M_PUSH($a) $L(SEND, rangegen_impl_push_with, $T_at($i), $v)\n";
static const char plain_pop[] = "#define $M_POP() $L(POP, $T_at($i))\n";
static const char pop_with_values[] =
    "#define $M_POP($A) $L(SEND, rangegen_impl_pop_with, $T_at($i), $V)\n";

static const char other_calls[] =
    "#define $M_TIMED(total$c$a) $M($a); RANGEGEN_IMPL_TIMER(total)\n"
    "#define $M_START($a) $L(START, $T_at($i), $f_handle, $v)\n"
    "#define $M_END(handle$C$A) $L(END, $T_at($i), $f_handle, handle, $V)\n" ID_LINES;

/* GCC stops inlining into a very large caller, so where a macro means the same as the function,
 * calls go to the macro, as in the C library. $u is $v without a call site. */
static const char plain_push_function[] = "RANGEGEN_IMPL_TYPED void $f_push(void) { $M_PUSH(); }\n"
                                          "#define $f_push() $M_PUSH()\n";
static const char push_function[] =
    "RANGEGEN_IMPL_TYPED void $f_push($t) { $L(SEND, rangegen_impl_push_with, $T_at($i), $u); }\n";
static const char plain_pop_function[] = "RANGEGEN_IMPL_TYPED void $f_pop(void) { $M_POP(); }\n"
                                         "#define $f_pop() $M_POP()\n";
static const char pop_function[] = "RANGEGEN_IMPL_TYPED void $f_pop($E) { $M_POP($A); }\n";
static const char handle_type[] = "typedef struct { uint64_t id; } $f_handle;\n";

static const char plain_mark[] = "#define $M() $L(MARK, $T_at($i))\n" ID_LINES;
static const char mark_with_values[] =
    "#define $M($a) $L(SEND, rangegen_impl_mark_with, $T_at($i), $v)\n" ID_LINES;
static const char counter_calls[] =
    "#define $M($a) $L(SEND, rangegen_impl_mark_with, $T_at($i), $v)\n"
    "#define $M_ENABLED() $L(ENABLED, $T_at($i))\n";

typedef struct {
    buffer names;
    buffer parameters;
    buffer values;
    size_t strings;
} field_lists;

/* Scratch text that each entry writes anew. */
typedef struct {
    field_lists start;
    field_lists end;
    buffer siteless;
    buffer levels[VERBOSITY_COUNT];
} scratch;

/* The underscores keep a field's name apart from keywords, macros and the templates' own names. */
static void parameter_name(buffer *out, const field *item) {
    buffer_fill(out, isdigit((unsigned char)*item->identifier) ? "_$n_" : "$n_",
                (variables){['n'] = item->identifier});
}

static void list_fields(field_lists *lists, const payload *fields) {
    lists->names.length = lists->parameters.length = lists->values.length = lists->strings = 0;
    for (size_t i = 0; i < fields->count; i++) {
        const field *item = &fields->fields[i];
        const char *comma = i ? ", " : "";
        buffer_puts(&lists->names, comma);
        parameter_name(&lists->names, item);

        buffer_puts(&lists->parameters, comma);
        buffer_puts(&lists->parameters,
                    item->enumeration ? "rangegen_impl_enum_type " : item->type->c_type);
        parameter_name(&lists->parameters, item);

        buffer_fill(&lists->values, "$crangegen_impl_$t(",
                    (variables){['c'] = comma, ['t'] = item->type->name});
        parameter_name(&lists->values, item);
        buffer_putc(&lists->values, ')');
        lists->strings += strcmp(item->type->name, "string") == 0;
    }
}

static const char *text_or(buffer *text, const char *otherwise) {
    return text->length ? buffer_string(text) : otherwise;
}

enum {
    SHOWS_FUNCTION = 1 << PART_FUNCTION,
    SHOWS_FILE = 1 << PART_FILE,
    SHOWS_LINE = 1 << PART_LINE
};

/* Adds the call site to the values if the label shows it, and returns which parts it shows. */
static unsigned add_site(scratch *work, const label *text) {
    unsigned shown = 0;
    for (size_t i = 0; i < text->part_count; i++) {
        shown |= 1U << text->parts[i].kind & (SHOWS_FUNCTION | SHOWS_FILE | SHOWS_LINE);
    }
    if (!shown) {
        return 0;
    }
    buffer *values = &work->start.values;
    buffer_puts(values, values->length ? ", " : "");
    work->siteless.length = 0;
    buffer_printf(&work->siteless,
                  "%sRANGEGEN_IMPL_SITE(RANGEGEN_IMPL_NULL, RANGEGEN_IMPL_NULL, 0)",
                  buffer_string(values));
    buffer_printf(values, "RANGEGEN_IMPL_SITE(%s, %s, %s)",
                  shown & SHOWS_FUNCTION ? "__func__" : "RANGEGEN_IMPL_NULL",
                  shown & SHOWS_FILE ? "__FILE__" : "RANGEGEN_IMPL_NULL",
                  shown & SHOWS_LINE ? "__LINE__" : "0");
    return shown;
}

static void document(buffer *out, const entry *item) {
    const payload *fields = &item->payload;
    buffer_puts(out, "/** ");
    c_comment(out, *item->docstring ? item->docstring : item->label.written, " * ");
    for (size_t i = 0; i < fields->count; i++) {
        if (*fields->fields[i].docstring) {
            buffer_puts(out, "\n * @param ");
            parameter_name(out, &fields->fields[i]);
            buffer_putc(out, ' ');
            c_comment(out, fields->fields[i].docstring, " * ");
        }
    }
    buffer_puts(out, " */\n");
}

static void emit_entry(buffer *out, const entry *item, scratch *work, variables values) {
    list_fields(&work->start, &item->payload);
    list_fields(&work->end, &item->end_payload);
    const unsigned site = add_site(work, &item->label);
    const bool has_values = work->start.values.length != 0;
    const bool has_end = item->end_payload.count != 0;
    char field_count[24];
    char string_count[24];
    values['M'] = item->macro;
    values['f'] = item->function;
    values['L'] = buffer_string(&work->levels[item->verbosity]);
    values['a'] = buffer_string(&work->start.names);
    values['t'] = text_or(&work->start.parameters, "void");
    values['c'] = item->payload.count ? ", " : "";
    values['v'] = text_or(&work->start.values, "0");
    values['u'] = site ? buffer_string(&work->siteless) : values['v'];
    values['A'] = buffer_string(&work->end.names);
    values['E'] = text_or(&work->end.parameters, "void");
    values['C'] = has_end ? ", " : "";
    values['V'] = text_or(&work->end.values, "0");
    values['n'] = c_number(field_count, item->end_payload.count);
    values['s'] = c_number(string_count, work->end.strings);

    buffer_putc(out, '\n');
    document(out, item);
    if (item->kind != ENTRY_RANGE) {
        const char *mark = has_values ? mark_with_values : plain_mark;
        buffer_fill(out, item->kind == ENTRY_MARK ? mark : counter_calls, values);
        return;
    }
    const char *block = has_values ? block_with_values : plain_block;
    if (has_end) {
        block = block_with_result;
    } else if (site == SHOWS_FUNCTION && !item->payload.count) {
        block = function_block;
    }
    buffer_fill(out, block, values);
    buffer_fill(out, has_values ? push_with_values : plain_push, values);
    buffer_fill(out, has_end ? pop_with_values : plain_pop, values);
    buffer_fill(out, other_calls, values);
    document(out, item);
    buffer_fill(out, has_values ? push_function : plain_push_function, values);
    buffer_fill(out, has_end ? pop_function : plain_pop_function, values);
    buffer_fill(out, handle_type, values);
}

static void free_scratch(scratch *work) {
    field_lists *const lists[] = {&work->start, &work->end};
    for (size_t i = 0; i < 2; i++) {
        buffer_free(&lists[i]->names);
        buffer_free(&lists[i]->parameters);
        buffer_free(&lists[i]->values);
    }
    buffer_free(&work->siteless);
    for (size_t level = 0; level < VERBOSITY_COUNT; level++) {
        buffer_free(&work->levels[level]);
    }
}

void emit_header(buffer *out, const spec *model, const char *name) {
    c_layout layout = c_lay_out(model, name);
    scratch work = {};
    buffer gates = {};
    buffer_printf(&gates, "%sranges_%s", model->function_prefix, layout.hash);
    variables values = {
        ['P'] = model->macro_prefix, ['T'] = buffer_string(&gates), ['h'] = layout.hash};
    char digits[24];

    values['n'] = c_number(digits, model->entry_count + 1);
    c_preamble(out, model, "generated.h");
    buffer_fill(out,
                "\n"
                "#ifndef $PRANGES_$h_H_\n"
                "#define $PRANGES_$h_H_\n"
                "\n"
                "RANGEGEN_IMPL_DECLARE($T, $n)\n",
                values);
    for (size_t level = 0; level < VERBOSITY_COUNT; level++) {
        /* Specs with one prefix share these macros only if they share a ceiling. */
        static const char *const ceilings[] = {"UNDER_OFF_", "", "UNDER_VERBOSE_", "UNDER_TRACE_"};
        buffer_printf(&work.levels[level], "%sRANGES_", model->macro_prefix);
        c_upper(&work.levels[level], verbosity_names[level]);
        buffer_printf(&work.levels[level], "_%s", ceilings[model->max_verbosity + 1]);
        values['L'] = buffer_string(&work.levels[level]);
        values['n'] = c_number(digits, level);
        buffer_fill(out,
                    "\n"
                    "#if $PRANGES_MAX_VERBOSITY >= $n && RANGEGEN_IMPL_HOST\n"
                    "#define $L(form, ...) RANGEGEN_IMPL_##form(__VA_ARGS__)\n"
                    "#else\n"
                    "#define $L(form, ...) RANGEGEN_IMPL_NO_##form(__VA_ARGS__)\n"
                    "#endif\n",
                    values);
    }
    buffer_puts(out, "\nRANGEGEN_IMPL_QUIET(\"-Wshadow\")\n");
    for (size_t i = 0; i < model->entry_count; i++) {
        const entry *item = &model->entries[i];
        values['i'] = c_number(digits, layout.next_index[item->verbosity]++);
        emit_entry(out, item, &work, values);
    }
    buffer_puts(out, "\nRANGEGEN_IMPL_LOUD\n\n#endif\n");
    free_scratch(&work);
    buffer_free(&gates);
}
