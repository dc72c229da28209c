/* A summary as Markdown, for a pull request or a CI job's page. */
#ifndef FINDINGS_MARKDOWN_H
#define FINDINGS_MARKDOWN_H

#include <jansson.h>

/* Each finding is quoted from its file in FOLDER/findings/. Free the text with g_free. */
char *summary_markdown(const json_t *summary, const char *folder);

#endif
