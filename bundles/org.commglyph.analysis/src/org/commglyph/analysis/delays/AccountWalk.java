package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.commglyph.analysis.delays.Accounts.OfRank;
import org.commglyph.analysis.delays.Accounts.Share;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Habit;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.work.Workers;

/** Sums the stretches of some ranks for their {@link Accounts}. */
final class AccountWalk implements Ledger.Sink, Workers.Sums<AccountWalk> {
    /** Of the ranks, so many are listed. */
    private static final int MOST_RANKS = 100;

    /** The time of one account on one call path, and the first call with the longest stretch. */
    private static final class OnPath {
        long nanos;
        long longest;
        int call;

        void add(long more, long stretch, int itsCall) {
            nanos += more;
            if (stretch > longest) {
                longest = stretch;
                call = itsCall;
            }
        }
    }

    private final Basis basis;
    private final Optional<PausedProcessors> charm;
    private final boolean isExcerpt;
    private final Long2ObjectOpenHashMap<OnPath> byPath = new Long2ObjectOpenHashMap<>();
    private final long[] ofRank = new long[Account.ALL.size()];

    final long[] sums = new long[Account.ALL.size()];
    final TreeSet<OfRank> idlest = new TreeSet<>(
            Comparator.<OfRank>comparingLong(each -> each.in(Account.COMPUTING)).thenComparingInt(OfRank::rank));

    /** The waiting for each rank. */
    final Int2LongOpenHashMap caused = new Int2LongOpenHashMap();

    long inferred;
    long atEnd;
    long causedByTracer;

    /** Among chares, the computing while some tracer pauses. */
    long busyInPauses;

    AccountWalk(Basis basis, Optional<PausedProcessors> charm) {
        this.basis = basis;
        this.charm = charm;
        isExcerpt = basis.trace.habits().contains(Habit.EXCERPTS);
    }

    /** Returns the rank's computing. It is active. */
    long walk(int rank, long from, long to) {
        Arrays.fill(ofRank, 0);
        basis.ledger.walk(rank, from, to, this);
        Arrays.setAll(sums, account -> sums[account] + ofRank[account]);
        long computing = ofRank[Account.COMPUTING.ordinal()];
        if (idlest.size() < MOST_RANKS || computing < idlest.last().in(Account.COMPUTING)) {
            addIdle(new OfRank(rank, LongStream.of(ofRank).boxed().toList()));
        }
        return computing;
    }

    private void addIdle(OfRank rank) {
        idlest.add(rank);
        if (idlest.size() > MOST_RANKS) {
            idlest.pollLast();
        }
    }

    @Override
    public void add(Account account, int call, int next, int wait, long from, long to) {
        long nanos = to - from;
        ofRank[account.ordinal()] += nanos;
        if (account == Account.COMPUTING) {
            busyInPauses += charm.isPresent() ? charm.get().within(from, to) : 0;
            return;
        }
        if (account == Account.TRACER) {
            causedByTracer += call == Calls.NONE && !isExcerpt ? nanos : 0;
        } else if (account == Account.WAITING && wait >= 0) {
            caused.addTo(basis.waits.causeRank(wait), nanos);
            inferred += basis.waits.isInferred(wait) ? nanos : 0;
        } else if (account == Account.WAITING) {
            atEnd += nanos;
        }
        if (call != Calls.NONE) {
            on(PairIds.pack(account.ordinal(), basis.facts.calls.path(call))).add(nanos, nanos, call);
        }
    }

    private OnPath on(long key) {
        return byPath.computeIfAbsent(key, any -> new OnPath());
    }

    @Override
    public void addAll(AccountWalk other) {
        Arrays.setAll(sums, account -> sums[account] + other.sums[account]);
        other.idlest.forEach(this::addIdle);
        other.caused.int2LongEntrySet().fastForEach(each -> caused.addTo(each.getIntKey(), each.getLongValue()));
        other.byPath.forEach((key, more) -> on(key).add(more.nanos, more.longest, more.call));
        inferred += other.inferred;
        atEnd += other.atEnd;
        causedByTracer += other.causedByTracer;
        busyInPauses += other.busyInPauses;
    }

    Optional<Share> largestIn(Account account) {
        Map<Place, Share> shares = new LinkedHashMap<>();
        byPath.long2ObjectEntrySet().stream()
                .filter(each -> PairIds.first(each.getLongKey()) == account.ordinal())
                .sorted(Comparator.comparingLong(Long2ObjectMap.Entry::getLongKey))
                .forEach(each -> {
                    Place place = Place.of(basis.trace.definitions(), (int) each.getLongKey());
                    shares.merge(
                            place,
                            new Share(place, each.getValue().nanos, each.getValue().call),
                            (one, other) -> new Share(
                                    place,
                                    one.nanos() + other.nanos(),
                                    one.nanos() >= other.nanos() ? one.call() : other.call()));
                });
        return shares.values().stream().max(Comparator.comparingLong(Share::nanos));
    }
}
