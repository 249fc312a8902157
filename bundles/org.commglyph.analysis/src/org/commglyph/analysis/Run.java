package org.commglyph.analysis;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.functions.Functions;
import org.commglyph.analysis.outline.Outline;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.patterns.Patterns;
import org.commglyph.analysis.patterns.Sources;
import org.commglyph.order.steps.StepTimes;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.store.StoreWriter;
import org.commglyph.trace.store.Table;
import org.commglyph.trace.work.Memory;
import org.commglyph.trace.work.Progress;

/** A trace with its logical time and its patterns. Immutable; no part of it may be used after {@link #close}. */
public final class Run implements AutoCloseable {
    /** With fewer actions, analysing is as quick as reading stored results. */
    private static final int WORTH_KEEPING = 200_000;

    /** The section by which a store of results is tied to its trace's. */
    private static final String CHECKSUM = "checksum";

    private final Trace trace;
    private final Steps steps;
    private final StepTimes times;
    private final Patterns patterns;
    private final Outline outline;

    /** Frees the results' columns. */
    private final Runnable release;

    private Optional<List<String>> byTime = Optional.empty();

    private Run(Trace trace, OptionalInt callLevel, Table results, Scratch scratch, Progress progress) {
        this.trace = trace;
        release = scratch::close;
        steps = Steps.of(trace, results, scratch, progress.between(0, 0.7));
        times = new StepTimes(trace, steps, results, scratch);
        patterns = new Patterns(trace, steps, callLevel, results, scratch, progress.between(0.7, 1));
        outline = new Outline(patterns, steps.count(), results, scratch);
    }

    private Run(Trace trace, Sections stored, Scratch scratch, Runnable closeStore) {
        this.trace = trace;
        release = () -> {
            scratch.close();
            closeStore.run();
        };
        steps = new Steps(trace, stored, scratch);
        times = new StepTimes(stored);
        patterns = new Patterns(trace, steps, stored, scratch);
        outline = stored.has("outline")
                ? new Outline(stored)
                : new Outline(patterns, steps.count(), new Table(), scratch);
    }

    /**
     * Analyses a trace, which stays the caller's to close; or opens the results that came with it, or that an earlier
     * open left beside it. For {@code callLevel} see {@link Sources}.
     */
    public static Run of(Trace trace, OptionalInt callLevel, Progress progress) {
        Scratch scratch = trace.newScratch();
        return guarded(trace, scratch, () -> {
            if (trace.stored().has("steps")) {
                return new Run(trace, trace.stored(), scratch, () -> {});
            }
            Table results = new Table();
            if (callLevel.isPresent() || trace.isPassing() || trace.actions().count() < WORTH_KEEPING) {
                return new Run(trace, callLevel, results, scratch, progress);
            }
            return reopen(trace, scratch)
                    .orElseGet(() -> new Run(trace, callLevel, results, scratch, progress.between(0, 0.95))
                            .store(results, progress.between(0.95, 1)));
        });
    }

    /** Whether {@link #of} will probably take no time to speak of. */
    public static boolean isQuick(Trace trace, OptionalInt callLevel) {
        return trace.stored().has("steps")
                || trace.actions().count() < WORTH_KEEPING
                || callLevel.isEmpty() && Files.exists(resultsOf(trace));
    }

    /** A run that has only the trace's calls, to show while the analysis is under way. */
    public static Run ofCalls(Trace trace) {
        Scratch scratch = trace.newScratch();
        return guarded(
                trace,
                scratch,
                () -> new Run(trace.withCallsOnly(scratch), OptionalInt.empty(), new Table(), scratch, Progress.NONE));
    }

    /** Closes the scratch if no run takes it over. */
    private static Run guarded(Trace trace, Scratch scratch, Supplier<Run> making) {
        try {
            return making.get();
        } catch (OutOfMemoryError e) {
            scratch.close();
            throw new Memory.Shortage(trace.ranks());
        } catch (RuntimeException | Error e) {
            scratch.close();
            throw e;
        }
    }

    static Path resultsOf(Trace trace) {
        return Path.of(trace.file() + ".run");
    }

    /** Empty if there are no results, or they are damaged or of another trace. */
    private static Optional<Run> reopen(Trace trace, Scratch scratch) {
        try {
            StoreReader store = new StoreReader(resultsOf(trace));
            if (store.find(CHECKSUM, Long.class).equals(Optional.of(trace.checksum()))) {
                return Optional.of(new Run(trace, store, scratch, store::close));
            }
            store.close();
            return Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private Run store(Table results, Progress progress) {
        try (StoreWriter store = new StoreWriter(resultsOf(trace), trace.file())) {
            results.writeTo(store, "");
            store.put(CHECKSUM, trace.checksum());
            store.commit(progress);
        } catch (IOException | UncheckedIOException e) {
            // With no room for it, the next open analyses again.
        } catch (RuntimeException | Error e) {
            // So it does with no memory for it.
            if (Memory.lackBehind(e).isEmpty()) {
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
        return steps;
    }

    public StepTimes times() {
        return times;
    }

    public Patterns patterns() {
        return patterns;
    }

    public Outline outline() {
        return outline;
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
