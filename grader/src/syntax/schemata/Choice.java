
final class Verdikt {
    // A warm run cannot change its environment, and sets a property instead.
    static final int edit = Integer.parseInt(
        System.getProperty("VERDIKT_EDIT", System.getenv().getOrDefault("VERDIKT_EDIT", "0")));
    static final java.util.BitSet lines = new java.util.BitSet();

    static boolean seen(int line) {
        if (!lines.get(line)) System.out.println("\n@verdikt ".concat(Integer.toString(line)));
        lines.set(line);
        return true;
    }
}
