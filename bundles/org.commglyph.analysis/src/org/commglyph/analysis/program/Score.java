package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntMaps;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Interned;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Search;

/**
 * One rank's acts as a row of symbols, in which loops show as repeats. A symbol is an operation and its call path, and
 * in a fine score also the first partner and the size, which tell a forward halo from a reverse one. A multigrid's
 * levels always differ.
 */
final class Score {
    /** Sizes that lie closer than this factor are one, since particles come and go. */
    static final double SAME_SIZE = 1.25;

    private static final long MIX = 0x9E3779B97F4A7C15L;

    final Run run;
    final int rank;

    private final List<Operation> all;
    private final IntColumn operations;
    private final IntColumn firstActions;
    private final IntColumn paths;
    private final IntColumn symbols;
    private final int symbolCount;
    /** For each act, the latest before it that has its symbol; or -1. */
    private final IntColumn echoes;

    /**
     * Of each prefix: a sum that is the same for the same symbols, and how many acts are reductions or {@link
     * #exchanges}.
     */
    private final LongColumn hashes;

    private final IntColumn reductions;
    private final IntColumn exchanges;

    Score(Run run, OperationFinder finder, int rank, boolean isFine, Scratch scratch) {
        this.run = run;
        this.rank = rank;
        all = finder.operations;
        operations = scratch.ints();
        firstActions = scratch.ints();
        finder.acts().forEach(rank, (operation, action) -> {
            // A sweep's stages and a worker's tasks are no iterations.
            OperationKind kind = all.get(operation).kind();
            boolean goesOn = size() > 0
                    && operations.get(size() - 1) == operation
                    && (kind == OperationKind.WAVEFRONT
                            || kind == OperationKind.MASTER_WORKER
                            || !isBegunBy(action, operation));
            if (!goesOn) {
                operations.add(operation);
                firstActions.add(action);
            }
        });
        paths = scratch.ints(size(), act -> actions().path(action(act)));
        Map<Integer, long[]> classes = sizeClasses(isFine);
        Interned<List<Integer>> known = new Interned<>();
        symbols = scratch.ints(
                size(), act -> known.idOf(symbolOf(act, classes.getOrDefault(operations.get(act), new long[0]))));
        symbolCount = known.values().size();
        echoes = scratch.ints(size());
        IntColumn latest = scratch.ints(symbolCount, symbol -> -1);
        hashes = scratch.longs(size() + 1);
        reductions = scratch.ints(size() + 1);
        exchanges = scratch.ints(size() + 1);
        for (int act = 0; act < size(); act++) {
            echoes.set(act, latest.get(symbol(act)));
            latest.set(symbol(act), act);
            hashes.set(act + 1, hashes.get(act) + hashOf(act));
            reductions.set(act + 1, reductions.get(act) + (operation(act).kind() == OperationKind.REDUCTION ? 1 : 0));
            exchanges.set(
                    act + 1,
                    exchanges.get(act)
                            + (actions().kind(action(act)).hasMessage()
                                            || operation(act).kind() == OperationKind.ALL_TO_ALL
                                    ? 1
                                    : 0));
        }
    }

    private Actions actions() {
        return run.trace().actions();
    }

    /** Not by a message within a collective. */
    private boolean isBegunBy(int action, int operation) {
        return !actions().kind(action).hasMessage() || !all.get(operation).isCollective();
    }

    private long bytesOf(int act) {
        int action = action(act);
        return actions().kind(action).hasMessage()
                ? actions().bytes(action)
                : actions().contribution(action);
    }

    /** For each operation whose sizes recur, the least size of each class. */
    private Map<Integer, long[]> sizeClasses(boolean isFine) {
        Map<Integer, Long2IntOpenHashMap> uses = new HashMap<>();
        IntStream.range(0, size())
                .filter(act -> isFine || operation(act).levels() > 1)
                .forEach(act -> uses.computeIfAbsent(operations.get(act), any -> new Long2IntOpenHashMap())
                        .addTo(bytesOf(act), 1));
        Map<Integer, long[]> classes = new HashMap<>();
        uses.forEach((operation, own) -> {
            long[] sizes = own.keySet().longStream().sorted().toArray();
            boolean recur = 2L * sizes.length <= own.values().intStream().sum();
            classes.put(
                    operation,
                    IntStream.range(0, recur ? sizes.length : 1)
                            .filter(at -> at == 0 || sizes[at] > SAME_SIZE * sizes[at - 1])
                            .mapToLong(at -> sizes[at])
                            .toArray());
        });
        return classes;
    }

    /** Where a root moves, a rank's part in the operation changes from turn to turn. */
    private List<Integer> symbolOf(int act, long[] classes) {
        int action = action(act);
        Operation operation = operation(act);
        if (actions().kind(action).hasMessage()
                && (operation.kind().isRooted() || !actions().kind(action).sends())) {
            return List.of(operation.index());
        }
        return classes.length == 0
                ? List.of(operation.index(), path(act))
                : List.of(
                        operation.index(),
                        path(act),
                        actions().kind(action).sends() ? actions().receiver(action) : 0,
                        Search.first(0, classes.length, at -> classes[at] > bytesOf(act)));
    }

