package org.commglyph.analysis.compare;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.profile.Profile;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/** The times of a run's ranks in each function, under the names that all runs share. */
final class Times {
    /** Only the ranks that call the function are listed, by their places among all. */
    private static final class Tally {
        final IntArrayList places = new IntArrayList();
        final LongArrayList nanos = new LongArrayList();
        long calls;
        List<CallSite> sources = List.of();
    }

    private final Synonyms synonyms;
    private final int[] ranks;
    private final Map<String, Distribution> byName = new TreeMap<>();

    Times(Cut cut, Synonyms synonyms, Progress progress) throws TraceException {
        this.synonyms = synonyms;
        Trace trace = cut.entrant().trace();
        Scope scope = new Scope(cut.entrant().run(), Window.ALL, Filter.NONE, progress);
        Profile profile = new Profile(scope, cut::stretchOf);
        ranks = profile.places().toArray();
        if (ranks.length == 0) {
            throw new TraceException(cut.entrant().name(), "has no calls to compare");
        }
        Map<String, Tally> tallies = new HashMap<>();
        Int2ObjectOpenHashMap<Tally> ofFunction = new Int2ObjectOpenHashMap<>();
        for (Profile.Totals totals : profile.functions()) {
            Tally tally =
                    tallies.computeIfAbsent(synonyms.of(scope.functions().get(totals.function())), any -> new Tally());
            tally.calls += totals.calls();
            tally.sources = tally.sources.isEmpty()
                    ? trace.definitions().sitesOf(trace.calls().path(totals.longest()), 1)
                    : tally.sources;
            ofFunction.put(totals.function(), tally);
        }
        IntStream.range(0, ranks.length)
                .forEach(place -> profile.forEach(ranks[place], (function, nanos) -> {
                    if (nanos > 0) {
                        Tally tally = Objects.requireNonNull(ofFunction.get(function));
                        tally.places.add(place);
                        tally.nanos.add(nanos);
                    }
                }));
        tallies.remove("");
        tallies.forEach((name, tally) -> {
            scope.report((double) byName.size() / tallies.size());
            byName.put(name, distributionOf(name, tally));
        });
    }

    private Distribution distributionOf(String name, Tally tally) {
        long[] nanos = new long[ranks.length];
        IntStream.range(0, tally.places.size())
                .forEach(at -> nanos[tally.places.getInt(at)] += tally.nanos.getLong(at));
        boolean isGap = synonyms.isBetweenCalls(name);
        return Distribution.of(isGap ? -1 : tally.calls, ranks, nanos, isGap ? List.of() : tally.sources);
    }

    Set<String> names() {
        return byName.keySet();
    }

    Distribution of(String name) {
        return Optional.ofNullable(byName.get(name)).orElseGet(() -> distributionOf(name, new Tally()));
    }
}
