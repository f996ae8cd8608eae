/* The spec's text, made safe for GitHub-flavoured Markdown. */
#ifndef GEN_MARKDOWN_TEXT_H
#define GEN_MARKDOWN_TEXT_H

#include "buffer.h"

/* Text that renders exactly as it is, anywhere but at the start of a line. */
void markdown_literal(buffer *out, const char *text);

/* A paragraph of Markdown, whose lines are not empty and have no indentation. Its inline formatting
 * is kept; raw HTML, and whatever would start another block, become text. `margin` starts each line
 * but the first. */
void markdown_paragraph(buffer *out, const char *text, const char *margin);

#endif
