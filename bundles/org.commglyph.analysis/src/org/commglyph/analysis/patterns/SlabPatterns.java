package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Table;
import org.commglyph.trace.work.Progress;

/** Names the rounds of one slab. It looks at no time, and at no other slab. */
public final class SlabPatterns {
    /** The section of a slab's results from which the patterns are made. */
    public static final String STRANDS = "strands";

    private final Trace trace;
    private final Steps steps;
    private final Sources sources;

    private SlabPatterns(Trace trace, Steps steps, Sources sources) {
        this.trace = trace;
        this.steps = steps;
        this.sources = sources;
    }

    /** Adds the occurrences and their strands to the slab's results. For {@code callLevel} see {@link Sources}. */
    public static void find(
            Trace slab, Steps steps, OptionalInt callLevel, Table results, Scratch scratch, Progress progress) {
        Actions actions = slab.actions();
        BitSet paths = new BitSet();
        for (int action = 0, end = actions.count(); action < end; action++) {
            if (actions.kind(action).sends() || actions.kind(action) == Program.Kind.COLLECTIVE) {
                paths.set(actions.path(action));
            }
        }
        List<Long> together = sentTogether(slab, steps);
        results.put(Sources.TOGETHER, together);
        Sources sources = new Sources(slab, steps, paths, together, callLevel);
        Occurrences occurrences = new Occurrences(
                slab, steps, name -> results.keep(name, scratch.ints()), name -> results.keep(name, scratch.longs()));
        occurrences.begin();
        Identities identities = new Identities(slab, sources, occurrences, scratch);
        new SlabPatterns(slab, steps, sources).find(identities, scratch, progress);
        identities.addStrands(new Totals(slab, steps, occurrences, sources, scratch), results);
    }

    /** The pairs of paths from which threads send in one family. */
    private static List<Long> sentTogether(Trace slab, Steps steps) {
        Set<Long> pairs = new TreeSet<>();
        Int2IntOpenHashMap firstPaths = new Int2IntOpenHashMap();
        for (int message = 0; message < slab.messages().count() && steps.isThreaded(); message++) {
            int path = steps.traffic().path(message);
            int first = firstPaths.computeIfAbsent(steps.rounds().familyOf(message), any -> path);
            if (first != path) {
                pairs.add(PairIds.pack(first, path));
            }
        }
        return List.copyOf(pairs);
    }

    private void find(Identities identities, Scratch scratch, Progress progress) {
        Namer namer = new Namer(trace);
        Classifier classifier = new Classifier(trace, steps, namer);
        ReductionNamer reductionNamer = new ReductionNamer(trace, steps.rounds());
        Joiner last = new ShortAxes(trace.messages(), steps, sources, new Flukes(trace, steps, sources, identities));
        Joiner rooted = new Trees(trace, namer, new Fans(trace, namer, scratch, new Farms(trace, namer, last)));
        Joiner pairwise = new AllToAlls(trace.messages(), sources, namer, new Butterflies(sources, rooted));
        Joiner first = new Strays(trace.messages(), steps, new Wavefronts(trace.messages(), steps, sources, pairwise));
        try (Scratch temporary = scratch.temporary()) {
            UsualNames usual = new UsualNames(trace.messages(), steps, classifier, sources, temporary);
            for (int round = 0; round < steps.rounds().count(); round++) {
                progress.at("Finding patterns", 0.8 * round / steps.rounds().count());
                List<Candidate> reductions = reductionNamer.candidatesOf(round);
                reductions.forEach(identities::add);
                if (reductions.isEmpty()) {
                    identities.joinAlike(usual.candidatesOf(round)).forEach(first::add);
                }
            }
        }
        first.finish();
        for (int act = 0; act < steps.collectives().count(); act++) {
            identities.addCollective(act, steps.collectives().act(act));
        }
    }
}
