package org.commglyph.formats.export;

import java.io.Writer;
import java.math.BigDecimal;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Series;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Json;
import org.commglyph.trace.work.Progress;

/** Chrome's trace events, which Perfetto reads: a process for each rank, and a flow for each message. */
final class ChromeExport {
    private final Excerpt excerpt;
    private final Trace trace;

    ChromeExport(Excerpt excerpt) {
        this.excerpt = excerpt;
        trace = excerpt.trace();
    }

    void write(Writer out, Progress progress) {
        Supplier<Stream<Json>> events = () -> Stream.of(
                        excerpt.locations().boxed().flatMap(location -> ofLocation(location, progress)),
                        excerpt.messages().boxed().flatMap(this::ofMessage),
                        excerpt.samples().mapToObj(this::ofSample))
                .flatMap(some -> some);
        Json.object()
                .add("displayTimeUnit", "ns")
                .add("traceEvents", Json.array(events::get))
                .print(out, false);
    }

    private Stream<Json> ofLocation(int location, Progress progress) {
        progress.at("Exporting", (double) location / trace.locations().count());
        String name = trace.locations().name(location);
        Json thread = naming("thread_name", location, name.isEmpty() ? excerpt.containerOf(location) : name);
        return Stream.concat(
                excerpt.isMainThread(location)
                        ? Stream.of(naming("process_name", location, excerpt.containerOf(location)), thread)
                        : Stream.of(thread),
                excerpt.calls(location).mapToObj(call -> ofCall(location, call)));
    }

    private Json naming(String kind, int location, String name) {
        return event("M", kind, location, excerpt.window().from())
                .add("args", Json.object().add("name", name));
    }

    private Json ofCall(int location, int call) {
        Json.Fields details = Json.object();
        CallSite caller = trace.definitions().callerOf(trace.calls().path(call));
        if (caller.call().isKnown()) {
            details.add("source", caller.call().file() + ":" + caller.call().line());
        }
        if (trace.calls().chare(call) != Definitions.NONE) {
            details.add(
                    "chare",
                    trace.definitions().chare(trace.calls().chare(call)).toString());
        }
        return event("X", trace.function(call).name(), location, excerpt.start(call))
                .add("dur", microseconds(excerpt.end(call) - excerpt.start(call)))
                .add("args", details);
    }

    private Stream<Json> ofMessage(int message) {
        Messages messages = trace.messages();
        Json.Fields details = Json.object();
        if (messages.bytes(message) >= 0) {
            details.add("bytes", messages.bytes(message));
        }
        if (messages.tag(message) >= 0) {
            details.add("tag", messages.tag(message));
        }
        return Stream.of(
                event("s", "message", excerpt.locationOf(message, true), messages.sendTime(message))
                        .add("cat", "message")
                        .add("id", message)
                        .add("args", details),
                event("f", "message", excerpt.locationOf(message, false), messages.receiveTime(message))
                        .add("cat", "message")
                        .add("id", message)
                        .add("bp", "e"));
    }

    private Json ofSample(int sample) {
        Samples samples = trace.samples();
        Series series = samples.series(sample);
        boolean isCounter = series.kind() == Series.Kind.COUNTER || series.kind() == Series.Kind.TOTAL;
        int location = samples.location(sample);
        // A counter belongs to a process, so a further thread's needs a name of its own.
        String owner = isCounter && location != Samples.NONE && !excerpt.isMainThread(location)
                ? " (" + excerpt.containerOf(location) + ")"
                : "";
        Json.Fields details = Json.object()
                .add(
                        series.unit().isEmpty() ? "value" : series.unit(),
                        Json.number(Excerpt.number(samples.value(sample))));
        if (samples.peer(sample) >= 0) {
            details.add("peer", samples.peer(sample));
        }
        return event(isCounter ? "C" : "i", series.name() + owner, location, samples.time(sample))
                .add("args", details);
    }

    /** Perfetto keeps id 0 for the kernel, so ranks and locations count from 1 there. */
    private Json.Fields event(String phase, String name, int location, long time) {
        int rank = location == Samples.NONE ? trace.ranks() : trace.locations().rank(location);
        return Json.object()
                .add("ph", phase)
                .add("name", name)
                .add("ts", microseconds(time))
                .add("pid", 1 + rank)
                .add("tid", 1 + location);
    }

    private static Json microseconds(long nanos) {
        return Json.number(BigDecimal.valueOf(nanos, 3).toPlainString());
    }
}
