package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.LongColumn;

/**
 * The waiting of a run by kind, pattern, call site and rank. Each list has the most first, and nothing that never
 * waits.
 */
public final class WaitTotals {
    /** The waiting of one thing, with its longest wait. */
    public record Total<T>(T of, long nanos, int count, Wait worst) {}

    /** Of the ranks, so many are listed. */
    private static final int MOST_RANKS = 1000;

    /** A recursion may be far deeper. */
    private static final int MOST_WRAPPERS = 32;

    private final class Sums {
        final long[] nanos;
        final int[] counts;
        final int[] worst;

        Sums(int keys, Kept kept) {
            nanos = kept.longArray("nanos", keys);
            counts = kept.intArray("counts", keys);
            worst = kept.intArray("worst", keys);
        }

        void add(int key, int row, long time) {
            nanos[key] += time;
            worst[key] = counts[key]++ == 0 || time > waits.nanos(worst[key]) ? row : worst[key];
        }

        <T> List<Total<T>> list(IntFunction<T> thing, int limit) {
            int[] keys = IntStream.range(0, nanos.length)
                    .filter(key -> counts[key] > 0)
                    .toArray();
            IntArrays.mergeSort(keys, (one, other) -> Long.compare(nanos[other], nanos[one]));
            return IntStream.of(keys)
                    .limit(limit)
                    .mapToObj(key -> new Total<>(thing.apply(key), nanos[key], counts[key], waits.get(worst[key])))
                    .toList();
        }
    }

    private final Waits waits;
    private final long[] ofPattern;
    private final long[] ofOccurrence;
    private final long total;
    private final Map<CallSite, Long> atSite = new HashMap<>();
    public final List<Total<WaitKind>> byKind;
    public final List<Total<Pattern>> byPattern;
    public final List<Total<Place>> bySite;
    public final List<Total<Integer>> byRank;
    /** By the rank that is waited for. */
    public final List<Total<Integer>> byCause;

    WaitTotals(Run run, Waits waits, Kept kept) {
        this.waits = waits;
        Trace trace = run.trace();
        Definitions definitions = trace.definitions();
        Interned<Place> places = new Interned<>();
        int[] placeOfPath = IntStream.range(0, definitions.pathCount())
                .map(path -> places.idOf(
                        Place.of(definitions, definitions.roleOf(path).isMpi() ? path : Definitions.NONE)))
                .toArray();
        ofOccurrence =
                kept.longArray("ofOccurrence", run.patterns().occurrences().count());
        Long2LongOpenHashMap byPathAndPattern = new Long2LongOpenHashMap();
        Sums kinds = new Sums(WaitKind.ALL.size(), kept.within("kinds"));
        Sums patterns = new Sums(run.patterns().all().size(), kept.within("patterns"));
        Sums sites = new Sums(places.values().size(), kept.within("sites"));
        Sums ranks = new Sums(trace.ranks(), kept.within("ranks"));
        Sums causes = new Sums(trace.ranks(), kept.within("causes"));
        for (int row = 0; kept.isNew() && row < waits.count(); row++) {
            Wait wait = waits.get(row);
            if (wait.nanos() == 0) {
                continue;
            }
            int pattern = wait.occurrence() < 0
                    ? -1
                    : run.patterns().of(wait.occurrence()).index();
            if (pattern >= 0) {
                ofOccurrence[wait.occurrence()] += wait.nanos();
                patterns.add(pattern, row, wait.nanos());
            }
            byPathAndPattern.addTo(
                    (long) pattern << Integer.SIZE | trace.calls().path(wait.call()), wait.nanos());
            kinds.add(wait.kind().ordinal(), row, wait.nanos());
            sites.add(placeOfPath[trace.calls().path(wait.call())], row, wait.nanos());
            ranks.add(wait.rank(), row, wait.nanos());
            causes.add(wait.causeRank(), row, wait.nanos());
        }
        LongColumn keys = kept.longs("keys");
        LongColumn nanos = kept.longs("nanos");
        byPathAndPattern.forEach((key, sum) -> {
            keys.add(key);
            nanos.add(sum);
        });
        IntStream.range(0, keys.size())
                .forEach(
                        at -> addToSites(run, (int) keys.get(at), (int) (keys.get(at) >> Integer.SIZE), nanos.get(at)));
        ofPattern = patterns.nanos;
        total = LongStream.of(kinds.nanos).sum();
        byKind = kinds.list(WaitKind.ALL::get, Integer.MAX_VALUE);
        byPattern = patterns.list(run.patterns().all()::get, Integer.MAX_VALUE);
        bySite = sites.list(places.values()::get, Integer.MAX_VALUE);
        byRank = ranks.list(rank -> rank, MOST_RANKS);
        byCause = causes.list(rank -> rank, MOST_RANKS);
    }

    private void addToSites(Run run, int path, int pattern, long nanos) {
        List<CallSite> sites = run.trace().definitions().sitesOf(path, MOST_WRAPPERS);
        sites.stream()
                .filter(site -> site.equals(sites.get(0))
                        || pattern >= 0
                                && run.patterns().all().get(pattern).sources().contains(site))
                .distinct()
                .forEach(site -> atSite.merge(site, nanos, Long::sum));
    }

    /**
     * In the calls that are made there; and in a wrapper that is called there, for the patterns that the site names.
     */
    public long at(CallSite site) {
        return atSite.getOrDefault(site, 0L);
    }

    /** Summed over the ranks. */
    public long total() {
        return total;
    }

    public long of(Pattern pattern) {
        return ofPattern[pattern.index()];
    }

    public long ofOccurrence(int occurrence) {
        return ofOccurrence[occurrence];
    }

    /** From 0 to 1; 0 if nobody waits. */
    public double shareOf(long nanos) {
        return (double) nanos / Math.max(1, total);
    }
}
