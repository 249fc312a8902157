package org.commglyph.trace;

import java.io.DataInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.commglyph.trace.digest.Digest;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.store.StoreWriter;
import org.commglyph.trace.store.Table;

/** An immutable trace, mapped from its store. Any thread may read it, but none after {@link #close}. */
public final class Trace implements AutoCloseable {
    /** Raise this whenever the same input would give another store or another analysis, since both are kept. */
    public static final int STORE_VERSION = 16;

    /** In a store whose clocks are corrected, what the names of the sections with the recorded times begin with. */
    public static final String RECORDED = "recorded.";

    private final StoreReader store;
    private final String edition;
    private final Clocks clocks;
    private final Summary summary;
    private final Definitions definitions;
    private final Locations locations;
    private final Nodes nodes;
    private final Optional<Topology> topology;
    private final Calls calls;
    private final Subtotals subtotals;
    private final Messages messages;
    private final Actions actions;
    private final Samples samples;
    private final Optional<Digest> digest;
    private final List<Integer> ranksInFull;

    private Trace(StoreReader store, String edition) throws IOException {
        this.store = store;
        this.edition = edition;
        clocks = edition.isEmpty() ? Clocks.readFrom(store.data("clocks")) : Clocks.asRecorded(false);
        summary = Summary.readFrom(store.data(edition + "summary"));
        definitions = KeptDefinitions.readFrom(store.data("definitions"));
        locations = new Locations(store);
        nodes = new Nodes(store);
        topology = store.has("topology") ? Optional.of(Topology.readFrom(store.data("topology"))) : Optional.empty();
        calls = new Calls(store, edition);
        subtotals = new Subtotals(Table.read(store, edition + "subtotals"));
        messages = new Messages(store, edition);
        actions = new Actions(store, calls, messages);
        samples = new Samples(store, edition);
        digest = Digest.keptIn(store);
        ranksInFull = digest.map(own -> own.list("ranks", Integer.class)).orElse(List.of());
    }

    private Trace(Trace whole, Scratch scratch) {
        store = whole.store;
        edition = whole.edition;
        clocks = whole.clocks;
        summary = whole.summary;
        definitions = whole.definitions;
        locations = whole.locations;
        nodes = whole.nodes;
        topology = whole.topology;
        calls = whole.calls;
        subtotals = whole.subtotals;
        samples = whole.samples;
        digest = Optional.empty();
        ranksInFull = List.of();
        messages = new Messages(whole.messages);
        actions = new Actions(whole.actions, scratch.ints(whole.ranks() + 1));
    }

    /**
     * A view with no messages or collectives, which takes no time to analyse. It lives as long as this and the scratch.
     */
    public Trace withCallsOnly(Scratch scratch) {
        return new Trace(this, scratch);
    }

