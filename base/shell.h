#ifndef BASE_SHELL_H
#define BASE_SHELL_H

/* Text that a shell reads back as exactly these words, quoted only where needed.
 */
const char *shell_word(const char *word);
const char *shell_line(const char *const *words);

#endif
