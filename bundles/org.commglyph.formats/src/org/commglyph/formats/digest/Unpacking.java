package org.commglyph.formats.digest;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Clocks;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.SubtotalLog;
import org.commglyph.trace.Summary;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Schema;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sink;

/** Makes an ordinary store of a digest. Its tables become columns, and the columns that follow from those are added. */
record Unpacking(Digest digest, Sink store, Scratch scratch) {
    void write() {
        for (String name : digest.names()) {
            if (Schema.TABLES.containsKey(name)) {
                writeColumns(digest.table(name), Schema.TABLES.getOrDefault(name, List.of()));
            } else if (!name.equals(Detail.LOCATED_SERIES)) {
                store.bytes(name, digest.bytes(name));
            }
        }
        completeTrace();
        completeResults();
    }

    private void writeColumns(NumberTable table, List<String> names) {
        for (int at = 0; at < names.size(); at++) {
            if (names.get(at).endsWith(Schema.LONG)) {
                store.longs(names.get(at).replace(Schema.LONG, ""), table.size(), table.longs(at));
            } else {
                store.ints(names.get(at), table.size(), table.ints(at));
            }
        }
    }

    /** Where the rows of each rank or location begin, in a table whose first column has these. */
    private void writeStarts(String name, int owners, NumberTable table) {
        store.ints(name, owners + 1, owner -> table.firstAtLeast(0, owner));
    }

    private void completeTrace() {
        int ranks = digest.get("summary", Summary.class).ranks();
        NumberTable locations = digest.table("locations");
        NumberTable calls = digest.table("calls");
        NumberTable actions = digest.table("actions");
        int[] located = digest.get(Detail.LOCATED_SERIES, int[].class);
        store.put("clocks", Clocks.asRecorded(true));
        store.longs(
                "communicators.key",
                digest.get("definitions", Definitions.Names.class)
                        .communicators()
                        .size(),
                id -> id);
        store.ints(Detail.LOCATED_SERIES, located.length, at -> located[at]);
        writeStarts("ranks.firstLocation", ranks, locations);
        writeStarts("locations.firstCall", locations.size(), calls);
        writeStarts("ranks.firstAction", ranks, actions);
        writeStarts("ranks.firstOperation", ranks, digest.table("steps.operations"));
        IntUnaryOperator parents = calls.ints(4);
        store.ints(
                "calls.up", calls.size(), call -> parents.applyAsInt(call) < 0 ? 0 : call - parents.applyAsInt(call));
        store.ints(
                "actions.path",
                actions.size(),
                action -> actions.get(action, 2) < 0
                        ? Definitions.NONE
                        : (int) calls.get((int) actions.get(action, 2), 3));
        store.column("actions.round", scratch.ints());
        new SubtotalLog(scratch).table().writeTo(store.within("subtotals."));
        // Only waits need these, and a digest has their totals ready.
        int collectives = digest.table("collectives").size();
        store.ints("collectives.completing", collectives, each -> Calls.NONE);
        store.ints("collectives.side", collectives, each -> Actions.NONE);
        store.ints("locations.unclosed", locations.size(), each -> Calls.NONE);
    }

    /** Each occurrence is one part, and lists no messages. */
    private void completeResults() {
        NumberTable operations = digest.table("steps.operations");
        IntColumn ofAction = scratch.ints(digest.table("actions").size());
        for (int each = 0; each < operations.size(); each++) {
            for (int action = (int) operations.get(each, 1); action <= operations.get(each, 2); action++) {
                ofAction.set(action, each);
            }
        }
        store.column("actions.operation", ofAction);
        int occurrences = digest.table("occurrences").size();
        store.ints("parts.occurrence", occurrences, part -> part);
        store.column("occurrences.firstPart", scratch.ints(occurrences + 1));
        store.column("parts.firstMessage", scratch.ints(1));
        store.column("parts.messages", scratch.ints());
        store.column("parts.bytes", scratch.longs());
    }
}
