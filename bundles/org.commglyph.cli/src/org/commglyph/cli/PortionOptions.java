package org.commglyph.cli;

import org.commglyph.formats.TraceSource;
import org.commglyph.trace.build.Portion;
import picocli.CommandLine.Option;

/** The options that load only a part of a trace. */
final class PortionOptions {
    @Option(names = "--ranks", paramLabel = "FROM:TO", description = "Load only these ranks, both ends included.")
    private Range ranks = Range.ALL;

    @Option(names = "--window", paramLabel = "FROM:TO", description = "Load only this time (1.5ms:2ms).")
    private Range window = Range.ALL;

    /** @throws IllegalArgumentException if they do not go with a part, which is found in the whole run */
    void check(TraceSource source, PartOptions part) {
        part.check(source, window);
        if (part.isGiven() && !ranks.equals(Range.ALL)) {
            throw new IllegalArgumentException(
                    "--phase and --iteration need all ranks, so --ranks cannot load only some");
        }
    }

    /** @throws IllegalArgumentException if they make no sense */
    Portion portion() {
        ranks.requireRanks();
        window.requireWindow(true);
        return new Portion(
                (int) Math.min(Integer.MAX_VALUE, Math.max(0, ranks.first(0))),
                (int) Math.max(-1, Math.min(Integer.MAX_VALUE, ranks.last(Integer.MAX_VALUE))),
                window.first(Long.MIN_VALUE),
                window.last(Long.MAX_VALUE));
    }
}
