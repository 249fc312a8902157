package org.commglyph.formats.export;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.PrimitiveIterator;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Series;
import org.commglyph.trace.Trace;
import org.commglyph.trace.work.Progress;

/** Chrome's trace events, which Perfetto reads: a process for each rank, and a flow for each message. */
final class ChromeExport {
    private final Excerpt excerpt;
    private final Trace trace;
    private final JsonWriter json;

    ChromeExport(Excerpt excerpt, Writer out) {
        this.excerpt = excerpt;
        trace = excerpt.trace();
        json = new JsonWriter(out);
    }

    void write(Progress progress) throws IOException {
        json.beginObject()
                .name("displayTimeUnit")
                .value("ns")
                .name("traceEvents")
                .beginArray();
        for (int location : excerpt.locations().toArray()) {
            progress.at("Exporting", (double) location / trace.locations().count());
            writeNames(location);
            for (PrimitiveIterator.OfInt calls = excerpt.calls(location).iterator(); calls.hasNext(); ) {
                writeCall(location, calls.nextInt());
            }
        }
        for (PrimitiveIterator.OfInt messages = excerpt.messages().iterator(); messages.hasNext(); ) {
            writeMessage(messages.nextInt());
        }
        for (PrimitiveIterator.OfInt samples = excerpt.samples().iterator(); samples.hasNext(); ) {
            writeSample(samples.nextInt());
        }
        json.endArray().endObject().flush();
    }

    private void writeNames(int location) throws IOException {
        String name = trace.locations().name(location);
        if (excerpt.isMainThread(location)) {
            begin("M", "process_name", location, excerpt.from());
            json.name("args")
                    .beginObject()
                    .name("name")
                    .value(excerpt.containerOf(location))
                    .endObject()
                    .endObject();
        }
        begin("M", "thread_name", location, excerpt.from());
        json.name("args")
                .beginObject()
                .name("name")
                .value(name.isEmpty() ? excerpt.containerOf(location) : name)
                .endObject()
                .endObject();
    }

    private void writeCall(int location, int call) throws IOException {
        begin("X", trace.function(call).name(), location, excerpt.start(call));
        json.name("dur")
                .jsonValue(microseconds(excerpt.end(call) - excerpt.start(call)))
                .name("args")
                .beginObject();
        CallSite caller = trace.definitions().callerOf(trace.calls().path(call));
        if (caller.call().isKnown()) {
            json.name("source").value(caller.call().file() + ":" + caller.call().line());
        }
        if (trace.calls().chare(call) != Definitions.NONE) {
            json.name("chare")
                    .value(trace.definitions().chare(trace.calls().chare(call)).toString());
        }
        json.endObject().endObject();
    }

    private void writeMessage(int message) throws IOException {
        Messages messages = trace.messages();
        begin("s", "message", excerpt.locationOf(message, true), messages.sendTime(message));
        json.name("cat").value("message").name("id").value(message).name("args").beginObject();
        if (messages.bytes(message) >= 0) {
            json.name("bytes").value(messages.bytes(message));
        }
        if (messages.tag(message) >= 0) {
            json.name("tag").value(messages.tag(message));
        }
        json.endObject().endObject();
        begin("f", "message", excerpt.locationOf(message, false), messages.receiveTime(message));
        json.name("cat")
                .value("message")
                .name("id")
                .value(message)
                .name("bp")
                .value("e")
                .endObject();
    }

    private void writeSample(int sample) throws IOException {
        Samples samples = trace.samples();
        Series series = samples.series(sample);
        boolean isCounter = series.kind() == Series.Kind.COUNTER || series.kind() == Series.Kind.TOTAL;
        int location = samples.location(sample);
        // A counter belongs to a process, so a further thread's needs a name of its own.
        String owner = isCounter && location != Samples.NONE && !excerpt.isMainThread(location)
                ? " (" + excerpt.containerOf(location) + ")"
                : "";
        begin(isCounter ? "C" : "i", series.name() + owner, location, samples.time(sample));
        json.name("args")
                .beginObject()
                .name(series.unit().isEmpty() ? "value" : series.unit())
                .jsonValue(Excerpt.number(samples.value(sample)));
        if (samples.peer(sample) >= 0) {
            json.name("peer").value(samples.peer(sample));
        }
        json.endObject().endObject();
    }

    /** Perfetto keeps id 0 for the kernel, so ranks and locations count from 1 there. */
    private void begin(String phase, String name, int location, long time) throws IOException {
        json.beginObject()
                .name("ph")
                .value(phase)
                .name("name")
                .value(name)
                .name("ts")
                .jsonValue(microseconds(time));
        json.name("pid")
                .value(1
                        + (location == Samples.NONE
                                ? trace.ranks()
                                : trace.locations().rank(location)))
                .name("tid")
                .value(1 + location);
    }

    private static String microseconds(long nanos) {
        return BigDecimal.valueOf(nanos, 3).toPlainString();
    }
}
