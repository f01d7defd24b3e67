/* Included first in a saturated build. At the place that VERDIKT_SATURATE names, a result that
   overflows gets its true sign and nearly the largest size. It keeps its low bits, so that a hash
   still tells values apart. Elsewhere it wraps round. */

#ifdef __cplusplus
extern "C" {
#endif
int __dprintf_chk(int, int, const char *, ...);
char *verdikt_getenv(const char *) __asm__("getenv");

/* How many places were put on one of the lists before this one, and whether it is new there. */
__attribute__((weak)) unsigned verdikt_rank(const void *place, unsigned list, int *is_new) {
    static const void *seen[3][64];
    unsigned rank = 0;
    while (rank < 63 && seen[list][rank] && seen[list][rank] != place) rank++;
    *is_new = !seen[list][rank];
    seen[list][rank] = place;
    return rank;
}

__attribute__((weak)) int verdikt_is_chosen(const char *place) {
    static const char *chosen;
    if (!chosen) chosen = verdikt_getenv("VERDIKT_SATURATE");
    return chosen && !__builtin_strcmp(chosen, place);
}

#define VERDIKT_LARGE(result, most, is_negative) ((most ^ (result & most >> 2)) ^ -(is_negative))

/* syntax/switches.rs puts in the calls of these two. */
__attribute__((weak)) void verdikt_ran(const char *place) {
    int is_new;
    verdikt_rank(place, 0, &is_new);
    if (is_new) __dprintf_chk(2, 0, "\nverdikt: ran %s\n", place);
}

__attribute__((weak)) long long verdikt_cut(const char *place, long long value) {
    int is_new;
    if (value == (int)value) return value;
    verdikt_rank(place, 2, &is_new);
    if (is_new) __dprintf_chk(2, 0, "\nverdikt: overflow at %s of %lld in an int\n", place, value);
    return verdikt_is_chosen(place) ? VERDIKT_LARGE(value, __INT_MAX__, value < 0) : value;
}

/* With -ftrapv, GCC calls these for signed arithmetic. Such a place goes by its rank among those
   that overflow, as one letter from A on. The sanitizer reports them in the same order. */
#define VERDIKT_SATURATE(name, type, most, operation, is_negative)                          \
    __attribute__((weak)) type name(type a, type b) {                                       \
        type result;                                                                        \
        int is_new;                                                                         \
        char place[2] = "";                                                                 \
        if (!__builtin_##operation##_overflow(a, b, &result)) return result;                \
        place[0] = 'A' + verdikt_rank(__builtin_return_address(0), 1, &is_new);             \
        return verdikt_is_chosen(place) ? VERDIKT_LARGE(result, most, is_negative) : result; \
    }
VERDIKT_SATURATE(__addvsi3, int, __INT_MAX__, add, a < 0)
VERDIKT_SATURATE(__subvsi3, int, __INT_MAX__, sub, a < 0)
VERDIKT_SATURATE(__mulvsi3, int, __INT_MAX__, mul, (a ^ b) < 0)
VERDIKT_SATURATE(__addvdi3, long, __LONG_MAX__, add, a < 0)
VERDIKT_SATURATE(__subvdi3, long, __LONG_MAX__, sub, a < 0)
VERDIKT_SATURATE(__mulvdi3, long, __LONG_MAX__, mul, (a ^ b) < 0)
#ifdef __cplusplus
}
#endif
