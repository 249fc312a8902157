package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds the receivers of sends that do not name them, or may name wrong ones, from the receives that name their
 * senders.
 */
final class Addressing {
    private record Envelope(int sender, int communicator, int tag) {}

    /** The sends in doubt, and for each rank how many of its receives no other send explains. */
    private record Ends(IntArrayList sends, SortedMap<Integer, Integer> demand) {}

    private final Records records;
    private final Map<Envelope, Ends> doubts = new HashMap<>();

    private Addressing(Records records) {
        this.records = records;
    }

    /** Each rank's sends must be in their order. */
    static void complete(Records records) {
        Addressing all = new Addressing(records);
        for (int row = 0; row < records.size(); row++) {
            if (records.partners.get(row) == Records.DOUBTED) {
                records.partners.set(row, Records.NONE);
                all.doubts
                        .computeIfAbsent(
                                all.envelope(records.rank(row), row),
                                any -> new Ends(new IntArrayList(), new TreeMap<>()))
                        .sends
                        .add(row);
            }
        }
        if (!all.doubts.isEmpty()) {
            all.countDemand();
            all.doubts.values().forEach(all::address);
        }
    }

    private Envelope envelope(int sender, int row) {
        return new Envelope(sender, records.communicator(row), records.tag(row));
    }

    private void countDemand() {
        BitSet doubted = new BitSet();
        doubts.values().forEach(ends -> ends.sends.intStream().forEach(doubted::set));
        for (int row = 0; row < records.size(); row++) {
            if (records.kind(row).hasMessage() && records.partners.get(row) == Records.NONE && !doubted.get(row)) {
                boolean sends = records.kind(row).sends();
                Ends ends = doubts.get(envelope(sends ? records.rank(row) : records.peers.get(row), row));
                if (ends != null) {
                    ends.demand.merge(sends ? records.receiver(row) : records.rank(row), sends ? -1 : 1, Integer::sum);
                }
            }
        }
    }

    /** The named receivers stay if they are all that have demand. Else the sends go to those in turn. */
    private void address(Ends ends) {
        ends.demand.values().removeIf(count -> count <= 0);
        IntOpenHashSet named = IntOpenHashSet.toSet(ends.sends.intStream().map(records::receiver));
        if (named.containsAll(ends.demand.keySet())) {
            return;
        }
        record Turn(double when, int receiver) {}
        List<Turn> turns = ends.demand.entrySet().stream()
                .flatMap(each -> IntStream.range(0, each.getValue())
                        .mapToObj(turn -> new Turn((turn + 0.5) / each.getValue(), each.getKey())))
                .sorted(Comparator.comparingDouble(Turn::when))
                .toList();
        for (int at = 0; at < ends.sends.size(); at++) {
            records.peers.set(ends.sends.getInt(at), turns.get(at % turns.size()).receiver);
        }
    }
}
