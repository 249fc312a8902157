package org.commglyph.cli;

import java.util.Optional;
import org.commglyph.analysis.compare.Comparison;
import org.commglyph.analysis.compare.Distribution;
import org.commglyph.analysis.compare.FunctionMatch;
import org.commglyph.analysis.compare.OperationMatch;
import org.commglyph.analysis.compare.PatternMatch;
import org.commglyph.analysis.compare.PhaseMatch;
import org.commglyph.analysis.compare.Sighting;
import org.commglyph.analysis.compare.Standing;
import org.commglyph.analysis.compare.Terms;
import org.commglyph.analysis.compare.Trait;
import org.commglyph.report.compare.ComparisonListings;
import org.commglyph.report.compare.ComparisonValues;
import org.commglyph.trace.text.Json;

/** The JSON of the compare command. */
record ComparisonJson(Comparison comparison) {
    Json.Fields toJson() {
        ComparisonListings listings = new ComparisonListings(comparison);
        Terms terms = comparison.terms();
        Json operations = Json.array(() -> comparison.phases().stream()
                .flatMap(phase -> phase.operations().stream().map(operation -> of(phase, operation))));
        return Json.object()
                .add("summary", listings.verdict())
                .add("differs", comparison.differs())
                .add("from", terms.from().text())
                .add("to", terms.to().text())
                .add("align", terms.anchor().text())
                .add("runs", Json.array(comparison.runs(), ComparisonJson::of))
                .add("phases", CommonJson.of(new ComparisonValues(comparison).phases()))
                .add("operations", operations)
                .add("functions", Json.array(comparison.functions(), this::of))
                .add("patterns", Json.array(comparison.patterns(), this::of))
                .add("scalingKind", terms.isWeak() ? "weak" : "strong")
                .add("scaling", CommonJson.of(new ComparisonValues(comparison).scaling()))
                .add("notes", listings.remarks());
    }

    private static Json.Fields of(Standing side) {
        return Json.object()
                .add("name", side.name())
                .add("format", side.provenance().format())
                .add("ranks", side.ranks())
                .add("grid", Json.known(side.grid()))
                .add("fromNs", side.from().time())
                .add("toNs", side.to().time())
                .add("alignNs", side.anchor().time())
                .add("lengthNs", side.length())
                .add("damage", CommonJson.ofDamage(side.damage()));
    }

    private Json.Fields of(PhaseMatch phase, OperationMatch operation) {
        return Json.object()
                .add("phase", phase.kind().id())
                .add("kind", operation.kind())
                .add("label", operation.label())
                .add("sources", CommonJson.ofSources(operation.sources()))
                .add("differenceNs", operation.difference(operation.farthest()))
                .add("runs", CommonJson.of(new ComparisonValues(comparison).of(operation)));
    }

    private Json.Fields of(FunctionMatch function) {
        return Json.object()
                .add("name", function.name())
                .add("differenceNs", Math.round(function.difference(function.farthest())))
                .add("callsDiffer", function.callsDiffer())
                .add("runs", Json.array(function.runs(), ComparisonJson::of));
    }

    private static Json.Fields of(Distribution times) {
        return Json.object()
                .add("calls", Json.known(times.calls()))
                .add("totalNs", times.total())
                .add("meanNs", Math.round(times.mean()))
                .add("quartilesNs", times.quartiles());
    }

    private Json.Fields of(PatternMatch pattern) {
        return Json.object()
                .add("label", pattern.first().formula().label())
                .add("sources", CommonJson.ofSources(pattern.sources()))
                .add("bySequence", pattern.isBySequence())
                .add("runs", Json.array(comparison.runs().size(), run -> of(pattern, run)));
    }

    private static Json.Fields of(PatternMatch pattern, int run) {
        Optional<Sighting> own = pattern.runs().get(run);

        Json.Fields json = Json.object()
                .add("status", pattern.status(run).id())
                .add(
                        "changes",
                        Json.array(pattern.changes(run), each -> each.trait().id()))
                .add("label", Json.known(own.map(each -> each.formula().label()).orElse("")));
        Trait.fields().forEach(trait -> json.add(trait.field(), trait.of(own)));
        return json;
    }
}
