package org.commglyph.formats.otf2;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.commglyph.trace.Topology;

/** An archive's Cartesian topologies, as it defines them. */
final class Topologies {
    private record Dimension(int size, boolean isPeriodic) {}

    private record Shape(int comm, int[] dimensions) {}

    private final Map<Integer, Dimension> dimensions = new HashMap<>();
    private final SortedMap<Integer, Shape> shapes = new TreeMap<>(Integer::compareUnsigned);

    /** For each topology, rows of a rank in its communicator, the number of its coordinates, and those. */
    private final Map<Integer, IntArrayList> coordinates = new HashMap<>();

    void decodeDimension(RecordStream in) throws IOException {
        int id = in.id();
        in.id(); // name
        dimensions.put(id, new Dimension(in.id(), in.u8() != 0));
    }

    void decodeTopology(RecordStream in) throws IOException {
        int id = in.id();
        in.id(); // name
        shapes.put(id, new Shape(in.id(), in.ids()));
    }

    void decodeCoordinate(RecordStream in) throws IOException {
        int topology = in.id();
        int rank = in.id();
        int[] own = in.ids();
        IntArrayList rows = coordinates.computeIfAbsent(topology, any -> new IntArrayList());
        rows.add(rank);
        rows.add(own.length);
        rows.addElements(rows.size(), own);
    }

    /**
     * Of those that give each rank one place and leave none empty, the first with the most axes.
     *
     * @param members a communicator's world ranks; none if it is not the program's
     */
    Optional<Topology> ofAll(int ranks, IntFunction<int[]> members) {
        return shapes.entrySet().stream()
                .flatMap(each -> resolve(each.getKey(), each.getValue(), ranks, members).stream())
                .max(Comparator.comparingInt(topology -> topology.lengths().size()));
    }

    private Optional<Topology> resolve(int id, Shape shape, int ranks, IntFunction<int[]> members) {
        List<Dimension> all = IntStream.of(shape.dimensions)
                .mapToObj(dimension -> dimensions.getOrDefault(dimension, new Dimension(0, false)))
                .toList();
        if (ranks < 2
                || all.stream().mapToDouble(each -> Math.max(0, each.size)).reduce(1, (a, b) -> a * b) != ranks) {
            return Optional.empty();
        }
        List<Integer> lengths = new ArrayList<>();
        int periodic = 0;
        for (int at = all.size() - 1; at >= 0; at--) {
            if (all.get(at).size > 1) {
                periodic |= all.get(at).isPeriodic ? 1 << lengths.size() : 0;
                lengths.add(all.get(at).size);
            }
        }
        int[] places = new int[ranks];
        return place(coordinates.getOrDefault(id, new IntArrayList()), all, members.apply(shape.comm), places)
                ? Optional.of(new Topology(List.copyOf(lengths), periodic, places))
                : Optional.empty();
    }

    /** Fills in the ranks' places, and says whether each has one of its own. */
    private static boolean place(IntArrayList rows, List<Dimension> all, int[] members, int[] places) {
        Arrays.fill(places, -1);
        BitSet taken = new BitSet();
        for (int row = 0; row < rows.size(); row += 2 + all.size()) {
            int member = rows.getInt(row);
            int rank = member >= 0 && member < members.length ? members[member] : -1;
            if (rank < 0 || rank >= places.length || rows.getInt(row + 1) != all.size()) {
                return false;
            }
            int place = 0;
            for (int at = 0; at < all.size(); at++) {
                int coordinate = rows.getInt(row + 2 + at);
                if (coordinate < 0 || coordinate >= all.get(at).size) {
                    return false;
                }
                place = place * all.get(at).size + coordinate;
            }
            if (places[rank] >= 0 && places[rank] != place) {
                return false;
            }
            places[rank] = place;
            taken.set(place);
        }
        return taken.cardinality() == places.length;
    }
}
