package org.commglyph.analysis;

import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.functions.Functions;
import org.commglyph.analysis.outline.Outline;
import org.commglyph.analysis.patterns.JoinedPatterns;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.patterns.Patterns;
import org.commglyph.analysis.patterns.Sources;
import org.commglyph.order.steps.Collectives;
import org.commglyph.order.steps.JoinedSteps;
import org.commglyph.order.steps.StepTimes;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Layers;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.store.Table;
import org.commglyph.trace.work.Memory;
import org.commglyph.trace.work.Progress;

/** A trace with its logical time and its patterns. Immutable; no part of it may be used after {@link #close}. */
public final class Run implements AutoCloseable {
    /** With fewer actions, analysing is as quick as reading stored results. */
    private static final int WORTH_KEEPING = 200_000;
    /** What the name of the file with the results ends in. */
    static final String RESULTS = "run";

    private final Trace trace;
    private final Scratch scratch;
    /** Frees what else the results lie in. */
    private final Runnable release;

    private final AtomicBoolean isClosed = new AtomicBoolean();
    private final boolean isKept;
    /** Each slab's solution. */
    private final List<Sections> slabs;

    private final Steps steps;
    private final Patterns patterns;
    private final Outline outline;
    /** What was found of the whole, and not of single slabs. */
    private final Table results = new Table();

    private Optional<StepTimes> times = Optional.empty();
    private Optional<List<String>> byTime = Optional.empty();

    /** It takes from {@code stored} what that has. */
    private Run(
            Trace trace, Sections stored, Solutions solutions, Scratch scratch, Runnable release, Progress progress) {
        this.trace = trace;
        this.scratch = scratch;
        this.release = release;
        isKept = isKept(trace, solutions.callLevel());
        Table joined = new Table();
        Sections all = Layers.of(joined, results, stored);
        Optional<JoinedPatterns> ofSlabs = Optional.empty();
        slabs = solutions.of(trace, stored, progress);
        if (!slabs.isEmpty()) {
            ofSlabs = Optional.of(
                    new JoinedPatterns(slabs, JoinedSteps.of(trace, slabs, joined, scratch), joined, scratch));
        }
        steps = new Steps(trace, all, scratch);
        if (!all.has("patterns")) {
            ofSlabs.orElseThrow().group(trace, steps, all, solutions.callLevel(), results);
        }
        patterns = new Patterns(trace, steps, all, scratch);
        outline = all.has("outline") ? new Outline(all) : new Outline(patterns, steps.count(), results, scratch);
    }

    /**
     * Analyses a trace, which stays the caller's to close; or opens the results that came with it, or that an earlier
     * open left beside it. For {@code callLevel} see {@link Sources}.
     */
    public static Run of(Trace trace, OptionalInt callLevel, Progress progress) {
        return of(trace, callLevel, Optional.empty(), progress);
    }

    private static Run of(Trace trace, OptionalInt callLevel, Optional<Solutions> borrowed, Progress progress) {
        boolean isKept = isKept(trace, callLevel);
        Optional<StoreReader> earlier = isKept ? trace.annex().open(RESULTS) : Optional.empty();
        Scratch scratch = trace.newScratch();
        Solutions solutions = new Solutions(callLevel, scratch);
        borrowed.ifPresent(solutions::borrow);
        Runnable release = () -> {
            earlier.ifPresent(StoreReader::close);
            borrowed.ifPresent(Solutions::close);
        };
        return guarded(trace, scratch, release, () -> {
            Sections stored =
                    earlier.<Sections>map(own -> Layers.of(own, trace.stored())).orElse(trace.stored());
            Run run = new Run(trace, stored, solutions, scratch, release, progress);
            if (isKept && earlier.isEmpty()) {
                trace.annex().write(RESULTS, store -> {
                    solutions.writeTo(store);
                    run.results.writeTo(store);
                });
            }
            return run;
        });
    }

    private static boolean isKept(Trace trace, OptionalInt callLevel) {
        return callLevel.isEmpty()
                && !trace.isPassing()
                && trace.actions().count() >= WORTH_KEEPING
                && !trace.slabs().isEmpty();
    }

    /** Whether what is found of it is worth keeping beside its store, and holds for a later open. */
    public boolean isKept() {
        return isKept;
    }

    /** For the next state of a trace that grows. {@code earlier} keeps what is found of the slabs that are closed. */
    public static Run of(Trace trace, Solutions earlier, Progress progress) {
        earlier.solveClosed(trace, progress.between(0, 0.5));
        earlier.hold();
        return of(trace, earlier.callLevel(), Optional.of(earlier), progress.between(0.5, 1));
    }

    /** Whether {@link #of} will probably take no time to speak of. */
    public static boolean isQuick(Trace trace, OptionalInt callLevel) {
        return trace.stored().has("steps")
                || trace.actions().count() < WORTH_KEEPING
                || callLevel.isEmpty() && Files.exists(trace.annex().fileOf(RESULTS));
    }

    /** A run that has only the trace's calls, to show while the analysis is under way. */
    public static Run ofCalls(Trace trace) {
        Scratch scratch = trace.newScratch();
        return guarded(
                trace,
                scratch,
                () -> {},
                () -> new Run(
                        trace.withCallsOnly(scratch),
                        new Table(),
                        new Solutions(OptionalInt.empty(), scratch),
                        scratch,
                        () -> {},
                        Progress.NONE));
    }

    /** Frees what a run would if none takes that over. */
    private static Run guarded(Trace trace, Scratch scratch, Runnable release, Supplier<Run> making) {
        try {
            return making.get();
        } catch (RuntimeException | Error e) {
            scratch.close();
            release.run();
            if (e instanceof OutOfMemoryError) {
                throw new Memory.Shortage(trace.ranks());
            }
            throw e;
        }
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

    /** They are found once. */
    public synchronized StepTimes times() {
        times = times.or(() -> Optional.of(
                trace.stored().has("steps.time")
                        ? new StepTimes(trace.stored())
                        : new StepTimes(trace, steps, scratch)));
        return times.orElseThrow();
    }

    /** Those of a slab, with its own ids. */
    public Collectives actsOf(int slab) {
        return new Collectives(slabs.get(slab));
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

    /** Whether the program departs from its patterns. An excerpt only lacks what some ranks' records do not reach. */
    public boolean hasExceptions() {
        return !trace.habits().contains(Habit.EXCERPTS) && patterns().haveExceptions();
    }

    /** What reading and ordering found. Where a lapse lies matters only if it is shown. */
    public List<Damage> damage() {
        return Stream.concat(trace.summary().damage().stream(), steps().damage().stream())
                .filter(each -> each.kind() != Damage.Kind.UNPLACED_LAPSE || hasExceptions())
                .toList();
    }

    @Override
    public void close() {
        if (!isClosed.getAndSet(true)) {
            scratch.close();
            release.run();
        }
    }
}
