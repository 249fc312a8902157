package org.commglyph.formats.digest;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Locations;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Trace;

/**
 * The part of a trace that a digest keeps: all its locations, and of a few ranks every call, action, message and
 * sample. These get ids of their own, in their old order. {@link Unpacking} reads the tables.
 */
public final class Detail {
    /** The series that any rank has, whether it is in full or not. */
    public static final String LOCATED_SERIES = "series.ofLocations";

    private final Trace trace;
    private final List<Integer> ranks;
    private final int[] calls;
    private final int[] actions;
    private final int[] messages;

    public Detail(Trace trace, Collection<Integer> chosen) {
        this.trace = trace;
        ranks = chosen.stream().distinct().sorted().toList();
        calls = ofRanks(rank -> trace.calls().first(trace.locations().first(rank)))
                .toArray();
        actions = ofRanks(trace.actions()::first).toArray();
        messages = trace.actions().messagesOf(actions).distinct().sorted().toArray();
    }

    /** The things of the ranks that are kept. {@code first} gives each rank's first. */
    private IntStream ofRanks(IntUnaryOperator first) {
        return ranks.stream().flatMapToInt(rank -> IntStream.range(first.applyAsInt(rank), first.applyAsInt(rank + 1)));
    }

    public List<Integer> ranks() {
        return ranks;
    }

    /** By their ids in the trace. */
    public IntStream actions() {
        return IntStream.of(actions);
    }

    public IntStream messages() {
        return IntStream.of(messages);
    }

    /** A call's id in the digest, or {@link Calls#NONE}. */
    public int call(int original) {
        return placeOf(original, calls);
    }

    /** An action's id in the digest, or {@link Actions#NONE}. */
    public int action(int original) {
        return placeOf(original, actions);
    }

    private static int placeOf(int original, int[] kept) {
        return Math.max(-1, Arrays.binarySearch(kept, original));
    }

    public void addTo(Digest digest) {
        digest.put("ranks", ranks);
        digest.put("summary", trace.summary());

        Definitions names = trace.definitions();
        digest.put("definitions", names.names());
        NumberTable paths = new NumberTable(3);
        IntStream.range(1, names.pathCount())
                .forEach(path -> paths.add(names.parent(path), names.functionOf(path), names.lineOf(path)));
        digest.putTable("paths", paths);
        addPlaces(digest);
        Calls all = trace.calls();
        NumberTable table = new NumberTable(6);
        IntStream.of(calls)
                .forEach(call -> table.add(
                        all.location(call),
                        all.start(call),
                        all.end(call),
                        all.path(call),
                        call(all.parent(call)),
                        all.chare(call)));
        digest.putTable("calls", table);
        addActions(digest);
        addMessages(digest);
        addSamples(digest);
    }

    private void addPlaces(Digest digest) {
        Locations all = trace.locations();
        Interned<String> names = new Interned<>();
        NumberTable locations = new NumberTable(3);
        IntStream.range(0, all.count())
                .forEach(each -> locations.add(all.rank(each), names.idOf(all.name(each)), all.isLane(each) ? 1 : 0));
        digest.putTable("locations", locations);
        digest.put("locations.names", names.values());
        Interned<String> hosts = new Interned<>("");
        NumberTable nodes = new NumberTable(1);
        IntStream.range(0, trace.ranks())
                .forEach(rank ->
                        nodes.add(hosts.idOf(trace.nodes().name(trace.nodes().of(rank)))));
        digest.putTable("nodes", nodes);
        digest.put("nodes.names", hosts.values());
    }

    private void addActions(Digest digest) {
        Actions all = trace.actions();
        NumberTable table = new NumberTable(4);
        NumberTable collectives = new NumberTable(3);
        for (int rank : ranks) {
            for (int action = all.first(rank); action < all.first(rank + 1); action++) {
                Program.Kind kind = all.kind(action);
                table.add(
                        rank,
                        kind.ordinal(),
                        call(all.call(action)),
                        kind.hasMessage() ? placeOf(all.message(action), messages) : collectives.size());
                if (kind == Program.Kind.COLLECTIVE) {
                    collectives.add(all.communicator(action), all.root(action), all.contribution(action));
                }
            }
        }
        digest.putTable("actions", table);
        digest.putTable("collectives", collectives);
    }

    private void addMessages(Digest digest) {
        Messages all = trace.messages();
        NumberTable table = new NumberTable(12);
        messages()
                .forEach(each -> table.add(
                        all.sender(each),
                        all.receiver(each),
                        all.tag(each),
                        all.communicator(each),
                        all.evidence(each).ordinal(),
                        action(all.send(each)),
                        action(all.receive(each)),
                        call(all.completingCall(each)),
                        call(all.postingCall(each)),
                        all.bytes(each),
                        all.sendTime(each),
                        all.receiveTime(each)));
        digest.putTable("messages", table);
    }

    private void addSamples(Digest digest) {
        Samples all = trace.samples();
        NumberTable table = new NumberTable(5);
        ofRanks(rank -> all.first(trace.locations().first(rank)))
                .forEach(each -> table.add(
                        all.seriesId(each),
                        all.location(each),
                        all.peer(each),
                        all.time(each),
                        Double.doubleToRawLongBits(all.value(each))));
        digest.putTable("samples", table);
        digest.put("series", all.allSeries());
        digest.put(
                LOCATED_SERIES,
                all.seriesOfLocations().map(all.allSeries()::indexOf).toList());
    }
}
