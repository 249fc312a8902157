package org.commglyph.trace.build;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Clocks;
import org.commglyph.trace.KeptDefinitions;
import org.commglyph.trace.Series;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.digest.Digest;
import org.commglyph.trace.digest.NumberTable;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.StoreWriter;
import org.commglyph.trace.work.Progress;

/** Writes the store of a digest's {@link Detail}. The digest itself goes in too, for the analyses that it keeps. */
public final class DigestStore {
    private final Digest digest;
    private final StoreWriter store;

    private DigestStore(Digest digest, StoreWriter store) {
        this.digest = digest;
        this.store = store;
    }

    public static void write(Digest digest, Path file, Path source, String stamp, Progress progress)
            throws IOException {
        try (StoreWriter store = new StoreWriter(file, source);
                Scratch scratch =
                        new Scratch(Objects.requireNonNull(file.toAbsolutePath().getParent()))) {
            new DigestStore(digest, store).write(scratch);
            Trace.writeStamp(store, stamp);
            store.commit(progress);
        }
    }

    private void write(Scratch scratch) throws IOException {
        Summary summary = digest.get("summary", Summary.class);
        store.data("summary", summary::writeTo);
        store.data("definitions", new KeptDefinitions(KeptDefinitions.of(digest))::writeTo);
        store.data("series", out -> Series.writeAll(digest.list("series", Series.class), out));
        store.data("clocks", Clocks.asRecorded(true)::writeTo);
        digest.keepIn(store);
        store.texts("locations.names", digest.list("locations.names", String.class));
        store.texts("nodes", digest.list("nodes.names", String.class));
        ints(digest.table("nodes"), 0, "ranks.node");
        NumberTable locations = digest.table("locations");
        ints(locations, 0, "locations.rank", "locations.name", "locations.isLane");
        NumberTable calls = digest.table("calls");
        longs(calls, 1, "calls.start", "calls.end");
        ints(calls, 3, "calls.path", "calls.parent", "calls.chare");
        NumberTable actions = digest.table("actions");
        ints(actions, 1, "actions.kind", "actions.call", "actions.subject");
        NumberTable collectives = digest.table("collectives");
        ints(collectives, 0, "collectives.communicator", "collectives.root");
        longs(collectives, 2, "collectives.bytes");
        // Only waits need these, and a digest has their totals ready.
        store.ints("collectives.completing", collectives.size(), each -> Calls.NONE);
        store.ints("collectives.side", collectives.size(), each -> Actions.NONE);
        store.ints("locations.unclosed", locations.size(), each -> Calls.NONE);
        NumberTable messages = digest.table("messages");
        ints(
                messages,
                0,
                "messages.sender",
                "messages.receiver",
                "messages.tag",
                "messages.communicator",
                "messages.evidence");
        ints(messages, 5, "messages.send", "messages.receive", "messages.completing", "messages.posting");
        longs(messages, 9, "messages.bytes", "messages.sendTime", "messages.receiveTime");
        NumberTable samples = digest.table("samples");
        ints(samples, 0, "samples.series", "samples.location", "samples.peer");
        longs(samples, 3, "samples.time", "samples.value");
        // The kept plots also show series that no rank in full has. The section is optional.
        List<Integer> ofAll =
                digest.has("series.ofLocations") ? digest.list("series.ofLocations", Integer.class) : List.of();
        int[] located = IntStream.concat(
                        IntStream.range(0, samples.size()).map(samples.ints(0)),
                        ofAll.stream().mapToInt(id -> id))
                .distinct()
                .sorted()
                .toArray();
        store.ints("series.ofLocations", located.length, at -> located[at]);
        store.ints("ranks.firstLocation", summary.ranks() + 1, rank -> locations.firstAtLeast(0, rank));
        store.ints("locations.firstCall", locations.size() + 1, location -> calls.firstAtLeast(0, location));
        store.ints("ranks.firstAction", summary.ranks() + 1, rank -> actions.firstAtLeast(0, rank));
        store.ints("actions.round", scratch.ints());
        new SubtotalLog(scratch).table().writeTo(store, "subtotals");
        store.ints(
                "actions.byCall",
                Buckets.sort(actions.size(), calls.size(), actions.ints(2), scratch)
                        .items());
    }

    /** Stores a table's columns from one on, under these names. */
    private void ints(NumberTable table, int first, String... names) throws IOException {
        for (int at = 0; at < names.length; at++) {
            store.ints(names[at], table.size(), table.ints(first + at));
        }
    }

    private void longs(NumberTable table, int first, String... names) throws IOException {
        for (int at = 0; at < names.length; at++) {
            store.longs(names[at], table.size(), table.longs(first + at));
        }
    }
}
