package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.LongStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Habit;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.LongColumn;

/** Sums the stretches of some ranks for their {@link Accounts}. */
final class AccountWalk implements Ledger.Sink {
    /** What is summed besides the accounts. */
    enum Sum {
        INFERRED,
        AT_END,
        CAUSED_BY_TRACER,

        /** Among chares, the computing while some tracer pauses. */
        BUSY_IN_PAUSES
    }

    private final Basis basis;
    private final Optional<PausedProcessors> charm;
    private final boolean isExcerpt;
    private final PathAccounts byPath = new PathAccounts();
    private final Int2LongOpenHashMap byCause = new Int2LongOpenHashMap();
    private final long[] ofRank = new long[Account.ALL.size()];
    private final long[] sums;

    /** Rank after rank, the time in each account. */
    final LongColumn nanos;

    /** The ranks that are waited for, and for how long. */
    final IntColumn causes;

    final LongColumn caused;

    /** As {@link PathAccounts#writeTo} has them. */
    final LongColumn paths;

    /** The ranks are active. */
    AccountWalk(Basis basis, Optional<PausedProcessors> charm, int[] ranks, long from, long to, Kept kept) {
        this.basis = basis;
        this.charm = charm;
        isExcerpt = basis.trace.habits().contains(Habit.EXCERPTS);
        sums = kept.longArray("sums", Sum.values().length);
        nanos = kept.longs("nanos");
        causes = kept.ints("causes");
        caused = kept.longs("caused");
        paths = kept.longs("paths");
        if (kept.isNew()) {
            for (int rank : ranks) {
                Arrays.fill(ofRank, 0);
                basis.ledger.walk(rank, from, to, this);
                LongStream.of(ofRank).forEach(nanos::add);
            }
            byCause.int2LongEntrySet().fastForEach(each -> {
                causes.add(each.getIntKey());
                caused.add(each.getLongValue());
            });
            byPath.writeTo(paths);
        }
    }

    @Override
    public void add(Account account, int call, int next, int wait, long from, long to) {
        long time = to - from;
        ofRank[account.ordinal()] += time;
        if (account == Account.COMPUTING) {
            sums[Sum.BUSY_IN_PAUSES.ordinal()] +=
                    charm.isPresent() ? charm.get().within(from, to) : 0;
            return;
        }
        if (account == Account.TRACER) {
            sums[Sum.CAUSED_BY_TRACER.ordinal()] += call == Calls.NONE && !isExcerpt ? time : 0;
        } else if (account == Account.WAITING && wait >= 0) {
            byCause.addTo(basis.waits.causeRank(wait), time);
            sums[Sum.INFERRED.ordinal()] += basis.waits.isInferred(wait) ? time : 0;
        } else if (account == Account.WAITING) {
            sums[Sum.AT_END.ordinal()] += time;
        }
        if (call != Calls.NONE) {
            byPath.add(account, basis.facts.calls.path(call), call, time);
        }
    }

    long get(Sum sum) {
        return sums[sum.ordinal()];
    }
}
