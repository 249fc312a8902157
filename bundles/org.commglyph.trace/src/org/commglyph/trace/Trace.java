package org.commglyph.trace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.store.StoreWriter;
import org.commglyph.trace.store.Table;

/** An immutable trace, mapped from its store. Any thread may read it, but none after {@link #close}. */
public final class Trace implements AutoCloseable {
    /** Raise this whenever the same input would give another store or another analysis, since both are kept. */
    public static final int STORE_VERSION = 17;

    /** In a store whose clocks are corrected, what the names of the sections with the recorded times begin with. */
    public static final String RECORDED = "recorded.";

    private final StoreReader store;
    private final String edition;
    private final Clocks clocks;
    private final Summary summary;
    private final Set<Habit> habits;
    private final Definitions definitions;
    private final Locations locations;
    private final Nodes nodes;
    private final Optional<Topology> topology;
    private final Calls calls;
    private final Subtotals subtotals;
    private final Messages messages;
    private final Actions actions;
    private final Samples samples;
    private final Optional<Abridgement> abridgement;

    /** @param firstActions if given, they stand for the store's, and there are no messages */
    private Trace(StoreReader store, String edition, Optional<IntColumn> firstActions) {
        this.store = store;
        this.edition = edition;
        clocks = edition.isEmpty() ? store.get("clocks", Clocks.class) : Clocks.asRecorded(false);
        summary = store.get(edition + "summary", Summary.class);
        habits = Set.copyOf(store.list("habits", Habit.class));
        definitions = Definitions.read(store);
        locations = new Locations(store);
        nodes = new Nodes(store);
        topology = store.find("topology", Topology.class);
        calls = new Calls(store, edition);
        subtotals = new Subtotals(Table.read(store, edition + "subtotals."));
        messages = new Messages(store, edition, firstActions.isEmpty());
        actions = new Actions(store, firstActions.orElseGet(() -> store.ints("ranks.firstAction")), calls, messages);
        samples = new Samples(store, edition);
        abridgement = store.has("ranks") && firstActions.isEmpty()
                ? Optional.of(new Abridgement(this, store.list("ranks", Integer.class)))
                : Optional.empty();
    }

    /**
     * A view with no messages or collectives, which takes no time to analyse. It lives as long as this and the scratch.
     */
    public Trace withCallsOnly(Scratch scratch) {
        return new Trace(store, edition, Optional.of(scratch.ints(ranks() + 1)));
    }

    /** A view whose times are those of the ranks' own clocks. It lives as long as this, and needs no closing. */
    public Trace asRecorded() {
        return store.has(RECORDED + "summary") ? new Trace(store, RECORDED, Optional.empty()) : this;
    }

    /** All times are corrected as these say. */
    public Clocks clocks() {
        return clocks;
    }

    /** Opens a store, unless it is of another version or was built from an input with another stamp. */
    public static Trace open(Path file, String stamp) throws IOException {
        StoreReader store = openStore(file, stamp);
        try {
            return new Trace(store, "", Optional.empty());
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    /** Marks a store as one of this version, and of an input that {@code stamp} identifies. */
    public static void writeStamp(StoreWriter store, String stamp) {
        store.put("stamp", STORE_VERSION + " " + stamp);
    }

    /** Refuses one of another version, or with another stamp. */
    public static StoreReader openStore(Path file, String stamp) throws IOException {
        StoreReader store = new StoreReader(file);
        if (!store.find("stamp", String.class).equals(Optional.of(STORE_VERSION + " " + stamp))) {
            store.close();
            throw new IOException(file + ": the store is out of date");
        }
        return store;
    }

    /** Whether its store has a temporary name, as that of a growing trace has. Closing then deletes it. */
    public boolean isPassing() {
        return file().toString().endsWith(".tmp");
    }

    public Summary summary() {
        return summary;
    }

    /** Those of its tracer. */
    public Set<Habit> habits() {
        return habits;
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

    /** The one that the program has declared for all its ranks.  */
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
        return summary.provenance().tracer().equals(Provenance.CHARM);
    }

    public Purpose purposeOf(int message) {
        return isCharm() ? Purpose.of(messages.communicator(message)) : Purpose.PROGRAM;
    }

    /** Whether it is a Charm++ summary, which has totals and time bins in place of calls. */
    public boolean isSummary() {
        return isCharm() && definitions.pathCount() == 1;
    }

    /** Its store's sections. Results that are among them are taken from there, and not found anew. */
    public Sections stored() {
        return store;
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
