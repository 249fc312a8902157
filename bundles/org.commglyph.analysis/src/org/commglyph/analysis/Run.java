package org.commglyph.analysis;

import java.util.List;
import java.util.stream.Stream;
import org.commglyph.analysis.patterns.Patterns;
import org.commglyph.analysis.steps.Steps;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Progress;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Scratch;

/** A trace with its logical time and its patterns. Immutable; no part of it may be used after {@link #close}. */
public final class Run implements AutoCloseable {
    private final Trace trace;
    private final Scratch scratch;
    private final Steps steps;
    private final Patterns patterns;

    /** Analyses a trace, which stays the caller's to close. */
    public Run(Trace trace, Progress progress) {
        this.trace = trace;
        scratch = trace.newScratch();
        try {
            steps = Steps.of(trace, scratch, progress.between(0, 0.7));
            patterns = Patterns.of(trace, steps, scratch, progress.between(0.7, 1));
        } catch (RuntimeException | Error e) {
            scratch.close();
            throw e;
        }
    }

    public Trace trace() {
        return trace;
    }

    public Steps steps() {
        return steps;
    }

    public Patterns patterns() {
        return patterns;
    }

    /** What reading and ordering found. */
    public List<Damage> damage() {
        return Stream.concat(trace.summary().damage().stream(), steps.damage().stream())
                .toList();
    }

    @Override
    public void close() {
        scratch.close();
    }
}
