package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.Search;

/**
 * A place in the code that a rank passes again and again, with much the same acts in between. Real loops do not repeat
 * exactly, so a beat bears with odd turns, and only a long row of them ends it.
 *
 * @param passes of each stretch in which it goes on, the acts at which its turns begin
 * @param path the call path of the program's function that is the beat; else {@link Definitions#NONE}
 * @param usual the first act of a turn of the commonest sort, and the act after its last
 * @param steadiness the share of its turns that are of that sort
 * @param isExact whether those have the same acts equally often, and not only the same acts
 */
record Beat(List<int[]> passes, int path, int[] usual, double steadiness, boolean isExact) {
    /** The beats of one level are passed about equally often: a lesser count is more than this share of the greater. */
    static final double SAME_LEVEL = 0.6;

    /** Either so many turns are of one sort, or like the one before, as where sizes drift. */
    private static final double STEADY = 0.6;

    /** With so many turns exactly alike, no looser likeness is tried. */
    private static final double EXACT_ENOUGH = 0.7;

    /** A sort of turn that is so frequent belongs to the loop. */
    private static final double COMMON = 0.15;

    /** Turns that belong to it take at least this share of its time. */
    private static final double FILLING = 0.2;

    /** Odd turns end a stretch once they outnumber the others by so many, or by one in so many of all. */
    private static final int PATIENCE = 4;

    private static final int TURNS_PER_PATIENCE = 20;

    /** An odd turn that is so many times as long as the usual one counts so many times. */
    private static final int LONG = 3;
    /** The share of usual turns where every second does more, less some at the ends. */
    private static final double EVERY_SECOND = 0.4;

    /** Without a function, so many passes must show that a loose likeness is no chance. */
    private static final int FEWEST_LOOSE = 5;

    /** Empty if the turns between some acts are not alike. */
    static Optional<Beat> of(Score score, int[] acts, int path, boolean mayBeLoose) {
        if (acts.length < 2) {
            return Optional.empty();
        }
        // Of a few turns of a solver, some are equally long by chance.
        Optional<Beat> exact = of(score, acts, path, Likeness.TALLY);
        return exact.filter(beat ->
                        beat.steadiness > EXACT_ENOUGH || path != Definitions.NONE || beat.count() == acts.length)
                .or(() -> acts.length > Threshold.SERIES
                        ? of(score, acts, path, Likeness.ALPHABET)
                                .filter(beat -> exact.isEmpty() || beat.steadiness == 1)
                        : Optional.empty())
                .or(() -> exact)
                .or(() -> mayBeLoose && acts.length > Threshold.SERIES
                        ? of(score, acts, path, Likeness.LOOSE)
                                .filter(beat -> path != Definitions.NONE
                                        || beat.count() >= FEWEST_LOOSE && beat.steadiness >= Threshold.BULK)
                        : Optional.empty());
    }

