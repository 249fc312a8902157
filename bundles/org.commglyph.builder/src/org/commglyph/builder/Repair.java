package org.commglyph.builder;

import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;
import org.commglyph.trace.store.Permutation;
import org.commglyph.trace.work.Progress;

/**
 * Takes a slab's records to matched messages, with what can be inferred. Any thread may use it.
 *
 * @param isGrowing whether the trace goes on after the portion's end
 * @param startOf of a call; as is {@code endOf}
 */
record Repair(
        Definitions definitions,
        int ranks,
        Set<Habit> habits,
        Portion portion,
        boolean isGrowing,
        Blackouts blackouts,
        Optional<Consumer<Mentions>> delivery,
        IntToLongFunction startOf,
        IntToLongFunction endOf) {
    Records match(Records records, DamageLog damage, Progress progress) {
        boolean hasDoubts = false;
        for (int row = 0; row < records.size(); row++) {
            int peer = records.peers.get(row);
            int partner = records.partners.get(row);
            hasDoubts |= partner == Records.DOUBTED
                    || partner == Records.CANCELLED
                    || !isRank(peer) && records.kind(row).sends();
            if (partner >= 0 && peer != Records.INFERRED) {
                records.peers.set(row, peer == Records.GUESSED ? TraceBuilder.ANY : records.rank(partner));
            } else if (peer >= ranks && records.kind(row) == Program.Kind.RECEIVE) {
                damage.add(Damage.Kind.UNDEFINED_REFERENCE, records.rank(row), records.times.get(row));
                records.peers.set(row, TraceBuilder.ANY);
            }
        }
        Records sorted = records;
        if (hasDoubts) {
            Addressing.complete(records);
            sorted = withoutStraySends(records, damage);
        }
        if (!portion.isWhole()) {
            sorted = only(sorted, staysWithinRanks(sorted));
        }
        progress.at("Matching messages", 0);
        if (new Matching(sorted, this).run()) {
            return portion.isWhole() ? sorted : only(sorted, liesInWindow(sorted));
        }
        Records matched = Inference.complete(sorted, this, progress);
        if (habits.contains(Habit.SILENT_SENDRECVS)) {
            inferSilentEnds(matched);
        }
        return portion.isWhole() ? matched : only(matched, liesInWindow(matched));
    }

    private IntPredicate staysWithinRanks(Records records) {
        return row -> portion.holds(records.rank(row))
                && (records.kind(row) == Program.Kind.COLLECTIVE
                        || !isRank(records.peers.get(row))
                        || portion.holds(records.peers.get(row)));
    }

    /** Time is cut only after matching, which counts from the beginning. A message needs both its ends. */
    private IntPredicate liesInWindow(Records records) {
        IntPredicate inside = row -> portion.time().clamp(records.times.get(row)) == records.times.get(row);
        return row -> inside.test(row)
                && (records.partners.get(row) < 0
                        || records.kind(row) == Program.Kind.POST
                        || inside.test(records.partners.get(row)));
    }

    /** A receive whose send was inferred goes with the send before it, which stands in for that. */
    Records only(Records records, IntPredicate wanted) {
        IntPredicate kept = row -> wanted.test(row)
                && (records.partners.get(row) != Records.SILENT
                        || records.kind(row) != Program.Kind.RECEIVE
                        || row == 0
                        || wanted.test(row - 1));
        for (int row = 0; row < records.size(); row++) {
            int partner = records.partners.get(row);
            if (records.kind(row) == Program.Kind.POST && partner >= 0 && !kept.test(partner)) {
                records.partners.set(row, Records.SILENT);
            }
        }
        return records.reordered(Permutation.sort(records.size(), 1, row -> kept.test(row) ? 0 : -1, records.scratch))
                .sortedByRank(ranks);
    }

    /**
     * A send that was cancelled, or goes to no known rank, is no message. While the trace grows, its receive may yet
     * come.
     */
    private Records withoutStraySends(Records records, DamageLog damage) {
        IntPredicate isCancelled = row -> records.partners.get(row) == Records.CANCELLED;
        IntPredicate stray = row -> isCancelled.test(row)
                || !isRank(records.peers.get(row)) && records.kind(row).sends();
        int[] strays = IntStream.range(0, records.size()).filter(stray).toArray();
        IntStream.of(strays)
                .filter(row -> !isGrowing && !isCancelled.test(row))
                .forEach(row -> damage.add(Damage.Kind.UNDEFINED_REFERENCE, records.rank(row), records.times.get(row)));
        return strays.length == 0
                ? records
                : records.reordered(
                                Permutation.sort(records.size(), 1, row -> stray.test(row) ? -1 : 0, records.scratch))
                        .sortedByRank(ranks);
    }

    /** Only in a Sendrecv that has both its records. Its send then stands in for the one that is inferred. */
    private void inferSilentEnds(Records matched) {
        for (int row = 1; row < matched.size(); row++) {
            if (matched.kind(row) == Program.Kind.RECEIVE
                    && matched.kind(row - 1).sends()
                    && matched.calls.get(row) == matched.calls.get(row - 1)
                    && definitions.roleOf(matched.path(row)) == Role.SENDRECV) {
                for (int half = row - 1; half <= row; half++) {
                    if (matched.partners.get(half) == Records.NONE && isRank(matched.peers.get(half))) {
                        matched.partners.set(half, Records.SILENT);
                    }
                }
            }
        }
    }

    private boolean isRank(int peer) {
        return peer >= 0 && peer < ranks;
    }
}
