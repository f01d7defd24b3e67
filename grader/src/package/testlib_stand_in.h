// verdikt's stand-in for testlib.h, written for checkers and interactors whose judge supplies that
// header. It has testlib's names, exit codes and rules for reading. What it lacks does not compile.
#ifndef _TESTLIB_H_
#define _TESTLIB_H_

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#define NORETURN [[noreturn]]
#define VERDIKT_FORMATTED(text, pattern) \
    std::string text; \
    { \
        va_list arguments; \
        va_start(arguments, pattern); \
        text = standin::formatted(pattern, arguments); \
        va_end(arguments); \
    }

enum TResult : int {
    _ok = 0, _wa = 1, _pe = 2, _fail = 3, _dirt = 4, _points = 5, _unexpected_eof = 8, _partially = 16
};
#define _pc(points) (TResult(_partially + (points)))

namespace standin {
static bool is_interactor;
static std::string test_case;

inline std::string formatted(const char *pattern, va_list arguments) {
    char *text;
    if (vasprintf(&text, pattern, arguments) < 0) return pattern;
    std::string copy = text;
    std::free(text);
    return copy;
}
inline bool is_blank(int letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; }
}

template <class T> std::string vtos(const T &value) {
    std::ostringstream text;
    text << value;
    return text.str();
}
template <class T> std::string toString(const T &value) { return vtos(value); }
inline std::string format(const char *pattern, ...) { VERDIKT_FORMATTED(text, pattern) return text; }
inline std::string compress(const std::string &text) {
    return text.size() <= 64 ? text : text.substr(0, 30) + "..." + text.substr(text.size() - 31);
}
inline std::string englishEnding(int number) {
    int last = number % 100 / 10 == 1 ? 0 : number % 10;
    return last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th";
}
inline std::string trim(const std::string &text) {
    size_t first = text.find_first_not_of(" \t\r\n");
    return first == text.npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}
inline std::string upperCase(std::string text) {
    for (char &letter : text) letter = char(std::toupper((unsigned char)letter));
    return text;
}
inline std::string lowerCase(std::string text) {
    for (char &letter : text) letter = char(std::tolower((unsigned char)letter));
    return text;
}
inline double doubleDelta(double expected, double result) {
    double error = std::fabs(result - expected);
    return std::fabs(expected) > 1e-9 ? std::min(error, error / std::fabs(expected)) : error;
}
inline bool doubleCompare(double expected, double result, double tolerance) {
    if (std::isnan(expected) || std::isnan(result)) return std::isnan(expected) && std::isnan(result);
    // testlib takes anything beyond 1e300 for an infinity.
    bool is_endless[] = {std::fabs(expected) > 1e300, std::fabs(result) > 1e300};
    if (is_endless[0] || is_endless[1]) return is_endless[0] == is_endless[1] && (expected > 0) == (result > 0);
    return std::fabs(result - expected) <= (tolerance + 1e-15) * std::max(1.0, std::fabs(expected));
}

// testlib's patterns are greedy, never step back, and ignore spaces that are not escaped.
class pattern {
    typedef size_t Place;
    static const Place FAILED = Place(-1);
    struct Item {
        std::vector<bool> letters = std::vector<bool>(256);
        std::vector<std::vector<Item>> choices;
        size_t least = 1, most = 1;
    };
    std::string source;
    Item whole;

