package org.commglyph.trace.text;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.output.StringBuilderWriter;

/**
 * A JSON value that writes itself. An array makes each item as it is written, so the whole is never in the heap. An
 * unknown value is null.
 */
@FunctionalInterface
public interface Json {
    Json NULL = JsonWriter::nullValue;

    void writeTo(JsonWriter out) throws IOException;

    /** Named values, in the order in which their names were first added. */
    final class Fields implements Json {
        private final Map<String, Json> fields = new LinkedHashMap<>();

        /** Takes whatever {@link Json#of} does. */
        public Fields add(String name, Object value) {
            fields.put(name, of(value));
            return this;
        }

        @Override
        public void writeTo(JsonWriter out) throws IOException {
            out.beginObject();
            for (Map.Entry<String, Json> field : fields.entrySet()) {
                field.getValue().writeTo(out.name(field.getKey()));
            }
            out.endObject();
        }
    }

    static Fields object() {
        return new Fields();
    }

    /** The object of which {@link #toBytes} gave these. */
    static Fields parse(byte[] bytes) {
        Fields all = object();
        TypeAdapter<JsonElement> trees = new Gson().getAdapter(JsonElement.class);
        JsonParser.parseString(new String(bytes, StandardCharsets.UTF_8))
                .getAsJsonObject()
                .asMap()
                .forEach((name, tree) -> all.add(name, (Json) out -> trees.write(out, tree)));
        return all;
    }

    /** A text, a truth, a number, or a list or an optional of such. What is empty or not finite is null. */
    static Json of(Object value) {
        if (value instanceof Json json) {
            return json;
        } else if (value instanceof Optional<?> optional) {
            return optional.isPresent() ? of(Objects.requireNonNull(optional.get())) : NULL;
        } else if (value instanceof List<?> list) {
            return array(list, Json::of);
        } else if (value instanceof Number number) {
            return Double.isFinite(number.doubleValue()) ? out -> out.value(number) : NULL;
        }
        return value instanceof Boolean truth ? out -> out.value(truth) : out -> out.value(value.toString());
    }

    /** Null for a negative number. */
    static Json known(long number) {
        return number < 0 ? NULL : of(number);
    }

    /** Null for an empty text. */
    static Json known(String text) {
        return text.isEmpty() ? NULL : of(text);
    }

    /** A number that is spelt already. */
    static Json number(String digits) {
        return out -> out.jsonValue(digits);
    }

    static <T> Json array(List<T> items, Function<T, Object> toJson) {
        return array(() -> items.stream().map(toJson));
    }

    /** An item for each number from 0. */
    static Json array(int size, Function<Integer, Object> toJson) {
        return array(() -> IntStream.range(0, size).boxed().map(toJson));
    }

    static Json array(Supplier<Stream<?>> items) {
        return out -> {
            out.beginArray();
            // Not by an iterator, which would gather all that a flatMap gives.
            items.get().forEachOrdered(item -> of(Objects.requireNonNull(item)).print(out));
            out.endArray();
        };
    }

    private void print(JsonWriter out) {
        try {
            writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For people it is indented, and may be put into a page. */
    default void print(Writer out, boolean isForPeople) {
        JsonWriter writer = new JsonWriter(out);
        writer.setIndent(isForPeople ? "  " : "");
        writer.setHtmlSafe(isForPeople);
        print(writer);
    }

    /** In UTF-8, with no white space. */
    default byte[] toBytes() {
        Writer text = new StringBuilderWriter();
        print(text, false);
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }
}
