package org.commglyph.analysis.findings;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.commglyph.analysis.delays.Accounts;
import org.commglyph.analysis.delays.Costs;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Efficiency;
import org.commglyph.analysis.delays.OperationCost;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Phase;
import org.commglyph.analysis.program.Structure;
import org.commglyph.trace.work.Progress;

/**
 * Where the time goes in a run or a part of it, and what is found there.
 *
 * @param costs empty if the part takes no time or the run has no calls, as are the {@code accounts}
 * @param findings a hang first, and then the costliest
 */
public record Verdict(
        Delays delays, List<Phase> phases, Optional<Costs> costs, Optional<Accounts> accounts, List<Finding> findings) {
    /** Of the whole run. */
    public static Verdict of(Delays delays) {
        return of(delays, delays.structure().phases(), Progress.NONE);
    }

    /** Of some phases that follow each other, or parts of them. */
    public static Verdict of(Delays delays, List<Phase> phases, Progress progress) {
        Optional<Costs> costs = delays.costs(phases, progress.between(0, 0.5));
        Optional<Accounts> accounts = delays.accounts(phases, progress.between(0.5, 1));
        return new Verdict(
                delays,
                phases,
                costs,
                accounts,
                costs.flatMap(known -> accounts.map(kept -> Findings.of(delays, known, kept)))
                        .orElse(List.of()));
    }

    public Structure structure() {
        return delays.structure();
    }

    public boolean isWhole() {
        return phases.equals(structure().phases());
    }

    /**
     * Whether the share of computing means anything: the trace shows where ranks wait, or processors idle for the
     * program alone.
     */
    public boolean knowsEfficiency() {
        return delays.knowsWaits()
                || structure().run().trace().isCharm()
                        && accounts.stream().allMatch(all -> all.waitingForTracer() == 0);
    }

    /** It replays a part. */
    public Optional<Efficiency> efficiency(Progress progress) {
        return accounts.flatMap(known -> delays.efficiency(known, progress));
    }

    /** The seconds of the run that a finding costs: the mean rank's. Negative if the trace does not tell. */
    public long gainOf(Finding finding) {
        return finding.cost() < 0
                ? finding.cost()
                : finding.cost() / accounts.orElseThrow().ranks();
    }

    /** Those that happen in it, the costliest first. */
    public List<Operation> operations() {
        return structure().operations().stream()
                .filter(operation -> isWhole() || timesOf(operation) > 0 || sum(operation, OperationCost::messages) > 0)
                .sorted(Comparator.<Operation>comparingLong(operation -> -sum(operation, OperationCost::time))
                        .thenComparingLong(operation -> -operation.volume().bytes()))
                .toList();
    }

    public int timesOf(Operation operation) {
        return operation.timesIn(phases);
    }

    /** Negative if the trace does not tell. */
    public long sum(Operation operation, ToLongFunction<OperationCost> figure) {
        return costs.map(known -> known.sum(operation, figure)).orElse(-1L);
    }
}
