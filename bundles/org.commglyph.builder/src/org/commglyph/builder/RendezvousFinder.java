package org.commglyph.builder;

import java.util.function.Function;
import java.util.function.IntToLongFunction;
import org.commglyph.order.families.Tally;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.MpiCall;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Table;

/**
 * Finds a slab's {@link Rendezvous}. The k-th calls on a communicator belong together, if all its ranks have equally
 * many.
 */
final class RendezvousFinder {
    /** Of each call of a collective, in the order of the slab's columns. */
    private record Members(IntColumn ranks, IntColumn calls, IntColumn paths) {}

    private RendezvousFinder() {}

    /** {@code rows} are those of the records that the slab has as collectives. */
    static void addTo(Table slab, Records records, IntColumn rows, Repair repair) {
        Scratch scratch = records.scratch;
        try (Scratch room = scratch.temporary()) {
            Function<IntColumn, IntColumn> ofRows = all -> room.ints(rows.size(), member -> all.get(rows.get(member)));
            Members members =
                    new Members(ofRows.apply(records.owners), ofRows.apply(records.calls), ofRows.apply(records.paths));
            IntColumn communicators = slab.keep("rendezvous.communicator", scratch.ints());
            IntColumn collectives = number(
                    slab.ints("collectives.communicator"), members.ranks, repair.definitions(), communicators, room);
            IntColumn roots = slab.ints("collectives.root");
            IntColumn completions =
                    room.ints(rows.size(), member -> Math.max(Calls.NONE, records.completions.get(rows.get(member))));
            IntColumn sides = slab.ints("collectives.side");
            LongColumn bytes = slab.longs("collectives.bytes");
            IntColumn awaited = room.ints(collectives.size());
            IntColumn waiting = room.ints(collectives.size());
            for (int member = 0; member < collectives.size(); member++) {
                MpiCall call = repair.definitions().inMpi(members.paths.get(member));
                boolean isRoot = roots.get(member) == members.ranks.get(member);
                // On an inter-communicator a rank waits only for the other side.
                boolean binds = members.calls.get(member) >= 0
                        && sides.get(member) == Actions.NONE
                        && !(call.begins() && completions.get(member) == Calls.NONE);
                awaited.set(member, binds && isAwaited(call, isRoot, bytes.get(member)) ? collectives.get(member) : -1);
                waiting.set(member, binds && awaits(call, isRoot, bytes.get(member)) ? collectives.get(member) : -1);
            }
            keep(
                    slab,
                    "arrivals",
                    awaited,
                    members,
                    member -> repair.startOf().applyAsLong(members.calls.get(member)),
                    scratch);
            keep(
                    slab,
                    "departures",
                    waiting,
                    members,
                    member -> repair.endOf()
                            .applyAsLong(
                                    (completions.get(member) == Calls.NONE ? members.calls : completions).get(member)),
                    scratch);
        }
    }

    /** Adds each collective's communicator to a column, and returns each member's collective or -1. */
    private static IntColumn number(
            IntColumn ofMembers, IntColumn ranks, Definitions definitions, IntColumn communicators, Scratch room) {
        Tally tally = new Tally(room);
        PairIds used = new PairIds();
        IntColumn turns =
                room.ints(ranks.size(), member -> tally.count(used.idOf(0, ofMembers.get(member)), ranks.get(member)));
        int[] counts = new int[used.size()];
        int[] ids = new int[used.size()];
        for (int member = 0; member < turns.size(); member++) {
            int own = used.find(0, ofMembers.get(member));
            counts[own] = Math.max(counts[own], turns.get(member) + 1);
            ids[own] = ofMembers.get(member);
        }
        int[] firsts = new int[used.size()];
        for (int own = 0; own < ids.length; own++) {
            boolean isUsable = ids[own] != Definitions.UNKNOWN_COMMUNICATOR
                    && definitions.communicator(ids[own]).size() != 1
                    && tally.isEven(own);
            firsts[own] = isUsable ? communicators.size() : Integer.MIN_VALUE;
            for (int turn = 0; isUsable && turn < counts[own]; turn++) {
                communicators.add(ids[own]);
            }
        }
        return room.ints(
                turns.size(), member -> Math.max(-1, firsts[used.find(0, ofMembers.get(member))] + turns.get(member)));
    }

    /** Nobody need wait for a rank that puts in no data. */
    private static boolean isAwaited(MpiCall call, boolean isRoot, long bytes) {
        return call.needsAll()
                ? awaits(call, isRoot, bytes)
                : bytes > 0
                        && switch (call.operation()) {
                            case "bcast", "scatter" -> isRoot;
                            case "reduce", "gather", "gatherv", "allgatherv" -> true;
                            default -> false;
                        };
    }

    /** Whether it gets data from all that are awaited. */
    private static boolean awaits(MpiCall call, boolean isRoot, long bytes) {
        return switch (call.operation()) {
            case "bcast", "scatter", "allgatherv" -> true;
            case "reduce", "gather", "gatherv" -> isRoot;
            default -> call.needsAll() && (call.flow() == MpiCall.Flow.BARRIER || bytes != 0);
        };
    }

    private static void keep(
            Table slab,
            String name,
            IntColumn collectives,
            Members members,
            IntToLongFunction timeOf,
            Scratch scratch) {
        Buckets sorted = Buckets.sort(
                collectives.size(), slab.ints("rendezvous.communicator").size(), collectives::get, scratch);
        LongColumn times = scratch.longs(sorted.items().size(), place -> timeOf.applyAsLong(sorted.item(place)));
        for (int place = 0; place < times.size(); place++) {
            sorted.items().set(place, members.ranks.get(sorted.item(place)));
        }
        slab.with("rendezvous." + name + ".time", times).keep("rendezvous." + name, sorted);
    }
}
