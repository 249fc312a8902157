package org.commglyph.analysis.findings;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Breakdown;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.OperationKind;
import org.commglyph.analysis.program.ProcessGrid;
import org.commglyph.trace.Declared;
import org.commglyph.trace.Window;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/**
 * The ranks of a declared pipeline wait for each other's microbatches.
 *
 * @param slowest a sentence on the stage that computes most
 */
record Bubble(Optional<Declared.Schedule> schedule, int stages, String amount, String slowest) implements Fact {
    static void find(Inquiry inquiry) {
        List<Operation> sends = inquiry.structure.operations().stream()
                .filter(each -> each.kind() == OperationKind.PIPELINE)
                .toList();
        if (sends.isEmpty() || !inquiry.delays.knowsWaits()) {
            return;
        }
        Declared declared = inquiry.trace.declared().orElseThrow();
        ProcessGrid grid = inquiry.structure.grid().orElseThrow();
        int axis = declared.pipeline().orElseThrow();
        Operation worst = Collections.max(sends, Comparator.comparingLong(each -> inquiry.open(each, Account.WAITING)));
        PhaseCosts home = inquiry.homeOf(worst, Account.WAITING);
        long cost = sends.stream()
                .mapToLong(each -> inquiry.takeAll(each, Account.WAITING))
                .sum();
        if (cost > 0) {
            inquiry.add(
                    new Bubble(
                            declared.schedule(),
                            grid.length(axis),
                            inquiry.amount(cost),
                            slowestOf(inquiry, home, grid, axis)),
                    cost,
                    inquiry.at(home, worst));
        }
    }

    private static String slowestOf(Inquiry inquiry, PhaseCosts costs, ProcessGrid grid, int axis) {
        Map<Integer, List<Integer>> stages = inquiry.structure
                .extent()
                .active()
                .boxed()
                .collect(Collectors.groupingBy(rank -> grid.coordinate(rank, axis), TreeMap::new, Collectors.toList()));
        // One delay does not make a stage slow.
        int turn = costs.medianTurn(0, costs.turns(), Breakdown::length);
        long[] ofRank = inquiry.delays.byRank(
                Set.of(Account.COMPUTING), new Window(costs.startOf(turn), costs.endOf(turn)), Progress.NONE);
        ToDoubleFunction<List<Integer>> computing = ranks ->
                ranks.stream().mapToLong(rank -> ofRank[rank]).average().orElse(0);
        Map.Entry<Integer, List<Integer>> most = Collections.max(
                stages.entrySet(), Comparator.comparingDouble(each -> computing.applyAsDouble(each.getValue())));
        return " Stage " + most.getKey() + " (" + Words.ranks(most.getValue()) + ") is the slowest: it computes for "
                + Words.duration((long) computing.applyAsDouble(most.getValue()))
                + (costs.phase().isLoop() ? " in a typical iteration" : "") + ", and the mean stage for "
                + Words.duration((long) stages.values().stream()
                        .mapToDouble(computing)
                        .average()
                        .orElseThrow()) + ".";
    }

    @Override
    public Finding.Type type() {
        return Finding.Type.BUBBLE;
    }

    @Override
    public String sentence() {
        return "The pipeline's bubble is " + amount + ", in which its " + stages + " stages wait for each other"
                + schedule.flatMap(known -> known.bubble()
                                .map(share ->
                                        "; with equal stages, " + known.name() + " idles " + Words.percent(share)))
                        .orElse("")
                + "." + slowest;
    }

    @Override
    public String advice() {
        return "Use more microbatches or an interleaved schedule, and move layers off the slowest stage.";
    }
}
