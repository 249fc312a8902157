package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.program.WaitParts;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Locations;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Role;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * Every call that waits, in the order of the calls. A call has one wait: its longest, and a late sender before a late
 * receiver. A thread's waits do not overlap.
 */
public final class Waits {
    private static final int NONE = -1;

    private final Run run;
    private final Calls all;
    private final CallFacts facts;
    private final Dependencies dependencies;
    /** For each location its first wait, and last their number. */
    private final IntColumn firsts;

    private final IntColumn calls;
    private final IntColumn ranks;

    /** The dependency that each waits for. */
    private final IntColumn reasons;

    private final LongColumn starts;
    private final LongColumn ends;

    /** How much of each there would not be without the tracer's pauses; empty if it has none. */
    private final LongColumn byTracer;

    /** Of those that have been asked about. A pipeline's chains are as long as it has ranks. */
    private final Map<Wait, Wait> lastOfChain = new ConcurrentHashMap<>();

    Waits(Run run, CallFacts facts, Dependencies dependencies, Kept kept) {
        this.run = run;
        this.facts = facts;
        this.dependencies = dependencies;
        all = facts.calls;
        firsts = kept.ints("first");
        calls = kept.ints("call");
        ranks = kept.ints("rank");
        reasons = kept.ints("reason");
        starts = kept.longs("start");
        ends = kept.longs("end");
        byTracer = kept.longs("byTracer");
    }

    /** Fills new ones with each call's longest among the slabs' latecomers. None begins before {@code runStart}. */
    void choose(Latecomers late, long runStart, WaitParts parts, PollingLoops loops, Scratch room, Progress progress) {
        Choice choice = new Choice(
                late, Buckets.sortOnAllCores(late.calls().size(), all.count(), late.calls()::get, room), parts, loops);
        Locations locations = run.trace().locations();
        new Kept(room)
                .foldRanges(
                        "waits",
                        locations.count(),
                        Workers.TASKS,
                        "Finding wait states",
                        progress,
                        (first, end, own) -> {
                            Waits some = new Waits(run, facts, dependencies, own);
                            IntStream.range(first, end)
                                    .forEach(location ->
                                            some.survey(location, locations.rank(location), runStart, choice));
                            return some;
                        },
                        some -> {
                            calls.addAll(some.calls);
                            ranks.addAll(some.ranks);
                            reasons.addAll(some.reasons);
                            starts.addAll(some.starts);
                            ends.addAll(some.ends);
                        });
        for (int location = 0; location <= locations.count(); location++) {
            firsts.add(firstFrom(all.first(location)));
        }
        byTracer.allocate(facts.hasPauses ? count() : 0);
    }

    /** @param ofCall the rows of the latecomers */
    private record Choice(Latecomers late, Buckets ofCall, WaitParts parts, PollingLoops loops) {}

    private void survey(int location, int rank, long runStart, Choice choice) {
        long free = runStart;
        for (int call = all.first(location), end = all.first(location + 1); call < end; call++) {
            int whole = choice.parts.wholeOf(call);
            if (choice.ofCall.size(whole) > 0) {
                long since = Math.max(free, facts.role(call).polls() ? choice.loops.since(call) : facts.arrival(call));
                int longest = all.end(call) > since ? longest(whole, since, choice) : NONE;
                if (longest != NONE) {
                    free = Math.min(choice.late.arrivals().get(longest), all.end(call));
                    calls.add(call);
                    ranks.add(rank);
                    reasons.add(choice.late.reasons().get(longest));
                    starts.add(since);
                    ends.add(free);
                }
            }
        }
    }

    /** A row of the latecomers. Sends come before posts among a call's. */
    private int longest(int call, long since, Choice choice) {
        int longest = NONE;
        boolean takesPosts = true;
        long until = since;
        for (int place = choice.ofCall.start(call); place < choice.ofCall.end(call); place++) {
            int row = choice.ofCall.item(place);
            boolean isPost = dependencies.isPost(choice.late.reasons().get(row));
            if ((takesPosts || !isPost) && choice.late.arrivals().get(row) > until) {
                longest = row;
                takesPosts = isPost;
                until = choice.late.arrivals().get(row);
            }
        }
        return longest;
    }

    public int count() {
        return calls.size();
    }

    public Wait get(int row) {
        return new Wait(
                kind(row),
                call(row),
                ranks.get(row),
                from(row),
                until(row),
                nanos(row),
                cause(row),
                causeRank(row),
                occurrence(row),
                isInferred(row));
    }

    public Optional<Wait> of(int call) {
        int row = firstFrom(call);
        return row < count() && calls.get(row) == call && nanos(row) > 0 ? Optional.of(get(row)) : Optional.empty();
    }

    /** The wait that the awaited thread is in itself for at least half of this one, and so passes on. */
    public Optional<Wait> behind(Wait wait) {
        return behind(wait, wait);
    }

