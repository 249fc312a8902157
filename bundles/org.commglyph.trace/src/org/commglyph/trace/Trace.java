package org.commglyph.trace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.commglyph.trace.store.Join;
import org.commglyph.trace.store.Layers;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.store.Table;

/** An immutable trace, mapped from its store. Any thread may read it, but none after {@link #close}. */
public final class Trace implements AutoCloseable {
    /** Raise this whenever the same input would give another store or another analysis, since both are kept. */
    public static final int STORE_VERSION = 30;

    /** What the names of the {@link Correction} and of the corrected summary begin with, in a store that has them. */
    public static final String CORRECTED = "corrected.";

    /** What all views of a trace share that have the same times. */
    private record Common(
            StoreReader store,
            Scratch scratch,
            Sections sections,
            boolean isCorrected,
            Summary summary,
            Set<Habit> habits,
            Definitions definitions,
            Locations locations,
            Nodes nodes,
            Calls calls,
            Subtotals subtotals,
            Samples samples) {
        Common(StoreReader store, Scratch scratch, Sections all, boolean isCorrected) {
            this(
                    store,
                    scratch,
                    all,
                    isCorrected,
                    all.get("summary", Summary.class),
                    Set.copyOf(all.list("habits", Habit.class)),
                    Definitions.read(all),
                    new Locations(all),
                    new Nodes(all),
                    new Calls(all),
                    new Subtotals(all.within("subtotals.")),
                    new Samples(all));
        }
    }

    private final Common common;
    /** With the joined shards, and the times as they were recorded. */
    private final Sections recorded;

    private final Clocks clocks;
    private final Optional<Topology> topology;
    private final Optional<Declared> declared;
    private final Messages messages;
    private final Actions actions;
    private final List<Slab> slabs;
    /** The sections of each slab. */
    private final List<Sections> shards;

    private final Optional<Abridgement> abridgement;

    private Trace(Common common, Sections recorded, List<Sections> shards, Clocks clocks) {
        this.common = common;
        this.recorded = recorded;
        this.clocks = clocks;
        topology = recorded.find("topology", Topology.class);
        declared = recorded.find("declared", Declared.class);
        messages = new Messages(common.sections);
        actions = new Actions(common.sections, messages, common.scratch);
        slabs = recorded.list(Shards.SLABS, Slab.class);
        this.shards = shards;
        abridgement = recorded.has("ranks")
                ? Optional.of(new Abridgement(this, recorded.list("ranks", Integer.class)))
                : Optional.empty();
    }

    private Trace(Trace whole, Slab slab, Sections shard) {
        common = whole.common;
        recorded = whole.recorded;
        clocks = whole.clocks;
        topology = whole.topology;
        declared = whole.declared;
        messages = new Messages(shard);
        actions = new Actions(shard, messages, common.scratch);
        slabs = List.of(slab);
        shards = List.of(shard);
        abridgement = Optional.empty();
    }

    /**
     * A view with no messages or collectives, which takes no time to analyse. It lives as long as this and the scratch.
     */
    public Trace withCallsOnly(Scratch scratch) {
        Table none = new Table()
                .with("ranks.firstAction", scratch.ints(ranks() + 1))
                .with("messages.sender", scratch.ints());
        return new Trace(this, new Slab(0, 0, 0, Messages.UNKNOWN_SIZE, List.of(), true), Layers.of(none, recorded));
    }

    /** In the order of time. An abridged trace has none. */
    public List<Slab> slabs() {
        return slabs;
    }

    /** A view with one slab's actions and messages, at their recorded times. It lives as long as this. */
    public Trace slab(int index) {
        return new Trace(this, slabs.get(index), shards.get(index));
    }

    /** How the slabs' actions make this trace's, for some other columns of each slab. */
    public Join joinActions(List<Sections> ofSlabs, Scratch scratch) {
        return Join.byOwner(
                IntStream.range(0, shards.size())
                        .mapToObj(slab -> Layers.of(ofSlabs.get(slab), shards.get(slab)))
                        .toList(),
                "ranks.firstAction",
                scratch);
    }

    /** A view whose times are those of the ranks' own clocks. It lives as long as this, and needs no closing. */
    public Trace asRecorded() {
        return common.isCorrected
                ? new Trace(
                        new Common(common.store, common.scratch, recorded, false),
                        recorded,
                        shards,
                        Clocks.asRecorded(false))
                : this;
    }

    /** All times are corrected as these say. */
    public Clocks clocks() {
        return clocks;
    }

    /** Opens a store, unless it is of another version or was built from an input with another stamp. */
    public static Trace open(Path file, String stamp) throws IOException {
        return of(stamped(new StoreReader(file), stamp), new Table());
    }

    /** Of a store that has yet to be given some sections. The trace closes it. */
    public static Trace of(StoreReader store, Sections unwritten) {
        Scratch scratch = new Scratch(store.folder());
        try {
            Sections stored = Layers.of(unwritten, store);
            Shards shards = new Shards(stored, scratch);
            Sections recorded = Layers.of(shards.whole, unwritten, store);
            boolean isCorrected = store.has(CORRECTED + "summary");
            Sections all =
                    isCorrected ? CorrectedTimes.over(recorded, store.within(CORRECTED), shards, scratch) : recorded;
            return new Trace(
                    new Common(store, scratch, all, isCorrected),
                    recorded,
                    shards.slabs(),
                    stored.get("clocks", Clocks.class));
        } catch (RuntimeException | Error e) {
            scratch.close();
            store.close();
            throw e;
        }
    }

