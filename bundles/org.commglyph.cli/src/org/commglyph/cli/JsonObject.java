package org.commglyph.cli;

import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/** Named values, in the order in which their names were first added. */
final class JsonObject implements Json {
    private final Map<String, Json> fields = new LinkedHashMap<>();

    /** The object of which {@link #toBytes} gave these. Each field is read as it is written. */
    static JsonObject of(byte[] bytes) throws IOException {
        JsonObject json = new JsonObject();
        for (JsonReader in = open(bytes); in.hasNext(); in.skipValue()) {
            String name = in.nextName();
            json.add(name, out -> {
                JsonReader field = open(bytes);
                while (!field.nextName().equals(name)) {
                    field.skipValue();
                }
                copy(field, out);
            });
        }
        return json;
    }

    private static JsonReader open(byte[] bytes) throws IOException {
        JsonReader in = new JsonReader(new InputStreamReader(new ByteArrayInputStream(bytes), StandardCharsets.UTF_8));
        in.beginObject();
        return in;
    }

    private static void copy(JsonReader in, JsonWriter out) throws IOException {
        switch (in.peek()) {
            case BEGIN_ARRAY -> {
                in.beginArray();
                out.beginArray();
                while (in.hasNext()) {
                    copy(in, out);
                }
                in.endArray();
                out.endArray();
            }
            case BEGIN_OBJECT -> {
                in.beginObject();
                out.beginObject();
                while (in.hasNext()) {
                    copy(in, out.name(in.nextName()));
                }
                in.endObject();
                out.endObject();
            }
            case STRING -> out.value(in.nextString());
            default -> out.jsonValue(JsonParser.parseReader(in).toString());
        }
    }

    Json get(String name) {
        return fields.getOrDefault(name, NULL);
    }

    void add(String name, Json value) {
        fields.put(name, value);
    }

    /** Adds a {@link Json#value}. */
    void addProperty(String name, Object plain) {
        add(name, Json.value(plain));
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
