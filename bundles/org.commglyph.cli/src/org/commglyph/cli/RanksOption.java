package org.commglyph.cli;

import java.util.stream.IntStream;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Numbers;
import picocli.CommandLine.Option;

/** The option that chooses ranks. */
final class RanksOption {
    @Option(names = "--ranks", paramLabel = "LIST", description = "Only these ranks, such as 0-15,32.")
    Numbers chosen = Numbers.ALL;

    /** @throws IllegalArgumentException if the trace has none of them */
    void checkIn(Trace trace) {
        if (!chosen.isAll() && IntStream.range(0, trace.ranks()).noneMatch(chosen::contains)) {
            throw new IllegalArgumentException("--ranks holds none of 0:" + (trace.ranks() - 1));
        }
    }
}
