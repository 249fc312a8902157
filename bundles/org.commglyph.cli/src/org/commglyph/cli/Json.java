package org.commglyph.cli;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.patterns.Fan;
import org.commglyph.analysis.patterns.Formula;
import org.commglyph.analysis.patterns.Grid;
import org.commglyph.analysis.patterns.GridShift;
import org.commglyph.analysis.patterns.Kind;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.patterns.Restricted;
import org.commglyph.analysis.patterns.Stencil;
import org.commglyph.analysis.patterns.Transpose;
import org.commglyph.analysis.patterns.Tree;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Damage;
import org.commglyph.trace.SourceLine;

/** The JSON that several commands share. An unknown value is null. */
final class Json {
    private Json() {}

    static void print(JsonObject object, PrintWriter out) {
        out.println(
                new GsonBuilder().setPrettyPrinting().serializeNulls().create().toJson(object));
    }

    static <T> JsonArray array(List<T> items, java.util.function.Function<T, JsonElement> toJson) {
        JsonArray array = new JsonArray();
        items.forEach(item -> array.add(toJson.apply(item)));
        return array;
    }

    /** Null for a negative number. */
    static JsonElement known(long number) {
        return number < 0 ? JsonNull.INSTANCE : new JsonPrimitive(number);
    }

    /** Null for an empty text. */
    static JsonElement known(String text) {
        return text.isEmpty() ? JsonNull.INSTANCE : new JsonPrimitive(text);
    }

    static JsonObject of(Damage damage) {
        JsonObject json = new JsonObject();
        json.addProperty("kind", damage.kind().id());
        json.addProperty("count", damage.count());
        json.addProperty("first", damage.first());
        return json;
    }

    static JsonObject of(CallSite site) {
        JsonObject json = new JsonObject();
        json.add("function", known(site.caller().name()));
        json.add("file", known(site.file()));
        json.add("line", line(site.call()));
        json.add("functionLine", line(site.caller().definition()));
        return json;
    }

    private static JsonElement line(SourceLine place) {
        return known(place.line() > 0 ? place.line() : -1);
    }

    static JsonObject of(Pattern pattern) {
        JsonObject json = new JsonObject();
        json.addProperty("kind", pattern.formula().kind().id());
        json.addProperty("label", pattern.formula().label());
        List.of("grouping", "stride", "groupSize", "firstRank", "lastRank")
                .forEach(name -> json.add(name, JsonNull.INSTANCE));
        pattern.formula().shift().ifPresent(shift -> {
            json.addProperty("grouping", shift.isGrouped() ? "grouped" : "continuous");
            json.addProperty("stride", shift.stride());
            json.addProperty("groupSize", Math.min(shift.groupSize(), shift.worldSize()));
            json.addProperty("firstRank", shift.first());
            json.addProperty("lastRank", shift.end() - 1);
        });
        addParameters(pattern, json);
        json.addProperty("ranks", pattern.ranks());
        json.addProperty("occurrences", pattern.occurrences());
        json.addProperty("messages", pattern.messages());
        json.add("bytes", known(pattern.bytes()));
        json.addProperty("missing", pattern.missing());
        json.addProperty("extra", pattern.extra());
        json.add("sources", array(pattern.sources(), Json::of));
        json.add("tag", known(pattern.tag()));
        if (!pattern.parts().isEmpty()) {
            json.add("parts", array(pattern.parts(), Json::of));
        }
        return json;
    }

    private static void addParameters(Pattern pattern, JsonObject json) {
        Formula formula = pattern.formula();
        if (formula instanceof Stencil stencil) {
            addGrid(stencil.grid(), json);
            json.addProperty("points", stencil.points());
        } else if (formula instanceof GridShift shift) {
            addGrid(shift.grid(), json);
            json.add("direction", array(shift.steps(), JsonPrimitive::new));
        } else if (formula instanceof Transpose transpose) {
            json.add("grid", array(List.of(transpose.side(), transpose.side()), JsonPrimitive::new));
        } else if (formula instanceof Tree tree) {
            json.addProperty("root", tree.root());
            json.addProperty("towardsRoot", tree.towardsRoot());
        } else if (formula instanceof Fan fan) {
            json.add("root", known(fan.root()));
        } else if (formula instanceof Restricted restricted) {
            JsonObject lattice = new JsonObject();
            lattice.addProperty("first", restricted.ranks().first());
            lattice.add("counts", array(restricted.ranks().counts(), JsonPrimitive::new));
            lattice.add("strides", array(restricted.ranks().strides(), JsonPrimitive::new));
            json.add("lattice", lattice);
        } else if (formula.kind() == Kind.IRREGULAR) {
            json.addProperty("degree", pattern.degree());
            json.addProperty("distance", Math.round(100 * pattern.distance()) / 100.0);
        }
    }

    private static void addGrid(Grid grid, JsonObject json) {
        json.add("grid", array(grid.lengths(), JsonPrimitive::new));
        json.addProperty("periodic", grid.isTorus());
        json.add(
                "periodicAxes",
                array(IntStream.range(0, grid.axes()).mapToObj(grid::wraps).toList(), JsonPrimitive::new));
    }
}
