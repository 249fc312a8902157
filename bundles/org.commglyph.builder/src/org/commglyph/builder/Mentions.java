package org.commglyph.builder;

import java.util.function.Consumer;
import java.util.function.IntBinaryOperator;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Purpose;
import org.commglyph.trace.store.Capacity;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/**
 * The records of a trace that does not say where a message goes, rank after rank. A send mentions a link of its own
 * rank, and a receive one of its peer; as its size it has its chare. A reader's rule makes messages of them once all
 * are known.
 */
public final class Mentions {
    private final Records records;

    private final IntBinaryOperator chares;
    private final DamageLog damage;

    /** The ends of the messages, and the first of them that each row has. */
    private Records delivered;

    private IntColumn firstEnds;

    /** {@code chares} gives the trace's id for a rank's own. */
    Mentions(Records records, IntBinaryOperator chares, DamageLog damage) {
        this.records = records;
        this.chares = chares;
        this.damage = damage;
        delivered = new Records(records.scratch);
        firstEnds = records.scratch.ints();
    }

    Records deliverBy(Consumer<Mentions> rule) {
        rule.accept(this);
        return delivered;
    }

    public int ranks() {
        return records.ranks();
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

    /** The rank whose link a receive mentions. */
    public int sender(int receive) {
        return records.peers.get(receive);
    }

    /** Negative if it has none. */
    public int link(int row) {
        return records.linkOf(row);
    }

    /** Of a receive, the id in the trace's definitions. */
    public int chare(int row) {
        return chares.applyAsInt(rank(row), (int) records.bytes(row));
    }

    /** Makes room for the messages, of which each row has so many ends. */
    public void expect(IntColumn ends) {
        firstEnds = scratch().ints(size() + 1);
        for (int row = 0; row < size(); row++) {
            firstEnds.set(row + 1, Capacity.of((long) firstEnds.get(row) + ends.get(row), 1, "record"));
        }
        delivered = new Records(scratch().ints(ranks() + 1, rank -> firstEnds.get(records.first(rank))), scratch());
    }

    /** Adds one of a send's messages, which count from 0. It has the tag of its receive. Any thread may. */
    public void add(int send, int number, int receive, Purpose purpose) {
        int start = firstEnds.get(send) + number;
        int end = firstEnds.get(receive);
        delivered.copy(start, records, send);
        delivered.copy(end, records, receive);
        delivered.address(start, TraceBuilder.ANY, purpose.ordinal(), tag(receive), records.bytes(send));
        delivered.address(end, TraceBuilder.ANY, purpose.ordinal(), tag(receive), records.bytes(send));
        delivered.pair(start, end);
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
