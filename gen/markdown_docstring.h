/* Writes a docstring into a Markdown document, which it cannot disturb.
 *
 * Paragraphs, inline formatting, lists, quotes and code blocks render. Raw HTML, headings, rules,
 * tables and link definitions come out as text. */
#ifndef GEN_MARKDOWN_DOCSTRING_H
#define GEN_MARKDOWN_DOCSTRING_H

#include "buffer.h"

/* Appends a blank line and then whole lines, each after `indent`. Appends nothing for "". */
void markdown_docstring(buffer *out, const char *text, const char *indent);

#endif
