package org.commglyph.cli;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Breakdown;
import org.commglyph.analysis.delays.OperationCost;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.delays.Work;
import org.commglyph.analysis.findings.Finding;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.program.Loop;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Phase;
import org.commglyph.analysis.program.ProcessGrid;
import org.commglyph.analysis.program.Structure;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Declared;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Json;

/** The JSON of the summary command. */
record SummaryJson(Verdict verdict) {
    /** The section of a digest that keeps this JSON. */
    static final String SECTION = "synopsis.json";

    /** Of a phase's iterations so many are listed. */
    private static final int MOST_ITERATIONS = 1000;
    /** And so many of the places where it computes, the longest first. */
    private static final int MOST_PLACES = 10;

    Json.Fields toJson() {
        Structure structure = verdict.structure();
        return Json.object()
                .add("ranks", structure.run().trace().ranks())
                .add("grid", structure.grid().map(SummaryJson::of))
                .add(
                        "layout",
                        structure
                                .grid()
                                .flatMap(grid -> grid.seating().layout())
                                .map(SummaryJson::of))
                .add(
                        "communication",
                        verdict.accounts()
                                .flatMap(verdict.delays()::exposure)
                                .map(found -> Json.object()
                                        .add("underWayNs", found.underWay())
                                        .add("exposedNs", found.exposed())))
                .add("phases", Json.array(verdict.phases(), this::of))
                .add("loops", Json.array(structure.loops(), SummaryJson::of))
                .add("operations", Json.array(verdict.operations(), this::of))
                .add("findings", findingsOf(verdict))
                .add("upperBound", verdict.delays().isUpperBound())
                .add("limits", verdict.delays().limits())
                .add("damage", CommonJson.ofDamage(structure.run().damage()));
    }

    private static Json.Fields of(ProcessGrid grid) {
        Json periodic =
                Json.array(grid.axes(), axis -> grid.isMeshed() ? grid.grid().wraps(axis) : Json.NULL);
        return Json.object()
                .add("shape", grid.grid().lengths())
                .add("periodic", periodic)
                .add("ranks", grid.seating().seated())
                .add("groups", grid.seating().groups())
                .add(
                        "recorded",
                        grid.seating().topology().isPresent()
                                || grid.seating().layout().isPresent());
    }

    private static Json.Fields of(Declared layout) {
        Function<Declared.Axis, Object> axis =
                each -> Json.object().add("name", each.name()).add("length", each.length());
        return Json.object()
                .add("label", layout.layout())
                .add("axes", Json.array(layout.axes(), axis))
                .add("across", Json.array(layout.across(), axis))
                .add(
                        "schedule",
                        layout.schedule()
                                .map(own -> Json.object()
                                        .add("name", own.name())
                                        .add("microbatches", own.microbatches())
                                        .add("stagesOfRank", own.stagesOfRank())
                                        .add("idealBubble", own.bubble())));
    }

    private Json.Fields of(Phase phase) {
        Json.Fields json = Json.object()
                .add("index", phase.index())
                .add("kind", phase.type().id());
        Optional<PhaseCosts> costs = verdict.costs().map(all -> all.of(phase));
        List<Work.Part> parts = costs.filter(own -> own.phase() == phase)
                .map(verdict.delays().work()::partsOf)
                .orElse(List.of());
        Json iterations = Json.array(Math.min(MOST_ITERATIONS, phase.turns()), turn -> {
            int iteration = phase.firstIteration() + turn;
            Optional<Breakdown> own = costs.map(all -> all.breakdown(iteration - all.iterationOf(0)));
            return withFigures(Json.object().add("iteration", iteration), phase, turn, turn + 1, own);
        });
        return withFigures(json, phase, 0, phase.turns(), costs.map(own -> own.breakdown(phase)))
                .add("computing", Json.array(parts.stream().limit(MOST_PLACES).toList(), SummaryJson::of))
                .add("iterations", phase.isLoop() ? iterations : Json.NULL);
    }

    private static Json.Fields of(Work.Part part) {
        return Json.object()
                .add("label", part.brief())
                .add("timeNs", part.nanos())
                .add("sources", CommonJson.ofSources(part.sources()));
    }

    /** Adds those of a phase's turns from one up to another. */
    private Json.Fields withFigures(Json.Fields json, Phase phase, int first, int end, Optional<Breakdown> breakdown) {
        Optional<Breakdown> known = breakdown.filter(any -> verdict.delays().knowsWaits());
        Optional<Double> efficiency =
                breakdown.filter(any -> verdict.knowsEfficiency()).map(Breakdown::parallel);
        return json.add("fromNs", phase.times()[first])
                .add("toNs", phase.times()[end])
                .add("firstStep", phase.steps()[first])
                .add("steps", phase.steps()[end] - phase.steps()[first])
                .add("efficiency", efficiency)
                .add("loadBalance", known.map(Breakdown::loadBalance))
                .add("communication", known.map(Breakdown::communication))
                .add("accountsNs", breakdown.map(SummaryJson::of));
    }

    private static Json.Fields of(Breakdown breakdown) {
        Json.Fields json = Json.object();
        Account.ALL.forEach(account -> json.add(account.id(), breakdown.of(account)));
        return json;
    }

    private static Json.Fields of(Loop loop) {
        return Json.object()
                .add("level", loop.level().id())
                .add("iterations", loop.iterations())
                .add("phase", loop.phase())
                .add("sources", CommonJson.ofSources(loop.sources()));
    }

    private Json.Fields of(Operation operation) {
        Operation.Volume volume = operation.volume();
        long messages = verdict.isWhole() ? volume.messages() : verdict.sum(operation, OperationCost::messages);
        long bytes = verdict.isWhole() ? volume.bytes() : verdict.sum(operation, OperationCost::bytes);
        boolean isSized = volume.messages() != 0 && volume.bytes() >= 0;
        double unevenness = isSized ? (double) volume.mostBytes() * volume.senders() / volume.bytes() : Double.NaN;
        return Json.object()
                .add("index", operation.index())
                .add("kind", operation.kind().id())
                .add("label", operation.label())
                .add("neighbours", Json.known(operation.isCollective() ? -1 : volume.neighbours()))
                .add("occurrences", verdict.timesOf(operation))
                .add("messages", Json.known(messages))
                .add("bytes", Json.known(bytes))
                .add("timeNs", Json.known(verdict.sum(operation, OperationCost::time)))
                .add("waitNs", Json.known(verdict.sum(operation, OperationCost::waiting)))
                .add("meanNeighbours", (double) volume.pairs() / volume.senders())
                .add("unevenness", unevenness)
                .add("bytesOffNode", Json.known(volume.bytesOffNode()))
                .add("patterns", Json.array(operation.patterns(), Pattern::index))
                .add("sources", CommonJson.ofSources(operation.sources(), operation.wrapped()));
    }

    static Json findingsOf(Verdict verdict) {
        Trace trace = verdict.structure().run().trace();
        return Json.array(verdict.findings(), finding -> {
            Finding.Where where = finding.where();
            return Json.object()
                    .add("kind", finding.type().id())
                    .add("text", finding.text())
                    .add("advice", finding.fact().advice())
                    .add("costNs", Json.known(finding.cost()))
                    .add("gainNs", Json.known(verdict.gainOf(finding)))
                    .add("rank", Json.known(where.call() == Calls.NONE ? -1 : trace.rankOf(where.call())))
                    .add("phase", where.phase().map(Phase::index))
                    .add("operation", where.operation().map(Operation::index))
                    .add("pattern", where.pattern().map(Pattern::index))
                    .add("sources", CommonJson.ofSources(where.sources()));
        });
    }
}
