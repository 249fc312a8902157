package org.commglyph.formats.migration;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.formats.digest.Detail;
import org.commglyph.formats.digest.Digest;
import org.commglyph.formats.digest.NumberTable;
import org.commglyph.trace.Function;
import org.commglyph.trace.Role;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.store.Codec;
import org.commglyph.trace.text.Words;

/** Works on a digest's sections as they are stored, so that it holds whatever becomes of our types. */
public final class Migration {
    private final Digest digest;

    private Migration(Digest digest) {
        this.digest = digest;
    }

    public static void upgrade(Digest digest) {
        Migration migration = new Migration(digest);
        if (digest.version() < 2) {
            migration.addRoles();
            migration.addDuration();
        }
        if (digest.version() < 3) {
            migration.addLocatedSeries();
            migration.addSummary();
        }
    }

    private JsonElement read(String section) {
        return JsonParser.parseString(new String(digest.bytes(section), StandardCharsets.UTF_8));
    }

    private void write(String section, JsonElement json) {
        digest.putBytes(section, json.toString().getBytes(StandardCharsets.UTF_8));
    }

    /** Version 1 had few roles, and went by the names for the rest. */
    private void addRoles() {
        JsonObject definitions = read("definitions").getAsJsonObject();
        for (JsonElement each : definitions.getAsJsonArray("functions")) {
            Role role = Function.named(each.getAsJsonObject().get("name").getAsString(), SourceLine.UNKNOWN)
                    .role();
            each.getAsJsonObject()
                    .add("role", JsonParser.parseString(new String(Codec.encode(role), StandardCharsets.UTF_8)));
        }
        write("definitions", definitions);
    }

    /** Version 1 has the times as they were recorded. */
    private void addDuration() {
        JsonObject summary = read("summary").getAsJsonObject();
        JsonObject census = read("census").getAsJsonObject();
        census.addProperty(
                "duration",
                summary.get("end").getAsLong() - summary.get("start").getAsLong());
        write("census", census);
    }

    /** Where they are not listed, only those of the ranks in full are known. */
    private void addLocatedSeries() {
        NumberTable samples = digest.table("samples");
        if (!digest.has(Detail.LOCATED_SERIES)) {
            digest.put(
                    Detail.LOCATED_SERIES,
                    IntStream.range(0, samples.size())
                            .mapToLong(row -> samples.get(row, 0))
                            .distinct()
                            .sorted()
                            .toArray());
        }
    }

    /** All that is known of it is the findings. */
    private void addSummary() {
        JsonArray findings = new JsonArray();
        read("diagnosis").getAsJsonArray().asList().stream()
                .filter(each ->
                        each.getAsJsonObject().get("title").getAsString().equals("Findings"))
                .forEach(findings::add);
        write("synopsis", findings);
        JsonObject json = new JsonObject();
        Stream.of("grid", "phases", "loops", "operations").forEach(name -> json.add(name, JsonNull.INSTANCE));
        json.add("findings", read("delays").getAsJsonObject().get("findings"));
        write("synopsis.json", json);
        digest.put("synopsis.headline", ranks() + "; this digest keeps no phases and no operations");
    }

    private String ranks() {
        int ranks = read("summary").getAsJsonObject().get("ranks").getAsInt();
        JsonArray arrays = read("definitions").getAsJsonObject().getAsJsonArray("arrays");
        int chares = arrays.isEmpty()
                ? 0
                : arrays.get(arrays.size() - 1).getAsJsonObject().get("first").getAsInt();
        return chares == 0
                ? Words.count(ranks, "rank")
                : Words.count(chares, "chare") + " on " + Words.count(ranks - chares, "processor");
    }
}
