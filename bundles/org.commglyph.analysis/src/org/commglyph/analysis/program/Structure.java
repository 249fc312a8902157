package org.commglyph.analysis.program;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.RunPart;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.Window;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Stored;
import org.commglyph.trace.work.Progress;

/**
 * A run as its author would tell it: its process grid, its operations, its phases and its loops. Any thread may read
 * it while its run and its columns live.
 */
public final class Structure {
    /** What follows an operation is judged on so many of its times. */
    private static final int JUDGED = 100;

    private final Run run;

    private final Extent extent;
    private final Ownership ownership;
    private final List<Phase> phases;
    private final List<Loop> loops;
    private final List<Operation> operations;
    private final Optional<ProcessGrid> grid;

    @Stored("Structure")
    private record Found(
            Optional<ProcessGrid> grid, List<Operation> operations, List<Phase> phases, List<Loop> loops) {}

    /** Of a whole trace: a digest has too little for it. */
    public Structure(Run run, Extent extent, Kept all, Progress progress) {
        this.run = run;
        this.extent = extent;
        Kept kept = all.within("structure");
        ownership = new Ownership(run, kept);
        Found found = kept.value("found", Found.class, () -> find(progress));
        grid = found.grid;
        operations = found.operations;
        phases = found.phases;
        loops = found.loops;
    }

    private Found find(Progress progress) {
        try (Scratch room = run.trace().newScratch()) {
            ProcessGrid.Seating seating = ProcessGrid.Seating.of(run.trace());
            Pieces pieces = new Pieces(run, seating, ownership.pieces, room, progress.between(0, 0.4));
            OperationFinder finder = new OperationFinder(pieces, seating, ownership, progress.between(0.4, 0.8));
            progress.at("Finding loops", 0.8);
            Phasing phasing = new Phasing(run, extent, finder, pieces.sample, room);
            return new Found(finder.grid(), finder.operations, List.copyOf(phasing.phases), List.copyOf(phasing.loops));
        }
    }

    public Run run() {
        return run;
    }

    public Extent extent() {
        return extent;
    }

    public Optional<ProcessGrid> grid() {
        return grid;
    }

    public List<Operation> operations() {
        return operations;
    }

    public Ownership ownership() {
        return ownership;
    }

    /** That of its collective or of its first message. */
    public Operation operationOf(int occurrence) {
        return operations().get(ownership.ofOccurrence(occurrence));
    }

    /** In order. They cover the {@link #extent} and all steps. */
    public List<Phase> phases() {
        return phases;
    }

    /** The main loop first. */
    public List<Loop> loops() {
        return loops;
    }

    /** The operation that most often comes next, if it does so in a third of its own times or more. */
    public Optional<Operation> successorOf(Operation first) {
        ToLongFunction<Operation> follows = next -> IntStream.of(next.steps())
                .limit(JUDGED)
                .filter(step -> {
                    int last = first.timesIn(0, step) - 1;
                    return last >= 0
                            && operations().stream()
                                    .allMatch(other -> other == first || other.timesIn(first.steps()[last], step) == 0);
                })
                .count();
        return operations().stream()
                .filter(next -> next != first
                        && next.kind() != first.kind()
                        && next.steps().length > 0
                        && follows.applyAsLong(next) >= Threshold.THIRD * Math.min(JUDGED, next.steps().length))
                .max(Comparator.comparingLong(follows));
    }

    /** The loop whose iterations are a phase's turns. */
    public Optional<Loop> loopOf(Phase phase) {
        return loops.stream()
                .filter(loop -> phase.isLoop()
                        && (phase.isMain()
                                ? loop.level() == Loop.Level.MAIN
                                : loop.level() == Loop.Level.OTHER && loop.phase() <= phase.index()))
                .max(Comparator.comparingInt(Loop::phase));
    }

    /** What lies in a window. Where that cuts a turn, its steps go by the mean start of their calls. */
    public List<Phase> within(Window time) {
        return phases.stream()
                .flatMap(phase -> phase
                        .within(
                                time.from(),
                                time.to(),
                                step -> run.trace().summary().start()
                                        + run.times().mean(step))
                        .stream())
                .toList();
    }

    /** The main loop's iterations from one to another, both included, with any phases between them. */
    public List<Phase> iterations(int first, int last) {
        List<Phase> main = phases.stream()
                .filter(phase -> phase.isMain()
                        && phase.firstIteration() <= last
                        && phase.firstIteration() + phase.turns() > first)
                .toList();
        return main.isEmpty()
                ? List.of()
                : phases.subList(main.get(0).index(), main.get(main.size() - 1).index() + 1).stream()
                        .map(phase -> phase.isMain()
                                ? phase.cut(Math.max(0, first - phase.firstIteration()), (int)
                                        Math.min(phase.turns(), last + 1L - phase.firstIteration()))
                                : phase)
                        .toList();
    }

    /** The numbers of the main loop's iterations. They count from 0, unless the trace has its own. */
    public int[] iterationNumbers() {
        return phases.stream()
                .filter(Phase::isMain)
                .flatMapToInt(phase -> IntStream.range(phase.firstIteration(), phase.firstIteration() + phase.turns()))
                .toArray();
    }

    /** Some phases that follow each other, or turns of them. There is at least one. */
    public RunPart partOf(List<Phase> some) {
        Phase first = some.get(0);
        Phase last = some.get(some.size() - 1);
        int end = last.firstIteration() + last.turns();
        boolean isLoop = first.isMain() && last.isMain() || first.isLoop() && some.size() == 1;
        String label;
        if (isLoop
                && end - first.firstIteration()
                        < loopOf(first).map(Loop::iterations).orElse(0)) {
            label = (end == first.firstIteration() + 1 ? "Iteration " : "Iterations " + first.firstIteration() + " to ")
                    + (end - 1)
                    + (first.isMain() ? "" : " of " + first);
        } else {
            label = isLoop || some.size() == 1 ? first.name() : "Phases " + first.index() + " to " + last.index();
        }
        return new RunPart(run, label, new Window(first.from(), last.to()), first.firstStep(), last.endStep());
    }

    /**
     * For some computing before a step: "in iteration 3", "in the set-up"; or "at step 7" where the run has no loop. If
     * the step's turn begins only as that ends, it is the last work of the turn before.
     */
    public String whenIs(int step, Window computing) {
        return whenIs(phases.stream()
                .filter(phase -> phase.isLoop() && phase.firstStep() <= step && step < phase.endStep())
                .filter(phase -> Threshold.VASTLY * Math.abs(phase.times()[phase.turnOf(step)] - computing.to())
                        < computing.to() - computing.from())
                .mapToInt(phase -> Math.max(0, phase.steps()[phase.turnOf(step)] - 1))
                .findFirst()
                .orElse(step));
    }

    private String whenIs(int step) {
        return phases.stream()
                .filter(phase ->
                        phases.stream().anyMatch(Phase::isLoop) && phase.firstStep() <= step && step < phase.endStep())
                .map(phase -> phase.isMain()
                        ? "in iteration " + (phase.firstIteration() + phase.turnOf(step))
                        : "in " + phase)
                .findFirst()
                .orElse("at step " + step);
    }
}