    unsigned char letter(size_t &at) const { return source[source[at] == '\\' ? (at += 2) - 1 : at++]; }
    Item group(size_t &at) const {
        Item group;
        group.choices.resize(1);
        while (at < source.size() && source[at] != ')') {
            if (source[at] == '|') group.choices.emplace_back(), at++;
            else if (source[at] == ' ') at++;
            else group.choices.back().push_back(item(at));
        }
        return group;
    }
    Item item(size_t &at) const {
        Item item;
        if (source[at] == '(') item = group(++at), at++;
        else if (source[at] == '[') {
            bool is_negated = source[++at] == '^';
            for (at += is_negated; at < source.size() && source[at] != ']';) {
                if (source[at] == ' ') { at++; continue; }
                int first = letter(at), last = first;
                if (at + 1 < source.size() && source[at] == '-' && source[at + 1] != ']') last = letter(++at);
                while (first <= last) item.letters[first++] = true;
            }
            if (is_negated) item.letters.flip();
            at++;
        } else item.letters[letter(at)] = true;
        while (at < source.size() && source[at] == ' ') at++;
        char mark = at < source.size() ? source[at] : 0;
        if (mark == '{') {
            if (std::sscanf(&source[at], "{%zu ,%zu", &item.least, &item.most) < 2) item.most = item.least;
            at = std::min(source.find('}', at), source.size()) + 1;
        } else if (mark == '?' || mark == '*' || mark == '+') {
            item.least = mark == '+', item.most = mark == '?' ? 1 : size_t(-1), at++;
        }
        return item;
    }
    static Place once(const Item &item, const std::string &text, Place from) {
        if (item.choices.empty()) return from < text.size() && item.letters[(unsigned char)text[from]] ? from + 1 : FAILED;
        Place best = FAILED;
        for (const auto &choice : item.choices) {
            Place at = from;
            for (size_t part = 0; part < choice.size() && at != FAILED; part++) at = repeated(choice[part], text, at);
            if (best == FAILED || (at != FAILED && at > best)) best = at;
        }
        return best;
    }
    static Place repeated(const Item &item, const std::string &text, Place at) {
        for (size_t count = 0; count < item.most; count++) {
            Place next = once(item, text, at);
            if (next == FAILED) return count < item.least ? FAILED : at;
            if (next == at) break;
            at = next;
        }
        return at;
    }

public:
    pattern(const std::string &text) : source(text) { size_t at = 0; whole = group(at); }
    pattern(const char *text) : pattern(std::string(text)) {}
    bool matches(const std::string &text) const { return once(whole, text, 0) == text.size(); }
    std::string src() const { return source; }
};

NORETURN inline void quit(TResult result, const std::string &message);

struct InStream {
    typedef const std::string &Name;
    std::FILE *file = nullptr;
    std::string name;
    // A fault in any other stream is the judge's own.
    bool is_output = false, strict = false;
    size_t maxFileSize = 0, maxTokenLength = 0, maxMessageLength = 0;

    InStream() = default;
    InStream(const InStream &) = delete;

    NORETURN void quit(TResult result, Name message) { ::quit(is_output ? result : _fail, is_output ? message : message + " (" + name + ")"); }
    NORETURN void quits(TResult result, Name message) { quit(result, message); }
    NORETURN void quitf(TResult result, const char *pattern, ...) { VERDIKT_FORMATTED(text, pattern) quit(result, text); }
    void quitif(bool is_so, TResult result, const char *pattern, ...) { if (is_so) { VERDIKT_FORMATTED(text, pattern) quit(result, text); } }
    void ensuref(bool is_so, const char *pattern, ...) { if (!is_so) { VERDIKT_FORMATTED(text, pattern) quit(_wa, text); } }

    char curChar() { return char(peek()); }
    char nextChar() { return char(take()); }
    char readChar() { return nextChar(); }
    void skipChar() { take(); }
    void unreadChar(char letter) { std::ungetc((unsigned char)letter, file); }
    char readChar(char wanted) {
        if (nextChar() != wanted) quit(_pe, format("Expected the character with code %d", wanted));
        return wanted;
    }
    char readSpace() { return readChar(' '); }
    void skipBlanks() { while (standin::is_blank(peek())) take(); }
    bool eof() { return peek() == EOF; }
    bool seekEof() { return skipBlanks(), eof(); }
    bool eoln() {
        int letter = take();
        if (letter == '\r' && peek() == '\n') letter = take();
        if (letter == '\n' || letter == EOF) return true;
        return unreadChar(char(letter)), false;
    }
    bool seekEoln() {
        while (peek() == ' ' || peek() == '\t') take();
        return eoln();
    }
    void readEoln() { if (!eoln()) quit(_pe, "Expected EOLN"); }
    void readEof() { if (!eof()) quit(_pe, "Expected EOF"); }
    void nextLine() { readLine(); }
    void close() {}