    private static Optional<Beat> of(Score score, int[] acts, int path, Likeness likeness) {
        boolean isExact = likeness == Likeness.TALLY;
        long[] sorts = likeness.sortsOf(score, acts, path);
        Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
        LongStream.of(sorts).forEach(sort -> counts.addTo(sort, 1));
        int usual = IntStream.range(0, sorts.length)
                .reduce((one, other) -> counts.get(sorts[other]) > counts.get(sorts[one]) ? other : one)
                .orElseThrow();
        double steadiness = (double) counts.get(sorts[usual]) / sorts.length;
        long likeTheLast = IntStream.range(1, sorts.length)
                .filter(turn -> sorts[turn] == sorts[turn - 1])
                .count();
        int length = acts[usual + 1] - acts[usual];
        IntPredicate isUsual = turn -> sorts[turn] == sorts[usual]
                || turn > 0 && sorts[turn] == sorts[turn - 1]
                || turn + 1 < sorts.length && sorts[turn] == sorts[turn + 1];
        boolean isSteady = steadiness >= STEADY && (likeTheLast > 0 || sorts.length < Threshold.SERIES)
                || likeTheLast >= STEADY * sorts.length;
        if (!isSteady && !(isExact && onlyAdd(score, acts, usual, steadiness))) {
            return Optional.empty();
        }
        // Later turns may do less, as a factorisation's last do. Those that do so only earlier are trials.
        LongSet later = LongOpenHashSet.toSet(Arrays.stream(sorts, usual, sorts.length));
        IntPredicate hasAll = turn -> score.hasOperationsOf(acts[turn], acts[turn + 1], acts[usual], acts[usual + 1]);
        // A solver that mixes its earlier results has fewer of them at first.
        IntPredicate isAlmost = turn -> isExact
                && acts[turn + 1] - acts[turn] < length
                && acts[turn + 1] - acts[turn] > Threshold.NEARLY_ALL * length;
        IntPredicate isRegular = turn -> sorts[turn] == sorts[usual]
                || isAlmost.test(turn) && hasAll.test(turn)
                || (counts.get(sorts[turn]) >= Math.max(2, COMMON * sorts.length) || isUsual.test(turn))
                        && (later.contains(sorts[turn]) || hasAll.test(turn));
        // A burst of calls is no loop over the time between the bursts.
        long regularTime = IntStream.range(0, sorts.length)
                .filter(isUsual)
                .mapToLong(turn -> score.time(acts[turn + 1]) - score.time(acts[turn]))
                .sum();
        List<int[]> passes = path != Definitions.NONE
                ? List.of(endsWithTest(score, acts, usual, path) ? Arrays.copyOf(acts, acts.length - 1) : acts)
                : stretches(
                        score,
                        acts,
                        usual,
                        turn -> isRegular.test(turn)
                                ? 1
                                : acts[turn + 1] - acts[turn] > LONG * (length + 2) ? -LONG : -1);
        return Optional.of(new Beat(passes, path, new int[] {acts[usual], acts[usual + 1]}, steadiness, isExact))
                .filter(beat -> !passes.isEmpty() && regularTime + beat.count() >= FILLING * beat.time(score));
    }

    /** Whether a function is the loop's condition: it has little of a turn, and the loop begins and ends with it. */
    private static boolean endsWithTest(Score score, int[] acts, int usual, int path) {
        int own = score.endOfCall(acts[usual], path) - acts[usual];
        if (own == 0 || 2 * own >= acts[usual + 1] - acts[usual] || acts.length <= Threshold.SERIES) {
            return false;
        }
        int next = score.endOfCall(acts[acts.length - 1], path);
        BitSet symbols = score.symbols(acts[0], acts[acts.length - 1]);
        return IntStream.concat(IntStream.of(acts[0] - 1), IntStream.range(next, next + acts[usual + 1] - acts[usual]))
                .noneMatch(act -> act >= 0 && act < score.size() && symbols.get(score.symbol(act)));
    }

    /** Whether nearly all turns are the usual one with less than as much again, as where every second does more. */
    private static boolean onlyAdd(Score score, int[] acts, int usual, double steadiness) {
        return steadiness >= EVERY_SECOND
                && acts.length > Threshold.SERIES + 1
                && IntStream.range(1, acts.length)
                                .filter(turn -> acts[turn] - acts[turn - 1] < 2 * (acts[usual + 1] - acts[usual])
                                        && score.includes(acts[turn - 1], acts[turn], acts[usual], acts[usual + 1]))
                                .count()
                        >= Threshold.NEARLY_ALL * (acts.length - 1);
    }

