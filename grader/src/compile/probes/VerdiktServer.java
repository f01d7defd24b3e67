import java.io.*;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.*;

/**
 * Runs a program for each request; sandbox/server.rs has the protocol. Each run has a class loader
 * of its own, and so fresh static fields. The program's uses of System.exit, System.getenv and
 * FileDescriptor's in and out are pointed at the members of this class that have the same names.
 */
public class VerdiktServer {
    private static final Set<String> REPLACED = new HashSet<>(Arrays.asList(
            "java/lang/System.exit", "java/lang/System.getenv",
            "java/io/FileDescriptor.in", "java/io/FileDescriptor.out"));
    private static final int CPU = 1, WALL = 2, KILLED = -9;
    private static final int LOOK_MILLIS = 3, MOST_STOPS = 50;
    /** Earlier runs' arrays would otherwise fill the whole heap, which may be gigabytes. */
    private static final long MOST_GARBAGE = 64 << 20;

    private static final ThreadMXBean CLOCKS = ManagementFactory.getThreadMXBean();
    private static final Map<String, Optional<byte[]>> CLASSES = new Hashtable<>();
    private static final DataInputStream REQUESTS =
            new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            if (!run.isOver) super.uncaughtException(thread, error);
        }
    };

    public static volatile FileDescriptor in, out;
    private static volatile Run run;
    private static String folder, mainClass;

    public static void exit(int code) {
        run.end(code & 255);
        throw new Error("the program has exited");
    }

    public static Map<String, String> getenv() {
        return run.variables;
    }

    public static String getenv(String name) {
        return run.variables.get(name);
    }

    public static void main(String[] args) throws Exception {
        folder = args[0];
        mainClass = args[1];
        mainMethod(new Loader());
        loadUsualClasses();
        OutputStream replies = new FileOutputStream(FileDescriptor.in);
        Properties properties = System.getProperties();
        PrintStream errors = System.err;
        Runtime runtime = Runtime.getRuntime();
        Locale locale = Locale.getDefault();
        replies.write(new byte[40]);
        while (true) {
            byte[] request = new byte[REQUESTS.readInt()];
            if (request.length == 0) continue;
            REQUESTS.readFully(request);
            System.setProperties((Properties) properties.clone());
            System.setErr(errors);
            Locale.setDefault(locale);
            Thread.setDefaultUncaughtExceptionHandler(null);
            run = new Run(new String(request, "UTF-8").split("\0", -1));
            if (runtime.totalMemory() - runtime.freeMemory() > MOST_GARBAGE) System.gc();
            int crossed = run.watch();
            boolean isClean = stopThreads();
            replies.write(ByteBuffer.allocate(40).putLong(run.code).putLong(crossed)
                    .putLong(run.cpuMicros()).putLong(0).putLong(isClean ? 0 : 1).array());
            if (!isClean) runtime.halt(0);
        }
    }

    /** Loading them would take the first run longer than a short time limit. */
    private static void loadUsualClasses() {
        Scanner scanner = new Scanner("1 2.5");
        List<String> words = Arrays.asList(String.format("%d %.1f", scanner.nextInt(), 2.5), "");
        words.stream().map(word -> word + words.size()).sorted().toArray();
    }

    private static Method mainMethod(ClassLoader loader) throws ReflectiveOperationException {
        Method main = Class.forName(mainClass, false, loader).getMethod("main", String[].class);
        main.setAccessible(true);
        return main;
    }

    private static Thread[] living() {
        Thread[] threads = new Thread[THREADS.activeCount() + 16];
        return Arrays.copyOf(threads, THREADS.enumerate(threads));
    }

    /** From Java 20 a thread cannot be stopped, and then this process must end. */
    private static boolean stopThreads() throws InterruptedException {
        for (int round = 0; round < MOST_STOPS; round++) {
            Thread[] threads = living();
            if (threads.length == 0) return true;
            for (Thread thread : threads) {
                thread.join(1);
                if (!thread.isAlive() || isSettingUpTheLibrary(thread)) continue;
                try {
                    Thread.class.getMethod("stop").invoke(thread);
                } catch (ReflectiveOperationException refused) {
                    if (round > 2) return false;
                }
            }
        }
        return false;
    }

    /** A class whose initialiser is stopped can never be used again. */
    private static boolean isSettingUpTheLibrary(Thread thread) {
        for (StackTraceElement frame : thread.getStackTrace()) {
            if (frame.getMethodName().equals("<clinit>") && !ownClass(frame.getClassName()).isPresent()) {
                return true;
            }
        }
        return false;
    }

    private static final class Run implements Runnable {
        final Map<String, String> variables = new HashMap<>(System.getenv());
        final Map<Thread, Long> cpuNanos = new Hashtable<>();
        final FileInputStream input = new FileInputStream(variables.get("VERDIKT_INPUT"));
        // The program may close it, so it is not this process's own descriptor.
        final FileOutputStream output = new FileOutputStream("/proc/self/fd/1", true);
        final long mostCpu, mostWall;
        final String[] args;
        volatile boolean isOver, hasThrown;
        int code;

        Run(String[] words) throws IOException {
            mostCpu = Long.parseLong(words[0]);
            mostWall = Long.parseLong(words[1]);
            args = Arrays.copyOfRange(words, 3, 3 + Integer.parseInt(words[2]));
            for (int at = 3 + args.length; at + 1 < words.length; at += 2) {
                variables.put(words[at], words[at + 1]);
                System.setProperty(words[at], words[at + 1]);
            }
            in = input.getFD();
            out = output.getFD();
            System.setIn(new BufferedInputStream(input));
            System.setOut(new PrintStream(new BufferedOutputStream(output, 128), true));
        }

        @Override
        public void run() {
            Thread thread = Thread.currentThread();
            try {
                mainMethod(thread.getContextClassLoader()).invoke(null, (Object) args);
            } catch (Throwable error) {
                hasThrown = true;
                boolean isWrapped = error instanceof InvocationTargetException;
                THREADS.uncaughtException(thread, isWrapped ? error.getCause() : error);
            }
            cpuNanos.put(thread, CLOCKS.getCurrentThreadCpuTime());
        }

        /** Runs the program to its end, and returns the bound that it has crossed, if any. */
        int watch() throws IOException, InterruptedException {
            long start = System.nanoTime();
            Thread awaited = new Thread(THREADS, this, "main");
            awaited.setContextClassLoader(new Loader());
            awaited.start();
            while (awaited != null && !isOver) {
                awaited.join(LOOK_MILLIS);
                awaited = null;
                for (Thread thread : living()) {
                    cpuNanos.merge(thread, CLOCKS.getThreadCpuTime(thread.getId()), Math::max);
                    if (!thread.isDaemon()) awaited = thread;
                }
                boolean isLate = (System.nanoTime() - start) / 1000 > mostWall;
                int crossed = cpuMicros() > mostCpu ? CPU : isLate ? WALL : 0;
                if (awaited != null && (crossed != 0 || REQUESTS.available() > 0) && end(KILLED)) {
                    return crossed;
                }
            }
            end(hasThrown ? 1 : 0);
            return 0;
        }

        long cpuMicros() {
            long sum = 0;
            synchronized (cpuNanos) {
                for (long nanos : cpuNanos.values()) sum += Math.max(nanos, 0);
            }
            return sum / 1000;
        }

        /** Only the first ending counts. Nothing that the program prints after it is seen. */
        synchronized boolean end(int status) {
            if (isOver) return false;
            code = status;
            try (Closeable first = input; Closeable second = output) {
                isOver = true;
            } catch (IOException | RuntimeException unflushed) {
                // The program's own streams are closed with their descriptor, and may complain.
            }
            return true;
        }
    }

    private static final class Loader extends ClassLoader {
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = ownClass(name).orElse(null);
            if (bytes == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }

    private static Optional<byte[]> ownClass(String name) {
        return CLASSES.computeIfAbsent(name, absent -> {
            File file = new File(folder, name.replace('.', '/') + ".class");
            try {
                return Optional.of(redirected(Files.readAllBytes(file.toPath())));
            } catch (IOException notThePrograms) {
                return Optional.empty();
            }
        });
    }

    /** Adds this class to a class file's constant pool, and makes it the owner of what is REPLACED. */
    private static byte[] redirected(byte[] bytes) throws IOException {
        final int text = 1, longInteger = 5, longReal = 6, type = 7, field = 9, method = 10;
        final int[] sizeByTag = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(8), end = 10;
        int[] starts = new int[count];
        String[] texts = new String[count];
        for (int index = 1; index < count; index++) {
            int tag = bytes[end], start = starts[index] = end + 1;
            end = start + sizeByTag[tag] + (tag == text ? file.getChar(start) : 0);
            if (tag == text) texts[index] = new String(bytes, start + 2, end - start - 2, "UTF-8");
            if (tag == longInteger || tag == longReal) index++;
        }
        for (int start : starts) {
            if (start == 0 || (bytes[start - 1] != field && bytes[start - 1] != method)) continue;
            String owner = texts[file.getChar(starts[file.getChar(start)])];
            String name = texts[file.getChar(starts[file.getChar(start + 2)])];
            if (REPLACED.contains(owner + "." + name)) file.putChar(start, (char) (count + 1));
        }
        file.putChar(8, (char) (count + 2));
        ByteArrayOutputStream changed = new ByteArrayOutputStream();
        DataOutputStream writer = new DataOutputStream(changed);
        writer.write(bytes, 0, end);
        writer.write(text);
        writer.writeUTF(VerdiktServer.class.getName());
        writer.write(type);
        writer.writeChar(count);
        writer.write(bytes, end, bytes.length - end);
        return changed.toByteArray();
    }
}
