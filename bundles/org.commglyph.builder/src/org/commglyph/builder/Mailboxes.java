package org.commglyph.builder;

import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/** Queues of sends, from which a receive takes the first that fits. A send that has found its receive drops out. */
final class Mailboxes {
    private final Records records;
    private final PairIds queues = new PairIds();
    private final IntColumn heads;
    private final IntColumn tails;
    private final IntColumn sends;
    private final IntColumn next;

    Mailboxes(Records records, Scratch scratch) {
        this.records = records;
        heads = scratch.ints();
        tails = scratch.ints();
        sends = scratch.ints();
        next = scratch.ints();
    }

    void add(int send) {
        append(send, key(TraceBuilder.ANY, TraceBuilder.ANY));
        append(send, key(TraceBuilder.ANY, records.tag(send)));
        append(send, key(records.rank(send), TraceBuilder.ANY));
    }

    /** The first send that a post, or a receive which lacks its sender or its tag, could take; or none. */
    int firstFor(int receive) {
        int queue = queues.find(records.rank(receive), key(records.peers.get(receive), records.tag(receive)));
        if (queue < 0) {
            return Records.NONE;
        }
        int node = heads.get(queue);
        while (node != Records.NONE && !records.isUnmatchedSend(sends.get(node))) {
            node = next.get(node);
        }
        heads.set(queue, node);
        return node == Records.NONE ? node : sends.get(node);
    }

    /** Tags are at least 0, which leaves the negative numbers for "any" and for the senders. */
    private static int key(int sender, int tag) {
        return sender == TraceBuilder.ANY ? Math.max(-1, tag) : -2 - sender;
    }

    private void append(int send, int key) {
        int queue = queues.idOf(records.receiver(send), key);
        int node = sends.add(send);
        next.add(Records.NONE);
        if (queue == heads.size()) {
            heads.add(Records.NONE);
            tails.add(Records.NONE);
        }
        if (heads.get(queue) == Records.NONE) {
            heads.set(queue, node);
        } else {
            next.set(tails.get(queue), node);
        }
        tails.set(queue, node);
    }
}
