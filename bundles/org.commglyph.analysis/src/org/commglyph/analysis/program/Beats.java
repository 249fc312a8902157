package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/** Tries the places that a rank passes among some of its acts as {@link Beat}s, and rates those that are. */
final class Beats {
    /** So many of the most frequent symbols, pairs of symbols, rows of one symbol, and functions are tried. */
    private static final int TRIED = 200;

    /** A level covers at least this share of the time of the best. */
    private static final double COVERING = 0.6;

    /** The time of a loop of input or output counts only so much, unless it is this share of all. */
    private static final double ASIDE = 0.25;

    private static final double MOST_OF_ALL = 0.7;

    /** A run with so many exchanges has them in its main loop. */
    private static final int MANY_EXCHANGES = 10;

    /** A function of the program is a better beat than one act, and several acts a worse. */
    private static final double FUNCTION_WEIGHT = 1.5;

    private static final double PHRASE_WEIGHT = 0.9;

    /** Merits are whole numbers, so many for a factor of e. */
    private static final int MERITS = 8;

    private record Rated(Beat beat, double time, double acts, double merit) {}

    private final Score score;
    private final int from;
    private final int to;
    private final Scratch scratch;
    private final List<Rated> all = new ArrayList<>();

    /** Whether no function's calls make a loop of most of the time, so that the acts alone must show it. */
    private final boolean isBare;

    /** Among the acts from one up to another. */
    Beats(Score score, int from, int to, Scratch scratch) {
        this.score = score;
        this.from = from;
        this.to = to;
        this.scratch = scratch;
        rateFunctions();
        isBare = all.stream().noneMatch(each -> each.time > Threshold.MOST * span());
        Buckets bySymbol = Buckets.sort(to - from, score.symbolCount(), at -> score.symbol(from + at), scratch);
        rateAll(placesOf(bySymbol), 1);
        if (score.hasLayers()) {
            rateAll(placesOf(bySymbol).map(Beats::burstsOf).filter(acts -> acts.length > 1), PHRASE_WEIGHT);
        }
        rateAll(placesOf(this::nextSymbol), PHRASE_WEIGHT);
        rateAll(placesOf(markingRows()), PHRASE_WEIGHT);
    }

    private long span() {
        return score.time(to) - score.time(from);
    }

    /** Those that take at least some nanoseconds, and about as much of the acts' time as any. */
    List<Beat> bestFirst(double least) {
        List<Rated> lasting =
                all.stream().filter(each -> each.beat.time(score) >= least).toList();
        Optional<Rated> longest = lasting.stream().max(Comparator.comparingDouble(Rated::time));
        List<Beat> beats = lasting.stream()
                .filter(each -> covers(each, longest.orElseThrow())
                        && (!isAside(score, each.beat) || each.beat.time(score) >= MOST_OF_ALL * span()))
                .sorted(Comparator.comparingDouble((Rated each) -> -each.merit)
                        .thenComparingInt(each -> each.beat.firstAct()))
                .map(Rated::beat)
                .toList();
        return without(without(beats, this::isRepeatedIn), this::isLeftOutOf).stream()
                .map(beat -> beats.stream()
                        .filter(rarer -> replacesATurn(rarer, beat))
                        .findFirst()
                        .map(beat::with)
                        .orElse(beat))
                .toList();
    }

    /** Nearly as much time, or nearly as many acts: a turn of the longest may span a slow part of the set-up. */
    private static boolean covers(Rated one, Rated longest) {
        return one.time >= COVERING * longest.time
                || one.time >= ASIDE * COVERING * longest.time && one.acts >= COVERING * longest.acts;
    }

    /** All but the functions that give way to another beat. */
    private static List<Beat> without(List<Beat> beats, BiPredicate<Beat, Beat> givesWay) {
        return beats.stream()
                .filter(beat -> beat.path() == Definitions.NONE
                        || beats.stream().noneMatch(other -> givesWay.test(beat, other)))
                .toList();
    }

    /** Whether another function calls it, and only now and then a second time. */
    private boolean isRepeatedIn(Beat function, Beat caller) {
        return caller.isJustRarerThan(function) && calls(caller, function);
    }

