package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.formulas.Grid;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.trace.Declared;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.PairIds;

/**
 * Finds a run's process grid: the one that the trace records, or else the shortest description of who sends to whom.
 */
final class GridChooser {
    private static final int MOST_AXES = 4;

    /** Shapes are made of so many of the most frequent strides, and judged on so many of the busiest sites. */
    private static final int STRIDES = 10;

    private static final int SITES = 32;

    /** So many of the shortest descriptions are tried for a halo or a sweep. */
    private static final int TRIED = 4;

    private static final int SAMPLED_PAIRS = 1 << 16;

    private final Run run;
    private final ProcessGrid.Seating seating;
    private final List<Sends> sites;
    private final List<Sends> busiest;
    /** Those as one. */
    private final Optional<Sends> together;

    /** The pairs of those with their messages, by distance: of the sites that have names, and of all. */
    private final List<Map<Integer, List<Long2IntMap.Entry>>> byDistance;

    GridChooser(Run run, ProcessGrid.Seating seating, List<Sends> sites) {
        this.run = run;
        this.seating = seating;
        this.sites = sites;
        busiest = sites.stream()
                .filter(site -> !site.pairs.isEmpty()
                        && !ByHand.isRooted(site)
                        && site.shareOf(Kind.BUTTERFLY) < Threshold.MOST)
                .sorted(Comparator.comparingLong(site -> -site.messages))
                .limit(SITES)
                .toList();
        together = Optional.of(busiest).filter(some -> !some.isEmpty()).map(Sends::of);
        List<Sends> named = busiest.stream()
                .filter(site -> site.shareOf(Kind.IRREGULAR) < Threshold.MOST)
                .toList();
        byDistance = Stream.of(named, busiest)
                .map(some -> some.stream()
                        .flatMap(site -> site.pairs.long2IntEntrySet().stream())
                        .collect(Collectors.groupingBy(pair -> distanceOf(pair.getLongKey()))))
                .toList();
    }

    /** {@code ifUsed} keeps a proposed grid if the operations span it. */
    Optional<ProcessGrid> choose(java.util.function.Function<ProcessGrid, Optional<ProcessGrid>> ifUsed) {
        return seating.topology()
                .map(recorded -> new ProcessGrid(new Grid(recorded.lengths(), recorded.periodicAxes()), seating, true))
                .or(() -> seating.layout()
                        .map(declared -> new ProcessGrid(
                                new Grid(
                                        declared.axes().stream()
                                                .map(Declared.Axis::length)
                                                .toList(),
                                        0),
                                seating,
                                false)))
                .or(() -> propose(ifUsed))
                .or(this::ofRowsAndColumns);
    }

    /** Only by who sends to whom. */
    Optional<ProcessGrid> propose(java.util.function.Function<ProcessGrid, Optional<ProcessGrid>> ifUsed) {
        return byBrevity(Stream.concat(proposals(), proposalsForGroups()))
                .map(this::withItsPairs)
                .filter(grid -> together.stream().noneMatch(all -> new OnGrid(all, grid).hasHeavyDiagonal()))
                .flatMap(grid -> ifUsed.apply(grid).stream())
                .findFirst();
    }

    private Stream<ProcessGrid> proposals() {
        Int2LongOpenHashMap uses = new Int2LongOpenHashMap();
        busiest.forEach(site -> site.pairs
                .keySet()
                .forEach((long pair) -> uses.addTo(distanceOf(pair), 1 + site.messages / site.pairs.size())));
        int[] strides = uses.keySet()
                .intStream()
                .filter(stride -> stride > 1 && stride < seating.size() && seating.size() % stride == 0)
                .boxed()
                .sorted(Comparator.<Integer>comparingLong(stride -> -uses.get(stride.intValue()))
                        .thenComparingInt(stride -> stride))
                .limit(STRIDES)
                .mapToInt(Integer::intValue)
                .toArray();
        Stream<ProcessGrid> shapes =
                shapes(List.of(), 1, strides).filter(any -> seating.size() > 2).map(this::withItsEdges);
        return briefest(briefest(shapes).flatMap(this::withAnyEdges));
    }