    /** Each begins and ends with turns that gain. Short ones beside longer ones are trials before the real thing. */
    private static List<int[]> stretches(Score score, int[] acts, int usual, IntUnaryOperator gain) {
        List<int[]> found = new ArrayList<>();
        int turns = acts.length - 1;
        int patience = Math.max(PATIENCE, turns / TURNS_PER_PATIENCE);
        for (int first = 0; first < turns; first++) {
            if (gain.applyAsInt(first) > 0) {
                int last = reach(first, turns - 1, patience, gain);
                int begin = trimmed(first, last, gain);
                // A loop's first and last turns may do something more too, if some of its other turns do.
                int[] odd = IntStream.rangeClosed(begin, last)
                        .filter(turn -> gain.applyAsInt(turn) < 0)
                        .toArray();
                int longest = IntStream.of(odd)
                        .map(turn -> acts[turn + 1] - acts[turn])
                        .max()
                        .orElse(0);
                IntPredicate fits = turn -> acts[turn + 1] - acts[turn] <= (1 + Threshold.GOOD_PART) * longest
                        && IntStream.concat(IntStream.of(usual), IntStream.of(odd))
                                .anyMatch(other ->
                                        score.includes(acts[turn], acts[turn + 1], acts[other], acts[other + 1]));
                if (begin == 1
                        && fits.test(0)
                        && IntStream.of(odd)
                                .anyMatch(turn -> score.includes(acts[turn], acts[turn + 1], acts[0], acts[1]))) {
                    begin = 0;
                }
                while (last + 1 < turns && gain.applyAsInt(last + 1) < 0 && fits.test(last + 1)) {
                    last++;
                }
                found.add(Arrays.copyOfRange(acts, begin, last + 2));
                first = last + 1;
            }
        }
        int longest = found.stream().mapToInt(stretch -> stretch.length).max().orElse(0);
        return found.stream()
                .filter(stretch -> stretch.length == longest
                        || stretch.length > Threshold.SERIES && Threshold.VASTLY * stretch.length >= longest)
                .toList();
    }

    /** The last turn of a stretch: after it, odd turns outnumber the others by two or more. */
    private static int reach(int first, int limit, int patience, IntUnaryOperator gain) {
        int last = first;
        int debt = 0;
        for (int turn = first + 1; turn <= limit && debt <= patience; turn++) {
            debt = Math.max(0, debt - gain.applyAsInt(turn));
            last = debt <= 1 && gain.applyAsInt(turn) > 0 ? turn : last;
        }
        return last;
    }

    /** Its first turn: before that they do. */
    private static int trimmed(int first, int last, IntUnaryOperator gain) {
        return last - reach(0, last - first, Integer.MAX_VALUE, back -> gain.applyAsInt(last - back));
    }

    int count() {
        return passes.stream().mapToInt(stretch -> stretch.length).sum();
    }

    /** Those that it explains: a few long turns may span much that is not of the loop. */
    double acts(Score score) {
        long spanned = passes.stream()
                .mapToLong(stretch -> stretch[stretch.length - 1] - stretch[0])
                .sum();
        return Math.min(
                spanned + Math.min(length(), score.size() - lastAct()),
                isExact ? (double) length() * count() : Double.MAX_VALUE);
    }

    /** Of the usual turn. */
    long tally(Score score) {
        return score.tally(usual[0], usual[1]);
    }

    /** Of the usual turn, in acts. */
    int length() {
        return usual[1] - usual[0];
    }

    /** How many of the usual turn's are made within a call of some path. */
    long actsWithin(Score score, int caller) {
        return IntStream.range(usual[0], usual[1])
                .filter(act -> score.isWithin(act, caller))
                .count();
    }

    int firstAct() {
        return passes.get(0)[0];
    }

    int lastAct() {
        int[] last = passes.get(passes.size() - 1);
        return last[last.length - 1];
    }

    /** The time that its stretches take; the last turn of each is taken for a mean one, as far as the acts go. */
    double time(Score score) {
        return passes.stream()
                .mapToDouble(stretch -> {
                    long last = score.time(stretch[stretch.length - 1]);
                    double span = last - score.time(stretch[0]) + 1.0;
                    return span + Math.min(span / (stretch.length - 1), score.time(score.size()) - last);
                })
                .sum();
    }

