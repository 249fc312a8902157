package org.commglyph.formats.paraver;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;

/**
 * "#Paraver (date):END[_unit]:NODES:APPLICATIONS:TASKS(threads:node,...)...". Applications' tasks count on as ranks.
 */
final class Header {
    static final int NONE = -1;

    private static final Pattern START =
            Pattern.compile("(?i)[^)]*\\)\\s*:(\\d{1,19})(_\\w*)?:\\d+(?:\\([^)]*\\))?:(\\d{1,9})");
    private static final Pattern APPLICATION = Pattern.compile("[:,]\\d+\\(([^)]*)\\)");
    /** Its threads, its node if that is a number, and the commas after it. */
    private static final Pattern TASK = Pattern.compile("\\s*(\\d{1,9})\\s*(?::\\s*(\\d{1,9})\\s*|:[^,]*)?(?:,+|$)");

    private static final Pattern UNNAMED = Pattern.compile("(?i)|THREAD [\\d.]+");

    private final IntArrayList firstRanks = IntArrayList.of(0);
    private final IntArrayList firstLocations = IntArrayList.of(0);
    /** Each rank's node, from 1; 0 if the header names none. */
    private final IntArrayList nodes = new IntArrayList();

    private final long nanosPerUnit;
    private final long end;

    private Header(Matcher start) {
        String unit = String.valueOf(start.group(2));
        nanosPerUnit = unit.equalsIgnoreCase("_ns") ? 1 : unit.equalsIgnoreCase("_ms") ? 1_000_000 : 1000;
        end = nanos(Texts.integer(start.group(1)));
    }

    static Header read(Lines lines, List<String> threadNames, TraceBuilder builder) throws IOException {
        String line = "";
        while (line.isBlank() && lines.next()) {
            line = lines.text();
        }
        Matcher start = START.matcher(line);
        if (!start.lookingAt()) {
            throw new TraceException(
                    lines.position(), "the header is not #Paraver (date):END:NODES:APPLICATIONS:TASKS(...)");
        }
        Header header = new Header(start);
        header.readTasks(line, start.end(), builder);
        if (header.firstRanks.size() == 1) {
            throw new TraceException(lines.position(), "the header lists no tasks");
        }
        header.addLocations(threadNames, builder);
        return header;
    }

    /** Only counts them, so that too many are refused before they cost anything. */
    private void readTasks(String line, int from, TraceBuilder builder) throws TraceException {
        Matcher application = APPLICATION.matcher(line).region(from, line.length());
        Matcher task = TASK.matcher(line);
        while (application.find()) {
            int at = application.start(1);
            do {
                builder.locations().declareRanks(nodes.size() + 1L);
                if (!task.region(at, application.end(1)).lookingAt()
                        || locations() + number(line, task, 1) > TraceBuilder.MAX_LOCATIONS) {
                    throw new TraceException(
                            builder.damage().position(),
                            "a task has no number of threads, or they exceed "
                                    + Words.count(TraceBuilder.MAX_LOCATIONS));
                }
                firstLocations.add(locations() + number(line, task, 1));
                nodes.add(number(line, task, 2));
                at = task.end();
            } while (at < application.end(1));
            firstRanks.add(nodes.size());
        }
    }

    /** 0 if it is absent. */
    private static int number(String line, Matcher task, int group) {
        return task.start(group) < 0 ? 0 : Integer.parseInt(line, task.start(group), task.end(group), 10);
    }

    private void addLocations(List<String> threadNames, TraceBuilder builder) throws TraceException {
        for (int rank = 0; rank < nodes.size(); rank++) {
            int first = firstLocations.getInt(rank);
            for (int location = first; location < firstLocations.getInt(rank + 1); location++) {
                String name = location < threadNames.size() ? threadNames.get(location) : "";
                builder.locations()
                        .add(rank, UNNAMED.matcher(name).matches() ? "thread " + (location - first + 1) : name);
            }
        }
    }

    void placeRanks(List<String> nodeNames, TraceBuilder builder) {
        for (int rank = 0; rank < nodes.size(); rank++) {
            int node = nodes.getInt(rank);
            if (node > 0) {
                builder.nodes().place(rank, node <= nodeNames.size() ? nodeNames.get(node - 1) : "node " + node);
            }
        }
    }

    int ranks() {
        return nodes.size();
    }

    /** For the rank after the last, the number of locations. */
    int firstLocation(int rank) {
        return firstLocations.getInt(rank);
    }

    int locations() {
        return firstLocations.topInt();
    }

    /** The end of the run as the header states it, which records may contradict; or {@link Texts#INVALID}. */
    long end() {
        return end;
    }

    /** {@link Texts#INVALID} for a time that is negative or beyond the builder's range. */
    long nanos(long time) {
        return time < 0 || time > TraceBuilder.MAX_TIME / nanosPerUnit ? Texts.INVALID : time * nanosPerUnit;
    }

    /** All three count from 1. Returns {@link #NONE} if the header has no such thread. */
    int location(long application, long task, long thread) {
        if (application < 1 || application >= firstRanks.size() || task < 1 || thread < 1) {
            return NONE;
        }
        int first = firstRanks.getInt((int) application - 1);
        if (task > firstRanks.getInt((int) application) - first) {
            return NONE;
        }
        int main = firstLocations.getInt(first + (int) task - 1);
        return thread > firstLocations.getInt(first + (int) task) - main ? NONE : main + (int) thread - 1;
    }
}
