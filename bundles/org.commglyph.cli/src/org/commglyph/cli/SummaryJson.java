package org.commglyph.cli;

import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;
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
import org.commglyph.trace.digest.Digest;

/** The JSON of the summary command. */
record SummaryJson(Verdict verdict) {
    /** Where a digest keeps it. */
    static final String SECTION = "synopsis.json";

    /** Of a phase's iterations so many are listed. */
    private static final int MOST_ITERATIONS = 1000;

    /** From a digest. One of version 1 or 2 has only the findings. */
    static JsonObject of(Digest digest) throws IOException {
        if (digest.has(SECTION)) {
            return JsonObject.of(digest.bytes(SECTION));
        }
        JsonObject json = new JsonObject();
        Stream.of("grid", "phases", "loops", "operations").forEach(name -> json.add(name, Json.NULL));
        json.add("findings", JsonObject.of(digest.bytes(DelaysJson.SECTION)).get("findings"));
        return json;
    }

    JsonObject toJson() {
        Structure structure = verdict.structure();
        JsonObject json = new JsonObject();
        json.addProperty("ranks", structure.run().trace().ranks());
        json.add("grid", structure.grid().<Json>map(SummaryJson::of).orElse(Json.NULL));
        json.add("phases", Json.array(verdict.phases(), this::of));
        json.add("loops", Json.array(structure.loops(), SummaryJson::of));
        json.add("operations", Json.array(verdict.operations(), this::of));
        json.add("findings", findingsOf(verdict));
        json.addProperty("upperBound", verdict.delays().isUpperBound());
        json.add("limits", Json.array(verdict.delays().limits(), Json::value));
        json.add("damage", Json.array(structure.run().damage(), Json::of));
        return json;
    }

    private static JsonObject of(ProcessGrid grid) {
        JsonObject json = new JsonObject();
        json.add("shape", Json.array(grid.grid().lengths(), Json::value));
        json.add(
                "periodic",
                Json.array(
                        grid.axes(),
                        axis -> grid.isMeshed() ? Json.value(grid.grid().wraps(axis)) : Json.NULL));
        json.addProperty("recorded", grid.seating().topology().isPresent());
        return json;
    }

    private JsonObject of(Phase phase) {
        JsonObject json = new JsonObject();
        json.addProperty("index", phase.index());
        json.addProperty("kind", phase.type().id());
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
                            JsonObject own = new JsonObject();
                            own.addProperty("iteration", phase.firstIteration() + turn);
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

    private static JsonObject of(Work.Part part) {
        JsonObject json = new JsonObject();
        json.addProperty("label", part.brief());
        json.addProperty("timeNs", part.nanos());
        json.add("sources", Json.array(part.sources(), Json::of));
        return json;
    }

    private void add(JsonObject json, Phase phase, int first, int end, Optional<Breakdown> breakdown) {
        json.addProperty("fromNs", phase.times()[first]);
        json.addProperty("toNs", phase.times()[end]);
        json.addProperty("firstStep", phase.steps()[first]);
        json.addProperty("steps", phase.steps()[end] - phase.steps()[first]);
        Optional<Breakdown> known = breakdown.filter(any -> verdict.delays().knowsWaits());
        json.addProperty(
                "efficiency",
                breakdown
                        .filter(any -> verdict.knowsEfficiency())
                        .map(Breakdown::parallel)
                        .orElse(Double.NaN));
        json.addProperty("loadBalance", known.map(Breakdown::loadBalance).orElse(Double.NaN));
        json.addProperty("communication", known.map(Breakdown::communication).orElse(Double.NaN));
        json.add(
                "accountsNs",
                breakdown
                        .<Json>map(own -> {
                            JsonObject accounts = new JsonObject();
                            Account.ALL.forEach(account -> accounts.addProperty(account.id(), own.of(account)));
                            return accounts;
                        })
                        .orElse(Json.NULL));
    }

    private static JsonObject of(Loop loop) {
        JsonObject json = new JsonObject();
        json.addProperty("level", loop.level().id());
        json.addProperty("iterations", loop.iterations());
        json.addProperty("phase", loop.phase());
        json.add("sources", Json.array(loop.sources(), Json::of));
        return json;
    }

    private JsonObject of(Operation operation) {
        Operation.Volume volume = operation.volume();
        JsonObject json = new JsonObject();
        json.addProperty("index", operation.index());
        json.addProperty("kind", operation.kind().id());
        json.addProperty("label", operation.label());
        json.add("neighbours", Json.known(operation.isCollective() ? -1 : volume.neighbours()));
        json.addProperty("occurrences", verdict.timesOf(operation));
        json.add(
                "messages",
                Json.known(verdict.isWhole() ? volume.messages() : verdict.sum(operation, OperationCost::messages)));
        json.add(
                "bytes", Json.known(verdict.isWhole() ? volume.bytes() : verdict.sum(operation, OperationCost::bytes)));
        json.add("timeNs", Json.known(verdict.sum(operation, OperationCost::time)));
        json.add("waitNs", Json.known(verdict.sum(operation, OperationCost::waiting)));
        json.addProperty("meanNeighbours", (double) volume.pairs() / volume.senders());
        json.addProperty(
                "unevenness",
                volume.messages() == 0 || volume.bytes() < 0
                        ? Double.NaN
                        : (double) volume.mostBytes() * volume.senders() / volume.bytes());
        json.add("bytesOffNode", Json.known(volume.bytesOffNode()));
        json.add("patterns", Json.array(operation.patterns(), pattern -> Json.value(pattern.index())));
        json.add("sources", Json.ofSources(operation.sources(), operation.wrapped()));
        return json;
    }

    static Json findingsOf(Verdict verdict) {
        return Json.array(verdict.findings(), finding -> {
            Finding.Where where = finding.where();
            JsonObject json = new JsonObject();
            json.addProperty("kind", finding.type().id());
            json.addProperty("text", finding.text());
            json.addProperty("advice", finding.fact().advice());
            json.add("costNs", Json.known(finding.cost()));
            json.add("gainNs", Json.known(verdict.gainOf(finding)));
            json.add(
                    "rank",
                    Json.known(
                            where.call() == Calls.NONE
                                    ? -1
                                    : verdict.structure().run().trace().rankOf(where.call())));
            json.add("phase", Json.known(where.phase().map(Phase::index).orElse(-1)));
            json.add(
                    "operation",
                    Json.known(where.operation().map(Operation::index).orElse(-1)));
            json.add("pattern", Json.known(where.pattern().map(Pattern::index).orElse(-1)));
            json.add("sources", Json.array(where.sources(), Json::of));
            return json;
        });
    }
}
