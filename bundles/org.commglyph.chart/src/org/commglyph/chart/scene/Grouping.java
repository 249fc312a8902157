package org.commglyph.chart.scene;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Nodes;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/**
 * A division of the ranks, by which rows are sorted.
 *
 * @param groupOfRank each rank's place among {@code names}
 */
public record Grouping(String title, List<String> names, int[] groupOfRank) {
    public static final Grouping NONE = new Grouping("None", List.of(), new int[0]);

    /** More would only make a menu long. */
    private static final int MOST = 20;

    /**
     * By node, and by each set of communicators that have one size and share no rank. It takes a pass over the actions.
     */
    public static List<Grouping> offered(Trace trace) {
        List<Grouping> offered = new ArrayList<>();
        if (trace.nodes().areKnown()) {
            Interned<Integer> nodes = new Interned<>();
            int[] groups = IntStream.range(0, trace.ranks())
                    .map(rank -> nodes.idOf(trace.nodes().of(rank)))
                    .toArray();
            List<String> names = nodes.values().stream()
                    .map(node -> node == Nodes.UNKNOWN
                            ? "unknown node"
                            : trace.nodes().name(node))
                    .toList();
            offered.add(new Grouping("Node", names, groups));
        }
        List<IntArrayList> users = users(trace);
        List<IntArrayList> families = new ArrayList<>();
        List<BitSet> covered = new ArrayList<>();
        for (int id = 1; id < users.size(); id++) {
            IntArrayList own = users.get(id);
            int size = size(trace, users, id);
            int family = IntStream.range(0, families.size())
                    .filter(each -> size(trace, users, families.get(each).getInt(0)) == size
                            && own.intStream().noneMatch(covered.get(each)::get))
                    .findFirst()
                    .orElse(families.size());
            if (own.size() > 1 && size < trace.ranks() && family < MOST) {
                if (family == families.size()) {
                    families.add(new IntArrayList());
                    covered.add(new BitSet());
                }
                families.get(family).add(id);
                own.forEach(covered.get(family)::set);
            }
        }
        families.forEach(family -> offered.add(of(trace, users, family)));
        return offered;
    }

    private static int size(Trace trace, List<IntArrayList> users, int communicator) {
        return Math.max(
                trace.definitions().communicator(communicator).size(),
                users.get(communicator).size());
    }

    /** For each communicator, the ranks that send, receive or call a collective on it. */
    private static List<IntArrayList> users(Trace trace) {
        Actions actions = trace.actions();
        List<IntArrayList> users = Stream.generate(IntArrayList::new)
                .limit(trace.definitions().communicatorCount())
                .toList();
        for (int rank = 0; rank < trace.ranks() && users.size() > 1; rank++) {
            for (int action = actions.first(rank), end = actions.first(rank + 1); action < end; action++) {
                Program.Kind kind = actions.kind(action);
                IntArrayList own = users.get(
                        kind.hasMessage()
                                ? trace.messages().communicator(actions.message(action))
                                : kind == Program.Kind.COLLECTIVE
                                        ? actions.communicator(action)
                                        : Definitions.UNKNOWN_COMMUNICATOR);
                if (own.isEmpty() || own.topInt() != rank) {
                    own.add(rank);
                }
            }
        }
        return users;
    }

    private static Grouping of(Trace trace, List<IntArrayList> users, IntArrayList family) {
        int[] groups = new int[trace.ranks()];
        Arrays.fill(groups, family.size());
        IntStream.range(0, family.size())
                .forEach(group -> users.get(family.getInt(group)).forEach(rank -> groups[rank] = group));
        List<String> names = Stream.concat(
                        family.intStream().mapToObj(trace.definitions()::labelOfCommunicator), Stream.of("other ranks"))
                .toList();
        return new Grouping(
                Words.count(family.size(), "Communicator") + " of " + Words.count(size(trace, users, family.getInt(0)))
                        + " (" + names.get(0) + (family.size() > 1 ? ", …)" : ")"),
                names,
                groups);
    }
}