    /** The last of the chain of such waits, whose cause does not wait then. */
    public Wait lastBehind(Wait wait) {
        return lastOfChain.computeIfAbsent(wait, this::follow);
    }

    private Wait follow(Wait wait) {
        Wait last = wait;
        // Clocks that disagree could close the chain to a circle.
        for (int links = 0; links < run.trace().ranks(); links++) {
            Optional<Wait> next = behind(last, wait);
            if (next.isEmpty()) {
                break;
            }
            last = next.get();
        }
        return last;
    }

    /** The rank at the end of that chain. */
    public int originOf(Wait wait) {
        return lastBehind(wait).causeRank();
    }

    private Optional<Wait> behind(Wait wait, Wait during) {
        int location = run.trace().locationOf(wait.causeCall(), wait.causeRank());
        for (int row = calls.firstAtLeast(first(location), first(location + 1), wait.causeCall()) - 1;
                row >= first(location);
                row--) {
            long shared = Math.min(until(row), during.until()) - Math.max(from(row), during.from());
            if (2 * shared >= during.until() - during.from()) {
                return Optional.of(get(row));
            } else if (from(row) <= during.from()) {
                break;
            }
        }
        return Optional.empty();
    }

    /** The most blocking calls of an occurrence that each wait for a rank which has waited there itself. */
    public int chainIn(int occurrence) {
        Int2IntOpenHashMap lengths = new Int2IntOpenHashMap();
        IntStream.of(occurrence < 0 ? new int[0] : run.patterns().occurrences().messages(occurrence))
                .flatMap(message -> IntStream.of(
                        run.trace().messages().send(message),
                        run.trace().messages().receive(message)))
                .filter(action -> action != Actions.NONE)
                .map(run.trace().actions()::call)
                .distinct()
                .filter(call ->
                        EnumSet.of(Role.SEND, Role.RECEIVE, Role.SENDRECV).contains(facts.role(call)))
                .boxed()
                .flatMap(call -> of(call).stream())
                .filter(wait -> wait.occurrence() == occurrence)
                .sorted(Comparator.comparingLong(Wait::until))
                .forEach(wait -> lengths.mergeInt(wait.rank(), 1 + lengths.get(wait.causeRank()), Math::max));
        return lengths.values().intStream().max().orElse(0);
    }

    /** The first wait of that call or a later one; else {@link #count}. */
    public int firstFrom(int call) {
        return calls.firstAtLeast(0, count(), call);
    }

    /** A location's waits run from its first up to the first of the next. */
    public int first(int location) {
        return firsts.get(location);
    }

    /** A location's first wait that lasts beyond a time; else the end of its waits. */
    int firstAfter(int location, long time) {
        return ends.firstAtLeast(first(location), first(location + 1), time + 1);
    }

    public int call(int row) {
        return calls.get(row);
    }

    int reason(int row) {
        return reasons.get(row);
    }

    int cause(int row) {
        return dependencies.awaitedCall(reasons.get(row));
    }

    int causeRank(int row) {
        return dependencies.awaitedRank(reasons.get(row));
    }

    int causeLocation(int row) {
        return run.trace().locationOf(cause(row), causeRank(row));
    }

    private int meeting(int row) {
        int id = reasons.get(row);
        return dependencies.isMeeting(id) ? dependencies.meetings.of(dependencies.member(id)) : NONE;
    }

    WaitKind kind(int row) {
        return facts.role(call(row)).polls()
                ? WaitKind.POLLING
                : meeting(row) != NONE
                        ? dependencies.meetings.kind(meeting(row))
                        : dependencies.isPost(reasons.get(row)) ? WaitKind.LATE_RECEIVER : WaitKind.LATE_SENDER;
    }

    int occurrence(int row) {
        return meeting(row) == NONE
                ? run.patterns().occurrences().of(dependencies.message(reasons.get(row)))
                : dependencies.meetings.occurrence(meeting(row));
    }

    boolean isInferred(int row) {
        return meeting(row) == NONE
                ? run.trace().messages().evidence(dependencies.message(reasons.get(row))) != Messages.Evidence.RECORDED
                        || dependencies.awaitsProgress(reasons.get(row))
                        || facts.role(call(row)) == Role.PROBE
                                && facts.standard(call(row)).role() != Role.PROBE
                : dependencies.meetings.isInferred(meeting(row));
    }

    long from(int row) {
        return starts.get(row);
    }

    long until(int row) {
        return ends.get(row);
    }

    long byTracer(int row) {
        return byTracer.size() == 0 ? 0 : byTracer.get(row);
    }

    public long nanos(int row) {
        return until(row) - from(row) - byTracer(row);
    }

    /** Says how long a wait would be without the tracer's pauses. The rest of it is the tracer's. */
    void shortenTo(int row, long undisturbed) {
        byTracer.set(row, Math.max(0, until(row) - from(row) - undisturbed));
    }
}
