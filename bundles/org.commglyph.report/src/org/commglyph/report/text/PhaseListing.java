package org.commglyph.report.text;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.Breakdown;
import org.commglyph.analysis.delays.Costs;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.program.Loop;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Phase;
import org.commglyph.chart.scene.Item;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.trace.Window;
import org.commglyph.trace.text.Words;

/** The phases as a table. A loop that runs in several has one line. */
record PhaseListing(Verdict verdict, Costs costs) {
    private static final int MOST = 6;

    /** A phase with a smaller share of the time has no line, unless it is a loop. */
    private static final double LEAST = 0.005;

    Listing toListing() {
        long length = costs.phases().stream().mapToLong(Phase::length).sum();
        Set<PhaseCosts> shown = costs.all().stream()
                .filter(each -> each.phase().isLoop() || each.breakdown().length() >= LEAST * length)
                .sorted(Comparator.comparingLong(each -> each.phase().isMain()
                        ? Long.MIN_VALUE
                        : -each.breakdown().length()))
                .limit(MOST)
                .collect(Collectors.toSet());
        return new Listing(
                "Phases",
                "",
                "lrrrl",
                List.of("Phase", "Time", "Share", "Efficiency", ""),
                costs.all().stream()
                        .filter(shown::contains)
                        .map(each -> line(each, length))
                        .toList());
    }

    private Listing.Row line(PhaseCosts own, long length) {
        Breakdown breakdown = own.breakdown();
        Phase phase = own.phase();
        Optional<Loop> loop = verdict.structure().loopOf(phase);
        boolean isPart = loop.filter(whole -> whole.iterations() > own.turns()).isPresent();
        String name = !isPart
                ? phase.name() + (phase.isLoop() ? " × " + Words.count(own.turns()) : "")
                : own.turns() == 1
                        ? "Iteration " + own.iterationOf(0)
                        : "Iterations " + own.iterationOf(0) + "-" + own.iterationOf(own.turns() - 1);
        return new Listing.Row(
                List.of(
                        name,
                        Words.duration(breakdown.length()),
                        Words.percent((double) breakdown.length() / length),
                        !verdict.knowsEfficiency() ? "unknown" : Words.percent(breakdown.parallel()),
                        loop.map(known -> describe(own, known)).orElseGet(() -> mostOf(own))),
                new Link(
                        Optional.of(new Item.Call(verdict.delays().callAt(own.busiestRank(), phase.from()))),
                        Optional.of(new Window(phase.from(), own.endOf(own.turns() - 1))),
                        loop.map(Loop::sources).orElse(List.of())));
    }

    private String describe(PhaseCosts own, Loop loop) {
        return Stream.concat(
                        Stream.of(Formula.join(
                                own.turns() == 1
                                        ? ""
                                        : "typically "
                                                + Words.duration(own.typical().length())
                                                + " each",
                                loop.isFunction()
                                        ? "in " + loop.sources().get(0).caller().shortName()
                                        : "",
                                own.phases().size() > 1 ? "in " + own.phases().size() + " stretches" : "")),
                        verdict.structure().loops().stream()
                                .filter(inner -> own.phase().isMain() && inner.level() == Loop.Level.INNER)
                                .limit(1)
                                .map(inner -> "an inner loop of "
                                        + (inner.fewest() == 0
                                                ? "up to " + Words.count(inner.most())
                                                : (inner.isFunction() || inner.fewest() == inner.most() ? "" : "about ")
                                                        + Words.range(inner.fewest(), inner.most()))
                                        + " turns"
                                        + (inner.isFunction()
                                                ? ", of "
                                                        + inner.sources()
                                                                .get(0)
                                                                .caller()
                                                                .shortName()
                                                : "")))
                .filter(clause -> !clause.isEmpty())
                .collect(Collectors.joining("; "));
    }

    /** Its largest part, if that has a quarter of it, and there are other phases. */
    private String mostOf(PhaseCosts own) {
        Breakdown breakdown = own.breakdown();
        long quarter = breakdown.total() / 4;
        LongFunction<String> share = nanos -> Words.percent(breakdown.shareOf(nanos));
        Optional<Operation> operation = verdict.structure().operations().stream()
                .max(Comparator.comparingLong(each -> own.of(each).time()));
        long inOperation = operation.map(each -> own.of(each).time()).orElse(0L);
        return verdict.delays().work().partsOf(own).stream()
                .findFirst()
                .filter(part -> part.nanos() >= Math.max(quarter, inOperation))
                .map(part -> share.apply(part.nanos()) + " is computing " + part.name())
                .or(() -> operation
                        .filter(any -> inOperation >= quarter)
                        .map(each -> share.apply(inOperation) + " is in " + each))
                .filter(any -> costs.all().size() > 1)
                .orElse("");
    }
}
