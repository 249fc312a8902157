package org.commglyph.analysis.compare;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.analysis.compare.PhaseMatch.Kind;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Breakdown;
import org.commglyph.analysis.delays.Costs;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.program.Phase;
import org.commglyph.trace.Window;
import org.commglyph.trace.work.Progress;

/** Where the time goes in the compared part of one run, in the phases that all runs share. */
final class Course {
    private final Cut cut;
    private final Map<Kind, Breakdown> breakdowns = new EnumMap<>(Kind.class);

    /** Those of the main loop are of its whole iterations. */
    private final Map<Kind, PhaseCosts> costs = new EnumMap<>(Kind.class);

    /** To go {@code byLoop}, the cut must have {@link #iterationsOf iterations}. */
    Course(Cut cut, boolean byLoop, Progress progress) {
        this.cut = cut;
        Delays delays = cut.entrant().delays();
        List<Phase> phases = phasesOf(byLoop);
        delays.costs(phases, progress.between(0, 0.7)).stream()
                .flatMap(all -> all.all().stream())
                .forEach(own -> costs.put(Kind.values()[own.phase().index()], own));
        costs.forEach((kind, own) -> breakdowns.put(kind, own.breakdown()));
        int[] whole = iterationsOf(cut);
        costsOf(Kind.MAIN)
                .filter(loop -> loop.turns() > whole.length)
                .flatMap(any -> delays.costs(
                        delays.structure().iterations(whole[0], whole[whole.length - 1]), progress.between(0.7, 1)))
                .flatMap(Costs::ofMainLoop)
                .ifPresent(loop -> costs.put(Kind.MAIN, loop));
    }

    /** The main loop's iterations that have all their steps in a cut. */
    static int[] iterationsOf(Cut cut) {
        Moment from = cut.from().moment();
        Moment to = cut.to().moment();
        return cut.entrant().delays().structure().phases().stream()
                .filter(Phase::isMain)
                .flatMapToInt(phase -> IntStream.range(0, phase.turns())
                        .filter(turn -> phase.steps()[turn] >= from.step()
                                && phase.steps()[turn + 1] <= to.step()
                                && phase.times()[turn + 1] > from.time()
                                && phase.times()[turn] < to.time())
                        .map(turn -> phase.firstIteration() + turn))
                .toArray();
    }

    /** Each has its kind for an index, since costs are summed by that. */
    private List<Phase> phasesOf(boolean byLoop) {
        List<Phase> all = cut.entrant().delays().structure().phases();
        int[] main = all.stream().filter(Phase::isMain).mapToInt(Phase::index).toArray();
        Moment from = cut.from().moment();
        Moment to = cut.to().moment();
        Window window = new Window(from.time(), to.time());
        List<Phase> phases = new ArrayList<>();
        for (Phase phase : all) {
            Kind kind = byLoop ? kindOf(phase, main) : Kind.WHOLE;
            phases.add(new Phase(
                    kind.ordinal(),
                    phase.type(),
                    kind == Kind.MAIN,
                    phase.firstIteration(),
                    LongStream.of(phase.times()).map(window::clamp).toArray(),
                    IntStream.of(phase.steps())
                            .map(step -> Math.min(Math.max(step, from.step()), to.step()))
                            .toArray()));
        }
        return phases;
    }

    private static Kind kindOf(Phase phase, int[] main) {
        return phase.isMain()
                ? Kind.MAIN
                : phase.index() < main[0]
                        ? Kind.SETUP
                        : phase.index() > main[main.length - 1] ? Kind.OUTPUT : Kind.BETWEEN;
    }

    Cut cut() {
        return cut;
    }

    /** False for a trace that has no calls, or none in the cut between MPI_Init and MPI_Finalize. */
    boolean isKnown() {
        return !costs.isEmpty();
    }

    Optional<PhaseCosts> costsOf(Kind kind) {
        return Optional.ofNullable(costs.get(kind));
    }

    /** What a phase's figures are divided by. */
    static int iterationsIn(PhaseCosts costs) {
        return costs.phase().isMain() ? costs.turns() : 1;
    }

    /** Of a sum over a phase's ranks and iterations. */
    static double mean(long sum, PhaseCosts costs) {
        return (double) sum / costs.breakdown().ranks() / iterationsIn(costs);
    }

    private double meanIn(Kind kind, ToLongFunction<PhaseCosts> sum) {
        return costsOf(kind).map(own -> mean(sum.applyAsLong(own), own)).orElse(0.0);
    }

    double computingIn(Kind kind) {
        return meanIn(kind, own -> own.breakdown().of(Account.COMPUTING));
    }

    double otherCallsIn(Kind kind) {
        return meanIn(kind, own -> own.ofOtherCalls().time());
    }

    PhaseMatch.Figures figuresOf(Kind kind) {
        if (kind == Kind.OUTSIDE) {
            return PhaseMatch.Figures.of(cut.length()
                    - breakdowns.values().stream().mapToLong(Breakdown::length).sum());
        }
        PhaseCosts own = costs.get(kind);
        Breakdown all = breakdowns.get(kind);
        if (own == null || all == null) {
            return PhaseMatch.Figures.of(0);
        }
        double iteration = (double) own.breakdown().length() / iterationsIn(own);
        double efficiency = cut.entrant().delays().efficiency().isPresent() ? all.parallel() : Double.NaN;
        return new PhaseMatch.Figures(all.length(), iterationsIn(own), iteration, efficiency);
    }
}