    /** Marks a store as one of this version, and of an input that {@code stamp} identifies. */
    public static void writeStamp(Sink store, String stamp) {
        store.put("stamp", STORE_VERSION + " " + stamp);
    }

    public static boolean hasStamp(Sections store, String stamp) {
        return store.find("stamp", String.class).equals(Optional.of(STORE_VERSION + " " + stamp));
    }

    /** Closes and refuses one of another version, or with another stamp. */
    public static StoreReader stamped(StoreReader store, String stamp) throws IOException {
        if (!hasStamp(store, stamp)) {
            store.close();
            throw new IOException(store.file() + ": the store is out of date");
        }
        return store;
    }

    /** Whether its store has a temporary name, as that of a growing trace has. Closing then deletes it. */
    public boolean isPassing() {
        return file().toString().endsWith(".tmp");
    }

    public Summary summary() {
        return common.summary;
    }

    /** Those of its tracer. */
    public Set<Habit> habits() {
        return common.habits;
    }

    public int ranks() {
        return common.summary.ranks();
    }

    public Definitions definitions() {
        return common.definitions;
    }

    public Locations locations() {
        return common.locations;
    }

    public Nodes nodes() {
        return common.nodes;
    }

    /** The one that the program has declared for all its ranks. */
    public Optional<Topology> topology() {
        return topology;
    }

    public Optional<Declared> declared() {
        return declared;
    }

    public int rankOf(int call) {
        return common.locations.rank(common.calls.location(call));
    }

    /** When an action's call begins. One outside calls has its message's time. */
    public long startOf(int action) {
        int call = actions.call(action);
        return call != Calls.NONE
                ? common.calls.start(call)
                : !actions.kind(action).hasMessage()
                        ? common.summary.start()
                        : actions.kind(action).sends()
                                ? messages.sendTime(actions.message(action))
                                : messages.receiveTime(actions.message(action));
    }

    public long endOf(int action) {
        return actions.call(action) == Calls.NONE ? startOf(action) : common.calls.end(actions.call(action));
    }

    /** That of one of a rank's calls. */
    public int locationOf(int call, int rank) {
        return Search.first(
                        locations().first(rank) + 1, locations().first(rank + 1), next -> calls().first(next) > call)
                - 1;
    }

    public Calls calls() {
        return common.calls;
    }

    public Subtotals subtotals() {
        return common.subtotals;
    }

    public Messages messages() {
        return messages;
    }

    public Actions actions() {
        return actions;
    }

    public Samples samples() {
        return common.samples;
    }

    /** The function of a call; {@link Function#NONE} for {@link Calls#NONE}. */
    public Function function(int call) {
        return common.definitions.function(common.definitions.functionOf(common.calls.path(call)));
    }

    public boolean isCharm() {
        return common.summary.provenance().tracer().equals(Provenance.CHARM);
    }

    public Purpose purposeOf(int message) {
        return isCharm() ? Purpose.of(messages.communicator(message)) : Purpose.PROGRAM;
    }

    /** Whether it is a Charm++ summary, which has totals and time bins in place of calls. */
    public boolean isSummary() {
        return isCharm() && common.definitions.pathCount() == 1;
    }

    /** Its store's sections. Results that are among them are taken from there, and not found anew. */
    public Sections stored() {
        return recorded;
    }

    /** Empty if it has all that was recorded. */
    public Optional<Abridgement> abridgement() {
        return abridgement;
    }

    public boolean hasCallsOf(int rank) {
        return abridgement.stream().allMatch(own -> own.ranksInFull().contains(rank));
    }

    /** @throws IllegalArgumentException with what to tell the user, if it is abridged */
    public void requireAllCalls(String wish) {
        if (abridgement.isPresent()) {
            throw new IllegalArgumentException(Abridgement.refusalOf(wish));
        }
    }

    /** Whether the ranks are Charm++ chares, and after them the processors. */
    public boolean isByChare() {
        return !common.definitions.arrays().isEmpty();
    }

    /** A rank's number, or the name of its chare or processor. */
    public String nameOf(int rank) {
        return isByChare() ? common.locations.name(common.locations.first(rank)) : Integer.toString(rank);
    }

    /** "rank 7", or the name of a chare or processor. */
    public String labelOf(int rank) {
        return (isByChare() ? "" : "rank ") + nameOf(rank);
    }

    /** The store's file. */
    public Path file() {
        return common.store.file();
    }

    /** That and the shards that lie beside it. */
    public List<Path> files() {
        return common.store.files();
    }

    /** Differs between traces that differ. */
    public long checksum() {
        return common.store.checksum() + (common.isCorrected ? 1 : 0);
    }

    public Annex annex() {
        return new Annex(file(), file(), checksum());
    }

    /** Room for the columns of an analysis, beside the store. The caller closes it. */
    public Scratch newScratch() {
        return common.scratch.temporary();
    }

    @Override
    public void close() {
        common.scratch.close();
        common.store.close();
        if (isPassing() && common.store.isWhole()) {
            file().toFile().delete();
        }
    }
}
