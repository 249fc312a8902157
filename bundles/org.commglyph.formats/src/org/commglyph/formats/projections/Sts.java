package org.commglyph.formats.projections;

import it.unimi.dsi.fastutil.ints.Int2IntFunction;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.builder.DamageLog;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.Chare;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Function;
import org.commglyph.trace.Role;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/** The .sts file: the version of the logs, and the names of chares, entry methods and user events. */
final class Sts {
    private static final Pattern CHARE = Pattern.compile("(\\d{1,9})\\s+(.*?)(?:\\s+(-?\\d))?");
    /** An old name is not quoted and may hold blanks, so the two numbers are taken from the right. */
    private static final Pattern ENTRY = Pattern.compile("\\w+\\s+(\\d{1,9})\\s+(.*?)\\s+(-?\\d{1,9})\\s+-?\\d+");

    private static final Pattern NAMED = Pattern.compile("(\\d{1,9})\\s+(.*)");

    private static final int LATEST = 11;

    /** @param dimensions negative for a chare that is no array element */
    private record ChareType(String name, int dimensions) {}

    private record Entry(String signature, int chare) {}

    private final TraceBuilder builder;
    private final Map<Integer, ChareType> chares = new HashMap<>();
    private final Map<Integer, Entry> entries = new HashMap<>();
    private final Int2ObjectOpenHashMap<Charm> kinds = new Int2ObjectOpenHashMap<>();

    private final Map<Integer, String> events = new HashMap<>();
    private final Map<Integer, String> statistics = new HashMap<>();
    private final List<String> counters = new ArrayList<>();

    private double version = 1;
    private int processors;

    private Sts(TraceBuilder builder) {
        this.builder = builder;
    }

    static Sts read(Path file, TraceBuilder builder) throws IOException {
        Sts sts = new Sts(builder);
        try (Lines lines = new Lines(file, Progress.NONE)) {
            builder.damage().follow(lines::position);
            while (lines.next()) {
                String[] line = Texts.name(lines.bytes(), lines.start(), lines.end())
                        .strip()
                        .split("\\s+", 2);
                if (line.length == 2 && !sts.read(line[0].toUpperCase(Locale.ROOT), line[1])) {
                    builder.damage().add(Damage.Kind.UNREADABLE_RECORD);
                }
            }
        }
        sts.entries.forEach(
                (id, entry) -> sts.kinds.put(id.intValue(), Charm.of(sts.chareOf(id).name + "::" + entry.signature)));
        if (sts.isEmpty()) {
            sts.version = LATEST;
            builder.damage()
                    .add(Damage.Kind.CUT_SHORT, () -> file.getFileName() + ", which Charm++ fills when the run ends");
        }
        return sts;
    }

    /** The logs can still be read then, without names or chares. */
    boolean isEmpty() {
        return processors == 0 && entries.isEmpty();
    }

    /** Returns whether the line could be read. */
    private boolean read(String key, String rest) throws TraceException {
        Matcher line = (key.equals("CHARE") ? CHARE : key.equals("ENTRY") ? ENTRY : NAMED).matcher(rest);
        if (key.matches("CHARE|ENTRY|EVENT|STAT|PAPI_EVENT") && !line.matches()) {
            return false;
        }
        switch (key) {
            case "VERSION" -> {
                version = Texts.decimal(rest);
                if (Double.isNaN(version)) {
                    throw new TraceException(builder.damage().position(), "the version is no number");
                }
            }
            case "PROCESSORS" -> {
                builder.locations().declareRanks(rest.matches("\\d{1,9}") ? Integer.parseInt(rest) : Long.MAX_VALUE);
                processors = Integer.parseInt(rest);
            }
            case "CHARE" ->
                chares.put(
                        id(line),
                        new ChareType(name(line), line.group(3) == null ? -1 : Integer.parseInt(line.group(3))));
            case "ENTRY" -> entries.put(id(line), new Entry(name(line), Integer.parseInt(line.group(3))));
            case "EVENT" -> events.put(id(line), name(line));
            case "STAT" -> statistics.put(id(line), name(line));
            case "PAPI_EVENT" -> counters.add(name(line));
            default -> {}
        }
        return true;
    }

    private static int id(Matcher line) {
        return Integer.parseInt(line.group(1));
    }

    private static String name(Matcher line) {
        return line.group(2).replaceAll("^\"|\"$", "");
    }

    double version() {
        return version;
    }

    int processors() {
        return processors;
    }

    List<String> counters() {
        return counters;
    }

    String event(long id) {
        return events.getOrDefault((int) id, "user event " + id);
    }

    String statistic(long id) {
        return statistics.getOrDefault((int) id, "statistic " + id);
    }

    private ChareType chareOf(int entry) {
        Entry known = entries.get(entry);
        ChareType none = new ChareType("", -1);
        return known == null ? none : chares.getOrDefault(known.chare, none);
    }

    /** "Worker::step". */
    String nameOf(int entry) {
        Entry known = entries.get(entry);
        return known == null
                ? "entry " + entry
                : chareOf(entry).name + "::" + known.signature.replaceFirst("\\(.*", "");
    }

    Charm kindOf(int entry) {
        return kinds.getOrDefault(entry, Charm.OTHER);
    }

    /** The entry methods that have the name of their class, apart from its namespace and template arguments. */
    IntSet constructors() {
        IntSet constructors = new IntOpenHashSet();
        entries.forEach((id, entry) -> {
            if (plain(entry.signature).equals(plain(chareOf(id).name))
                    && !entry.signature.contains("CkMigrateMessage")) {
                constructors.add(id.intValue());
            }
        });
        return constructors;
    }

    private static String plain(String name) {
        return name.replaceFirst("\\s*[<(].*", "").replaceFirst(".*::", "");
    }

    /** Gives each entry method's id in a builder. */
    IntUnaryOperator functionsIn(TraceBuilder into) {
        Int2IntOpenHashMap functions = new Int2IntOpenHashMap();
        Int2IntFunction define = id -> into.definitions().define(Function.of(nameOf(id), Role.USER));
        return entry -> functions.computeIfAbsent(entry, define);
    }

    /** Counts an entry method that is not defined as damage. */
    void check(int entry, DamageLog damage) {
        if (!entries.containsKey(entry) && !isEmpty()) {
            damage.add(Damage.Kind.UNDEFINED_REFERENCE, () -> nameOf(entry));
        }
    }

    /** How many numbers of index an execution of the entry method has in the log. */
    int indexLength(int entry) {
        int dimensions = chareOf(entry).dimensions;
        return version < 4 ? 0 : version < 7 ? 3 : version < 9 || dimensions < 0 ? 4 : dimensions;
    }

    /** The chare with that index. Since version 9 the .sts tells which chares are in arrays. */
    Chare chare(int entry, List<Integer> index) {
        boolean isElement = !index.isEmpty() && index.get(0) >= 0 && (version < 9 || chareOf(entry).dimensions > 0);
        return isElement ? new Chare(chareOf(entry).name, index) : Chare.NONE;
    }
}
