package org.commglyph.cli;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Accounts;
import org.commglyph.analysis.delays.CriticalPath;
import org.commglyph.analysis.delays.DelayOrigin;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Efficiency;
import org.commglyph.analysis.delays.Hang;
import org.commglyph.analysis.delays.Place;
import org.commglyph.analysis.delays.Wait;
import org.commglyph.analysis.delays.WaitTotals;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.trace.Clocks;

/** The JSON of the delays command. */
record DelaysJson(Run run, Delays delays) {
    /** Where a digest keeps it. */
    static final String SECTION = "delays";

    JsonObject toJson(Verdict verdict, Optional<Efficiency> efficiency) {
        JsonObject json = new JsonObject();
        json.add("accounts", verdict.accounts().<Json>map(this::of).orElse(Json.NULL));
        json.add("hang", delays.hang().<Json>map(this::of).orElse(Json.NULL));
        json.add("findings", SummaryJson.findingsOf(verdict));
        json.add("origins", Json.array(delays.origins(), this::of));
        json.add("waits", delays.totals().<Json>map(this::of).orElse(Json.NULL));
        json.add("criticalPath", delays.criticalPath().<Json>map(DelaysJson::of).orElse(Json.NULL));
        json.add("efficiency", efficiency.<Json>map(DelaysJson::of).orElse(Json.NULL));
        json.add("clocks", of(run.trace().clocks()));
        json.add("limits", Json.array(delays.limits(), Json::value));
        json.add("damage", Json.array(run.damage(), Json::of));
        return json;
    }

    private JsonObject of(Accounts accounts) {
        JsonObject json = new JsonObject();
        json.addProperty("fromNs", accounts.from());
        json.addProperty("toNs", accounts.to());
        json.addProperty("ranks", accounts.ranks());
        json.addProperty("totalNs", accounts.total());
        json.add("byKind", Json.array(Account.ALL, account -> {
            JsonObject own = new JsonObject();
            own.addProperty("kind", account.id());
            own.addProperty("timeNs", accounts.of(account));
            own.add(
                    "largest",
                    accounts.largestIn(account)
                            .<Json>map(share -> {
                                JsonObject place = new JsonObject();
                                add(share.place(), place);
                                place.addProperty("timeNs", share.nanos());
                                return place;
                            })
                            .orElse(Json.NULL));
            return own;
        }));
        json.addProperty("waitingInferredNs", accounts.inferred());
        json.addProperty("waitingAtEndNs", accounts.waitingAtEnd());
        json.addProperty("waitingForTracerNs", accounts.waitingForTracer());
        json.add("byRank", Json.array(accounts.idlest(), rank -> {
            JsonObject own = new JsonObject();
            own.addProperty("rank", rank.rank());
            own.add("timesNs", Json.array(rank.nanos(), Json::value));
            return own;
        }));
        return json;
    }

    private static void add(Place place, JsonObject json) {
        json.addProperty("function", place.function());
        json.add("source", place.site().isKnown() ? Json.of(place.site()) : Json.NULL);
    }

    private JsonObject of(Hang hang) {
        JsonObject json = new JsonObject();
        json.add("culprits", Json.array(hang.culprits(), Json::value));
        json.add("stuck", Json.array(hang.stuck(), stuck -> {
            JsonObject own = new JsonObject();
            own.add("ranks", Json.array(stuck.ranks(), Json::value));
            own.addProperty(
                    "function", run.trace().function(stuck.calls().get(0)).name());
            own.add("waitingFor", Json.array(stuck.waitingFor(), Json::value));
            own.addProperty("inferred", stuck.isInferred());
            own.addProperty("timeNs", stuck.nanos());
            own.add("sources", Json.array(delays.sourcesOf(stuck.calls().get(0)), Json::of));
            return own;
        }));
        return json;
    }

    private JsonObject of(DelayOrigin origin) {
        JsonObject json = new JsonObject();
        json.addProperty("rank", origin.rank());
        json.addProperty("step", origin.step());
        json.addProperty("delayNs", origin.delay());
        json.add("function", Json.known(run.trace().function(origin.call()).name()));
        json.addProperty("withinCall", delays.isWithinCall(origin));
        json.add("sources", Json.array(delays.sourcesOf(origin.call()), Json::of));
        return json;
    }

