package org.commglyph.report.text;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.commglyph.analysis.delays.Breakdown;
import org.commglyph.analysis.delays.Costs;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.program.Loop;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Phase;
import org.commglyph.chart.scene.Item;
import org.commglyph.display.table.Columns;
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
        return Columns.of(costs.all().stream().filter(shown::contains).toList())
                .text("Phase", this::nameOf)
                .figure("Time", own -> Words.duration(own.breakdown().length()))
                .figure("Share", own -> Words.percent((double) own.breakdown().length() / length))
                .figure(
                        "Efficiency",
                        own -> Words.percent(
                                verdict.knowsEfficiency() ? own.breakdown().parallel() : Double.NaN))
                .text("", own -> loopOf(own).map(loop -> describe(own, loop)).orElseGet(() -> mostOf(own)))
                .linkedTo(this::linkTo)
                .titled("Phases", "");
    }

    private Optional<Loop> loopOf(PhaseCosts own) {
        return verdict.structure().loopOf(own.phase());
    }

    private String nameOf(PhaseCosts own) {
        if (loopOf(own).filter(whole -> whole.iterations() > own.turns()).isEmpty()) {
            return own.phase().name() + (own.phase().isLoop() ? " × " + Words.count(own.turns()) : "");
        }
        return own.turns() == 1
                ? "Iteration " + own.iterationOf(0)
                : "Iterations " + own.iterationOf(0) + "-" + own.iterationOf(own.turns() - 1);
    }

    private Link linkTo(PhaseCosts own) {
        long from = own.phase().from();
        return new Link(
                Optional.of(new Item.Call(verdict.delays().callAt(own.busiestRank(), from))),
                Optional.of(new Window(from, own.endOf(own.turns() - 1))),
                loopOf(own).map(Loop::sources).orElse(List.of()));
    }

    private String describe(PhaseCosts own, Loop loop) {
        String outer = Formula.join(
                own.turns() == 1
                        ? ""
                        : "typically " + Words.duration(own.typical().length()) + " each",
                loop.isFunction() ? "in " + functionOf(loop) : "",
                own.phases().size() > 1 ? "in " + own.phases().size() + " stretches" : "");
        return verdict.structure().loops().stream()
                .filter(inner -> own.phase().isMain() && inner.level() == Loop.Level.INNER)
                .findFirst()
                .map(inner -> Formula.join(outer, describeInner(inner)))
                .orElse(outer);
    }

    private static String describeInner(Loop loop) {
        String about = loop.isFunction() || loop.fewest() == loop.most() ? "" : "about ";
        String turns = loop.fewest() == 0
                ? "up to " + Words.count(loop.most())
                : about + Words.range(loop.fewest(), loop.most());
        return loop.isFunction()
                ? "with " + turns + " calls of " + functionOf(loop)
                : "with an inner loop of " + turns + " turns";
    }

    private static String functionOf(Loop loop) {
        return loop.sources().get(0).caller().shortName();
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
