package org.commglyph.analysis.profile;

import java.util.BitSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.RunPart;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.filter.Sieve;
import org.commglyph.analysis.functions.Functions;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.text.Numbers;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/** What statistics are of: a run's time with both its ends, some steps or a part, and what passes a filter there. */
public final class Scope {
    /** As a path: the filter leaves it out, or there is none. */
    static final int OUT = -1;

    /** Work is cut into so many blocks, so that threads end together and progress shows. */
    private static final int BLOCKS = 128;

    /** Works on a stretch of numbers, and keeps what it finds in a part. */
    interface Task<T> {
        void run(T part, int from, int to);
    }

    /** A part of the run, with its messages in this scope's trace. */
    private record Chosen(RunPart part, IntPredicate messages) {}

    private final Run run;
    private final Trace trace;
    private final long from;
    private final long to;
    private final Optional<StepBorders> steps;
    private final Optional<Chosen> chosen;
    private final Sieve sieve;
    private final Functions functions;
    private final Progress progress;
    private final int[] ranks;
    private final int[] passingPaths;
    private final boolean isFiltered;
    private final boolean sievesMessages;
    private final BitSet withPassingAction = new BitSet();
    private Optional<Profile> profile = Optional.empty();

    /** The window is cut to the trace. Whatever is computed of this scope reports to {@code progress}. */
    public Scope(Run run, Window time, Filter filter, Progress progress) {
        this(run, time, Optional.empty(), Optional.empty(), filter, progress);
    }

    /** Of the steps from one up to another. */
    public static Scope ofSteps(Run run, int first, int end, Filter filter, Progress progress) {
        if (first <= 0 && end >= run.steps().count()) {
            return new Scope(run, Window.ALL, filter, progress);
        }
        StepBorders steps = new StepBorders(run, first, end);
        LongSummaryStatistics times = steps.times();
        return new Scope(
                run,
                new Window(times.getMin(), times.getMax()),
                Optional.of(steps),
                Optional.empty(),
                filter,
                progress);
    }

    /** The part may be one of the run's chares, where this has processors. */
    public static Scope ofPart(Run run, RunPart part, Filter filter, Progress progress) {
        Chosen chosen = new Chosen(part, part.messagesIn(run.trace()));
        return new Scope(run, part.window(), Optional.empty(), Optional.of(chosen), filter, progress);
    }

    private Scope(
            Run run,
            Window time,
            Optional<StepBorders> steps,
            Optional<Chosen> chosen,
            Filter filter,
            Progress progress) {
        this.run = run;
        this.steps = steps;
        this.chosen = chosen;
        this.progress = progress;
        trace = run.trace();
        this.from = Math.max(time.from(), trace.summary().start());
        this.to = Math.min(time.to(), trace.summary().end());
        sieve = new Sieve(trace, filter);
        functions = new Functions(trace);
        isFiltered = filter.isOn();
        sievesMessages = filter.concernsMessages();
        ranks = IntStream.range(0, trace.ranks())
                .filter(filter.ranks()::contains)
                .toArray();
        // A chare that rests causes no overhead.
        passingPaths = IntStream.range(0, trace.definitions().pathCount())
                .map(path -> sieve.passesPath(path) && !(path == Definitions.NONE && trace.isByChare()) ? path : OUT)
                .toArray();
        Actions actions = trace.actions();
        for (int action = 0; sievesMessages && action < actions.count(); action++) {
            progress.count("Filtering", action, actions.count());
            if (actions.call(action) != Calls.NONE && sieve.passesAction(action)) {
                withPassingAction.set(actions.call(action));
            }
        }
    }

    /** The same time and filter for other ranks, of which there are some. */
    public Scope of(List<Integer> some) {
        return new Scope(run, window(), steps, chosen, filter().withRanks(Numbers.of(some)), progress);
    }

    /** Instead of steps, the time that they span, which is the same on all ranks. */
    public Scope inTime() {
        return steps.isEmpty() ? this : new Scope(run, window(), filter(), progress);
    }

    /** "Steps 1 to 3", "Iteration 3", "From 0.5 s to 0.7 s" or "The whole trace". */
    public String label() {
        return steps.map(some -> RunPart.labelOfSteps(some.first(), some.end()))
                .or(() -> chosen.map(own -> own.part.label()))
                .orElse(
                        isWholeTime()
                                ? "The whole trace"
                                : from > to ? "An empty window" : Words.capital(window().toString()));
    }

    public boolean isWholeTime() {
        return steps.isEmpty()
                && chosen.isEmpty()
                && from == trace.summary().start()
                && to == trace.summary().end();
    }

