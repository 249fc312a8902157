package org.commglyph.analysis.delays;

import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.analysis.program.Extent;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/** Where the time of the ranks' main threads goes, between two times. The accounts add up to {@link #total}. */
public final class Accounts {
    /** Of the ranks, so many are listed. */
    private static final int MOST_RANKS = 100;

    /** A place with its time in an account, and its call with the longest stretch. */
    public record Share(Place place, long nanos, int call) {}

    /** One rank's time in each account. */
    public record OfRank(int rank, List<Long> nanos) {
        public long in(Account account) {
            return nanos.get(account.ordinal());
        }
    }

    private final long from;
    private final long to;
    private final int ranks;
    private final long[] sums = new long[Account.ALL.size()];
    private final Map<Account, Share> largest = new EnumMap<>(Account.class);
    private final List<OfRank> idlest;

    /** Of each active rank, in their order. */
    private final long[] computing;

    /** The waiting for each rank. */
    private final long[] caused;

    private final boolean isExcerpt;
    private long inferred;
    private long atEnd;
    private long causedByTracer;

    /** What is summed by account and call path. */
    private static final class ByPath {
        final LongColumn nanos;
        final LongColumn longest;
        final IntColumn calls;

        ByPath(int paths, Scratch scratch) {
            nanos = scratch.longs(paths);
            longest = scratch.longs(paths);
            calls = scratch.ints(paths);
        }
    }

    Accounts(Trace trace, Extent extent, Ledger ledger, Waits waits, long from, long to, Progress progress) {
        this.from = from;
        this.to = to;
        isExcerpt = trace.habits().contains(Habit.EXCERPTS);
        int[] active = extent.active().toArray();
        computing = new long[active.length];
        caused = new long[trace.ranks()];
        Comparator<OfRank> busier = Comparator.<OfRank>comparingLong(each -> each.in(Account.COMPUTING))
                .thenComparingInt(OfRank::rank);
        TreeSet<OfRank> least = new TreeSet<>(busier);
        Optional<PausedProcessors> charm =
                Optional.of(trace).filter(Trace::isCharm).map(own -> new PausedProcessors(own, from, to));
        try (Scratch scratch = trace.newScratch()) {
            List<ByPath> byPath = Account.ALL.stream()
                    .map(any -> new ByPath(trace.definitions().pathCount(), scratch))
                    .toList();
            for (int at = 0; at < active.length; at++) {
                progress.at("Keeping the accounts", (double) at / active.length);
                long[] own = new long[sums.length];
                ledger.walk(active[at], from, to, (account, call, next, wait, start, end) -> {
                    own[account.ordinal()] += end - start;
                    note(account, call, wait, end - start, waits);
                    if (account == Account.COMPUTING) {
                        charm.ifPresent(paused -> paused.compute(start, end));
                    } else if (call != Calls.NONE) {
                        charge(byPath.get(account.ordinal()), trace.calls().path(call), call, end - start);
                    }
                });
                Arrays.setAll(sums, account -> sums[account] + own[account]);
                computing[at] = own[Account.COMPUTING.ordinal()];
                if (least.size() < MOST_RANKS || computing[at] < least.last().in(Account.COMPUTING)) {
                    least.add(new OfRank(active[at], LongStream.of(own).boxed().toList()));
                }
                if (least.size() > MOST_RANKS) {
                    least.pollLast();
                }
            }
            Account.ALL.forEach(account -> findLargest(account, byPath.get(account.ordinal()), trace.definitions()));
        }
        ranks = ranksOf(trace, active.length);
        idlest = trace.isCharm() ? List.of() : List.copyOf(least);
        charm.ifPresent(this::settleProcessors);
    }

    static int ranksOf(Trace trace, int active) {
        long missing = trace.summary().count(Damage.Kind.MISSING_FILE);
        return trace.definitions()
                .processors()
                .map(all -> (int) (all.end() - all.first() - missing))
                .orElse(active);
    }

