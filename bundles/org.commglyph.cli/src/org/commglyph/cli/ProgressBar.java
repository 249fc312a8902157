package org.commglyph.cli;

import java.io.PrintWriter;
import org.commglyph.trace.work.Progress;

/** Shows progress on standard error, if that is a terminal and the work takes a while. */
final class ProgressBar implements Progress, AutoCloseable {
    private static final long PATIENCE_NANOS = 500_000_000;
    private static final int WIDTH = 30;

    private final PrintWriter err;
    private final boolean isTerminal;
    private long due = System.nanoTime() + PATIENCE_NANOS;
    private boolean shown;

    ProgressBar(PrintWriter err) {
        this.err = err;
        // Java can tell only whether standard input and output are terminals, so the launcher looks for us.
        isTerminal = Boolean.getBoolean("commglyph.terminal");
    }

    @Override
    public void at(String task, double done) {
        if (isTerminal && System.nanoTime() > due) {
            due = System.nanoTime() + PATIENCE_NANOS / 5;
            int filled = (int) (WIDTH * Math.min(1, done));
            err.print("\r[" + "#".repeat(filled) + " ".repeat(WIDTH - filled) + "] " + task + "\033[K");
            err.flush();
            shown = true;
        }
    }

    @Override
    public void close() {
        if (shown) {
            err.print("\r\033[K");
            err.flush();
        }
    }
}
