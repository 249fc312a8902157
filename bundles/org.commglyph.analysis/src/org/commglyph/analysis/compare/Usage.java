package org.commglyph.analysis.compare;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.OperationCost;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.OperationKind;
import org.commglyph.analysis.program.ProcessGrid;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.text.Words;

/** An operation in one phase of one run; or several, if another run does not tell them apart. */
final class Usage implements Pairing.Candidate<Usage> {
    /** Ranks that are early wait in the next phase's first operation. With less of a phase, that has no row there. */
    private static final double LEAST = 0.02;

    final List<Operation> operations;
    final OperationKind kind;
    final boolean isCollective;

    private final Cut cut;
    private final PhaseCosts costs;
    private final Set<String> places;
    private final String name;
    private final String label;

    /** Whether its operations differ in their labels. */
    private final boolean isMixed;

    /** How often it happens in each iteration. */
    private final IntSummaryStatistics counts;

    Usage(Cut cut, PhaseCosts costs, List<Operation> operations, Set<String> places) {
        this.cut = cut;
        this.costs = costs;
        this.operations = operations;
        this.places = places;
        Operation first = operations.get(0);
        kind = first.kind();
        isCollective = first.isCollective();
        List<String> names = operations.stream().map(Operation::name).distinct().toList();
        name = names.size() > 2 ? first.name() + " and others" : Words.list(names);
        isMixed = operations.stream().anyMatch(each -> !each.label().equals(first.label()));
        label = !isMixed ? first.label() : names.size() > 1 ? name : name + " (" + operations.size() + " operations)";
        counts = IntStream.range(0, Course.iterationsIn(costs))
                .map(turn -> operations.stream()
                        .mapToInt(each -> costs.phase().isMain() ? costs.timesIn(turn, each) : costs.timesOf(each))
                        .sum())
                .summaryStatistics();
    }

    static Usage join(List<Usage> some) {
        return new Usage(
                some.get(0).cut,
                some.get(0).costs,
                some.stream().flatMap(each -> each.operations.stream()).toList(),
                some.stream().flatMap(each -> each.places.stream()).collect(Collectors.toSet()));
    }

    @Override
    public Set<String> places() {
        return places;
    }

    String name() {
        return name;
    }

    String label() {
        return label;
    }

    List<CallSite> sources() {
        return operations.stream()
                .flatMap(each -> each.sources().stream())
                .distinct()
                .toList();
    }

    private long sum(ToLongFunction<OperationCost> figure) {
        return operations.stream().map(costs::of).mapToLong(figure).sum();
    }

    /** Whether it happens in the phase, or the ranks spend much time on it there. */
    boolean isInPhase() {
        return happens() || sum(OperationCost::time) > LEAST * costs.breakdown().total();
    }

    boolean happens() {
        return counts.getSum() > 0 || sum(OperationCost::messages) > 0;
    }

    OperationMatch.Figures figures(Status status, List<String> changes) {
        boolean isSized = operations.stream().allMatch(each -> costs.of(each).bytes() >= 0);
        return new OperationMatch.Figures(
                status,
                changes,
                label,
                counts.getAverage(),
                isSized ? Course.mean(sum(OperationCost::bytes), costs) : Double.NaN,
                Course.mean(sum(OperationCost::time), costs),
                cut.entrant().delays().totals().isPresent()
                        ? Course.mean(sum(OperationCost::waiting), costs)
                        : Double.NaN);
    }

    private boolean isAkin(Usage other) {
        return kind == other.kind
                || kind.isHalo() && other.kind.isHalo()
                || kind.isShift() && other.kind.isShift()
                || Stream.of(kind, other.kind)
                        .allMatch(each -> each == OperationKind.TRANSPOSE || each == OperationKind.ALL_TO_ALL);
    }

    @Override
    public int likeness(Usage other) {
        if (name.equals(other.name)) {
            return label.equals(other.label) ? Pairing.EQUAL : Pairing.NAMESAKES;
        }
        return kind == other.kind || isAkin(other) && !kind.isShift() ? 2 : isCollective || other.isCollective ? 0 : 1;
    }

    @Override
    public boolean isAsFrequent(Usage other) {
        return counts.getAverage() == other.counts.getAverage();
    }

