import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The arithmetic of a saturated build, as syntax/switches.rs calls it. Each place reports its first
 * overflow. At the place that VERDIKT_SATURATE names, the result stays large, as in saturate.h.
 */
final class VerdiktArithmetic {
    private static final String CHOSEN = System.getenv("VERDIKT_SATURATE");
    private static final Set<String> REPORTED = ConcurrentHashMap.newKeySet();

    private static long overflowed(String place, long a, String sign, long b, long wrapped, boolean isNegative, long most) {
        if (!REPORTED.contains(place) && REPORTED.add(place)) {
            String value = sign.isEmpty() ? "" + a : a + sign + b;
            String type = most == Long.MAX_VALUE ? "a long" : "an int";
            System.err.println("\nverdikt: overflow at " + place + " of " + value + " in " + type);
        }
        if (!place.equals(CHOSEN)) return wrapped;
        long large = most ^ (wrapped & most >> 2);
        return isNegative ? ~large : large;
    }

    private static int narrow(String place, long a, String sign, long b, long exact) {
        if (exact == (int) exact) return (int) exact;
        return (int) overflowed(place, a, sign, b, exact, exact < 0, Integer.MAX_VALUE);
    }

    static int add(String place, int a, int b) { return narrow(place, a, " + ", b, (long) a + b); }
    static int subtract(String place, int a, int b) { return narrow(place, a, " - ", b, (long) a - b); }
    static int multiply(String place, int a, int b) { return narrow(place, a, " * ", b, (long) a * b); }

    static long add(String place, long a, long b) {
        long sum = a + b;
        return ((a ^ sum) & (b ^ sum)) >= 0 ? sum : overflowed(place, a, " + ", b, sum, a < 0, Long.MAX_VALUE);
    }

    static long subtract(String place, long a, long b) {
        long rest = a - b;
        return ((a ^ b) & (a ^ rest)) >= 0 ? rest : overflowed(place, a, " - ", b, rest, a < 0, Long.MAX_VALUE);
    }

    static long multiply(String place, long a, long b) {
        if (Math.abs((double) a * b) < 0x1p63) return a * b;
        return overflowed(place, a, " * ", b, a * b, (a ^ b) < 0, Long.MAX_VALUE);
    }

    static int shift(String place, int a, long b) {
        if (a == 0 || b < 32) return a << b;
        return (int) overflowed(place, a, " << ", b, a << b, a < 0, Integer.MAX_VALUE);
    }

    static long cut(String place, long value) { return narrow(place, value, "", 0, value); }

    /** What `a += b`, or with a sign of -1 `a -= b`, must have in place of b. */
    static long step(String place, int sign, int a, long b) {
        return sign * ((long) narrow(place, a, sign > 0 ? " + " : " - ", b, a + sign * b) - a);
    }

    static long step(String place, int sign, long a, long b) {
        return sign > 0 ? add(place, a, b) - a : a - subtract(place, a, b);
    }

    // The same operators on other types, where nothing overflows.
    static float add(String place, float a, float b) { return a + b; }
    static float subtract(String place, float a, float b) { return a - b; }
    static float multiply(String place, float a, float b) { return a * b; }
    static double add(String place, double a, double b) { return a + b; }
    static double subtract(String place, double a, double b) { return a - b; }
    static double multiply(String place, double a, double b) { return a * b; }
    static String add(String place, String a, String b) { return a + b; }
    static String add(String place, String a, Object b) { return a + b; }
    static String add(String place, Object a, String b) { return a + b; }
    static long shift(String place, long a, long b) { return a << b; }
    static double cut(String place, double value) { return value; }
    static <T> T cut(String place, T value) { return value; }
    static long step(String place, int sign, double a, long b) { return b; }
    static double step(String place, int sign, double a, double b) { return b; }
    static <T> T step(String place, int sign, String a, T b) { return b; }
}
