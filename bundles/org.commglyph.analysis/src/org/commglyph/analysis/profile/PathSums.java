package org.commglyph.analysis.profile;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.commglyph.analysis.functions.Functions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Locations;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Series;
import org.commglyph.trace.Subtotals;

/** Calls and their times by call path, for some ranks. One thread fills it. */
final class PathSums {
    private static final int COUNT = 0;
    private static final int TIME = 1;
    private static final int INNER = 2;
    private static final int LONGEST = 3;
    private static final int LONGEST_CALL = 4;
    private static final int FIELDS = 5;

    final long[] calls;
    final long[] inclusive;
    final long[] exclusive;

    /** The inclusive time of the calls within a call of the same function. */
    final long[] recursive;

    final long[] longest;
    final int[] longestCall;

    private final Scope scope;
    private final CallWalk walk;
    /** The fields above for the rank at hand, by path. {@link Scope#OUT} comes first. INNER is the callees' time. */
    private final long[] tallies;

    private final int[] metPaths;
    private int metCount;
    private final Functions functions;
    private final boolean[] mayRecur;

    /** The exclusive time of the rank at hand by function, and the functions that it has called. */
    private final long[] ofRank;

    private final boolean[] isMet;
    private final IntArrayList met = new IntArrayList();

    PathSums(Scope scope, IntFunction<Stretch> stretches) {
        this.scope = scope;
        functions = scope.functions();
        int paths = functions.paths();
        calls = new long[paths];
        inclusive = new long[paths];
        exclusive = new long[paths];
        recursive = new long[paths];
        longest = new long[paths];
        longestCall = new int[paths];
        Arrays.fill(longest, -1);
        Arrays.fill(longestCall, Calls.NONE);
        mayRecur = recursivePaths(functions);
        ofRank = new long[functions.count()];
        isMet = new boolean[ofRank.length];
        tallies = new long[FIELDS * (paths + 1)];
        metPaths = new int[paths];
        walk = new CallWalk(scope, stretches, this::add, this::addSubtotals);
    }

    /** Those that have their function further up too. One walk of the tree counts the functions that it is within. */
    private static boolean[] recursivePaths(Functions functions) {
        int[] firstChildren = new int[functions.paths()];
        int[] nextSiblings = new int[functions.paths()];
        for (int path = 1; path < functions.paths(); path++) {
            nextSiblings[path] = firstChildren[functions.parent(path)];
            firstChildren[functions.parent(path)] = path;
        }
        boolean[] recursive = new boolean[functions.paths()];
        int[] within = new int[functions.count()];
        for (int path = Definitions.NONE; path != Definitions.NONE || firstChildren[path] != Definitions.NONE; ) {
            int child = firstChildren[path];
            if (child == Definitions.NONE) {
                within[functions.of(path)]--;
                path = functions.parent(path);
            } else {
                firstChildren[path] = nextSiblings[child];
                recursive[child] = within[functions.of(child)]++ > 0;
                path = child;
            }
        }
        return recursive;
    }

    /** Each rank takes all its branches. One that only a pass's start took would have it compiled anew in the next. */
    private void add(CallWalk batch) {
        for (int at = 0; at < batch.size; at++) {
            int path = batch.paths[at];
            long nanos = batch.ends[at] - batch.starts[at];
            tallies[FIELDS * (batch.outerPaths[at] + 1) + INNER] += nanos;
            if (path != Scope.OUT) {
                tally(path, 1, nanos, nanos, batch.first + at);
                if (mayRecur[path] && recurs(batch.first + at, functions.of(path))) {
                    recursive[path] += nanos;
                }
            }
        }
    }

    /** Subtotals do not tell which calls recur. */
    private boolean addSubtotals(CallWalk batch, int firstRow) {
        for (int at = 0; at < batch.size; at++) {
            if (batch.paths[at] != Scope.OUT && mayRecur[batch.paths[at]]) {
                return false;
            }
        }
        Subtotals sums = scope.trace().subtotals();
        for (int at = 0, row = firstRow; at < batch.size; at++, row++) {
            tallies[FIELDS * (batch.outerPaths[at] + 1) + INNER] += sums.nanos(row);
            if (batch.paths[at] != Scope.OUT) {
                tally(
                        batch.paths[at],
                        sums.count(row),
                        sums.nanos(row),
                        sums.longest(row),
                        batch.first + sums.longestCall(row));
            }
        }
        return true;
    }

