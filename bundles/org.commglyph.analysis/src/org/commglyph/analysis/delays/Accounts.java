package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.AccountWalk.Sum;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Stored;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/** Where the time of the ranks' main threads goes, between two times. The accounts add up to {@link #total}. */
public final class Accounts {
    /** Of the ranks, so many are listed. */
    private static final int MOST_RANKS = 100;

    private static final int ACCOUNTS = Account.ALL.size();

    /** A place with its time in an account, and its call with the longest stretch. */
    @Stored("AccountShare")
    public record Share(Place place, long nanos, int call) {}

    /** One rank's time in each account. */
    @Stored("RankAccounts")
    public record OfRank(int rank, List<Long> nanos) {
        public long in(Account account) {
            return nanos.get(account.ordinal());
        }
    }

    private final long from;
    private final long to;
    private final int ranks;
    private final Found found;

    /** Of each active rank, in their order. */
    private final long[] computing;

    /** The waiting for each rank. */
    private final long[] caused;

    /** @param nanos by account, as is {@code largest} */
    @Stored("Accounts")
    private record Found(
            long[] nanos,
            List<Optional<Share>> largest,
            List<OfRank> idlest,
            long inferred,
            long atEnd,
            long causedByTracer) {}

    Accounts(Basis basis, long from, long to, Kept kept, Progress progress) {
        this.from = from;
        this.to = to;
        int[] active = basis.extent.active().toArray();
        ranks = ranksOf(basis.trace, active.length);
        computing = kept.longArray("computing", active.length);
        caused = kept.longArray("caused", basis.trace.ranks());
        found = kept.value("found", Found.class, () -> {
            try (Scratch room = kept.scratch().temporary()) {
                return find(basis, active, kept.aside(room), progress);
            }
        });
    }

    private Found find(Basis basis, int[] active, Kept kept, Progress progress) {
        Optional<PausedProcessors> charm =
                Optional.of(basis.trace).filter(Trace::isCharm).map(own -> new PausedProcessors(own, from, to));
        PathAccounts byPath = new PathAccounts();
        List<LongColumn> pieces = new ArrayList<>();
        Map<Sum, Long> sums = new EnumMap<>(Sum.class);
        kept.foldRanges(
                "walks",
                active.length,
                Workers.TASKS,
                "Keeping the accounts",
                progress,
                (first, end, own) ->
                        new AccountWalk(basis, charm, Arrays.copyOfRange(active, first, end), from, to, own),
                walk -> {
                    pieces.add(walk.nanos);
                    byPath.addAll(walk.paths);
                    IntStream.range(0, walk.causes.size())
                            .forEach(at -> caused[walk.causes.get(at)] += walk.caused.get(at));
                    Stream.of(Sum.values()).forEach(sum -> sums.merge(sum, walk.get(sum), Long::sum));
                });
        LongColumn byRank = kept.longs("byRank", pieces);
        long[] nanos = new long[ACCOUNTS];
        IntStream.range(0, byRank.size()).forEach(at -> nanos[at % ACCOUNTS] += byRank.get(at));
        Arrays.setAll(computing, at -> byRank.get(at * ACCOUNTS + Account.COMPUTING.ordinal()));
        ToLongFunction<Sum> total = sum -> sums.getOrDefault(sum, 0L);
        long causedByTracer = charm.map(
                        paused -> paused.settle(nanos, to - from, ranks, total.applyAsLong(Sum.BUSY_IN_PAUSES)))
                .orElse(total.applyAsLong(Sum.CAUSED_BY_TRACER));
        return new Found(
                nanos,
                Account.ALL.stream()
                        .map(account -> byPath.largestIn(account, basis.trace.definitions())
                                .filter(any -> charm.isEmpty() || account != Account.RUNTIME))
                        .toList(),
                charm.isPresent() ? List.of() : idlestOf(active, byRank),
                total.applyAsLong(Sum.INFERRED),
                total.applyAsLong(Sum.AT_END),
                causedByTracer);
    }

    private List<OfRank> idlestOf(int[] active, LongColumn byRank) {
        int[] order = IntStream.range(0, active.length).toArray();
        LongArrays.radixSortIndirect(order, computing, true);
        return IntStream.of(order)
                .limit(MOST_RANKS)
                .mapToObj(at -> new OfRank(
                        active[at],
                        IntStream.range(at * ACCOUNTS, (at + 1) * ACCOUNTS)
                                .mapToObj(byRank::get)
                                .toList()))
                .toList();
    }

    static int ranksOf(Trace trace, int active) {
        long missing = trace.summary().count(Damage.Kind.MISSING_FILE);
        return trace.definitions()
                .processors()
                .map(all -> (int) (all.end() - all.first() - missing))
                .orElse(active);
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
        return found.nanos[account.ordinal()];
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
        return found.largest.get(account.ordinal());
    }

    /** The ranks that compute least, and those first. */
    public List<OfRank> idlest() {
        return found.idlest;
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
        return found.inferred;
    }

    /** The part of the waiting that is no wait state: for the last rank to finish, or in a hang. */
    public long waitingAtEnd() {
        return found.atEnd;
    }

    /** The part of the tracer's time in which ranks wait because of its pauses. */
    public long waitingForTracer() {
        return found.causedByTracer;
    }

    long[] computing() {
        return computing;
    }
}
