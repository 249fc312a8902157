package org.commglyph.formats.io;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.function.IntUnaryOperator;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.store.Backlog;

/**
 * Gives a builder the ends of messages that a trace has matched itself. Each end is a row of a backlog, with its tag
 * and its size as values.
 */
public final class LinkEnds {
    private final TraceBuilder builder;
    private final Backlog backlog;
    private final IntUnaryOperator linkOf;

    /** The record of each receive that has been posted and has yet to complete. */
    private final Int2IntOpenHashMap posts = new Int2IntOpenHashMap();

    /** {@code linkOf} gives the ends of one message the same number. */
    public LinkEnds(TraceBuilder builder, Backlog backlog, IntUnaryOperator linkOf) {
        this.builder = builder;
        this.backlog = backlog;
        this.linkOf = linkOf;
    }

    void send(int row, int location, long time) {
        int send = builder.records()
                .send(
                        location,
                        time,
                        builder.calls().role(location).blocks(),
                        TraceBuilder.ANY,
                        Definitions.UNKNOWN_COMMUNICATOR,
                        (int) backlog.first(row),
                        sizeOf(row));
        builder.amend().link(send, linkOf.applyAsInt(row));
    }

    /** Says which post the receive of a row's message will complete. */
    public void posted(int row, int post) {
        posts.put(linkOf.applyAsInt(row), post);
    }

    void receive(int row, int location, long time) {
        int link = linkOf.applyAsInt(row);
        int receive = builder.records()
                .receive(
                        location,
                        time,
                        TraceBuilder.ANY,
                        Definitions.UNKNOWN_COMMUNICATOR,
                        (int) backlog.first(row),
                        sizeOf(row));
        builder.amend().link(receive, link);
        if (posts.containsKey(link)) {
            builder.amend().complete(posts.remove(link), receive);
        }
    }

    private long sizeOf(int row) {
        return Math.max(Messages.UNKNOWN_SIZE, backlog.second(row));
    }
}