    /** A barrier among other things does not count: it may only start a clock. */
    private long hashOf(int act) {
        return operation(act).kind() == OperationKind.BARRIER ? 0 : HashCommon.murmurHash3(MIX + symbol(act));
    }

    int size() {
        return operations.size();
    }

    boolean hasLayers() {
        return run.trace().habits().contains(Habit.LAYERS);
    }

    int symbolCount() {
        return symbolCount;
    }

    int symbol(int act) {
        return symbols.get(act);
    }

    Operation operation(int act) {
        return all.get(operations.get(act));
    }

    /** Whether an act is made within a call of some path. */
    boolean isWithin(int act, int path) {
        return IntStream.iterate(
                        path(act),
                        up -> up != Definitions.NONE && up >= path,
                        run.trace().definitions()::parent)
                .anyMatch(up -> up == path);
    }

    /** The call of some path in which an act is made, or {@link Calls#NONE}. */
    int callAround(int act, int path) {
        return run.trace().calls().withPath(actions().call(action(act)), path);
    }

    /** The first act from one on that is not made within its call of some path. */
    int endOfCall(int act, int path) {
        int call = callAround(act, path);
        return IntStream.range(act, size())
                .filter(later -> call == Calls.NONE || callAround(later, path) != call)
                .findFirst()
                .orElse(size());
    }

    int path(int act) {
        return paths.get(act);
    }

    int action(int act) {
        return firstActions.get(act);
    }

    /** When an act begins; after the last, when that ends. */
    long time(int act) {
        int action = action(Math.min(act, size() - 1));
        return act < size() ? run.trace().startOf(action) : run.trace().endOf(action);
    }

    /** Equal for stretches that have the same symbols equally often. */
    long tally(int from, int to) {
        return hashes.get(to) - hashes.get(from);
    }

    /** Equal for stretches that have the same symbols at all. */
    long alphabet(int from, int to) {
        long sum = 0;
        for (int act = from; act < to; act++) {
            if (echoes.get(act) < from) {
                sum += tally(act, act + 1);
            }
        }
        return sum;
    }

    /**
     * How many of some acts are made within each call path as deep as a function's callees; with none, have each
     * symbol.
     */
    Int2IntOpenHashMap parts(int from, int to, int function) {
        Int2IntOpenHashMap counts = new Int2IntOpenHashMap();
        for (int act = from; act < to; act++) {
            counts.addTo(function == Definitions.NONE ? symbol(act) : path(act), 1);
        }
        return function == Definitions.NONE ? counts : byCallee(counts, function);
    }

    private Int2IntOpenHashMap byCallee(Int2IntOpenHashMap ofPaths, int function) {
        Definitions definitions = run.trace().definitions();
        int depth = definitions.depthOf(function) + 1;
        Int2IntOpenHashMap acts = new Int2IntOpenHashMap();
        Int2IntMaps.fastForEach(ofPaths, own -> {
            int path = own.getIntKey();
            while (definitions.depthOf(path) > depth) {
                path = definitions.parent(path);
            }
            acts.addTo(path, own.getIntValue());
        });
        return acts;
    }

    /** Whether a stretch has each operation of another at least as often. */
    boolean includes(int from, int to, int otherFrom, int otherTo) {
        int[] surplus = new int[all.size()];
        IntStream.range(from, to).forEach(act -> surplus[operations.get(act)]++);
        return IntStream.range(otherFrom, otherTo).allMatch(act -> --surplus[operations.get(act)] >= 0);
    }

    /** Whether it has each of them at all, barriers apart. */
    boolean hasOperationsOf(int from, int to, int otherFrom, int otherTo) {
        BitSet own = new BitSet();
        IntStream.range(from, to).forEach(act -> own.set(operations.get(act)));
        return IntStream.range(otherFrom, otherTo).allMatch(act -> own.get(operations.get(act)) || hashOf(act) == 0);
    }

    /** How many different symbols some acts have. */
    int variety(int from, int to) {
        int count = 0;
        for (int act = from; act < to; act++) {
            count += echoes.get(act) < from ? 1 : 0;
        }
        return count;
    }

    BitSet symbols(int from, int to) {
        BitSet seen = new BitSet();
        IntStream.range(from, to).forEach(act -> seen.set(symbol(act)));
        return seen;
    }

    int reductions(int from, int to) {
        return reductions.get(to) - reductions.get(from);
    }

    /** The acts that have messages, or are all-to-alls. */
    int exchanges(int from, int to) {
        return exchanges.get(to) - exchanges.get(from);
    }

    boolean isExchange(int act) {
        return exchanges(act, act + 1) > 0;
    }

    /** The bytes of the first messages that some acts send. */
    long sent(int from, int to) {
        return IntStream.range(from, to)
                .filter(act -> actions().kind(action(act)).sends())
                .mapToLong(this::bytesOf)
                .sum();
    }

    /** How many of the acts carry more than a few numbers. */
    long large(int from, int to) {
        return IntStream.range(from, to)
                .filter(act -> bytesOf(act) > Operation.Volume.SMALL)
                .count();
    }
}
