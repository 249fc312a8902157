package org.commglyph.cli;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;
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
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.trace.Clocks;
import org.commglyph.trace.text.Json;

/** The JSON of the delays command. */
record DelaysJson(Run run, Delays delays) {
    /** The section of a digest that keeps this JSON. */
    static final String SECTION = "delays";

    Json.Fields toJson(Verdict verdict, Optional<Efficiency> efficiency) {
        return Json.object()
                .add("accounts", verdict.accounts().map(this::of))
                .add("hang", delays.hang().map(this::of))
                .add("findings", SummaryJson.findingsOf(verdict))
                .add("origins", Json.array(delays.origins(), this::of))
                .add("waits", delays.totals().map(this::of))
                .add("criticalPath", delays.criticalPath().map(DelaysJson::of))
                .add("efficiency", efficiency.map(DelaysJson::of))
                .add("clocks", of(run.trace().clocks()))
                .add("limits", delays.limits())
                .add("damage", CommonJson.ofDamage(run.damage()));
    }

    private Json.Fields of(Accounts accounts) {
        return Json.object()
                .add("fromNs", accounts.from())
                .add("toNs", accounts.to())
                .add("ranks", accounts.ranks())
                .add("totalNs", accounts.total())
                .add("byKind", Json.array(Account.ALL, account -> of(accounts, account)))
                .add("waitingInferredNs", accounts.inferred())
                .add("waitingAtEndNs", accounts.waitingAtEnd())
                .add("waitingForTracerNs", accounts.waitingForTracer())
                .add(
                        "byRank",
                        Json.array(
                                accounts.idlest(), rank -> ofRank(rank.rank()).add("timesNs", rank.nanos())));
    }

    private static Json.Fields of(Accounts accounts, Account account) {
        return Json.object()
                .add("kind", account.id())
                .add("timeNs", accounts.of(account))
                .add(
                        "largest",
                        accounts.largestIn(account).map(most -> of(most.place()).add("timeNs", most.nanos())));
    }

    private static Json.Fields of(Place place) {
        return Json.object()
                .add("function", place.function())
                .add("source", place.site().isKnown() ? CommonJson.of(place.site()) : Json.NULL);
    }

    private static Json.Fields ofRank(int rank) {
        return Json.object().add("rank", rank);
    }

    private Json.Fields of(Hang hang) {
        return Json.object().add("culprits", hang.culprits()).add("stuck", Json.array(hang.stuck(), this::of));
    }

    private Json.Fields of(Hang.Stuck stuck) {
        int call = stuck.calls().get(0);
        return Json.object()
                .add("ranks", stuck.ranks())
                .add("function", run.trace().function(call).name())
                .add("waitingFor", stuck.waitingFor())
                .add("which", Json.known(stuck.which()))
                .add("distance", stuck.distance())
                .add("inferred", stuck.isInferred())
                .add("timeNs", stuck.nanos())
                .add("sources", CommonJson.ofSources(delays.sourcesOf(call)));
    }

    private Json.Fields of(DelayOrigin origin) {
        return Json.object()
                .add("rank", origin.rank())
                .add("step", origin.step())
                .add("delayNs", origin.delay())
                .add("function", Json.known(run.trace().function(origin.call()).name()))
                .add("withinCall", delays.isWithinCall(origin))
                .add("sources", CommonJson.ofSources(delays.sourcesOf(origin.call())));
    }

    private Json.Fields of(WaitTotals totals) {
        return Json.object()
                .add("totalNs", totals.total())
                .add("byKind", list(totals.byKind, kind -> Json.object().add("kind", kind.id())))
                .add("byPattern", list(totals.byPattern, DelaysJson::of))
                .add("bySite", list(totals.bySite, DelaysJson::of))
                .add("byRank", list(totals.byRank, DelaysJson::ofRank))
                .add("byCause", list(totals.byCause, DelaysJson::ofRank));
    }

    private static Json.Fields of(Pattern pattern) {
        return Json.object()
                .add("pattern", pattern.index())
                .add("label", pattern.formula().label())
                .add("sources", CommonJson.ofSources(pattern.sources()));
    }

    private <T> Json list(List<WaitTotals.Total<T>> totals, Function<T, Json.Fields> name) {
        return Json.array(
                totals,
                total -> name.apply(total.of())
                        .add("waitNs", total.nanos())
                        .add("calls", total.count())
                        .add("worst", of(total.worst())));
    }

    private Json.Fields of(Wait wait) {
        return Json.object()
                .add("kind", wait.kind().id())
                .add("rank", wait.rank())
                .add("causeRank", wait.causeRank())
                .add("originRank", delays.waits().originOf(wait))
                .add("startNs", Math.min(wait.from(), run.trace().calls().start(wait.call())))
                .add("waitNs", wait.nanos())
                .add("inferred", wait.isInferred())
                .add("sources", CommonJson.ofSources(delays.sourcesOf(wait.call())));
    }

    private static Json.Fields of(CriticalPath path) {
        Json functions = Json.array(
                path.functions(),
                share -> Json.object()
                        .add("name", Json.known(share.function().name()))
                        .add("timeNs", share.nanos())
                        .add("meanNs", share.mean())
                        .add("imbalanceNs", share.imbalance()));
        return Json.object()
                .add("lengthNs", path.length())
                .add("imbalanceNs", path.imbalance())
                .add("functions", functions)
                .add(
                        "ranks",
                        Json.array(path.ranks(), share -> ofRank(share.rank()).add("timeNs", share.nanos())));
    }

    private static Json.Fields of(Efficiency efficiency) {
        return Json.object()
                .add("parallel", efficiency.parallel())
                .add("loadBalance", efficiency.loadBalance())
                .add("communication", efficiency.communication())
                .add("serialisation", efficiency.serialisation())
                .add("transfer", efficiency.transfer())
                .add("fromNs", efficiency.from())
                .add("toNs", efficiency.to())
                .add("upperBound", efficiency.isUpperBound())
                .add("lengthNs", efficiency.length())
                .add("idealNs", efficiency.ideal())
                .add("meanUsefulNs", Math.round(efficiency.meanUseful()))
                .add("maxUsefulNs", efficiency.mostUseful());
    }

    private Json.Fields of(Clocks clocks) {
        Json offsets = Json.array(() -> LongStream.of(clocks.offsets()).boxed());
        return Json.object()
                .add("agree", clocks.agree())
                .add("corrected", clocks.areCorrected())
                .add("residueNs", clocks.residue())
                .add("offsetsNs", clocks.areCorrected() ? offsets : Json.NULL)
                .add("driftNs", clocks.drift());
    }
}
