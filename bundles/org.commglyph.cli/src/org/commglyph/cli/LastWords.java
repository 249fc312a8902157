package org.commglyph.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.commglyph.trace.work.Memory;
import org.eclipse.jdt.annotation.Nullable;

/** Ends the process when any thread dies, since another may be waiting for it. Lack of memory is told in one line. */
final class LastWords implements Thread.UncaughtExceptionHandler {
    private final PrintWriter err;

    /** Room to speak in, while other threads still fill the heap. */
    private final List<byte[]> reserve = new ArrayList<>(List.of(new byte[1 << 20]));

    LastWords(PrintWriter err) {
        this.err = err;
    }

    /** It never returns, so only the first thread speaks. */
    @Override
    public synchronized void uncaughtException(@Nullable Thread thread, @Nullable Throwable failure) {
        reserve.clear();
        try {
            Throwable fatal = Objects.requireNonNull(failure);
            Optional<OutOfMemoryError> lack = Memory.lackBehind(fatal);
            if (lack.isPresent()) {
                Main.fail(err, Memory.advice(lack.get(), "JAVA_OPTS=-Xmx"));
            } else {
                fatal.printStackTrace(err);
            }
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
