package org.commglyph.formats.projections;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.BitSet;
import org.commglyph.formats.io.Links;
import org.commglyph.trace.Damage;
import org.commglyph.trace.build.TraceBuilder;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * Matches executions to the creations that caused them. An execution names its creation by processor and event number,
 * but that alone gives false matches, so:
 *
 * <ul>
 *   <li>a thread that resumes (entry 0) or a block with no event number was not caused by a message;
 *   <li>the entry methods must agree, unless no execution with that number has the creation's, as when the runtime
 *       forwards a message;
 *   <li>a method that an inline call interrupts begins again with the same number, and that is no second delivery.
 * </ul>
 */
final class Deliveries {
    private static final int NONE = -1;
    /** As an execution's link: it has none, though it should. */
    private static final int UNMATCHED = -2;

    private final TraceBuilder builder;
    private final Scratch scratch;
    private final Links links;
    private final PairIds keys = new PairIds();
    /** For each key, its creation's entry method or {@link #NONE}. */
    private final IntColumn createdEntries;

    private final LongColumn createdBytes;

    private final IntColumn executionKeys;
    private final IntColumn executionEntries;
    private final LongColumn executors;
    private final IntColumn executionLinks;
    private final BitSet sent = new BitSet();
    private Buckets ofKey;

    private final IntColumn creationKeys;
    private int creationsGiven;
    private int executionsGiven;

    /** Is told of all creations and executions, matches them, and then is told of them again in the same order. */
    Deliveries(TraceBuilder builder, Scratch scratch) {
        creationKeys = scratch.ints();
        this.builder = builder;
        this.scratch = scratch;
        links = new Links(builder, scratch);
        createdEntries = scratch.ints();
        createdBytes = scratch.longs();

        executionKeys = scratch.ints();
        executionEntries = scratch.ints();
        executors = scratch.longs();
        executionLinks = scratch.ints();
        ofKey = Buckets.sort(0, 0, key -> key, scratch);
    }

    void create(int processor, int event, int entry, long bytes) {
        int key = key(processor, event);
        if (createdEntries.get(key) == NONE) {
            createdEntries.set(key, Math.max(0, entry));
            createdBytes.set(key, bytes);
        }
        creationKeys.add(key);
    }

    void begin(int source, int event, int entry, int location, int chare) {
        executionKeys.add(entry == 0 || event < 0 ? NONE : key(source, event));
        executionEntries.add(entry);
        executors.add(PairIds.pack(location, chare));
        executionLinks.add(NONE);
    }

    private int key(int processor, int event) {
        int key = keys.idOf(processor, event);
        if (key == createdEntries.size()) {
            createdEntries.add(NONE);
            createdBytes.add(0);
        }
        return key;
    }

    /** {@code namesChares} says whether two executions on one processor can be told apart by their chares. */
    void match(boolean namesChares) {
        ofKey = Buckets.sort(executionKeys.size(), keys.size(), executionKeys::get, scratch);
        for (int key = 0; key < keys.size(); key++) {
            int[] executions = ofKey.toArray(key);
            int created = createdEntries.get(key);
            boolean forwarded = true;
            for (int execution : executions) {
                forwarded &= executionEntries.get(execution) != created;
            }
            LongOpenHashSet served =
                    executions.length > 1 && namesChares ? new LongOpenHashSet(executions.length) : null;
            for (int execution : executions) {
                if (created == NONE) {
                    executionLinks.set(execution, UNMATCHED);
                } else if ((forwarded || executionEntries.get(execution) == created)
                        && (served == null || served.add(executors.get(execution)))) {
                    executionLinks.set(execution, links.add(executionEntries.get(execution), createdBytes.get(key)));
                }
            }
        }
    }

    /** A creation is one send for each of its deliveries. */
    void send(int location, long time) {
        int key = creationKeys.get(creationsGiven++);
        for (int place = ofKey.start(key); place < ofKey.end(key) && !sent.get(key); place++) {
            int link = executionLinks.get(ofKey.item(place));
            if (link >= 0) {
                links.send(link, location, time, false);
            }
        }
        sent.set(key);
    }

    void receive(int location, long time) {
        int link = executionLinks.get(executionsGiven++);
        if (link >= 0) {
            links.receive(link, location, time);
        } else if (link == UNMATCHED) {
            builder.damage().add(Damage.Kind.UNMATCHED_RECEIVE, builder.rankOf(location), time);
        }
    }
}
