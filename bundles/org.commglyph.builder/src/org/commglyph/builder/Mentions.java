package org.commglyph.builder;

import java.util.function.Consumer;
import java.util.function.IntBinaryOperator;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Purpose;
import org.commglyph.trace.store.Scratch;

/**
 * The records of a trace that does not say where a message goes, rank after rank. A send mentions a link of its own
 * rank, and a receive one of its peer; as its size it has its chare. A reader's rule makes messages of them once all
 * are known.
 */
public final class Mentions {
    private final Records records;
    private final Records delivered;
    private final IntBinaryOperator chares;
    private final DamageLog damage;

    /** {@code chares} gives the trace's id for a rank's own. */
    Mentions(Records records, IntBinaryOperator chares, DamageLog damage) {
        this.records = records;
        this.chares = chares;
        this.damage = damage;
        delivered = new Records(records.scratch);
    }

    Records deliverBy(Consumer<Mentions> rule) {
        rule.accept(this);
        return delivered.sortedByRank(records.ranks());
    }

    public int size() {
        return records.size();
    }

    public boolean isReceive(int row) {
        return !records.kind(row).sends();
    }

    public int rank(int row) {
        return records.rank(row);
    }

    public int call(int row) {
        return records.calls.get(row);
    }

    public int tag(int row) {
        return records.tag(row);
    }

    /** The rank whose link it is. */
    public int sender(int row) {
        return isReceive(row) ? records.peers.get(row) : rank(row);
    }

    /** Negative if it has none. */
    public int link(int row) {
        return records.linkOf(row);
    }

    /** Of a receive, the id in the trace's definitions. */
    public int chare(int row) {
        return chares.applyAsInt(rank(row), (int) records.bytes(row));
    }

    /** Adds the end of a message at a row, and returns its id. The message has the tag of its receive. */
    public int add(int row, int send, int receive, Purpose purpose) {
        int end = delivered.add(rank(row), records.kind(row), call(row), records.path(row), records.times.get(row));
        delivered.address(end, TraceBuilder.ANY, purpose.ordinal(), tag(receive), records.bytes(send));
        return end;
    }

    public void pair(int one, int other) {
        delivered.pair(one, other);
    }

    public void reportUnmatched(int receive) {
        damage.add(Damage.Kind.UNMATCHED_RECEIVE, rank(receive), records.times.get(receive));
    }

    public DamageLog damage() {
        return damage;
    }

    /** It lasts until the slab is written. */
    public Scratch scratch() {
        return records.scratch;
    }
}
