package org.commglyph.analysis;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.commglyph.analysis.outline.Outline;
import org.commglyph.analysis.patterns.Patterns;
import org.commglyph.analysis.patterns.Sources;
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
    private final Outline outline;

    public Run(Trace trace, Progress progress) {
        this(trace, OptionalInt.empty(), progress);
    }

    /** Analyses a trace, which stays the caller's to close. For {@code callLevel} see {@link Sources}. */
    public Run(Trace trace, OptionalInt callLevel, Progress progress) {
        this.trace = trace;
        scratch = trace.newScratch();
        try {
            steps = Steps.of(trace, scratch, progress.between(0, 0.7));
            patterns = new Patterns(trace, steps, callLevel, scratch, progress.between(0.7, 1));
            outline = new Outline(patterns, steps.count(), scratch);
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

    public Outline outline() {
        return outline;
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
