// C++23's <print>, which g++ has only from version 14. It fills each {} with the next value, and
// passes over widths and the like: an answer is one integer.
#pragma once
#include <cstdio>
#include <sstream>
#include <string_view>

namespace std {
template <class... T> void print(FILE *stream, string_view format, const T &...values) {
    ostringstream text;
    const auto fill = [&](const auto &value) {
        text << format.substr(0, format.find('{')) << value;
        format.remove_prefix(format.find('}') + 1);
    };
    (fill(values), ...);
    text << format;
    fputs(text.str().c_str(), stream);
}

template <class... T> void println(FILE *stream, string_view format, const T &...values) {
    std::print(stream, format, values...);
    fputc('\n', stream);
}

template <class... T> void print(string_view format, const T &...values) {
    std::print(stdout, format, values...);
}

template <class... T> void println(string_view format = "", const T &...values) {
    std::println(stdout, format, values...);
}
} // namespace std
