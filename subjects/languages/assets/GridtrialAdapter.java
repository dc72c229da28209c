import java.io.*;
import java.lang.reflect.*;
import java.net.URL;
import java.net.URLClassLoader;

/**
 * Runs a Java program for gridtrial: GridtrialAdapter MODE CLASSES CLASS. The modes and the replies
 * are those of adapter.py; a screen uses a new class loader in place of a fork.
 */
public final class GridtrialAdapter {
    private static OutputStream reply;
    private static URL classes;
    private static String className;
    private static Class<?> shared;
    private static volatile ByteArrayOutputStream printed;
    private static volatile String expected;
    private static Stopwatch stopwatch;

    public static void main(String[] arguments) throws Throwable {
        reply = new FileOutputStream("/dev/fd/3");
        classes = new File(arguments[1]).toURI().toURL();
        className = arguments[2];
        if (arguments[0].startsWith("warm-")) {
            screen(arguments[0].equals("warm-call"));
            return;
        }
        if (arguments[0].startsWith("timed-")) stopwatch = new Stopwatch();
        try {
            if (arguments[0].endsWith("main")) runMain();
            else reply.write(call(loadAfresh(), System.in).getBytes("UTF-8"));
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }

    private static Class<?> loadAfresh() throws ClassNotFoundException {
        ClassLoader platform = ClassLoader.getSystemClassLoader().getParent();
        return new URLClassLoader(new URL[] {classes}, platform).loadClass(className);
    }

    private static int[][] readBoard(InputStream input) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(input));
        int side = Integer.parseInt(lines.readLine());
        int[][] board = new int[side][side];
        for (int[] row : board) {
            String line = lines.readLine();
            for (int col = 0; col < side; col++) row[col] = line.charAt(2 * col) - '0';
        }
        return board;
    }

    /** An inner class is made from an instance of the class round it. */
    private static Object make(Class<?> type) throws Exception {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor =
                isInner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(make(outer)) : constructor.newInstance();
    }

    private static String call(Class<?> type, InputStream input) throws Exception {
        Method solution;
        Object owner = null;
        try {
            solution = type.getDeclaredMethod("solution", int[][].class);
            if (!Modifier.isStatic(solution.getModifiers())) owner = make(type);
        } catch (NoSuchMethodException missing) {
            return "?has no solution(int[][]) in a class that can be made without arguments";
        }
        solution.setAccessible(true);
        Object board = readBoard(input);
        if (stopwatch != null) stopwatch.begin();
        return String.valueOf(solution.invoke(owner, board));
    }

    private static void runMain() throws Exception {
        Method main = loadAfresh().getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        if (stopwatch != null) stopwatch.begin();
        main.invoke(null, (Object) new String[0]);
    }

    /** Java's own CPU clock is too coarse. The kernel's counts are fine, but go with their threads. */
    private static final class Stopwatch extends Thread {
        private long wallBefore, cpuBefore;

        void begin() {
            Runtime.getRuntime().addShutdownHook(this);
            Thread.yield(); // brings this thread's count up to date
            for (File task : new File("/proc/self/task").listFiles()) {
                try (InputStream counts = new FileInputStream(new File(task, "schedstat"))) {
                    cpuBefore += Long.parseLong(readWord(counts));
                } catch (IOException gone) {
                    // The thread has ended.
                }
            }
            wallBefore = System.nanoTime();
        }

        @Override
        public void run() {
            long wall = System.nanoTime() - wallBefore;
            StringBuilder line = new StringBuilder("\037").append(wall).append(' ').append(cpuBefore);
            try {
                reply.write(line.toString().getBytes("UTF-8"));
            } catch (IOException unheard) {
                // Without a reply the whole run is timed.
            }
        }
    }

    private static boolean printedRightly() {
        return printed.toString().trim().equals(expected);
    }

    private static boolean passes(byte[] board, boolean calls) {
        printed = new ByteArrayOutputStream();
        System.setIn(new ByteArrayInputStream(board));
        try {
            if (calls) return call(loadAfresh(), System.in).equals(expected);
            System.setOut(new PrintStream(printed));
            runMain();
            return printedRightly();
        } catch (Throwable anything) {
            return false;
        }
    }

    private static boolean passesInOldClass(byte[] board) {
        try {
            if (shared == null) shared = loadAfresh();
            return call(shared, new ByteArrayInputStream(board)).equals(expected);
        } catch (Throwable anything) {
            return false;
        }
    }

    /** A program that calls System.exit ends the screen, but its board still counts. */
    private static final class LastWord extends Thread {
        @Override
        public void run() {
            try {
                if (expected != null) reply.write(printedRightly() ? '.' : '!');
            } catch (IOException unheard) {
                // Without a reply the board is run again the plain way.
            }
        }
    }

    private static String readWord(InputStream records) throws IOException {
        StringBuilder word = new StringBuilder();
        for (int next; (next = records.read()) > ' '; ) word.append((char) next);
        return word.toString();
    }

    private static void screen(boolean calls) throws IOException {
        DataInputStream records = new DataInputStream(System.in);
        Runtime.getRuntime().addShutdownHook(new LastWord());
        printed = new ByteArrayOutputStream();
        for (boolean passed = true, shares = calls; passed; ) {
            String answer = readWord(records);
            if (answer.isEmpty()) break;
            byte[] board = new byte[Integer.parseInt(readWord(records))];
            records.readFully(board);
            expected = answer;
            shares = shares && passesInOldClass(board);
            passed = shares || passes(board, calls);
            expected = null;
            reply.write(passed ? '.' : '!');
        }
    }
}