    std::string readToken() {
        if (seekEof()) quit(_pe, "Unexpected end of file - token expected");
        std::string token;
        while (!eof() && !standin::is_blank(peek())) token += nextChar();
        return token;
    }
    std::string readLine() {
        std::string line;
        while (!eoln()) line += nextChar();
        return line;
    }
    std::string readToken(const pattern &form, Name = "") { return matching(readToken(), form); }
    std::string readLine(const pattern &form, Name = "") { return matching(readLine(), form); }
    template <class... Form> std::string readWord(const Form &...form) { return readToken(form...); }
    template <class... Form> std::string readString(const Form &...form) { return readLine(form...); }
    template <class... Form> void readTokenTo(std::string &to, const Form &...form) { to = readToken(form...); }
    template <class... Form> void readWordTo(std::string &to, const Form &...form) { to = readToken(form...); }
    template <class... Form> void readLineTo(std::string &to, const Form &...form) { to = readLine(form...); }
    template <class... Form> void readStringTo(std::string &to, const Form &...form) { to = readLine(form...); }

    long long readLong() { return asLong(readToken()); }
    // An integer has one spelling: no plus sign, no leading zero and no minus zero.
    long long asLong(Name token) {
        long long value = std::strtoll(token.c_str(), nullptr, 10);
        return std::to_string(value) == token ? value : (misread("integer", token), 0);
    }
    unsigned long long readUnsignedLong() {
        std::string token = readToken();
        unsigned long long value = std::strtoull(token.c_str(), nullptr, 10);
        return std::to_string(value) == token ? value : (misread("unsigned integer", token), 0);
    }
    int readInt() {
        long long value = readLong();
        return value == int(value) ? int(value) : (misread("int32", vtos(value)), 0);
    }
    double readDouble() {
        std::string token = readToken();
        char *end;
        double value = std::strtod(token.c_str(), &end);
        return !*end && token.find_first_not_of("0123456789.eE+-") == token.npos ? value : (misread("double", token), 0);
    }
    int readInt(int low, int high, Name name = "") { return within(readInt(), low, high, name); }
    long long readLong(long long low, long long high, Name name = "") { return within(readLong(), low, high, name); }
    unsigned long long readUnsignedLong(unsigned long long low, unsigned long long high, Name name = "") { return within(readUnsignedLong(), low, high, name); }
    double readDouble(double low, double high, Name name = "") { return within(readDouble(), low, high, name); }
    template <class... Range> int readInteger(const Range &...range) { return readInt(range...); }
    template <class... Range> double readReal(const Range &...range) { return readDouble(range...); }

#define VERDIKT_MANY(Type, many, one) \
    std::vector<Type> many(int size, int = 1) { return several<Type>(size, [&] { return one(); }); }
#define VERDIKT_MANY_NUMBERS(Type, many, one) VERDIKT_MANY(Type, many, one) \
    std::vector<Type> many(int size, Type low, Type high, Name name = "", int = 1) { return several<Type>(size, [&] { return one(low, high, name); }); }
#define VERDIKT_MANY_TEXTS(many, one) VERDIKT_MANY(std::string, many, one) \
    std::vector<std::string> many(int size, const pattern &form, Name = "", int = 1) { return several<std::string>(size, [&] { return one(form); }); }
    VERDIKT_MANY_NUMBERS(int, readInts, readInt)
    VERDIKT_MANY_NUMBERS(int, readIntegers, readInt)
    VERDIKT_MANY_NUMBERS(long long, readLongs, readLong)
    VERDIKT_MANY_NUMBERS(double, readDoubles, readDouble)
    VERDIKT_MANY_NUMBERS(double, readReals, readDouble)
    VERDIKT_MANY_TEXTS(readTokens, readToken)
    VERDIKT_MANY_TEXTS(readWords, readToken)
    VERDIKT_MANY_TEXTS(readLines, readLine)
    VERDIKT_MANY_TEXTS(readStrings, readLine)

