package org.commglyph.cli;

import com.google.gson.stream.JsonWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.chart.plot.Values;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Damage;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Trace;

/**
 * A JSON value that writes itself, and those that several commands share. An array makes each item as it is written, so
 * the whole is never in the heap. An unknown value is null.
 */
@FunctionalInterface
interface Json {
    Json NULL = JsonWriter::nullValue;

    void writeTo(JsonWriter out) throws IOException;

    /** In UTF-8, with no white space. */
    default byte[] toBytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonWriter out = new JsonWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8))) {
            writeTo(out);
        }
        return bytes.toByteArray();
    }

    /** The names of the ranks, if they are chares. */
    static void addRows(JsonObject json, Trace trace) {
        if (trace.isByChare()) {
            json.add("rows", array(trace.ranks(), rank -> value(trace.nameOf(rank))));
        }
    }

    static void print(JsonObject object, PrintWriter out) {
        JsonWriter writer = new JsonWriter(out);
        writer.setIndent("  ");
        writer.setHtmlSafe(true);
        try {
            object.writeTo(writer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out.println();
    }

    /** With what a digest leaves out. */
    static void print(JsonObject object, Trace trace, PrintWriter out) {
        if (trace.isDigest()) {
            object.add("ranksInFull", array(trace.ranksInFull(), Json::value));
        }
        print(object, out);
    }

    static <T> Json array(List<T> items, Function<T, Json> toJson) {
        return array(() -> items.stream().map(toJson));
    }

    /** An item for each number from 0. */
    static Json array(int size, Function<Integer, Json> toJson) {
        return array(() -> IntStream.range(0, size).boxed().map(toJson));
    }

    static Json array(Supplier<Stream<Json>> items) {
        return out -> {
            out.beginArray();
            // Not by an iterator, which would gather all that a flatMap gives.
            items.get().forEachOrdered(item -> {
                try {
                    item.writeTo(out);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            out.endArray();
        };
    }

    /** Null for a negative number. */
    static Json known(long number) {
        return number < 0 ? NULL : value(number);
    }

    /** Null for an empty text. */
    static Json known(String text) {
        return text.isEmpty() ? NULL : value(text);
    }

    /** A text, a truth or a number; null for a number that is not finite. */
    static Json value(Object plain) {
        if (plain instanceof Number number) {
            return Double.isFinite(number.doubleValue()) ? out -> out.value(number) : NULL;
        }
        return plain instanceof Boolean truth ? out -> out.value(truth) : out -> out.value(plain.toString());
    }

    /** After a wrapper's callers come its own calls. */
    static Json ofSources(List<CallSite> sources, List<CallSite> wrapped) {
        return array(() -> Stream.concat(
                sources.stream().<Json>map(Json::of), wrapped.stream().<Json>map(site -> {
                    JsonObject json = of(site);
                    json.addProperty("inWrapper", true);
                    return json;
                })));
    }

    /** An object for each row. */
    static Json of(Values values) {
        return array(() -> values.rows().get().<Json>map(row -> of(values, row)));
    }

    static JsonObject of(Values values, Values.Row row) {
        JsonObject json = new JsonObject();
        IntStream.range(0, row.cells().size())
                .forEach(at -> json.addProperty(
                        values.columns().get(at).key(), row.cells().get(at)));
        return json;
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

    private static Json line(SourceLine place) {
        return known(place.line() > 0 ? place.line() : -1);
    }
}
