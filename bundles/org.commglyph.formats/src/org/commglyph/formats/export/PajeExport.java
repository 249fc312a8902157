package org.commglyph.formats.export;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.PrintWriter;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Progress;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Series;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Words;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Scratch;

/** Paje in seconds, sorted by time as pj_dump demands. */
final class PajeExport {
    /** The events, each with the id of its place here. Fields are strings unless they say otherwise. */
    private enum Line {
        DEFINE_CONTAINER_TYPE("DefineContainerType", "Alias Type Name"),
        DEFINE_STATE_TYPE("DefineStateType", "Alias Type Name"),
        DEFINE_EVENT_TYPE("DefineEventType", "Alias Type Name"),
        DEFINE_VARIABLE_TYPE("DefineVariableType", "Alias Type Name Color:color"),
        DEFINE_LINK_TYPE("DefineLinkType", "Alias Type StartContainerType EndContainerType Name"),
        CREATE("CreateContainer", "Time:date Alias Type Container Name"),
        DESTROY("DestroyContainer", "Time:date Type Name"),
        PUSH("PushState", "Time:date Type Container Value"),
        PUSH_AT_LINE("PushState", "Time:date Type Container Value Fname Lnumber:int"),
        POP("PopState", "Time:date Type Container"),
        START_LINK("StartLink", "Time:date Type Container Value StartContainer Key"),
        END_LINK("EndLink", "Time:date Type Container Value EndContainer Key"),
        MARK("NewEvent", "Time:date Type Container Value"),
        VARIABLE("SetVariable", "Time:date Type Container Value:double");

        private final String event;
        private final String fields;

        Line(String event, String fields) {
            this.event = event;
            this.fields = fields;
        }
    }

    private static final List<Line> LINES = List.of(Line.values());

    private final Excerpt excerpt;
    private final Trace trace;
    private final PrintWriter out;
    private final Backlog backlog;
    /** The messages that each call sends and receives, with their ends as 2m and 2m + 1. */
    private final Buckets endsOfCall;

    private final BitSet written = new BitSet();

    private PajeExport(Excerpt excerpt, PrintWriter out, Scratch scratch) {
        this.excerpt = excerpt;
        this.out = out;
        trace = excerpt.trace();
        backlog = new Backlog(scratch);
        endsOfCall = Buckets.sort(
                Math.multiplyExact(2, trace.messages().count()), trace.calls().count(), this::callOf, scratch);
    }

    static void write(Excerpt excerpt, PrintWriter out, Progress progress) {
        try (Scratch scratch = excerpt.trace().newScratch()) {
            PajeExport export = new PajeExport(excerpt, out, scratch);
            export.writeHeader();
            export.writeEvents(progress);
        }
    }

    private int callOf(int end) {
        int action =
                end % 2 == 0 ? trace.messages().send(end / 2) : trace.messages().receive(end / 2);
        return action == Actions.NONE || !excerpt.hasMessage(end / 2)
                ? Calls.NONE
                : trace.actions().call(action);
    }

    /** Threads have the type of ranks and lie beside them, so that one type of link can join any two. */
    private void writeHeader() {
        out.print("# Exported by Commglyph. Times are in seconds.\n");
        for (Line line : LINES) {
            out.print("%EventDef Paje" + line.event + " " + line.ordinal() + "\n");
            Stream.of(line.fields.split(" "))
                    .forEach(field -> out.print(
                            "% " + (field.contains(":") ? field.replace(':', ' ') : field + " string") + "\n"));
            out.print("%EndEventDef\n");
        }
        print(Line.DEFINE_CONTAINER_TYPE, "R 0 RANK");
        print(Line.DEFINE_STATE_TYPE, "S R RANK_STATE");
        print(Line.DEFINE_LINK_TYPE, "L 0 R R MESSAGE");
        Samples samples = trace.samples();
        Set<String> defined = new HashSet<>();
        excerpt.samples().filter(sample -> defined.add(typeOf(sample))).forEach(sample -> {
            String type = typeOf(sample) + (samples.location(sample) == Samples.NONE ? " 0 " : " R ");
            if (isMark(sample)) {
                print(
                        Line.DEFINE_EVENT_TYPE,
                        type + (samples.location(sample) == Samples.NONE ? "GLOBAL_MARK" : "MARK"));
            } else {
                String name = samples.series(sample).name();
                print(
                        Line.DEFINE_VARIABLE_TYPE,
                        type + quoted(defined.add("name " + quoted(name)) ? name : name + " " + typeOf(sample))
                                + " \"0 0 0\"");
            }
        });
        excerpt.locations()
                .forEach(location -> print(
                        Line.CREATE,
                        Excerpt.seconds(excerpt.from()) + " " + alias(location) + " R 0 "
                                + quoted(excerpt.containerOf(location))));
    }

