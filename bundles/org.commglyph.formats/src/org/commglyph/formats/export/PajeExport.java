package org.commglyph.formats.export;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.PrintWriter;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.formats.paje.Exported;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;
import org.commglyph.trace.Samples;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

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
        PUSH_COLLECTIVE("PushState", "Time:date Type Container Value Fname Lnumber:int Communicator Peer:int Size"),
        PUSH_START("PushState", "Time:date Type Container Value Fname Lnumber:int Posts:int"),
        POP("PopState", "Time:date Type Container"),
        START_LINK("StartLink", "Time:date Type Container Value StartContainer Key Communicator Fact"),
        END_LINK("EndLink", "Time:date Type Container Value EndContainer Key Communicator Fact"),
        UNRECEIVED("NewEvent", "Time:date Type Container Value Communicator Fact Peer:int"),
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
    private final LongSummaryStatistics life;
    private final Trace trace;
    private final PrintWriter out;
    private final Scratch scratch;
    private final Backlog backlog;
    /** The actions that send or receive a written message, by location. */
    private final Buckets actionsOfLocation;

    private PajeExport(Excerpt excerpt, PrintWriter out, Scratch scratch) {
        this.excerpt = excerpt;
        this.out = out;
        trace = excerpt.trace();
        life = excerpt.life();
        this.scratch = scratch;
        backlog = new Backlog(scratch);
        actionsOfLocation =
                Buckets.sort(trace.actions().count(), trace.locations().count(), this::locationOf, scratch);
    }

    static void write(Excerpt excerpt, PrintWriter out, Progress progress) {
        try (Scratch scratch = excerpt.trace().newScratch()) {
            PajeExport export = new PajeExport(excerpt, out, scratch);
            export.writeHeader();
            export.writeEvents(progress);
        }
    }

    private int locationOf(int action) {
        Actions actions = trace.actions();
        boolean isWritten = actions.kind(action).hasMessage()
                && (excerpt.hasMessage(actions.message(action)) || excerpt.hasLost(actions.message(action)));
        return isWritten
                ? excerpt.locationOf(
                        actions.message(action), actions.kind(action).sends())
                : -1;
    }

    /** Threads have the type of ranks and lie beside them, so that one type of link can join any two. */
    private void writeHeader() {
        out.print("# Exported by Commglyph. Times are in seconds.\n");
        // A tracer's habits are those of its whole trace.
        String tracer = trace.summary().provenance().tracer();
        if (!tracer.isEmpty() && excerpt.equals(Excerpt.whole(trace)) && !trace.isByChare() && !trace.isSummary()) {
            out.print(Exported.TRACER + Words.printable(tracer) + "\n");
        }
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
        print(Line.DEFINE_EVENT_TYPE, "U R UNRECEIVED");
        Samples samples = trace.samples();
        Set<String> defined = new HashSet<>();
        excerpt.samples().filter(sample -> defined.add(typeOf(sample))).forEach(sample -> {
            String type = typeOf(sample) + (samples.location(sample) == Samples.NONE ? " 0 " : " R ");
            if (excerpt.isMark(sample)) {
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
                        Excerpt.seconds(life.getMin()) + " " + alias(location) + " R 0 "
                                + quoted(excerpt.containerOf(location))));
    }

    private void writeEvents(Progress progress) {
        excerpt.locations().forEach(location -> {
            progress.at("Exporting", 0.3 * location / trace.locations().count());
            queueCalls(location);
        });
        excerpt.messages()
                .filter(message -> trace.messages().send(message) == Actions.NONE)
                .forEach(message -> queueEnd(message, true));
        excerpt.messages()
                .filter(message -> trace.messages().receive(message) == Actions.NONE)
                .forEach(message -> queueEnd(message, false));
        excerpt.samples()
                .forEach(sample -> backlog.add(
                        0,
                        trace.samples().time(sample),
                        (excerpt.isMark(sample) ? Line.MARK : Line.VARIABLE).ordinal(),
                        sample,
                        trace.samples().location(sample)));
        Buckets order = backlog.sortByTime(backlog.byLane(1, scratch), Backlog.AS_THEY_CAME, scratch);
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
                .forEach(location -> print(Line.DESTROY, Excerpt.seconds(life.getMax()) + " R " + alias(location)));
    }

    /**
     * The sort keeps this order among equal times, so that each message end stays in its call, and in its place there.
     */
    private void queueCalls(int location) {
        IntArrayList open = new IntArrayList();
        IntConsumer leaveInside = parent -> {
            while (!open.isEmpty() && !isWithin(parent, open.topInt())) {
                int call = open.popInt();
                backlog.add(0, excerpt.end(call), Line.POP.ordinal(), call, location);
            }
        };
        IntConsumer enter = call -> {
            leaveInside.accept(trace.calls().parent(call));
            backlog.add(0, excerpt.start(call), Line.PUSH.ordinal(), call, location);
            open.add(call);
        };
        Actions actions = trace.actions();
        IntToLongFunction time =
                action -> timeOf(actions.message(action), actions.kind(action).sends());
        int[] ends = actionsOfLocation.toArray(location);
        IntArrays.mergeSort(ends, (one, other) -> Long.compare(time.applyAsLong(one), time.applyAsLong(other)));
        int[] calls = excerpt.calls(location).toArray();
        int next = 0;
        for (int action : ends) {
            while (next < calls.length
                    && (calls[next] <= actions.call(action) || excerpt.start(calls[next]) < time.applyAsLong(action))) {
                enter.accept(calls[next++]);
            }
            leaveInside.accept(actions.call(action));
            queueEnd(actions.message(action), actions.kind(action).sends());
        }
        IntStream.of(calls).skip(next).forEach(enter);
        leaveInside.accept(Calls.NONE);
    }

    /** The calls between the two may be left out of the excerpt. */
    private boolean isWithin(int call, int outer) {
        int up = call;
        while (up > outer) {
            up = trace.calls().parent(up);
        }
        return up == outer;
    }

    private long timeOf(int message, boolean sends) {
        return sends ? trace.messages().sendTime(message) : trace.messages().receiveTime(message);
    }

    private void queueEnd(int message, boolean sends) {
        long time = timeOf(message, sends);
        backlog.add(
                0,
                time,
                (excerpt.hasLost(message) ? Line.UNRECEIVED : sends ? Line.START_LINK : Line.END_LINK).ordinal(),
                message,
                excerpt.locationOf(message, sends));
    }

    private void write(Line line, String time, int subject, String container) {
        if (line == Line.PUSH) {
            writePush(
                    subject,
                    time + "S " + container + " "
                            + quoted(trace.function(subject).name()));
            return;
        }
        Samples samples = trace.samples();
        String fields =
                switch (line) {
                    case POP -> "S " + container;
                    case MARK ->
                        typeOf(subject) + " " + container + " "
                                + quoted(samples.series(subject).name());
                    case VARIABLE -> typeOf(subject) + " " + container + " " + Excerpt.number(samples.value(subject));
                    case UNRECEIVED ->
                        "U " + container + " " + envelopeOf(subject) + factsOf(subject, true) + " "
                                + trace.messages().receiver(subject);
                    default ->
                        "L 0 " + envelopeOf(subject) + " " + container + " " + subject
                                + factsOf(subject, line == Line.START_LINK);
                };
        print(line, time + fields);
    }

    private String envelopeOf(int message) {
        return quoted(excerpt.envelope(message).toString());
    }

    private void writePush(int call, String state) {
        Actions actions = trace.actions();
        SourceLine line = trace.definitions().callerOf(trace.calls().path(call)).call();
        String placed = state + " " + quoted(line.file()) + " " + line.line();
        Role role = trace.function(call).role();
        OptionalInt collective = role == Role.COLLECTIVE
                ? actionsOf(call, Program.Kind.COLLECTIVE).findFirst()
                : OptionalInt.empty();
        if (role == Role.START) {
            print(
                    Line.PUSH_START,
                    placed + " " + actionsOf(call, Program.Kind.POST).count());
        } else if (collective.isPresent()) {
            int action = collective.getAsInt();
            String group = communicator(actions.communicator(action));
            print(
                    Line.PUSH_COLLECTIVE,
                    placed + " " + group + " " + actions.root(action) + " " + actions.contribution(action));
        } else {
            print(line.isKnown() ? Line.PUSH_AT_LINE : Line.PUSH, line.isKnown() ? placed : state);
        }
    }

    private IntStream actionsOf(int call, Program.Kind kind) {
        return IntStream.of(trace.actions().ofCall(call))
                .filter(action -> trace.actions().kind(action) == kind);
    }

    private String communicator(int id) {
        return id + "/" + trace.definitions().communicator(id).size();
    }

    private String factsOf(int message, boolean sends) {
        Messages messages = trace.messages();
        int action = sends ? messages.send(message) : messages.receive(message);
        Exported.Fact fact = action == Actions.NONE
                ? Exported.Fact.SILENT
                : sends
                        ? trace.actions().kind(action) == Program.Kind.ISEND
                                ? Exported.Fact.NONBLOCKING
                                : Exported.Fact.RECORDED
                        : switch (messages.evidence(message)) {
                            case INFERRED_RECEIVE -> Exported.Fact.INFERRED;
                            case INFERRED_SOURCE -> Exported.Fact.INFERRED_SOURCE;
                            default -> Exported.Fact.RECORDED;
                        };
        return " " + communicator(messages.communicator(message)) + " " + fact;
    }

    private String typeOf(int sample) {
        return (trace.samples().location(sample) == Samples.NONE ? "G" : "")
                + (excerpt.isMark(sample) ? "M" : "V" + trace.samples().seriesId(sample));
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
