package org.commglyph.analysis.delays;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.program.CallOwners;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Phase;
import org.commglyph.analysis.program.Structure;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * Where the ranks' time and the messages go in some phases: by iteration, by operation and by the place of computing.
 */
public final class Costs {
    private final Structure structure;
    private final Trace trace;

    private final List<Phase> phases;
    private final List<PhaseCosts> all;

    /** The phases follow each other with no gap. There are some, and the trace has active ranks. */
    Costs(
            Structure structure,
            Basis basis,
            CallOwners owners,
            Work work,
            List<Phase> phases,
            Kept kept,
            Progress progress) {
        this.structure = structure;

        this.phases = phases;
        trace = basis.trace;
        int[] active = structure.extent().active().toArray();
        all = phases.stream()
                .collect(Collectors.groupingBy(
                        phase -> phase.isMain() ? -1 : phase.index(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(own -> new PhaseCosts(
                        structure,
                        basis.waits,
                        own,
                        Accounts.ranksOf(trace, active.length),
                        work.keys(),
                        kept.within("phase" + own.get(0).index())))
                .toList();
        if (kept.isNew()) {
            int[] places = placesOfSteps();
            kept.foldRanges(
                    "walks",
                    active.length,
                    Workers.tasksFor(
                            trace.calls().count(),
                            all.stream().mapToLong(each -> each.charges.size()).sum()),
                    "Keeping the accounts",
                    progress,
                    (first, end, own) -> {
                        CostWalk some = new CostWalk(this, structure, basis, owners, work, own);
                        if (own.isNew()) {
                            IntStream.range(first, end).forEach(at -> some.walk(active[at]));
                            long messages = trace.messages().count();
                            addMessages(
                                    (int) (messages * first / active.length),
                                    (int) (messages * end / active.length),
                                    places,
                                    some.charges);
                        }
                        return some;
                    },
                    CostWalk::handOver);
            addCollectives(places);
        }
        all.forEach(own -> own.findBusiest(active));
    }

    /** In the order of their first phases. */
    public List<PhaseCosts> all() {
        return all;
    }

    public List<Phase> phases() {
        return phases;
    }

    public PhaseCosts of(Phase phase) {
        return all.stream()
                .filter(each -> each.phases().contains(phase))
                .findFirst()
                .orElseThrow();
    }

    public Optional<PhaseCosts> ofMainLoop() {
        return all.stream().filter(each -> each.phase().isMain()).findFirst();
    }

    /** Of an operation, over all the phases. */
    public long sum(Operation operation, ToLongFunction<OperationCost> figure) {
        return all.stream()
                .map(each -> each.of(operation))
                .mapToLong(figure)
                .reduce(Messages::addSizes)
                .orElse(0);
    }

    /** For each step, the place of its costs among all; negative if it is in none of the phases. */
    private int[] placesOfSteps() {
        int[] places = new int[structure.run().steps().count()];
        Arrays.fill(places, -1);
        phases.forEach(phase -> Arrays.fill(places, phase.firstStep(), phase.endStep(), all.indexOf(of(phase))));
        return places;
    }

    private void addMessages(int first, int end, int[] places, List<Charges> charges) {
        for (int message = first; message < end; message++) {
            int place = places[structure.run().steps().ofSend(message)];
            if (place >= 0) {
                OperationCost cost =
                        charges.get(place).operations[structure.ownership().ofMessage(message)];
                cost.add(OperationCost.Sum.MESSAGES, 1);
                cost.add(OperationCost.Sum.UNSIZED, trace.messages().bytes(message) < 0 ? 1 : 0);
                cost.addBytes(trace.messages().bytes(message));
            }
        }
    }

    private void addCollectives(int[] places) {
        Occurrences occurrences = structure.run().patterns().occurrences();
        IntStream.range(0, occurrences.count())
                .filter(each -> occurrences.act(each) >= 0 && places[occurrences.firstStep(each)] >= 0)
                .forEach(each -> all.get(places[occurrences.firstStep(each)])
                        .of(structure.operationOf(each))
                        .addBytes(occurrences.bytes(each)));
    }
}
