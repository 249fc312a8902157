package org.commglyph.trace;

import java.util.stream.Stream;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Table;

/** Collects {@link Subtotals}, a location's rows side by side. */
public final class SubtotalLog {
    /** A batch gets rows only if they stand for so many calls on average. */
    private static final int GAIN = 8;

    private final IntColumn locations;
    private final IntColumn batches;
    private final IntColumn paths;
    private final IntColumn outerPaths;
    private final IntColumn counts;
    private final IntColumn longestCalls;
    private final LongColumn nanos;
    private final LongColumn longest;
    private final LongColumn ends;

    /** The calls of one path and caller in the batch at hand. */
    private static final class Sum {
        private int path;
        private int outerPath;
        private int count;
        private long nanos;
        private long longest;
        private int longestCall;

        void begin(int own, int outer) {
            path = own;
            outerPath = outer;
            count = 0;
            nanos = 0;
        }

        void add(int call, long duration) {
            nanos += duration;
            if (count++ == 0 || duration > longest) {
                longest = duration;
                longestCall = call;
            }
        }
    }

    private final Sum[] sums =
            Stream.generate(Sum::new).limit(Subtotals.BATCH / GAIN).toArray(Sum[]::new);

    public SubtotalLog(Scratch scratch) {
        locations = scratch.ints();
        batches = scratch.ints();
        paths = scratch.ints();
        outerPaths = scratch.ints();
        counts = scratch.ints();
        longestCalls = scratch.ints();
        nanos = scratch.longs();
        longest = scratch.longs();
        ends = scratch.longs();
    }

    public Table table() {
        return new Table()
                .with("location", locations)
                .with("batch", batches)
                .with("path", paths)
                .with("outerPath", outerPaths)
                .with("count", counts)
                .with("longestCall", longestCalls)
                .with("nanos", nanos)
                .with("longest", longest)
                .with("end", ends);
    }

    /** The columns of a block's calls. */
    private record Columns(LongColumn starts, LongColumn ends, IntColumn paths, IntColumn ups) {}

    /** Those of a block whose calls have all ended. */
    public static Table of(Sections block, Scratch scratch) {
        SubtotalLog log = new SubtotalLog(scratch);
        Columns calls = new Columns(
                block.longs("calls.start"), block.longs("calls.end"), block.ints("calls.path"), block.ints("calls.up"));
        IntColumn firsts = block.ints("locations.firstCall");
        for (int location = 0; location + 1 < firsts.size(); location++) {
            int first = firsts.get(location);
            int count = firsts.get(location + 1) - first;
            for (int done = 0; done < count; done += Subtotals.BATCH) {
                log.sumUp(
                        calls, location, done / Subtotals.BATCH, first + done, Math.min(Subtotals.BATCH, count - done));
            }
        }
        return log.table();
    }

    private void sumUp(Columns calls, int location, int batch, int first, int size) {
        int used = 0;
        long end = Long.MIN_VALUE;
        for (int call = first; call < first + size; call++) {
            int path = calls.paths().get(call);
            int up = calls.ups().get(call);
            int outerPath = up == 0 ? Subtotals.OUTERMOST : calls.paths().get(call - up);
            int at = 0;
            while (at < used && (sums[at].path != path || sums[at].outerPath != outerPath)) {
                at++;
            }
            if (at == size / GAIN) {
                return;
            }
            if (at == used) {
                sums[used++].begin(path, outerPath);
            }
            sums[at].add(call - first, calls.ends().get(call) - calls.starts().get(call));
            end = Math.max(end, calls.ends().get(call));
        }
        for (int at = 0; at < used; at++) {
            add(location, batch, sums[at], end);
        }
    }

    private void add(int location, int batch, Sum sum, long end) {
        locations.add(location);
        batches.add(batch);
        paths.add(sum.path);
        outerPaths.add(sum.outerPath);
        counts.add(sum.count);
        longestCalls.add(sum.longestCall);
        nanos.add(sum.nanos);
        longest.add(sum.longest);
        ends.add(end);
    }
}