    /** Whether some turns of another beat with the same acts do without it. */
    private boolean isLeftOutOf(Beat function, Beat other) {
        return function.isJustRarerThan(other)
                && function.count() < other.count() - 1
                && function.isExact()
                && other.isExact()
                && function.tally(score) == other.tally(score)
                && (other.path() == Definitions.NONE ? hasAllBut(other, function.path()) : !calls(function, other));
    }

    /**
     * Whether each turn of a beat has the usual symbols outside a function. Then no other use of its call splits one.
     */
    private boolean hasAllBut(Beat beat, int function) {
        int[] others = IntStream.range(beat.usual()[0], beat.usual()[1])
                .filter(act -> !score.isWithin(act, function))
                .map(score::symbol)
                .toArray();
        return others.length > 1
                && beat.passes().stream()
                        .allMatch(stretch -> IntStream.range(1, stretch.length)
                                .mapToObj(turn -> score.symbols(stretch[turn - 1], stretch[turn]))
                                .allMatch(own -> IntStream.of(others).allMatch(own::get)));
    }

    private boolean calls(Beat caller, Beat callee) {
        return score.run.trace().definitions().upFrom(callee.path()).anyMatch(path -> path == caller.path());
    }

    /** Whether other messages come after one turn less than a round number, as where each 20th step sorts atoms. */
    private boolean replacesATurn(Beat rarer, Beat beat) {
        int act = rarer.usual()[0];
        if (!beat.isExact()
                || beat.count() < Periods.FEW * (rarer.count() - 1)
                || !score.isExchange(act)
                || score.isWithin(act, beat.path())
                || score.symbols(beat.usual()[0], beat.usual()[1]).get(score.symbol(act))) {
            return false;
        }
        int fixed = beat.fixedTurnsIn(rarer);
        return fixed > Periods.FEW
                && !Periods.isRound(fixed)
                && Periods.isRound(fixed + 1)
                && rarer.length() >= (fixed + 1) * beat.length();
    }

    /** That of the next act, if it differs; else -1. */
    private int nextSymbol(int act) {
        return act + 1 == to || score.symbol(act + 1) == score.symbol(act) ? -1 : score.symbol(act + 1);
    }

    /** Of the row of equal symbols that an act begins; else 0. */
    private int rowLength(int act) {
        if (act > from && score.symbol(act - 1) == score.symbol(act)) {
            return 0;
        }
        int end = act + 1;
        while (end < to && score.symbol(end) == score.symbol(act)) {
            end++;
        }
        return end - act;
    }

    /**
     * Gives an act the length of the row that it begins, or else -1. Without lines, a step may have no mark but its
     * four reductions in a row. Where rows of three, five and six are about as frequent, they are a loop's, and mark
     * nothing.
     */
    private IntUnaryOperator markingRows() {
        Long2IntOpenHashMap rows = new Long2IntOpenHashMap();
        IntStream.range(from, to)
                .filter(act -> rowLength(act) > 1)
                .forEach(act -> rows.addTo(PairIds.pack(score.symbol(act), rowLength(act)), 1));
        return act -> {
            int length = rowLength(act);
            if (length < 2) {
                return -1;
            }
            long row = PairIds.pack(score.symbol(act), length);
            long alike = LongStream.rangeClosed(row - 2, row + 2)
                    .map(rows::get)
                    .filter(count ->
                            Math.max(count, rows.get(row)) < Threshold.CLEARLY * Math.min(count, rows.get(row)))
                    .count();
            return alike < Threshold.SERIES ? length : -1;
        };
    }

    /** Where the passes over a model's layers begin, since no act may happen only once in a step. */
    private static int[] burstsOf(int[] acts) {
        int[] gaps = IntStream.range(1, acts.length)
                .map(at -> acts[at] - acts[at - 1])
                .sorted()
                .toArray();
        return IntStream.range(0, acts.length)
                .filter(at -> at == 0 || acts[at] - acts[at - 1] >= 2 * gaps[(gaps.length - 1) / 2])
                .map(at -> acts[at])
                .toArray();
    }

    /** The acts that have one symbol and one mark, if that is not negative. */
    private Stream<int[]> placesOf(IntUnaryOperator markOf) {
        PairIds places = new PairIds();
        IntColumn placeOf = scratch.ints(to - from, at -> {
            int mark = markOf.applyAsInt(from + at);
            return mark < 0 ? -1 : places.idOf(score.symbol(from + at), mark);
        });
        return placesOf(Buckets.sort(to - from, places.size(), placeOf::get, scratch));
    }

