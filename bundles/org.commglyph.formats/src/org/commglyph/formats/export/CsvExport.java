package org.commglyph.formats.export;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.SortedMap;
import java.util.TreeMap;
import org.commglyph.formats.io.Csv;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Trace;
import org.commglyph.trace.work.Progress;

/**
 * pj_dump's rows, in seconds. Unlike pj_dump's they are quoted where need be and all as long, so any CSV reader does.
 */
record CsvExport(Excerpt excerpt, PrintWriter out) {
    private static final int COLUMNS = 10;

    void write(Progress progress) {
        Trace trace = excerpt.trace();
        LongSummaryStatistics life = excerpt.life();
        container("0", "0", "0", life);
        excerpt.ranks().forEach(rank -> container("0", "RANK", "rank-" + rank, life));
        excerpt.locations()
                .filter(location -> !excerpt.isMainThread(location))
                .forEach(location -> container(
                        "rank-" + trace.locations().rank(location), "THREAD", excerpt.containerOf(location), life));
        excerpt.locations().forEach(location -> {
            progress.at("Exporting", (double) location / trace.locations().count());
            writeCalls(location);
        });
        excerpt.messages().forEach(this::writeMessage);
        writeSamples();
    }

    private void container(String parent, String type, String name, LongSummaryStatistics life) {
        interval("Container", parent, type, life.getMin(), life.getMax(), name);
    }

    private void writeCalls(int location) {
        Trace trace = excerpt.trace();
        IntArrayList open = new IntArrayList();
        excerpt.calls(location).forEach(call -> {
            // Calls are numbered by entry, so those after the parent have ended.
            while (!open.isEmpty() && open.topInt() > trace.calls().parent(call)) {
                open.popInt();
            }
            interval(
                    "State",
                    excerpt.containerOf(location),
                    "RANK_STATE",
                    excerpt.start(call),
                    excerpt.end(call),
                    Integer.toString(open.size()),
                    Csv.text(trace.function(call).name()));
            open.add(call);
        });
    }

    private void writeMessage(int message) {
        Messages messages = excerpt.trace().messages();
        interval(
                "Link",
                "0",
                "MESSAGE",
                messages.sendTime(message),
                messages.receiveTime(message),
                excerpt.envelope(message).toString(),
                excerpt.containerOf(excerpt.locationOf(message, true)),
                excerpt.containerOf(excerpt.locationOf(message, false)),
                Integer.toString(message));
    }

    /** A variable holds until its next sample. Samples lie location after location, so one map of series will do. */
    private void writeSamples() {
        Samples samples = excerpt.trace().samples();
        SortedMap<Integer, Integer> latest = new TreeMap<>();
        excerpt.samples().forEach(sample -> {
            if (excerpt.isMark(sample)) {
                row(List.of(
                        "Event",
                        excerpt.containerOf(samples.location(sample)),
                        "MARK",
                        Excerpt.seconds(samples.time(sample)),
                        Csv.text(samples.series(sample).name())));
                return;
            }
            Integer before = latest.put(samples.seriesId(sample), sample);
            if (before != null) {
                writeVariable(
                        before,
                        samples.location(before) == samples.location(sample)
                                ? samples.time(sample)
                                : excerpt.window().to());
            }
        });
        latest.values().forEach(sample -> writeVariable(sample, excerpt.window().to()));
    }

    private void writeVariable(int sample, long until) {
        Samples samples = excerpt.trace().samples();
        long time = samples.time(sample);
        interval(
                "Variable",
                excerpt.containerOf(samples.location(sample)),
                Csv.text(samples.series(sample).name()),
                time,
                Math.max(time, until),
                Excerpt.number(samples.value(sample)));
    }

    private void interval(String kind, String container, String type, long start, long end, String... rest) {
        List<String> cells = new ArrayList<>(List.of(
                kind, container, type, Excerpt.seconds(start), Excerpt.seconds(end), Excerpt.seconds(end - start)));
        cells.addAll(List.of(rest));
        row(cells);
    }

    private void row(List<String> cells) {
        out.print(String.join(",", cells) + ",".repeat(COLUMNS - cells.size()) + "\n");
    }
}
