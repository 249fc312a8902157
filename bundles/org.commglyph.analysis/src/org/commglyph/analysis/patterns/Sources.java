package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Table;

/**
 * The call sites that stand for sends and collectives. Level 0 is the MPI call's own site, level 1 its caller's, and so
 * on. By default each path has the first level that is outside its {@link Wrappers}, unless that differs within a
 * family, as the callers on different threads do.
 */
public final class Sources {
    /** The section of a slab's results with the pairs of paths from which threads send in one family. */
    static final String TOGETHER = "paths.together";

    private static final int MOST_LEVELS = 64;

    private final Definitions definitions;

    private final Steps steps;

    /** For each path that sends or takes part in a collective, its site at each level. */
    private final Map<Integer, List<CallSite>> sites = new HashMap<>();

    private final Int2IntOpenHashMap levelOfPath = new Int2IntOpenHashMap();

    private final int outermostLevel;

    /** A store that has only the highest level has its patterns at that one. */
    Sources(Trace trace, Steps steps, Sections stored) {
        this.steps = steps;
        definitions = trace.definitions();
        List<Integer> paths = stored.list("sources.paths", Integer.class);
        List<Integer> levels = stored.list("sources.levels", Integer.class);
        outermostLevel = findSites(paths.stream().mapToInt(path -> path));
        IntStream.range(0, paths.size()).forEach(at -> levelOfPath.put((int) paths.get(at), (int) levels.get(at)));
        stored.find("patterns.level", Integer.class).ifPresent(level -> levelOfPath.put(Definitions.NONE, (int) level));
    }

    /** Of the paths that send or take part in a collective. */
    Sources(Trace trace, Steps steps, BitSet paths, List<Long> together, OptionalInt level) {
        this.steps = steps;
        definitions = trace.definitions();
        outermostLevel = findSites(paths.stream());

        if (level.isPresent() || trace.habits().contains(Habit.OWN_FRAMES)) {
            paths.stream().forEach(path -> levelOfPath.put(path, level.orElse(0)));
        } else {
            findLevels(together);
        }
    }

    void addTo(Table results) {
        List<Integer> paths = levelOfPath.keySet().intStream().sorted().boxed().toList();
        results.put("sources.paths", paths);
        results.put(
                "sources.levels",
                paths.stream().map(path -> levelOfPath.get((int) path)).toList());
    }

    /** Returns the highest level that any has. */
    private int findSites(IntStream paths) {
        // A compiler's copies of a function are one.
        Map<List<Object>, CallSite> alike = new HashMap<>();
        // The levels of a deep recursion have equal sites, and share them.
        Interned<List<CallSite>> lists = new Interned<>();
        List<List<CallSite>> shared = new ArrayList<>();
        paths.forEach(path -> {
            List<CallSite> own = definitions.sitesOf(path, MOST_LEVELS);
            int id = lists.idOf(own);
            if (id == shared.size()) {
                shared.add(own.stream()
                        .map(site -> alike.computeIfAbsent(
                                List.of(site.caller().name(), site.caller().definition(), site.call()), any -> site))
                        .toList());
            }
            sites.put(path, shared.get(id));
        });
        return shared.stream().mapToInt(known -> known.size() - 1).reduce(0, Math::max);
    }

    private void findLevels(List<Long> together) {
        Wrappers wrappers = new Wrappers();
        Map<List<CallSite>, Function> added = new IdentityHashMap<>();
        sites.forEach((path, own) -> {
            if (!Objects.equals(added.put(own, callOf(path)), callOf(path))) {
                wrappers.add(callOf(path), own);
            }
        });
        sites.forEach((path, own) -> levelOfPath.put(path.intValue(), wrappers.levelOf(callOf(path), own)));
        Set<Object> mixed = together.stream()
                .map(pair -> List.of(PairIds.first(pair), pair.intValue()))
                .filter(pair -> !siteOf(pair.get(0)).equals(siteOf(pair.get(1))))
                .flatMap(pair -> pair.stream().flatMap(path -> site(path, 0)))
                .map(Wrappers::functionOf)
                .collect(Collectors.toSet());
        sites.keySet().stream()
                .filter(path -> site(path, 0).map(Wrappers::functionOf).anyMatch(mixed::contains))
                .forEach(path -> levelOfPath.put(path.intValue(), 0));
    }

    private Function callOf(int path) {
        return definitions.function(definitions.functionOf(path));
    }

    /**
     * The site that stands for a path that sends or calls a collective; empty for any other, and in an abridged trace.
     */
    public Optional<CallSite> siteOf(int path) {
        return site(path, levelOfPath.get(path)).findFirst();
    }

    /** A path that is too short stays at its outermost site. */
    private Stream<CallSite> site(int path, int level) {
        List<CallSite> known = sites.getOrDefault(path, List.of());
        return known.isEmpty() ? Stream.empty() : Stream.of(known.get(Math.min(level, known.size() - 1)));
    }

    /** The highest level in use. */
    public int level() {
        return levelOfPath.values().intStream().max().orElse(0);
    }

    /** The highest level that any call has. */
    public int outermostLevel() {
        return outermostLevel;
    }

    /** The path of the first send. */
    int pathOf(Candidate candidate) {
        return steps.traffic().path(candidate.firstMessage());
    }

    /** Also if neither file is known. */
    boolean shareAFile(Candidate one, Candidate other) {
        return definitions
                .siteOf(pathOf(one))
                .file()
                .equals(definitions.siteOf(pathOf(other)).file());
    }

    /** Without lines, only a tag tells one call of a function from another. With them it does not matter. */
    int tagOf(Candidate candidate, Messages messages) {
        return knowsLineOf(candidate) ? Messages.UNKNOWN_TAG : messages.tag(candidate.firstMessage());
    }

    boolean knowsLineOf(Candidate candidate) {
        return definitions.siteOf(pathOf(candidate)).call().isKnown();
    }

    /** Adds the paths of some messages' sends to a set, and returns that. */
    IntSet addPaths(int[] messages, IntSet paths) {
        int last = -1;
        for (int message : messages) {
            int path = steps.traffic().path(message);
            if (path != last) {
                paths.add(path);
                last = path;
            }
        }
        return paths;
    }

    public List<CallSite> of(IntSet paths) {
        return sorted(paths, levelOfPath::get);
    }

    /** The MPI calls' own sites, where a caller stands for them. */
    public List<CallSite> wrapped(IntSet paths) {
        if (paths.intStream().allMatch(path -> levelOfPath.get(path) == 0)) {
            return List.of();
        }
        Set<CallSite> shown = Set.copyOf(of(paths));
        return sorted(paths, path -> 0).stream()
                .filter(site -> !shown.contains(site))
                .toList();
    }

    private List<CallSite> sorted(IntSet paths, IntUnaryOperator level) {
        return paths.intStream()
                .boxed()
                .flatMap(path -> site(path, level.applyAsInt(path)))
                .distinct()
                .sorted(CallSite.IN_SOURCE_ORDER)
                .toList();
    }
}
