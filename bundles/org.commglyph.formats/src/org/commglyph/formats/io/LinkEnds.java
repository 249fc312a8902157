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
    private static final int NONE = -1;

    private final TraceBuilder builder;
    private final IntColumn tags;
    private final LongColumn sizes;
    /** The record of the end that came first. */
    private final IntColumn firstEnds;

    /** The record of each receive that has been posted and has yet to complete. */
    private final Int2IntOpenHashMap posts = new Int2IntOpenHashMap();

    public LinkEnds(TraceBuilder builder, Scratch scratch) {
        this.builder = builder;
        tags = scratch.ints();
        sizes = scratch.longs();
        firstEnds = scratch.ints();
    }

    private LinkEnds(LinkEnds all, TraceBuilder builder, Scratch scratch) {
        this.builder = builder;
        tags = all.tags;
        sizes = all.sizes;
        firstEnds = scratch.ints(tags.size(), link -> NONE);
    }

    /** The links so far, with neither end given, for a copy of the builder. None may be added to them. */
    public LinkEnds into(TraceBuilder copy, Scratch scratch) {
        return new LinkEnds(this, copy, scratch);
    }

    public int add(int tag, long bytes) {
        sizes.add(Math.max(Messages.UNKNOWN_SIZE, bytes));
        firstEnds.add(NONE);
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
        if (firstEnds.get(link) != NONE) {
            builder.amend().pair(send, firstEnds.get(link));
        }
        firstEnds.set(link, send);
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
        if (firstEnds.get(link) != NONE) {
            builder.amend().pair(firstEnds.get(link), receive);
        }
        if (posts.containsKey(link)) {
            builder.amend().complete(posts.remove(link), receive);
        }
        firstEnds.set(link, receive);
    }
}