    /** With only the passes that begin a whole turn, and not some other use of the same call. */
    Beat whole(Score score) {
        int length = length();
        return path != Definitions.NONE
                ? this
                : withStretches(stretch -> IntStream.of(stretch)
                        .filter(act ->
                                act + length <= score.size() && score.includes(act, act + length, usual[0], usual[1])));
    }

    /** Without the passes that end a scrap of a turn: one of less than half the usual size, or with no exchange. */
    Beat withoutScraps(Score score) {
        IntBinaryOperator size = isExact ? (from, to) -> to - from : score::variety;
        int whole = size.applyAsInt(usual[0], usual[1]);
        int exchanges = Math.min(1, score.exchanges(usual[0], usual[1]));
        return withStretches(stretch -> IntStream.range(0, stretch.length)
                .filter(at -> at == 0
                        || at == stretch.length - 1
                        || 2 * size.applyAsInt(stretch[at - 1], stretch[at]) >= whole
                                && score.exchanges(stretch[at - 1], stretch[at]) >= exchanges)
                .map(at -> stretch[at]));
    }

    /** Without the first turns that differ and are foreign. An interpreter makes all calls from one place. */
    Beat withoutLead(Score score) {
        return withStretches(stretch -> IntStream.range(0, stretch.length)
                .dropWhile(turn -> stretch[turn] < usual[0]
                        && score.tally(stretch[turn], stretch[turn + 1])
                                != score.tally(stretch[turn + 1], stretch[Math.min(turn + 2, stretch.length - 1)])
                        && isForeign(score, stretch[turn], stretch[turn + 1]))
                .map(turn -> stretch[turn]));
    }

    /** Whether some acts have less than half the usual symbols. */
    private boolean isForeign(Score score, int from, int to) {
        BitSet shared = score.symbols(from, to);
        shared.and(score.symbols(usual[0], usual[1]));
        return 2 * shared.cardinality() < score.variety(usual[0], usual[1]);
    }

    /** With the passes of a rarer beat too, up to a turn after each of its own stretches. */
    Beat with(Beat rarer) {
        return withStretches(stretch -> IntStream.concat(
                        IntStream.of(stretch),
                        IntStream.of(rarer.allPasses())
                                .filter(act -> act > stretch[0] && act <= stretch[stretch.length - 1] + length()))
                .sorted()
                .distinct());
    }

    private Beat withStretches(Function<int[], IntStream> change) {
        return new Beat(passes.stream().map(change).map(IntStream::toArray).toList(), path, usual, steadiness, isExact);
    }

    /**
     * How often it is passed in an outer beat's turns, if that is fixed; else 0. The first, the last and one in twenty
     * may have fewer.
     */
    int fixedTurnsIn(Beat outer) {
        int[] turns = turnsIn(outer);
        int most = IntStream.of(turns).max().orElse(0);
        return IntStream.of(turns).filter(count -> count == most).count() > 1
                        && IntStream.range(1, turns.length - 1)
                                        .filter(turn -> turns[turn] != most)
                                        .count()
                                <= (1 - Threshold.AS_GOOD_AS_ALL) * turns.length
                ? most
                : 0;
    }

    int[] allPasses() {
        return passes.size() == 1
                ? passes.get(0)
                : passes.stream().flatMapToInt(IntStream::of).toArray();
    }

    /** Whether it is of the same level as another, and passed less often. */
    boolean isJustRarerThan(Beat other) {
        return count() < other.count() && count() > SAME_LEVEL * other.count();
    }

    /** How often it is passed in each turn of an outer beat. */
    int[] turnsIn(Beat outer) {
        int[] own = allPasses();
        IntUnaryOperator before = act -> Search.first(0, own.length, at -> own[at] >= act);
        return outer.passes.stream()
                .flatMapToInt(stretch -> IntStream.range(1, stretch.length)
                        .map(turn -> before.applyAsInt(stretch[turn]) - before.applyAsInt(stretch[turn - 1])))
                .toArray();
    }
}