    private Stream<int[]> placesOf(Buckets buckets) {
        return IntStream.range(0, buckets.keys())
                .filter(key -> buckets.size(key) > 1)
                .boxed()
                .sorted(Comparator.comparingInt(key -> -buckets.size(key)))
                .limit(TRIED)
                .map(key ->
                        IntStream.of(buckets.toArray(key)).map(at -> at + from).toArray());
    }

    /**
     * One that only hands out or collects, or has none of the run's messages, is likely part of the input or output.
     */
    static boolean isAside(Score score, Beat beat) {
        return isInputOrOutput(score, beat)
                || score.exchanges(beat.usual()[0], beat.usual()[1]) == 0
                        && IntStream.range(0, score.size())
                                        .filter(act -> score.isExchange(act)
                                                && !score.operation(act).kind().isRooted())
                                        .limit(MANY_EXCHANGES)
                                        .count()
                                == MANY_EXCHANGES;
    }

    private static boolean isInputOrOutput(Score score, Beat beat) {
        return IntStream.range(beat.usual()[0], beat.usual()[1])
                .mapToObj(score::operation)
                .allMatch(operation -> operation.kind().isOfInputOrOutput()
                        && !operation.name().startsWith("Allgather"));
    }

    /** What speaks for it as the main loop. */
    static double timeOf(Score score, Beat beat) {
        return beat.time(score) * (isAside(score, beat) ? ASIDE : 1);
    }

    /** Of functions that go together, the first that is a beat stands for all. */
    private void rateFunctions() {
        List<FunctionBeats> taken = new ArrayList<>();
        int tried = 0;
        for (FunctionBeats each : FunctionBeats.of(score, from, to)) {
            if (taken.stream().noneMatch(each::goesWith) && tried++ < TRIED) {
                beatOf(each.acts(), each.path(), true).ifPresent(beat -> {
                    all.add(rated(beat.withoutLead(score), FUNCTION_WEIGHT + each.share(), 1));
                    taken.add(each);
                });
            }
        }
    }

    private void rateAll(Stream<int[]> places, double weight) {
        places.flatMap(acts -> beatOf(acts, Definitions.NONE, isBare).stream()).forEach(beat -> {
            Beat mended = beat.withoutScraps(score);
            double kept = (double) mended.count() / beat.count();
            if (kept > Threshold.BULK) {
                all.add(rated(mended, weight, kept));
            }
        });
    }

    private Optional<Beat> beatOf(int[] acts, int path, boolean mayBeLoose) {
        // Of a few passes the first may be a trial, with other things after it.
        return Beat.of(score, acts, path, mayBeLoose)
                .or(() -> acts.length == Threshold.SERIES
                        ? Beat.of(score, Arrays.copyOfRange(acts, 1, acts.length), path, mayBeLoose)
                        : Optional.empty())
                .filter(beat -> beat.count() > 2 || happensTwice(beat))
                // A multigrid passes each of its levels several times in a cycle.
                .filter(beat ->
                        beat.length() > 1 || score.operation(beat.usual()[0]).levels() == 1);
    }

    /**
     * Merits that differ by the noise of a turn are equal, and the beat that comes first begins the turn. A count that
     * a user may have typed is worth one more. {@code kept} is the share of its place's passes that begin a turn.
     */
    private Rated rated(Beat beat, double weight, double kept) {
        double time = timeOf(score, beat);
        return new Rated(
                beat,
                time,
                beat.acts(score),
                Math.round(MERITS * Math.log(weight * Math.sqrt(time * beat.acts(score) * kept)))
                        + (Periods.isHundreds(beat.count()) ? 2 : 1)
                        - 1 / (beat.count() * kept));
    }

    private boolean happensTwice(Beat beat) {
        int length = beat.lastAct() - beat.firstAct();
        return beat.lastAct() + length <= score.size()
                && score.exchanges(beat.firstAct(), beat.lastAct()) > 0
                && score.tally(beat.firstAct(), beat.lastAct()) == score.tally(beat.lastAct(), beat.lastAct() + length);
    }
}