    private void tally(int path, int count, long nanos, long most, int mostCall) {
        int own = FIELDS * (path + 1);
        boolean isFirst = tallies[own + COUNT] == 0;
        tallies[own + COUNT] += count;
        tallies[own + TIME] += nanos;
        if (isFirst) {
            metPaths[metCount++] = path;
        }
        if (isFirst
                || most > tallies[own + LONGEST]
                || most == tallies[own + LONGEST] && mostCall < tallies[own + LONGEST_CALL]) {
            tallies[own + LONGEST] = most;
            tallies[own + LONGEST_CALL] = mostCall;
        }
    }

    private void addTallies() {
        for (int at = 0; at < metCount; at++) {
            int path = metPaths[at];
            int own = FIELDS * (path + 1);
            add(path, path == Definitions.NONE ? 0 : tallies[own + COUNT], tallies[own + TIME], tallies[own + INNER]);
            offerLongest(path, tallies[own + LONGEST], (int) tallies[own + LONGEST_CALL]);
            Arrays.fill(tallies, own, own + FIELDS, 0);
        }
        metCount = 0;
    }

    /** Of equals the first is kept, so that the threads' order does not matter. */
    private void offerLongest(int path, long nanos, int call) {
        if (nanos > longest[path] || nanos == longest[path] && call < longestCall[path]) {
            longest[path] = nanos;
            longestCall[path] = call;
        }
    }

    /** A path also has callers that are no recorded calls. */
    private boolean recurs(int call, int function) {
        Calls all = scope.trace().calls();
        int up = all.parent(call);
        while (up != Calls.NONE && !(functions.of(all.path(up)) == function && scope.passesCall(up))) {
            up = all.parent(up);
        }
        return up != Calls.NONE;
    }

    private void add(int path, long count, long nanos, long inner) {
        int function = functions.of(path);
        calls[path] += count;
        inclusive[path] += nanos;
        exclusive[path] += nanos - inner;
        ofRank[function] += nanos - inner;
        if (!isMet[function]) {
            isMet[function] = true;
            met.add(function);
        }
    }

    /** Adds a rank, and returns each of its functions followed by its exclusive time there. */
    long[] addRank(int rank) {
        if (scope.trace().isSummary()) {
            addTotals(rank);
        } else {
            walk.walk(rank);
            addTallies();
        }
        long[] pairs = new long[2 * met.size()];
        for (int at = 0; at < met.size(); at++) {
            int function = met.getInt(at);
            pairs[2 * at] = function;
            pairs[2 * at + 1] = ofRank[function];
            ofRank[function] = 0;
            isMet[function] = false;
        }
        met.clear();
        return pairs;
    }

    /** A summary has totals for the whole run only. They are sampled at its end. */
    private void addTotals(int rank) {
        Samples samples = scope.trace().samples();
        Locations locations = scope.trace().locations();
        long rest = 0;
        long end = 0;
        for (int sample = samples.first(locations.first(rank));
                sample < samples.first(locations.first(rank + 1));
                sample++) {
            Series series = samples.series(sample);
            if (series.kind() == Series.Kind.TOTAL) {
                long value = Math.round(samples.value(sample));
                boolean isTime = !series.unit().isEmpty();
                add(functions.pathOfSeries(samples.seriesId(sample)), isTime ? 0 : value, isTime ? value : 0, 0);
                rest -= isTime ? value : 0;
                end = samples.time(sample);
            }
        }
        add(Definitions.NONE, 0, Math.max(0, rest + end), 0);
    }

    void addAll(PathSums other) {
        for (int path = 0; path < calls.length; path++) {
            calls[path] += other.calls[path];
            inclusive[path] += other.inclusive[path];
            exclusive[path] += other.exclusive[path];
            recursive[path] += other.recursive[path];
            offerLongest(path, other.longest[path], other.longestCall[path]);
        }
    }
}
