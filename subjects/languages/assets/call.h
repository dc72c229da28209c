/* Follows the source of a described puzzle's solution(), and calls it. Only there does the compiler
 * know what it returns: an integer of any width, or a text. It includes no header, which could
 * clash with the program's names. */
#undef int

#ifdef __cplusplus
void gridtrial_reply(long long number);
void gridtrial_reply(const char *text);

template <class C, class T, class A, template <class, class, class> class string>
static void gridtrial_reply(const string<C, T, A> &text) {
    gridtrial_reply(text.c_str());
}

void gridtrial_call(void *gridtrial_board, const int *gridtrial_parameters) {
    gridtrial_reply(
        solution(*static_cast<GRIDTRIAL_BOARD *>(gridtrial_board) GRIDTRIAL_PARAMETERS));
}
#else
void gridtrial_reply(long long value, int is_text);

void gridtrial_call(void *gridtrial_board, unsigned long gridtrial_rows,
                    unsigned long gridtrial_cols, const int *gridtrial_parameters) {
    enum { GRIDTRIAL_POINTER_CLASS = 5 };
    __auto_type gridtrial_value = solution(gridtrial_board, GRIDTRIAL_SIDES GRIDTRIAL_PARAMETERS);
    gridtrial_reply((long long)gridtrial_value,
                    __builtin_classify_type(gridtrial_value) == GRIDTRIAL_POINTER_CLASS);
}
#endif