    /** Shifts, and what has no kind, are too much alike to be one against the word of their sources. */
    @Override
    public boolean mayBe(Usage other) {
        return label.equals(other.label)
                || isAkin(other)
                        && (!kind.isShift() && kind != OperationKind.OTHER
                                || places.isEmpty()
                                || other.places.isEmpty());
    }

    /** Whether its sources speak against being another's. Tracers differ by a line or two. */
    boolean isApartFrom(Usage other) {
        return cut.tracer().equals(other.cut.tracer())
                && !places.isEmpty()
                && other.places.stream().noneMatch(places::contains);
    }

    /** What the program does otherwise than in another run. What follows from the number of ranks is left out. */
    List<String> changesFrom(Usage before) {
        List<String> changes = new ArrayList<>();
        if (happens() && before.happens() && differsInForm(before)) {
            changes.add(
                    name.equals(before.name)
                                    && !detail().isEmpty()
                                    && !before.detail().isEmpty()
                            ? before.detail() + " → " + detail()
                            : before.fullName() + " → " + fullName());
        }
        if (differsInCount(before)) {
            changes.add(
                    "times " + Words.number(before.counts.getAverage()) + " → " + Words.number(counts.getAverage()));
        }
        return changes;
    }

    private String detail() {
        return isMixed ? "" : operations.get(0).detail();
    }

    private String fullName() {
        return isCollective && operations.get(0).inWords().startsWith("MPI_") ? "MPI_" + label : label;
    }

    private int ranks() {
        return cut.entrant().trace().ranks();
    }

    private int axes() {
        return cut.entrant().delays().structure().grid().map(ProcessGrid::axes).orElse(0);
    }

    private boolean differsInForm(Usage other) {
        boolean isResized = ranks() != other.ranks();
        if (isCollective || other.isCollective) {
            // Not every tracer records roots and communicators.
            if (isCollective != other.isCollective || !name.equals(other.name)) {
                return true;
            } else if (!cut.tracer().equals(other.cut.tracer())) {
                return false;
            }
        }
        if (isMixed || other.isMixed) {
            return false;
        }
        // Few ranks leave an axis of one, which has no directions, or a ring of two, which is an exchange.
        if (isResized
                && (axes() != other.axes() && !kind.isShift()
                        || kind == OperationKind.EXCHANGE
                        || other.kind == OperationKind.EXCHANGE)) {
            return !isAkin(other);
        }
        String ignored = (label + other.label).contains("±") ? "[-+±]" : "";
        ignored += !isResized ? "" : kind.isShift() ? "|\\d|, groups of " : "|(?<=groups of )[\\d,]+";
        return !label.replaceAll(ignored, "").equals(other.label.replaceAll(ignored, ""));
    }

    private boolean differsInCount(Usage other) {
        double own = counts.getAverage();
        double others = other.counts.getAverage();
        if (own == 0 || others == 0) {
            return happens() != other.happens();
        }
        if (ranks() == other.ranks()) {
            // The same messages may fall into more rounds.
            long messages = sum(OperationCost::messages) * other.counts.getCount();
            if (messages > 0 && messages == other.sum(OperationCost::messages) * counts.getCount()) {
                return false;
            }
        } else if (isCountedByRanks()
                || other.isCountedByRanks()
                || own >= ranks() && own * other.ranks() == others * ranks()
                || own >= ranks() - 1 && own * (other.ranks() - 1) == others * (ranks() - 1)) {
            return false;
        }
        if (counts.getCount() == other.counts.getCount()) {
            return own != others;
        }
        // What is not in every iteration has a mean that depends on where the loop ends.
        int swing = Math.max(counts.getMax() - counts.getMin(), other.counts.getMax() - other.counts.getMin());
        return Math.abs(own - others) * Math.min(counts.getCount(), other.counts.getCount()) > swing
                && (counts.getSum() != other.counts.getSum() || counts.getMin() + other.counts.getMin() > 0);
    }

    /** A pipeline has a stage for each rank, and more ranks leave more of them idle on a multigrid's coarse levels. */
    private boolean isCountedByRanks() {
        return !isCollective
                && (kind == OperationKind.WAVEFRONT
                        || kind == OperationKind.MASTER_WORKER
                        || kind == OperationKind.OTHER
                        || operations.stream().anyMatch(each -> each.levels() > 1));
    }
}