    /** For blocks of ranks that few messages leave. On one axis those are rather a grid's rows. */
    private Stream<ProcessGrid> proposalsForGroups() {
        return busiest.stream()
                .filter(any -> seating.size() == run.trace().ranks())
                .map(site -> site.lines().stride() * site.lines().size())
                .filter(each -> each >= Threshold.RANKS && each < seating.size())
                .distinct()
                .sorted(Comparator.reverseOrder())
                .map(seating::inGroupsOf)
                .filter(groups -> together.orElseThrow().shareOfPairs(groups::joins) >= Threshold.BULK)
                .flatMap(groups -> new GridChooser(run, groups, sites).proposals())
                .filter(grid -> grid.axes() > 1);
    }

    private Stream<ProcessGrid> briefest(Stream<ProcessGrid> grids) {
        return byBrevity(grids).limit(TRIED);
    }

    private Stream<ProcessGrid> byBrevity(Stream<ProcessGrid> grids) {
        Map<ProcessGrid, Double> lengths = new LinkedHashMap<>();
        grids.forEach(grid -> lengths.put(
                grid,
                busiest.stream()
                        .mapToDouble(site -> site.messages * new OnGrid(site, grid).brevity())
                        .sum()));
        return lengths.entrySet().stream().sorted(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }

    /** Another operation's partners may have made an axis seem to wrap. */
    private Stream<ProcessGrid> withAnyEdges(ProcessGrid grid) {
        int periodic = grid.grid().periodicAxes();
        return IntStream.rangeClosed(0, periodic)
                .filter(some -> (some & ~periodic) == 0)
                .mapToObj(some -> new ProcessGrid(new Grid(grid.grid().lengths(), some), seating, true));
    }

    /** The shapes that begin with some lengths, whose product is {@code stride}. */
    private Stream<List<Integer>> shapes(List<Integer> lengths, int stride, int[] strides) {
        return Stream.concat(
                Stream.of(with(lengths, seating.size() / stride)),
                IntStream.of(strides)
                        .filter(next -> lengths.size() + 1 < MOST_AXES && next > stride && next % stride == 0)
                        .boxed()
                        .flatMap(next -> shapes(with(lengths, next / stride), next, strides)));
    }

    private static List<Integer> with(List<Integer> lengths, int more) {
        return Stream.concat(lengths.stream(), Stream.of(more)).toList();
    }

    /** An axis wraps if the ranks at its ends send around it about as much as all send along it. */
    private ProcessGrid withItsEdges(List<Integer> lengths) {
        ProcessGrid plain = new ProcessGrid(new Grid(lengths, 0), seating, true);
        int periodic = 0;
        for (int axis = 0; axis < lengths.size(); axis++) {
            periodic |= lengths.get(axis) > 2 && wraps(plain, axis) ? 1 << axis : 0;
        }
        return new ProcessGrid(new Grid(lengths, periodic), seating, true);
    }

    private boolean wraps(ProcessGrid grid, int axis) {
        int stride = grid.grid().stride(axis);
        int last = grid.length(axis) - 1;
        int[] places = IntStream.of(
                        busiest.isEmpty() ? new int[0] : busiest.get(0).sample())
                .filter(seating::has)
                .map(rank -> grid.coordinate(rank, axis))
                .toArray();
        long ends = IntStream.of(places)
                .filter(place -> place == 0 || place == last)
                .count();
        return byDistance.stream()
                .anyMatch(pairs -> 2.0 * messagesInLine(grid, pairs, last * stride) * (2 * places.length - ends)
                        > (double) messagesInLine(grid, pairs, stride) * ends);
    }

    private static long messagesInLine(ProcessGrid grid, Map<Integer, List<Long2IntMap.Entry>> pairs, int distance) {
        return pairs.getOrDefault(distance, List.of()).stream()
                .filter(pair -> grid.areInLine(PairIds.first(pair.getLongKey()), (int) pair.getLongKey()))
                .mapToLong(Long2IntMap.Entry::getIntValue)
                .sum();
    }

    /** In places; 0 unless both ends are on one grid. */
    private int distanceOf(long pair) {
        int sender = PairIds.first(pair);
        return seating.joins(sender, (int) pair) ? Math.abs(seating.placeOf(sender) - seating.placeOf((int) pair)) : 0;
    }

    /** An axis of two ranks follows the longer ones. If there are none, it wraps where a rank sends twice across it. */
    private ProcessGrid withItsPairs(ProcessGrid grid) {
        int[] longer = IntStream.range(0, grid.axes())
                .filter(axis -> grid.length(axis) > 2)
                .toArray();
        List<Sends> near = busiest.stream()
                .filter(site -> longer.length == 0 && new OnGrid(site, grid).mayBelong())
                .toList();
        boolean wraps = longer.length > 0
                ? IntStream.of(longer).allMatch(grid.grid()::wraps)
                : !near.isEmpty()
                        && Sends.of(near).shareOfSuccessors((one, next) -> one.partner() == next.partner())
                                > Threshold.THIRD;
        return wraps
                ? new ProcessGrid(new Grid(grid.grid().lengths(), (1 << grid.axes()) - 1), grid.seating(), true)
                : grid;
    }

    /** Teams of consecutive ranks are rows, if others cross them as columns, or a transpose turns them. */
    private Optional<ProcessGrid> ofRowsAndColumns() {
        int ranks = run.trace().ranks();
        List<Sends.Lines> all = Stream.concat(
                        sites.stream()
                                .flatMap(site -> Stream.concat(
                                        Stream.of(site),
                                        site
                                                .split(piece ->
                                                        piece.pattern.formula().teams())
                                                .stream()))
                                .filter(site -> site.messages >= 2L * ranks
                                        && (site.lines().size() > 2 || site.shareOf(Kind.EXCHANGE) < 1))
                                .sorted(Comparator.comparingLong(site -> -site.messages))
                                .map(Sends::lines),
                        Stream.concat(
                                sites.stream()
                                        .filter(site -> site.shareOf(Kind.ALL_TO_ALL) >= Threshold.GOOD_PART)
                                        .flatMap(this::linesOfRounds),
                                run.patterns().all().stream()
                                        .flatMap(pattern -> CollectiveLines.of(run, pattern).stream())))
                .filter(lines -> lines.size() > 1 && lines.size() < ranks)
                .distinct()
                .toList();
        boolean turns = sites.stream().anyMatch(site -> site.shareOf(Kind.TRANSPOSE) > Threshold.MOST);
        return chain(List.of(), 1, all)
                .or(() -> all.stream()
                        .filter(rows -> turns && rows.stride() == 1)
                        .map(rows -> List.of(rows.size(), ranks / rows.size()))
                        .findFirst())
                .filter(any -> !run.trace().isByChare())
                .map(lengths -> new ProcessGrid(new Grid(lengths, 0), seating, false));
    }

    /** One call may transpose along one axis after another. */
    private Stream<Sends.Lines> linesOfRounds(Sends site) {
        Messages messages = run.trace().messages();
        return site.pieces.stream()
                .map(piece -> piece.pattern)
                .distinct()
                .flatMapToInt(pattern ->
                        IntStream.of(run.patterns().occurrencesOf(pattern)).limit(SITES))
                .limit((long) SITES * MOST_AXES)
                .mapToObj(run.patterns().occurrences()::messages)
                .filter(ids -> ids.length >= run.trace().ranks())
                .map(ids -> Sends.Lines.of(
                        IntStream.of(ids)
                                .limit(SAMPLED_PAIRS)
                                .mapToLong(id -> PairIds.pack(messages.sender(id), messages.receiver(id)))
                                .toArray(),
                        run.trace().ranks()));
    }

    /** The longest, of lines that each begin where the one before ends. */
    private Optional<List<Integer>> chain(List<Integer> lengths, int stride, List<Sends.Lines> all) {
        return stride == run.trace().ranks()
                ? Optional.of(lengths).filter(found -> found.size() > 1)
                : all.stream()
                        .filter(lines -> lines.stride() == stride)
                        .flatMap(lines -> chain(with(lengths, lines.size()), stride * lines.size(), all).stream())
                        .max(Comparator.comparingInt(List::size));
    }
}
