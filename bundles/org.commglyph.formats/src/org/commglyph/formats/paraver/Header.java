package org.commglyph.formats.paraver;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.build.TraceBuilder;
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
        Matcher application = APPLICATION.matcher(line).region(start.end(), line.length());
        while (application.find()) {
            for (String task : application.group(1).split(",")) {
                header.addTask(task, threadNames, builder);
            }
            header.firstRanks.add(header.firstLocations.size() - 1);
        }
        if (header.firstRanks.size() == 1) {
            throw new TraceException(lines.position(), "the header lists no tasks");
        }
        return header;
    }

    private void addTask(String task, List<String> threadNames, TraceBuilder builder) throws TraceException {
        String count = task.replaceFirst(":.*", "").strip();
        if (!count.matches("\\d{1,9}")
                || firstLocations.topInt() + Long.parseLong(count) > TraceBuilder.MAX_LOCATIONS) {
            throw new TraceException(
                    builder.damage().position(),
                    "a task has no number of threads, or they exceed " + Words.count(TraceBuilder.MAX_LOCATIONS));
        }
        int rank = firstLocations.size() - 1;
        int first = firstLocations.topInt();
        builder.declareRanks(rank + 1L);
        for (int thread = 0; thread < Integer.parseInt(count); thread++) {
            String name = first + thread < threadNames.size() ? threadNames.get(first + thread) : "";
            builder.addLocation(rank, name.matches("(?i)|THREAD [\\d.]+") ? "thread " + (thread + 1) : name);
        }
        firstLocations.add(first + Integer.parseInt(count));
        String node = task.replaceFirst("[^:]*:?", "").strip();
        nodes.add(node.matches("\\d{1,9}") ? Integer.parseInt(node) : 0);
    }

    void placeRanks(List<String> nodeNames, TraceBuilder builder) {
        for (int rank = 0; rank < nodes.size(); rank++) {
            int node = nodes.getInt(rank);
            if (node > 0) {
                builder.nodes().place(rank, node <= nodeNames.size() ? nodeNames.get(node - 1) : "node " + node);
            }
        }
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
