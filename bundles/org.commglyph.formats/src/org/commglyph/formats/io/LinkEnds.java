package org.commglyph.formats.io;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;

/** Messages that a trace has matched itself, while their two ends go to the builder at different times. */
public final class LinkEnds {

    private final TraceBuilder builder;
    private final IntColumn tags;
    private final LongColumn sizes;

    /** The record of each receive that has been posted and has yet to complete. */
    private final Int2IntOpenHashMap posts = new Int2IntOpenHashMap();

    public LinkEnds(TraceBuilder builder, Scratch scratch) {
        this(builder, scratch.ints(), scratch.longs());
    }

    private LinkEnds(TraceBuilder builder, IntColumn tags, LongColumn sizes) {
        this.builder = builder;
        this.tags = tags;
        this.sizes = sizes;
    }

    /** The links so far, for a fork or a copy of the builder. None may be added to them. */
    public LinkEnds into(TraceBuilder other) {
        return new LinkEnds(other, tags, sizes);
    }

    public int add(int tag, long bytes) {
        sizes.add(Math.max(Messages.UNKNOWN_SIZE, bytes));

        return tags.add(tag);
    }

    public void send(int link, int location, long time) {
        send(link, location, time, builder.calls().role(location).blocks());
    }

    public void send(int link, int location, long time, boolean blocking) {
        int send = builder.records()
                .send(
                        location,
                        time,
                        blocking,
                        TraceBuilder.ANY,
                        Definitions.UNKNOWN_COMMUNICATOR,
                        tags.get(link),
                        sizes.get(link));
        builder.amend().link(send, link);
    }

    /** Says which post a link's receive will complete. */
    public void posted(int link, int post) {
        posts.put(link, post);
    }

    public void receive(int link, int location, long time) {
        int receive = builder.records()
                .receive(
                        location,
                        time,
                        TraceBuilder.ANY,
                        Definitions.UNKNOWN_COMMUNICATOR,
                        tags.get(link),
                        sizes.get(link));
        builder.amend().link(receive, link);
        if (posts.containsKey(link)) {
            builder.amend().complete(posts.remove(link), receive);
        }
    }
}