    private void writeEvents(Progress progress) {
        excerpt.locations().forEach(location -> {
            progress.at("Exporting", 0.3 * location / trace.locations().count());
            queueCalls(location);
        });
        excerpt.messages()
                .forEach(message -> IntStream.of(2 * message, 2 * message + 1)
                        .filter(end -> !written.get(end))
                        .forEach(this::queueEnd));
        excerpt.samples()
                .forEach(sample -> backlog.add(
                        0,
                        trace.samples().time(sample),
                        (isMark(sample) ? Line.MARK : Line.VARIABLE).ordinal(),
                        sample,
                        trace.samples().location(sample)));
        Buckets order = backlog.sorted(1);
        for (int place = 0; place < backlog.size(); place++) {
            progress.between(0.3, 1).count("Exporting", place, backlog.size());
            int row = order.item(place);
            write(
                    LINES.get(backlog.kind(row)),
                    Excerpt.seconds(backlog.time(row)) + " ",
                    (int) backlog.first(row),
                    alias((int) backlog.second(row)));
        }
        excerpt.locations()
                .forEach(location -> print(Line.DESTROY, Excerpt.seconds(excerpt.to()) + " R " + alias(location)));
    }

    /** The sort keeps this order among equal times, so that each message end stays within its call. */
    private void queueCalls(int location) {
        IntArrayList open = new IntArrayList();
        IntConsumer leaveInside = parent -> {
            while (!open.isEmpty() && open.topInt() > parent) {
                int call = open.popInt();
                backlog.add(0, excerpt.end(call), Line.POP.ordinal(), call, location);
            }
        };
        excerpt.calls(location).forEach(call -> {
            leaveInside.accept(trace.calls().parent(call));
            backlog.add(0, excerpt.start(call), Line.PUSH.ordinal(), call, location);
            IntStream.of(0, 1)
                    .forEach(side -> IntStream.of(endsOfCall.toArray(call))
                            .filter(end -> end % 2 == side)
                            .forEach(this::queueEnd));
            open.add(call);
        });
        leaveInside.accept(Calls.NONE);
    }

    private void queueEnd(int end) {
        int message = end / 2;
        boolean sends = end % 2 == 0;
        long time =
                sends ? trace.messages().sendTime(message) : trace.messages().receiveTime(message);
        backlog.add(
                0,
                time,
                (sends ? Line.START_LINK : Line.END_LINK).ordinal(),
                message,
                excerpt.locationOf(message, sends));
        written.set(end);
    }

    private void write(Line line, String time, int subject, String container) {
        switch (line) {
            case PUSH -> {
                SourceLine call = trace.definitions()
                        .callerOf(trace.calls().path(subject))
                        .call();
                String state = time + "S " + container + " "
                        + quoted(trace.function(subject).name());
                print(
                        call.isKnown() ? Line.PUSH_AT_LINE : line,
                        state + (call.isKnown() ? " " + quoted(call.file()) + " " + call.line() : ""));
            }
            case POP -> print(line, time + "S " + container);
            case MARK ->
                print(
                        line,
                        time + typeOf(subject) + " " + container + " "
                                + quoted(trace.samples().series(subject).name()));
            case VARIABLE ->
                print(
                        line,
                        time + typeOf(subject) + " " + container + " "
                                + Excerpt.number(trace.samples().value(subject)));
            default ->
                print(
                        line,
                        time + "L 0 " + quoted(excerpt.envelope(subject).toString()) + " " + container + " " + subject);
        }
    }

    private boolean isMark(int sample) {
        Series.Kind kind = trace.samples().series(sample).kind();
        return kind == Series.Kind.MARK || kind == Series.Kind.TRANSFER;
    }

    private String typeOf(int sample) {
        return (trace.samples().location(sample) == Samples.NONE ? "G" : "")
                + (isMark(sample) ? "M" : "V" + trace.samples().seriesId(sample));
    }

    private static String alias(int location) {
        return location == Samples.NONE ? "0" : "c" + location;
    }

    /** Paje has no escapes, and pj_dump takes no empty field. */
    private static String quoted(String text) {
        return '"' + (text.isEmpty() ? "?" : Words.printable(text).replace('"', '\'')) + '"';
    }

    private void print(Line line, String fields) {
        out.print(line.ordinal() + " " + fields + "\n");
    }
}
