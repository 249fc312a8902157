package org.commglyph.builder;

import org.commglyph.trace.Messages;

/** What a reader learns of a record after it has made it. Records go by the ids that {@link TraceBuilder} returned. */
public final class Amendments {
    private final Records records;

    Amendments(Records records) {
        this.records = records;
    }

    /** Says that at most so many bytes fit into a post. */
    public void limit(int post, long bytes) {
        records.bytes.set(post, bytes);
    }

    /** Says which receive a post became. */
    public void complete(int post, int receive) {
        records.partners.set(post, receive);
    }

    /** Says in which call a non-blocking send or collective completes. */
    public void completeRequest(int record, int call) {
        records.completions.set(record, call);
    }

    /** Says that a send was cancelled, or that a post receives nothing. */
    public void cancel(int record) {
        records.partners.set(record, records.kind(record).sends() ? Records.CANCELLED : Records.SILENT);
    }

    /** Says that a send's receiver is not known, or may be wrong. The receives that name its sender then decide. */
    public void doubtReceiver(int send) {
        records.partners.set(send, Records.DOUBTED);
    }

    /** Says that a record is an end of the link with that number, from 0. The other may be in another fork. */
    public void link(int end, int link) {
        records.partners.set(end, Records.LINK - Math.min(link, Integer.MAX_VALUE + Records.LINK));
    }

    /** Says of a paired receive that an earlier reading inferred all of it, or else only its sender. */
    public void doubt(int receive, boolean isWhole) {
        records.peers.set(receive, isWhole ? Records.INFERRED : Records.GUESSED);
    }

    /** Says that a send or a receive has its other end on a rank, but no record there. */
    public void implyOtherEnd(int record, int peer) {
        records.peers.set(record, peer);
        records.partners.set(record, Records.SILENT);
    }

    /** {@code bytes} is what this rank puts in: the size of its send buffer. */
    public void describeCollective(int collective, int communicator, int root, long bytes) {
        records.address(collective, root, communicator, TraceBuilder.ANY, Math.max(Messages.UNKNOWN_SIZE, bytes));
    }

    /** Says of a described collective that it is on an inter-communicator, and on which side the rank is. */
    public void setSide(int collective, boolean isSecond) {
        records.tags.set(collective, isSecond ? 1 : 0);
    }
}