    /** A chare has no time of its own. What the chares leave of the processors' is the runtime's, or the tracer's. */
    private void settleProcessors(PausedProcessors paused) {
        sums[Account.NOT_TRACED.ordinal()] = 0;
        sums[Account.RUNTIME.ordinal()] = total() - of(Account.COMPUTING) - of(Account.TRACER);
        causedByTracer = paused.idlingIn(this);
        sums[Account.RUNTIME.ordinal()] -= causedByTracer;
        sums[Account.TRACER.ordinal()] += causedByTracer;
        largest.remove(Account.RUNTIME);
    }

    private void note(Account account, int call, int wait, long nanos, Waits waits) {
        if (account == Account.TRACER) {
            causedByTracer += call == Calls.NONE && !isExcerpt ? nanos : 0;
        } else if (wait >= 0) {
            caused[waits.causeRank(wait)] += account == Account.WAITING ? nanos : 0;
            inferred += account == Account.WAITING && waits.isInferred(wait) ? nanos : 0;
        } else if (account == Account.WAITING) {
            atEnd += nanos;
        }
    }

    private static void charge(ByPath sums, int path, int call, long nanos) {
        sums.nanos.set(path, sums.nanos.get(path) + nanos);
        if (nanos > sums.longest.get(path)) {
            sums.longest.set(path, nanos);
            sums.calls.set(path, call);
        }
    }

    private void findLargest(Account account, ByPath sums, Definitions definitions) {
        Map<Place, Share> shares = new LinkedHashMap<>();
        for (int path = 0; path < definitions.pathCount(); path++) {
            if (sums.nanos.get(path) > 0) {
                Place place = Place.of(definitions, path);
                shares.merge(
                        place,
                        new Share(place, sums.nanos.get(path), sums.calls.get(path)),
                        (one, other) -> new Share(
                                place, one.nanos + other.nanos, one.nanos >= other.nanos ? one.call : other.call));
            }
        }
        shares.values().stream()
                .max(Comparator.comparingLong(Share::nanos))
                .ifPresent(most -> largest.put(account, most));
    }

    public long from() {
        return from;
    }

    public long to() {
        return to;
    }

    /** Those that have calls; among chares, the processors that have logs. */
    public int ranks() {
        return ranks;
    }

    public long total() {
        return (to - from) * ranks;
    }

    /** Summed over the ranks. */
    public long of(Account account) {
        return sums[account.ordinal()];
    }

    public double shareOf(long nanos) {
        return (double) nanos / Math.max(1, total());
    }

    /** Some of the ranks' time: "2.10 s a rank, 12% of the time". */
    public String describe(long nanos) {
        return Words.duration(nanos / ranks) + " a rank, " + Words.percent(shareOf(nanos)) + " of the time";
    }

    /** Where the most of a loss is; empty for computing, and for time in no call. */
    public Optional<Share> largestIn(Account account) {
        return Optional.ofNullable(largest.get(account));
    }

    /** The ranks that compute least, and those first. */
    public List<OfRank> idlest() {
        return idlest;
    }

    /** The rank that is waited for most; empty if none is. */
    public OptionalInt mostAwaited() {
        return IntStream.range(0, caused.length)
                .filter(rank -> caused[rank] > 0)
                .reduce((one, other) -> caused[other] > caused[one] ? other : one);
    }

    public long waitingFor(int rank) {
        return caused[rank];
    }

    /** The part of the waiting that is inferred. */
    public long inferred() {
        return inferred;
    }

    /** The part of the waiting that is no wait state: for the last rank to finish, or in a hang. */
    public long waitingAtEnd() {
        return atEnd;
    }

    /** The part of the tracer's time in which ranks wait because of its pauses. */
    public long waitingForTracer() {
        return causedByTracer;
    }

    long[] computing() {
        return computing;
    }
}
