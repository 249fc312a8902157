package org.commglyph.cli;

import java.util.Optional;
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
import org.commglyph.trace.text.Json;

/** The JSON of the summary command. */
record SummaryJson(Verdict verdict) {
    /** Where a digest keeps it. */
    static final String SECTION = "synopsis.json";

    /** Of a phase's iterations so many are listed. */
    private static final int MOST_ITERATIONS = 1000;

    Json.Fields toJson() {
        Structure structure = verdict.structure();
        return Json.object()
                .add("ranks", structure.run().trace().ranks())
                .add("grid", structure.grid().map(SummaryJson::of))
                .add("phases", Json.array(verdict.phases(), this::of))
                .add("loops", Json.array(structure.loops(), SummaryJson::of))
                .add("operations", Json.array(verdict.operations(), this::of))
                .add("findings", findingsOf(verdict))
                .add("upperBound", verdict.delays().isUpperBound())
                .add("limits", verdict.delays().limits())
                .add("damage", CommonJson.ofDamage(structure.run().damage()));
    }

    private static Json.Fields of(ProcessGrid grid) {
        return Json.object()
                .add("shape", grid.grid().lengths())
                .add(
                        "periodic",
                        Json.array(
                                grid.axes(),
                                axis -> grid.isMeshed() ? Json.of(grid.grid().wraps(axis)) : Json.NULL))
                .add("recorded", grid.seating().topology().isPresent());
    }

    private Json.Fields of(Phase phase) {
        Json.Fields json = Json.object()
                .add("index", phase.index())
                .add("kind", phase.type().id());
        Optional<PhaseCosts> costs = verdict.costs().map(all -> all.of(phase));
        add(json, phase, 0, phase.turns(), costs.map(own -> own.breakdown(phase)));
        json.add(
                "computing",
                Json.array(
                        costs.filter(own -> own.phase() == phase).stream()
                                .flatMap(own -> verdict.delays().work().partsOf(own).stream()
                                        .limit(10))
                                .toList(),
                        SummaryJson::of));
        json.add(
                "iterations",
                !phase.isLoop()
                        ? Json.NULL
                        : Json.array(Math.min(MOST_ITERATIONS, phase.turns()), turn -> {
                            Json.Fields own = Json.object().add("iteration", phase.firstIteration() + turn);
                            add(
                                    own,
                                    phase,
                                    turn,
                                    turn + 1,
                                    costs.map(
                                            all -> all.breakdown(phase.firstIteration() + turn - all.iterationOf(0))));
                            return own;
                        }));
        return json;
    }

    private static Json.Fields of(Work.Part part) {
        return Json.object()
                .add("label", part.brief())
                .add("timeNs", part.nanos())
                .add("sources", CommonJson.ofSources(part.sources()));
    }

    private void add(Json.Fields json, Phase phase, int first, int end, Optional<Breakdown> breakdown) {
        json.add("fromNs", phase.times()[first]);
        json.add("toNs", phase.times()[end]);
        json.add("firstStep", phase.steps()[first]);
        json.add("steps", phase.steps()[end] - phase.steps()[first]);
        Optional<Breakdown> known = breakdown.filter(any -> verdict.delays().knowsWaits());
        json.add(
                "efficiency",
                breakdown
                        .filter(any -> verdict.knowsEfficiency())
                        .map(Breakdown::parallel)
                        .orElse(Double.NaN));
        json.add("loadBalance", known.map(Breakdown::loadBalance).orElse(Double.NaN));
        json.add("communication", known.map(Breakdown::communication).orElse(Double.NaN));
        json.add(
                "accountsNs",
                breakdown
                        .<Json>map(own -> {
                            Json.Fields accounts = Json.object();
                            Account.ALL.forEach(account -> accounts.add(account.id(), own.of(account)));
                            return accounts;
                        })
                        .orElse(Json.NULL));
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
        return Json.object()
                .add("index", operation.index())
                .add("kind", operation.kind().id())
                .add("label", operation.label())
                .add("neighbours", Json.known(operation.isCollective() ? -1 : volume.neighbours()))
                .add("occurrences", verdict.timesOf(operation))
                .add(
                        "messages",
                        Json.known(
                                verdict.isWhole()
                                        ? volume.messages()
                                        : verdict.sum(operation, OperationCost::messages)))
                .add(
                        "bytes",
                        Json.known(verdict.isWhole() ? volume.bytes() : verdict.sum(operation, OperationCost::bytes)))
                .add("timeNs", Json.known(verdict.sum(operation, OperationCost::time)))
                .add("waitNs", Json.known(verdict.sum(operation, OperationCost::waiting)))
                .add("meanNeighbours", (double) volume.pairs() / volume.senders())
                .add(
                        "unevenness",
                        volume.messages() == 0 || volume.bytes() < 0
                                ? Double.NaN
                                : (double) volume.mostBytes() * volume.senders() / volume.bytes())
                .add("bytesOffNode", Json.known(volume.bytesOffNode()))
                .add("patterns", Json.array(operation.patterns(), pattern -> Json.of(pattern.index())))
                .add("sources", CommonJson.ofSources(operation.sources(), operation.wrapped()));
    }

    static Json findingsOf(Verdict verdict) {
        return Json.array(verdict.findings(), finding -> {
            Finding.Where where = finding.where();
            return Json.object()
                    .add("kind", finding.type().id())
                    .add("text", finding.text())
                    .add("advice", finding.fact().advice())
                    .add("costNs", Json.known(finding.cost()))
                    .add("gainNs", Json.known(verdict.gainOf(finding)))
                    .add(
                            "rank",
                            Json.known(
                                    where.call() == Calls.NONE
                                            ? -1
                                            : verdict.structure().run().trace().rankOf(where.call())))
                    .add("phase", Json.known(where.phase().map(Phase::index).orElse(-1)))
                    .add(
                            "operation",
                            Json.known(where.operation().map(Operation::index).orElse(-1)))
                    .add(
                            "pattern",
                            Json.known(where.pattern().map(Pattern::index).orElse(-1)))
                    .add("sources", CommonJson.ofSources(where.sources()));
        });
    }
}