    void open(const char *role, const char *path) {
        name = role;
        if (!(file = std::fopen(path, "rb"))) ::quit(_fail, "Cannot open the " + name);
        char start[3];
        bool has_mark = is_output && std::fread(start, 1, 3, file) == 3 && !std::memcmp(start, "\xEF\xBB\xBF", 3);
        if (!has_mark) std::rewind(file);
    }

private:
    int take() { return file ? getc_unlocked(file) : EOF; }
    int peek() { int letter = take(); return letter == EOF ? EOF : std::ungetc(letter, file); }
    void misread(Name kind, Name token) { quit(_pe, "Expected " + kind + ", but \"" + compress(token) + "\" found"); }
    std::string matching(std::string text, const pattern &form) {
        if (!form.matches(text)) quit(_wa, "\"" + compress(text) + "\" does not match \"" + form.src() + "\"");
        return text;
    }
    template <class T> T within(T value, T low, T high, Name name) {
        if (value < low || value > high) quit(_wa, trim(name + " " + vtos(value)) + " is outside [" + vtos(low) + ", " + vtos(high) + "]");
        return value;
    }
    template <class T, class Read> std::vector<T> several(int size, Read read) {
        if (size < 0) ::quit(_fail, "The number of values to read is negative");
        std::vector<T> values;
        while (size--) values.push_back(read());
        return values;
    }
};

inline long long stringToLongLong(InStream &from, const std::string &token) { return from.asLong(token); }

static InStream inf, ouf, ans;
static std::fstream tout;

namespace standin {
// A checker that returns without a verdict has failed, although its exit code would be 0.
inline void fail_without_verdict() { ::quit(_fail, "Checker must end with quit or quitf call"); }
}

NORETURN inline void quit(TResult result, const std::string &message) {
    bool earns = result == _ok || result == _points || result >= _partially;
    if (earns && !standin::is_interactor && !ouf.seekEof()) quit(_pe, "Extra information in the output file");
    bool is_misformatted = result == _pe || result == _dirt || result == _unexpected_eof;
    std::string label = result >= _partially ? format("partially correct (%d)", result - _partially)
        : result == _ok ? "ok" : result == _wa ? "wrong answer" : result == _points ? "points"
        : is_misformatted ? "wrong output format" : "FAIL";
    std::fprintf(stderr, "%s %s%s\n", label.c_str(), trim(message).c_str(), earns ? "" : standin::test_case.c_str());
    tout.close();
    std::cout.flush();
    std::fflush(nullptr);
    std::_Exit(result >= _partially ? result - _partially : result == _points ? 7 : is_misformatted ? 2 : result);
}
NORETURN inline void quitf(TResult result, const char *pattern, ...) { VERDIKT_FORMATTED(text, pattern) quit(result, text); }
inline void quitif(bool is_so, TResult result, const char *pattern, ...) { if (is_so) { VERDIKT_FORMATTED(text, pattern) quit(result, text); } }
NORETURN inline void quitp(double points, const std::string &message = "") { quit(_points, format("%.10g ", points) + message); }
NORETURN inline void quitp(double points, const char *pattern, ...) { VERDIKT_FORMATTED(text, pattern) quitp(points, text); }
inline void ensuref(bool is_so, const char *pattern, ...) { if (!is_so) { VERDIKT_FORMATTED(text, pattern) quit(_fail, text); } }
#define ensure(condition) ensuref(bool(condition), "Condition failed: %s", #condition)
template <class T> NORETURN void expectedButFound(TResult result, T expected, T found, const char *pattern = "", ...) {
    VERDIKT_FORMATTED(text, pattern)
    quit(result, text + " expected '" + compress(vtos(expected)) + "', but found '" + compress(vtos(found)) + "'");
}

inline void setName(const char *, ...) {}
inline void setTestCase(int number) { standin::test_case = format(" (test case %d)", number); }
inline void unsetTestCase() { standin::test_case.clear(); }

inline void registerTestlibCmd(int count, char *arguments[]) {
    if (count < 4) quit(_fail, "Expected the input, the output and the answer as arguments");
    ouf.is_output = true;
    inf.open("input", arguments[1]), ouf.open("output", arguments[2]), ans.open("answer", arguments[3]);
    std::atexit(standin::fail_without_verdict);
}
inline void registerInteraction(int count, char *arguments[]) {
    if (count < 3) quit(_fail, "Expected the input and the output as arguments");
    standin::is_interactor = ouf.is_output = true;
    inf.open("input", arguments[1]), tout.open(arguments[2], std::ios::out), ouf.file = stdin;
    if (count > 3) ans.open("answer", arguments[3]);
}

#endif
