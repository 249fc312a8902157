package org.commglyph.cli;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.commglyph.analysis.compare.Comparison;
import org.commglyph.analysis.compare.FunctionMatch;
import org.commglyph.analysis.compare.OperationMatch;
import org.commglyph.analysis.compare.PatternMatch;
import org.commglyph.analysis.compare.PhaseMatch;
import org.commglyph.analysis.compare.Side;
import org.commglyph.analysis.compare.Sighting;
import org.commglyph.analysis.compare.Terms;
import org.commglyph.analysis.compare.Trait;
import org.commglyph.chart.compare.ComparisonListings;
import org.commglyph.chart.compare.ComparisonValues;

/** The JSON of the compare command. */
record ComparisonJson(Comparison comparison) {
    JsonObject toJson() {
        ComparisonListings listings = new ComparisonListings(comparison);
        Terms terms = comparison.terms();
        JsonObject json = new JsonObject();
        json.addProperty("summary", listings.verdict());
        json.addProperty("differs", comparison.differs());
        json.addProperty("from", terms.from().text());
        json.addProperty("to", terms.to().text());
        json.addProperty("align", terms.anchor().text());
        json.add("runs", Json.array(comparison.runs(), ComparisonJson::of));
        json.add("phases", Json.of(new ComparisonValues(comparison).phases()));
        json.add(
                "operations",
                Json.array(() -> comparison.phases().stream()
                        .flatMap(phase -> phase.operations().stream().<Json>map(operation -> of(phase, operation)))));
        json.add("functions", Json.array(comparison.functions(), this::of));
        json.add("patterns", Json.array(comparison.patterns(), this::of));
        json.addProperty("scalingKind", terms.isWeak() ? "weak" : "strong");
        json.add("scaling", Json.of(new ComparisonValues(comparison).scaling()));
        json.add("notes", Json.array(listings.remarks(), Json::value));
        return json;
    }

    private Json forEachRun(Function<Integer, Json> toJson) {
        return Json.array(comparison.runs().size(), toJson);
    }

    private static JsonObject of(Side side) {
        JsonObject json = new JsonObject();
        json.addProperty("name", side.name());
        json.addProperty("format", side.origin().format());
        json.addProperty("ranks", side.ranks());
        json.add("grid", Json.known(side.grid()));
        json.addProperty("fromNs", side.from().time());
        json.addProperty("toNs", side.to().time());
        json.addProperty("alignNs", side.anchor().time());
        json.addProperty("lengthNs", side.length());
        json.add("damage", Json.array(side.damage(), Json::of));
        return json;
    }

    private JsonObject of(PhaseMatch phase, OperationMatch operation) {
        JsonObject json = new JsonObject();
        json.addProperty("phase", phase.kind().id());
        json.addProperty("kind", operation.kind());
        json.addProperty("label", operation.label());
        json.add("sources", Json.array(operation.sources(), Json::of));
        json.addProperty("differenceNs", operation.difference(operation.farthest()));
        json.add("runs", Json.of(new ComparisonValues(comparison).of(operation)));
        return json;
    }

    private JsonObject of(FunctionMatch function) {
        JsonObject json = new JsonObject();
        json.addProperty("name", function.name());
        json.addProperty("differenceNs", Math.round(function.difference(function.farthest())));
        json.addProperty("callsDiffer", function.callsDiffer());
        json.add("runs", Json.array(function.runs(), times -> {
            JsonObject own = new JsonObject();
            own.add("calls", Json.known(times.calls()));
            own.addProperty("totalNs", times.total());
            own.addProperty("meanNs", Math.round(times.mean()));
            own.add("quartilesNs", Json.array(times.quartiles(), Json::value));
            return own;
        }));
        return json;
    }

    private JsonObject of(PatternMatch pattern) {
        JsonObject json = new JsonObject();
        json.addProperty("label", pattern.first().formula().label());
        json.add("sources", Json.array(pattern.sources(), Json::of));
        json.addProperty("bySequence", pattern.isBySequence());
        json.add("runs", forEachRun(run -> of(pattern, run)));
        return json;
    }

    private static JsonObject of(PatternMatch pattern, int run) {
        Optional<Sighting> own = pattern.runs().get(run);
        Map<Trait, Object> traits = own.map(Sighting::traits).orElse(Map.of());
        JsonObject json = new JsonObject();
        json.addProperty("status", pattern.status(run).id());
        json.add(
                "changes",
                Json.array(
                        pattern.changes(run),
                        change -> Json.value(change.trait().id())));
        json.add("label", Json.known(own.map(each -> each.formula().label()).orElse("")));
        Stream.of(Trait.values())
                .filter(trait -> trait != Trait.FORMULA)
                .forEach(trait -> json.add(
                        trait == Trait.WAITING ? "waitNs" : trait.id(),
                        Json.value(traits.getOrDefault(trait, Double.NaN))));
        return json;
    }
}
