package org.commglyph.formats.pytorch;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOBooleanSupplier;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Input;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/** Decodes one file of Kineto's. */
final class ProfileReader {
    private static final int MICROSECONDS = 3;

    private final JsonScanner json;
    private final Slices slices;
    private final Map<String, Tree> header = new HashMap<>();
    /** What the slices that communicate say, by those. */
    private final Int2ObjectOpenHashMap<Arguments> arguments = new Int2ObjectOpenHashMap<>();

    private final Event event = new Event();

    /** What a file says of itself. Its rank is {@link Launch#NONE} if it names none. */
    record Head(Path file, int rank, int worldSize, long start) {}

    /** The fields of the latest event, which come in any order. */
    private static final class Event {
        String phase = "";
        String category = "";
        String name = "";
        String caller = "";
        long process;
        long thread;
        long start;
        long length;
        long correlation;
    }

    private ProfileReader(Input input, Path file, Slices slices) throws IOException {
        json = new JsonScanner(input.stream(), file);
        this.slices = slices;
        if (json.peek() == '[') {
            throw new TraceException(
                    file,
                    "written by a PyTorch that was built without Kineto, so it names no ranks, groups or sizes;"
                            + " record with a build in which torch.profiler.kineto_available() is true");
        }
    }

    /** It reads no further than it must. */
    static Head headOf(Path file, Slices unused) throws IOException {
        try (Input input = new Input(file)) {
            ProfileReader reader = new ProfileReader(input, file, unused);
            long[] start = {Texts.INVALID};
            reader.read(() -> {
                start[0] = start[0] == Texts.INVALID ? reader.event.start : start[0];
                return start[0] == Texts.INVALID || !reader.header.containsKey("distributedInfo");
            });
            Tree job = reader.field("distributedInfo");
            return new Head(
                    file,
                    reader.bounded(job.get("rank")),
                    reader.bounded(job.get("world_size")),
                    Math.max(0, start[0]));
        }
    }

    static Profile read(Head head, Groups groups, Slices slices, Progress progress) throws IOException {
        try (Input input = new Input(head.file)) {
            ProfileReader reader = new ProfileReader(input, head.file, slices);
            boolean isWhole = reader.read(() -> {
                reader.keepEvent();
                if (slices.size() % Workers.ROWS == 0) {
                    progress.at("Reading", input.done());
                }
                return true;
            });
            slices.base = Math.max(
                    0,
                    Math.min(
                            TraceBuilder.MAX_TIME,
                            reader.field("baseTimeNanoseconds").number(0)));
            Map<String, Group> own = new LinkedHashMap<>();
            for (Tree group : reader.field("distributedInfo").get("pg_config").items()) {
                String name = group.get("pg_name").text();
                own.put(name, groups.of(name, group.get("pg_desc").text(), group.get("ranks")));
            }
            List<Group> declared = List.copyOf(own.values());
            List<Launch> launches = Launches.in(
                    slices,
                    slice -> Optional.ofNullable(reader.arguments.get(slice))
                            .flatMap(known -> known.launch(own, groups)));
            return new Profile(
                    head.file,
                    head.worldSize,
                    Texts.shortened(reader.field("host_name").text()),
                    declared,
                    slices,
                    launches,
                    !isWhole);
        }
    }

    private Tree field(String key) {
        return header.getOrDefault(key, Tree.NONE);
    }

    private int bounded(Tree count) throws TraceException {
        long number = count.number(Launch.NONE);
        if (number > TraceBuilder.MAX_LOCATIONS) {
            throw new TraceException(json.place(), "more than " + Words.count(TraceBuilder.MAX_LOCATIONS, "rank"));
        }
        return (int) Math.max(Launch.NONE, number);
    }

    /** Calls back after each event, for as long as that says. Returns false if the file is cut short. */
    private boolean read(IOBooleanSupplier goesOn) throws IOException {
        try {
            for (json.enter('{'); json.hasMore(); ) {
                String key = json.key();
                switch (key) {
                    case "traceEvents" -> {
                        for (json.enter('['); json.hasMore(); json.letGo()) {
                            readEvent();
                            if (!goesOn.getAsBoolean()) {
                                return true;
                            }
                        }
                    }
                    case "distributedInfo", "baseTimeNanoseconds", "host_name" -> header.put(key, json.value());
                    default -> json.skip();
                }
            }
            return true;
        } catch (EOFException e) {
            return false;
        }
    }

    private void readEvent() throws IOException {
        event.phase = "";
        event.category = "";
        event.caller = "";
        event.start = Texts.INVALID;
        event.length = 0;
        event.correlation = Launch.NONE;
        for (json.enter('{'); json.hasMore(); ) {
            switch (json.key()) {
                case "ph" -> event.phase = json.text();
                case "cat" -> event.category = json.text();
                case "name" -> event.name = json.name();
                case "pid" -> event.process = id();
                case "tid" -> event.thread = id();
                case "ts" -> event.start = json.scaled(MICROSECONDS);
                case "dur" -> event.length = json.scaled(MICROSECONDS);
                case "args" -> readArguments();
                default -> json.skip();
            }
        }
    }

    /** Old versions write "stream 7". */
    private long id() throws IOException {
        if (json.peek() != '"') {
            return json.scaled(0);
        }
        String text = json.text();
        long number = Texts.integer(text.substring(text.lastIndexOf(' ') + 1));
        return number == Texts.INVALID ? text.hashCode() : number;
    }

    private void readArguments() throws IOException {
        json.hold();
        if (json.peek() != '{') {
            json.skip();
            return;
        }
        for (json.enter('{'); json.hasMore(); ) {
            switch (json.key()) {
                case "correlation" -> event.correlation = json.scaled(0);
                case "CallFrom" -> event.caller = json.text();
                default -> json.skip();
            }
        }
    }

    private void keepEvent() throws IOException {
        Optional<Labels.Label> found =
                event.phase.equals("X") ? slices.labels.of(event.category, event.name) : Optional.empty();
        // Kineto writes a time that it has lost as 0.
        if (found.isEmpty() || event.start == 0) {
            return;
        }
        if (event.start < 0 || event.length == Texts.INVALID) {
            throw new TraceException(json.place(), "an event has no valid ts and dur");
        }
        Labels.Label label = found.get();
        long detail =
                switch (label.sort()) {
                    case STEP -> Texts.integer(event.name.substring(event.name.indexOf('#') + 1));
                    case RUNTIME, KERNEL, NCCL_KERNEL -> event.correlation;
                    default -> event.caller.isEmpty() ? Definitions.NONE : slices.labels.lineOf(event.caller);
                };
        int slice = slices.add(
                event.process, event.thread, label, event.start, event.start + Math.max(0, event.length), detail);
        if (label.sort().communicates()) {
            Arguments.of(label, event.name, json.again()).ifPresent(known -> arguments.put(slice, known));
        }
    }
}