    /** A view whose times are those of the ranks' own clocks. It lives as long as this, and needs no closing. */
    public Trace asRecorded() {
        try {
            return store.has(RECORDED + "summary") ? new Trace(store, RECORDED) : this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** All times are corrected as these say. */
    public Clocks clocks() {
        return clocks;
    }

    /** Opens a store, unless it is of another version or was built from an input with another stamp. */
    public static Trace open(Path file, String stamp) throws IOException {
        StoreReader store = openStore(file, stamp);
        try {
            return new Trace(store, "");
        } catch (IOException | RuntimeException e) {
            store.close();
            throw e;
        }
    }

    /** Marks a store as one of this version, and of an input that {@code stamp} identifies. */
    public static void writeStamp(StoreWriter store, String stamp) throws IOException {
        store.data("origin", out -> {
            out.writeInt(STORE_VERSION);
            out.writeUTF(stamp);
        });
    }

    /** Refuses one of another version, or with another stamp. */
    public static StoreReader openStore(Path file, String stamp) throws IOException {
        StoreReader store = new StoreReader(file);
        try {
            DataInput origin = store.data("origin");
            if (origin.readInt() != STORE_VERSION || !origin.readUTF().equals(stamp)) {
                throw new IOException(file + ": the store is out of date");
            }
            return store;
        } catch (IOException e) {
            store.close();
            throw e;
        }
    }

    /** Whether its store has a temporary name, as that of a growing trace has. Closing then deletes it. */
    public boolean isPassing() {
        return file().toString().endsWith(".tmp");
    }

    public Summary summary() {
        return summary;
    }

    public int ranks() {
        return summary.ranks();
    }

    public Definitions definitions() {
        return definitions;
    }

    public Locations locations() {
        return locations;
    }

    public Nodes nodes() {
        return nodes;
    }

    /** The one that the program has declared for all its ranks. A digest has none. */
    public Optional<Topology> topology() {
        return topology;
    }

    public int rankOf(int call) {
        return locations.rank(calls.location(call));
    }

    /** When an action's call begins. One outside calls has its message's time. */
    public long startOf(int action) {
        int call = actions.call(action);
        return call != Calls.NONE
                ? calls.start(call)
                : !actions.kind(action).hasMessage()
                        ? summary.start()
                        : actions.kind(action).sends()
                                ? messages.sendTime(actions.message(action))
                                : messages.receiveTime(actions.message(action));
    }

    public long endOf(int action) {
        return actions.call(action) == Calls.NONE ? startOf(action) : calls.end(actions.call(action));
    }

    public Calls calls() {
        return calls;
    }

    public Subtotals subtotals() {
        return subtotals;
    }

    public Messages messages() {
        return messages;
    }

    public Actions actions() {
        return actions;
    }

    public Samples samples() {
        return samples;
    }

    /** The function of a call; {@link Function#NONE} for {@link Calls#NONE}. */
    public Function function(int call) {
        return definitions.function(definitions.functionOf(calls.path(call)));
    }

    public boolean isCharm() {
        return summary.origin().tracer().equals(Origin.CHARM);
    }

    public Purpose purposeOf(int message) {
        return isCharm() ? Purpose.of(messages.communicator(message)) : Purpose.PROGRAM;
    }

    /** Whether it is a Charm++ summary, which has totals and time bins in place of calls. */
    public boolean isSummary() {
        return isCharm() && (isDigest() ? definitions.pathCount() == 1 : calls.count() == 0);
    }

    /** What it has been opened from, if that is no whole trace. Its columns then hold only the {@link #ranksInFull}. */
    public Optional<Digest> digest() {
        return digest;
    }

    public boolean isDigest() {
        return digest.isPresent();
    }

    /** Of a digest, the ranks whose calls and messages it keeps, ascending. */
    public List<Integer> ranksInFull() {
        return ranksInFull;
    }

    public boolean hasDetailOf(int rank) {
        return digest.isEmpty() || ranksInFull.contains(rank);
    }

    /** For a digest, a sentence on what it leaves out. */
    public Optional<String> abridgement() {
        return digest.map(any -> "This is a digest. Its patterns, findings and totals are of all ranks, but it keeps"
                + " the single calls and messages "
                + (ranksInFull.isEmpty()
                        ? "of none."
                        : "only of " + (isByChare() ? "" : ranksInFull.size() == 1 ? "rank " : "ranks ")
                                + ranksInFull.stream().map(this::nameOf).collect(Collectors.joining(", "))
                                + "."));
    }

    /** Whether the ranks are Charm++ chares, and after them the processors. */
    public boolean isByChare() {
        return !definitions.arrays().isEmpty();
    }

    /** A rank's number, or the name of its chare or processor. */
    public String nameOf(int rank) {
        return isByChare() ? locations.name(locations.first(rank)) : Integer.toString(rank);
    }

    /** "rank 7", or the name of a chare or processor. */
    public String labelOf(int rank) {
        return (isByChare() ? "" : "rank ") + nameOf(rank);
    }

    /** The store's file. */
    public Path file() {
        return store.file();
    }

    /** Differs between traces that differ. */
    public long checksum() {
        return store.checksum() + edition.length();
    }

    /** Room for the columns of an analysis, beside the store. The caller closes it. */
    public Scratch newScratch() {
        return new Scratch(store.folder());
    }

    @Override
    public void close() {
        store.close();
        if (isPassing()) {
            file().toFile().delete();
        }
    }
}