    public Run run() {
        return run;
    }

    public Trace trace() {
        return trace;
    }

    public Window window() {
        return new Window(from, to);
    }

    public long from() {
        return from;
    }

    public long to() {
        return to;
    }

    public Filter filter() {
        return sieve.filter();
    }

    public Functions functions() {
        return functions;
    }

    /** It is found once, for all who ask. */
    public synchronized Profile profile() {
        Profile found = profile.orElseGet(() -> new Profile(this, this::stretchOf));
        profile = Optional.of(found);
        return found;
    }

    /** The number of ranks that pass. They have the places from 0 on. */
    public int places() {
        return ranks.length;
    }

    public int rank(int place) {
        return ranks[place];
    }

    /** Tells how far some work on this scope has come, and so lets it be cancelled. */
    public void report(double done) {
        progress.at("Counting", done);
    }

    Stretch stretchOf(int location) {
        if (steps.isPresent()) {
            return steps.get().stretchOf(location);
        }
        Calls calls = trace.calls();
        long end = chosen.isPresent() ? chosen.get().part.end() : to + 1;
        return new Stretch(from, to, calls.firstFrom(location, from), calls.firstFrom(location, end));
    }

    /** Whether a message's receive, or else its send, is in it. The time is that end's. */
    boolean holds(int message, boolean isReceive, long time) {
        if (chosen.isPresent()) {
            return chosen.get().messages.test(message);
        }
        Steps all = run.steps();
        return steps.isEmpty()
                ? time >= from && time <= to
                : steps.get().holds(isReceive ? all.ofReceive(message) : all.ofSend(message));
    }

    boolean passesMessage(int message) {
        return !isFiltered || sieve.passesMessage(message);
    }

    boolean passesRank(int rank) {
        return !isFiltered || filter().ranks().contains(rank);
    }

    boolean passesCall(int call) {
        return !isFiltered || pathOf(call) != OUT;
    }

    /** The threads that a rank's time is shared among. */
    public int threadsOf(int rank) {
        int count = 0;
        for (int location = trace.locations().first(rank);
                location < trace.locations().first(rank + 1);
                location++) {
            boolean hasCalls = trace.calls().first(location) < trace.calls().first(location + 1);
            count += (hasCalls || trace.isSummary()) && !trace.locations().isLane(location) ? 1 : 0;
        }
        return count;
    }

    /** Those of all ranks that pass; for chares, the processors that they share. */
    public long threads() {
        return trace.definitions()
                .processors()
                .map(processors -> (long) processors.end() - processors.first())
                .orElseGet(() -> IntStream.of(ranks).mapToLong(this::threadsOf).sum());
    }

    /**
     * The last call of a rank's main thread that begins by the middle of the window, or else its first, or {@link
     * Calls#NONE}.
     */
    public int callOn(int rank) {
        int location = trace.locations().first(rank);
        Calls calls = trace.calls();
        return location == trace.locations().first(rank + 1) || calls.first(location) == calls.first(location + 1)
                ? Calls.NONE
                : Math.max(calls.first(location), calls.firstFrom(location, from + (to - from) / 2) - 1);
    }

    /** Spreads the numbers below {@code count} over the cores, and returns the parts that these have filled. */
    <T> List<T> inParts(int count, Supplier<T> newPart, Task<T> task) {
        List<T> parts =
                Stream.generate(newPart).limit(Math.min(8, Workers.count())).toList();
        AtomicInteger next = new AtomicInteger();
        Thread caller = Thread.currentThread();
        Workers.forEach(parts.size(), "Counting", progress, worker -> {
            try {
                for (long block = next.getAndIncrement(); block < BLOCKS; block = next.getAndIncrement()) {
                    if (Thread.currentThread() == caller) {
                        report((double) block / BLOCKS);
                    }
                    task.run(parts.get(worker), (int) (count * block / BLOCKS), (int) (count * (block + 1) / BLOCKS));
                }
            } finally {
                next.set(BLOCKS);
            }
        });
        return parts;
    }

    int pathOf(int call) {
        return pathOf(call, trace.calls().path(call));
    }

    /** Whether a call needs a message that passes, so that its path does not tell. */
    boolean sievesMessages() {
        return sievesMessages;
    }

    /** The path itself, or {@link #OUT}. */
    int passing(int path) {
        return passingPaths[path];
    }

    /** A call's path, or {@link #OUT}. */
    int pathOf(int call, int path) {
        return sievesMessages && (call == Calls.NONE || !withPassingAction.get(call)) ? OUT : passingPaths[path];
    }
}
