package org.commglyph.analysis;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.functions.Functions;
import org.commglyph.analysis.outline.Outline;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.patterns.Patterns;
import org.commglyph.analysis.patterns.Sources;
import org.commglyph.analysis.steps.StepTimes;
import org.commglyph.analysis.steps.Steps;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.build.Detail;
import org.commglyph.trace.digest.Digest;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.work.Memory;
import org.commglyph.trace.work.Progress;

/** A trace with its logical time and its patterns. Immutable; no part of it may be used after {@link #close}. */
public final class Run implements AutoCloseable {
    /** With fewer actions, analysing is as quick as reading a snapshot. */
    private static final int WORTH_KEEPING = 200_000;

    private record Results(Steps steps, StepTimes times, Patterns patterns, Outline outline) implements Serializable {
        Results(Steps steps, StepTimes times, Patterns patterns, Scratch scratch) {
            this(steps, times, patterns, new Outline(patterns, steps.count(), scratch));
        }
    }

    private final Trace trace;
    private final Results results;

    /** Frees the results' columns. */
    private final Runnable release;

    private Optional<List<String>> byTime = Optional.empty();

    private Run(Trace trace, Results results, Runnable release) {
        this.trace = trace;
        this.results = results;
        this.release = release;
    }

    /**
     * Analyses a trace, which stays the caller's to close, or opens the analysis that was kept of it. For {@code
     * callLevel} see {@link Sources}.
     */
    public static Run of(Trace trace, OptionalInt callLevel, Progress progress) {
        if (callLevel.isPresent()
                || trace.isPassing()
                || trace.isDigest()
                || trace.actions().count() < WORTH_KEEPING) {
            return analyse(trace, callLevel, trace.newScratch(), progress);
        }
        return kept(trace)
                .orElseGet(() -> analyse(trace, callLevel, trace.newScratch(), progress.between(0, 0.95))
                        .keep(progress.between(0.95, 1)));
    }

    /** Whether {@link #of} will probably take no time to speak of. */
    public static boolean isQuick(Trace trace, OptionalInt callLevel) {
        return trace.isDigest()
                || trace.actions().count() < WORTH_KEEPING
                || callLevel.isEmpty() && Files.exists(Snapshot.fileOf(trace));
    }

    /** A run that has only the trace's calls, to show while the analysis is under way. */
    public static Run ofCalls(Trace trace) {
        Scratch scratch = trace.newScratch();
        return analyse(trace.withCallsOnly(scratch), OptionalInt.empty(), scratch, Progress.NONE);
    }

    /** Takes over the scratch. */
    private static Run analyse(Trace trace, OptionalInt callLevel, Scratch scratch, Progress progress) {
        try {
            return new Run(
                    trace,
                    trace.digest()
                            .map(digest -> restore(trace, digest, scratch))
                            .orElseGet(() -> {
                                Steps steps = Steps.of(trace, scratch, progress.between(0, 0.7));
                                return new Results(
                                        steps,
                                        new StepTimes(trace, steps),
                                        new Patterns(trace, steps, callLevel, scratch, progress.between(0.7, 1)),
                                        scratch);
                            }),
                    scratch::close);
        } catch (OutOfMemoryError e) {
            scratch.close();
            throw new Memory.Shortage(trace.ranks());
        } catch (RuntimeException | Error e) {
            scratch.close();
            throw e;
        }
    }

    private static Results restore(Trace trace, Digest digest, Scratch scratch) {
        Steps steps = new Steps(trace, digest, scratch);
        return new Results(steps, new StepTimes(digest), new Patterns(trace, steps, digest, scratch), scratch);
    }

    public void addTo(Digest digest, Detail detail) {
        detail.addTo(digest);
        steps().addTo(digest, detail);
        times().addTo(digest);
        patterns().addTo(digest, detail);
    }

    /** The analysis from an earlier open, unless there is none or it is damaged or stale. */
    private static Optional<Run> kept(Trace trace) {
        try {
            StoreReader store = new StoreReader(Snapshot.fileOf(trace));
            try {
                return Optional.of(new Run(trace, (Results) Snapshot.read(store, trace), store::close));
            } catch (IOException | RuntimeException e) {
                store.close();
                return Optional.empty();
            }
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private Run keep(Progress progress) {
        try {
            Snapshot.write(results, trace, progress);
        } catch (IOException | UncheckedIOException e) {
            // With no room for it, the next open analyses again.
        } catch (RuntimeException | Error e) {
            // So it does with no memory for it.
            if (Memory.lackBehind(e).isEmpty()) {
                close();
                throw e;
            }
        }
        return this;
    }

    public Trace trace() {
        return trace;
    }

    /** As {@link Functions#byTime}. They are found once. */
    public synchronized List<String> functionsByTime() {
        byTime = byTime.or(() -> Optional.of(new Functions(trace).byTime()));
        return byTime.orElseThrow();
    }

    public Steps steps() {
        return results.steps;
    }

    public StepTimes times() {
        return results.times;
    }

    public Patterns patterns() {
        return results.patterns;
    }

    public Outline outline() {
        return results.outline;
    }

    /** That of an action's message or collective; empty for a post or a wait. */
    public OptionalInt occurrenceOf(int action) {
        Actions actions = trace.actions();
        Occurrences all = patterns().occurrences();
        if (actions.kind(action) != Program.Kind.COLLECTIVE) {
            return actions.kind(action).hasMessage()
                    ? OptionalInt.of(all.of(actions.message(action)))
                    : OptionalInt.empty();
        }
        int step = steps().ofAction(action);
        return IntStream.range(0, all.count())
                .filter(each -> all.act(each) >= 0
                        && all.firstStep(each) <= step
                        && step <= all.lastStep(each)
                        && steps().collectives().actions(all.act(each)).anyMatch(own -> own == action))
                .findFirst();
    }

    /** What reading and ordering found. Where a lapse lies matters only if it is shown. */
    public List<Damage> damage() {
        return Stream.concat(trace.summary().damage().stream(), steps().damage().stream())
                .filter(each ->
                        each.kind() != Damage.Kind.UNPLACED_LAPSE || patterns().haveExceptions())
                .toList();
    }

    @Override
    public void close() {
        release.run();
    }
}