    private JsonObject of(WaitTotals totals) {
        JsonObject json = new JsonObject();
        json.addProperty("totalNs", totals.total());
        json.add("byKind", list(totals.byKind, (own, kind) -> own.addProperty("kind", kind.id())));
        json.add("byPattern", list(totals.byPattern, (own, pattern) -> {
            own.addProperty("pattern", pattern.index());
            own.addProperty("label", pattern.formula().label());
            own.add("sources", Json.array(pattern.sources(), Json::of));
        }));
        json.add("bySite", list(totals.bySite, (own, place) -> add(place, own)));
        json.add("byRank", list(totals.byRank, (own, rank) -> own.addProperty("rank", rank)));
        json.add("byCause", list(totals.byCause, (own, rank) -> own.addProperty("rank", rank)));
        return json;
    }

    private <T> Json list(List<WaitTotals.Total<T>> totals, BiConsumer<JsonObject, T> name) {
        return Json.array(totals, total -> {
            JsonObject json = new JsonObject();
            name.accept(json, total.of());
            json.addProperty("waitNs", total.nanos());
            json.addProperty("calls", total.count());
            json.add("worst", of(total.worst()));
            return json;
        });
    }

    private JsonObject of(Wait wait) {
        JsonObject json = new JsonObject();
        json.addProperty("kind", wait.kind().id());
        json.addProperty("rank", wait.rank());
        json.addProperty("causeRank", wait.causeRank());
        json.addProperty("originRank", delays.waits().originOf(wait));
        json.addProperty("startNs", Math.min(wait.from(), run.trace().calls().start(wait.call())));
        json.addProperty("waitNs", wait.nanos());
        json.addProperty("inferred", wait.isInferred());
        json.add("sources", Json.array(delays.sourcesOf(wait.call()), Json::of));
        return json;
    }

    private static JsonObject of(CriticalPath path) {
        JsonObject json = new JsonObject();
        json.addProperty("lengthNs", path.length());
        json.addProperty("imbalanceNs", path.imbalance());
        json.add("functions", Json.array(path.functions(), share -> {
            JsonObject own = new JsonObject();
            own.add("name", Json.known(share.function().name()));
            own.addProperty("timeNs", share.nanos());
            own.addProperty("meanNs", share.mean());
            own.addProperty("imbalanceNs", share.imbalance());
            return own;
        }));
        json.add("ranks", Json.array(path.ranks(), share -> {
            JsonObject own = new JsonObject();
            own.addProperty("rank", share.rank());
            own.addProperty("timeNs", share.nanos());
            return own;
        }));
        return json;
    }

    private static JsonObject of(Efficiency efficiency) {
        JsonObject json = new JsonObject();
        BiConsumer<String, Double> factor =
                (name, value) -> json.add(name, value.isNaN() ? Json.NULL : Json.value(value));
        factor.accept("parallel", efficiency.parallel());
        factor.accept("loadBalance", efficiency.loadBalance());
        factor.accept("communication", efficiency.communication());
        factor.accept("serialisation", efficiency.serialisation());
        factor.accept("transfer", efficiency.transfer());
        json.addProperty("fromNs", efficiency.from());
        json.addProperty("toNs", efficiency.to());
        json.addProperty("upperBound", efficiency.isUpperBound());
        json.addProperty("lengthNs", efficiency.length());
        json.addProperty("idealNs", efficiency.ideal());
        json.addProperty("meanUsefulNs", Math.round(efficiency.meanUseful()));
        json.addProperty("maxUsefulNs", efficiency.mostUseful());
        return json;
    }

    private JsonObject of(Clocks clocks) {
        JsonObject json = new JsonObject();
        json.addProperty("agree", clocks.agree());
        json.addProperty("corrected", clocks.areCorrected());
        json.addProperty("residueNs", clocks.residue());
        json.add(
                "offsetsNs",
                !clocks.areCorrected()
                        ? Json.NULL
                        : Json.array(clocks.offsets().length, rank -> Json.value(clocks.offsets()[rank])));
        json.addProperty("driftNs", clocks.drift());
        return json;
    }
}
