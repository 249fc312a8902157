package org.commglyph.cli;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.commglyph.chart.plot.Values;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Damage;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Trace;

/** The JSON that several commands share. An unknown value is null. */
final class Json {
    private Json() {}

    /** The names of the ranks, if they are chares. */
    static void addRows(JsonObject json, Trace trace) {
        if (trace.isByChare()) {
            json.add(
                    "rows",
                    array(
                            IntStream.range(0, trace.ranks())
                                    .mapToObj(trace::nameOf)
                                    .toList(),
                            JsonPrimitive::new));
        }
    }

    static void print(JsonObject object, PrintWriter out) {
        out.println(
                new GsonBuilder().setPrettyPrinting().serializeNulls().create().toJson(object));
    }

    /** With what a digest leaves out. */
    static void print(JsonObject object, Trace trace, PrintWriter out) {
        if (trace.isDigest()) {
            object.add("ranksInFull", array(trace.ranksInFull(), JsonPrimitive::new));
        }
        print(object, out);
    }

    static <T> JsonArray array(List<T> items, Function<T, JsonElement> toJson) {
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

    /** A text or a number; null for a number that is not finite. */
    static JsonElement value(Object cell) {
        return !(cell instanceof Number number)
                ? new JsonPrimitive(cell.toString())
                : Double.isFinite(number.doubleValue()) ? new JsonPrimitive(number) : JsonNull.INSTANCE;
    }

    /** An object for each row. */
    static JsonArray of(Values values) {
        return array(values.rows().get().toList(), row -> {
            JsonObject json = new JsonObject();
            IntStream.range(0, row.cells().size())
                    .forEach(at -> json.add(
                            values.columns().get(at).key(), value(row.cells().get(at))));
            return json;
        });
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
}
