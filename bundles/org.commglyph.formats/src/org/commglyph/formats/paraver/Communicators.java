package org.commglyph.formats.paraver;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Fields;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.store.PairIds;

/** The communicators that a .prv defines, with their members as ranks. */
final class Communicators {
    private final TraceBuilder builder;

    /** The ids in {@link Definitions}, by application and number. */
    private final Long2IntOpenHashMap ids = new Long2IntOpenHashMap();

    private final Int2ObjectOpenHashMap<int[]> members = new Int2ObjectOpenHashMap<>();

    /** The rank of the first task of each one's application. */
    private final Int2IntOpenHashMap firstRanks = new Int2IntOpenHashMap();

    /** The second side of each inter-communicator. */
    private final Int2ObjectOpenHashMap<IntOpenHashSet> seconds = new Int2ObjectOpenHashMap<>();

    Communicators(TraceBuilder builder) {
        this.builder = builder;
    }

    /** "c:application:number:size:task:task...". */
    void define(Fields fields, Header header) {
        IntUnaryOperator rankOf = task -> {
            int location = header.location(fields.integer(1), task, 1);
            return location == Header.NONE
                    ? TraceBuilder.ANY
                    : builder.locations().rankOf(location);
        };
        int[] ranks = IntStream.range(4, Math.max(4, fields.count()))
                .map(field -> rankOf.applyAsInt((int) fields.integer(field)))
                .toArray();
        int id = define(fields, ranks.length);
        members.put(id, ranks);
        firstRanks.put(id, rankOf.applyAsInt(1));
    }

    /** "i:application:number:first side:its leader:second side:its leader". */
    void defineInter(Fields fields) {
        int[] first = members.get(id(fields.integer(1), fields.integer(3)));
        int[] second = members.get(id(fields.integer(1), fields.integer(5)));
        if (first != null && second != null) {
            seconds.put(define(fields, first.length + second.length), new IntOpenHashSet(second));
        }
    }

    private int define(Fields fields, int size) {
        int id = builder.definitions().define(new Definitions.Communicator("communicator " + fields.text(2), size));
        ids.put(PairIds.pack((int) fields.integer(1), (int) fields.integer(2)), id);
        return id;
    }

    /** {@link Definitions#UNKNOWN_COMMUNICATOR} if it is not defined. */
    int id(long application, long number) {
        return ids.get(PairIds.pack((int) application, (int) number));
    }

    /** Records the collective that has just begun. {@code detail} gives the value of an event there, or else -1. */
    void record(int location, long time, TraceBuilder into, LongUnaryOperator detail) {
        int rank = into.locations().rankOf(location);
        int id = (int) Math.max(0, detail.applyAsLong(Vocabulary.COMMUNICATOR));
        long sent = detail.applyAsLong(Vocabulary.BYTES_SENT);
        long received = detail.applyAsLong(Vocabulary.BYTES_RECEIVED);
        boolean isFlagged = detail.applyAsLong(Vocabulary.ROOT) > 0;
        String operation = into.calls().function(location).inMpi().operation();
        // In these only the root's sizes are sure. The flag is on the task whose number is the root's in the
        // communicator.
        int root =
                switch (operation) {
                    case "gather", "gatherv" -> received > 0 ? rank : isFlagged ? memberAt(id, rank) : TraceBuilder.ANY;
                    case "scatter", "scatterv" -> sent > 0 ? rank : isFlagged ? memberAt(id, rank) : TraceBuilder.ANY;
                    default -> isFlagged ? rank : TraceBuilder.ANY;
                };
        // A reduction's root counts its buffer as received, and an all-to-all counts one block as sent.
        boolean countsAsReceived = operation.equals("reduce") && isFlagged || operation.matches("(neighbor_)?alltoall");
        int collective = into.records().collective(location, time);
        long bytes = countsAsReceived ? Math.max(sent, received) : sent;
        // Older versions give MPI_Reduce_scatter_block no size.
        into.amend()
                .describeCollective(
                        collective,
                        id,
                        root,
                        bytes == 0 && operation.equals("reduce_scatter_block") ? Messages.UNKNOWN_SIZE : bytes);
        IntOpenHashSet second = seconds.get(id);
        if (second != null) {
            into.amend().setSide(collective, second.contains(rank));
        }
    }

    private int memberAt(int id, int flagged) {
        int[] ranks = members.get(id);
        int place = flagged - firstRanks.get(id);
        return ranks == null ? flagged : place >= 0 && place < ranks.length ? ranks[place] : TraceBuilder.ANY;
    }
}
