/* Included first in a checked build. It adapts the sanitizers and libstdc++'s debug mode.

   Memory that was never set, or that lies outside an array, reads as zeros. VERDIKT_FILL holds two
   numbers, and the switches from the first up to the second give it a strange value instead.
   The first 32 stand for the sanitizer's reports, in turn. syntax/switches.rs puts in the others.
   With that variable set, the library's checks let the program go on. */

#ifdef __cplusplus
extern "C" {
#endif
void __sanitizer_print_stack_trace(void);
__SIZE_TYPE__ __sanitizer_get_allocated_size(const volatile void *);
void *__asan_get_report_address(void);
int __asan_get_report_access_type(void);
__SIZE_TYPE__ __asan_get_report_access_size(void);
const char *__asan_get_report_description(void);
int __dprintf_chk(int, int, const char *, ...);
char *verdikt_getenv(const char *) __asm__("getenv");
long verdikt_strtol(const char *, char **, int) __asm__("strtol");

__attribute__((weak, no_sanitize_address)) int verdikt_content(long number) {
    static long first = -1, end;
    if (first < 0) {
        char *text = verdikt_getenv("VERDIKT_FILL");
        first = text ? verdikt_strtol(text, &text, 10) : 0;
        end = text ? verdikt_strtol(text, &text, 10) : 0;
    }
    return first <= number && number < end ? 0x3b3b3b3b : 0;
}

__attribute__((weak)) void *verdikt_fresh(long number, void *block) {
    if (block && verdikt_content(number) && __sanitizer_get_allocated_size(block) <= 1 << 26)
        __builtin_memset(block, 0x3b, __sanitizer_get_allocated_size(block));
    return block;
}

/* What the program has itself put outside an array stays, as it would in a larger one. */
__attribute__((weak, no_sanitize_address)) void __asan_on_error(void) {
    static int reports, has_written;
    __SIZE_TYPE__ size = __asan_get_report_access_size();
    volatile char *place = (volatile char *)__asan_get_report_address();
    const char *fault = __asan_get_report_description();
    char content = (char)verdikt_content(reports++);
    if (content) __dprintf_chk(2, 0, "\nverdikt: filled\n");
    has_written |= __asan_get_report_access_type();
    if (!has_written && size <= 8 && (content || __builtin_strstr(fault, "buffer-")))
        while (size--) place[size] = content;
}
#ifdef __cplusplus
}
template <class T> T *verdikt_fresh(long number, T *block) {
    return (T *)verdikt_fresh(number, (void *)block);
}
#define verdikt_is_plain(name) __is_trivial(__typeof__(name))
#else
#define verdikt_is_plain(name) 1
#endif
#define verdikt_set(number, name) name = verdikt_content(number)
#define verdikt_fill(number, name) \
    if (verdikt_is_plain(name)) __builtin_memset((void *)&name, verdikt_content(number), sizeof name)

#if defined __cplusplus && defined __has_include
#if __has_include(<debug/debug.h>)
#include <bits/c++config.h>
#include <debug/debug.h>

#ifdef _GLIBCXX_DEBUG
#undef _GLIBCXX_DEBUG_VERIFY_COND_AT
#define _GLIBCXX_DEBUG_VERIFY_COND_AT(holds, message, file, line, function) \
    if (!bool(holds) && !verdikt_getenv("VERDIKT_FILL"))                    \
    __gnu_debug::_Error_formatter::_S_at(file, line, function).message._M_error()
#endif
#undef __glibcxx_assert
#define __glibcxx_assert(holds)                                                            \
    do {                                                                                   \
        if (!bool(holds) && !verdikt_getenv("VERDIKT_FILL"))                               \
            __dprintf_chk(2, 0, "\nAssertion '%s' failed\n", #holds), __builtin_abort();   \
    } while (false)

/* The first bad index is reported, and all are let through, to see what comes of them. */
inline void __verdikt_bad_index(long index, long size) {
    static bool is_reported;
    if (is_reported) return;
    is_reported = true;
    __dprintf_chk(2, 0, "\nbad index %ld in a container of %ld\n", index, size);
    __sanitizer_print_stack_trace();
}
#undef __glibcxx_check_subscript
#define __glibcxx_check_subscript(index) \
    ((index) < this->size() ? void() : __verdikt_bad_index(index, this->size()))
#undef __glibcxx_requires_subscript
#define __glibcxx_requires_subscript(index) __glibcxx_check_subscript(index)

#ifdef _GLIBCXX_DEBUG
/* These checks read a whole range in each logarithmic step, so a large input would never end.
   A binary search is checked until the allowance is spent. */
inline bool __verdikt_may_scan(long length) {
    static long allowance = 200000;
    return allowance > 0 && (allowance -= length) > 0;
}
#define __verdikt_scan(first, last, check) \
    if (__verdikt_may_scan(std::distance(first, last))) { check; }
#undef __glibcxx_requires_partitioned_lower
#define __glibcxx_requires_partitioned_lower(first, last, value) \
    __verdikt_scan(first, last, __glibcxx_check_partitioned_lower(first, last, value))
#undef __glibcxx_requires_partitioned_upper
#define __glibcxx_requires_partitioned_upper(first, last, value) \
    __verdikt_scan(first, last, __glibcxx_check_partitioned_upper(first, last, value))
#undef __glibcxx_requires_partitioned_lower_pred
#define __glibcxx_requires_partitioned_lower_pred(first, last, value, order)
#undef __glibcxx_requires_partitioned_upper_pred
#define __glibcxx_requires_partitioned_upper_pred(first, last, value, order)
#undef __glibcxx_requires_heap
#define __glibcxx_requires_heap(first, last)
#undef __glibcxx_requires_heap_pred
#define __glibcxx_requires_heap_pred(first, last, order)
#endif
#endif
#endif
