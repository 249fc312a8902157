package org.commglyph.analysis.profile;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.trace.Messages;

/** Counts and amounts by series, such as functions, and by bin. Each cell keeps its largest contributor. */
public final class Sums {
    private static final BinRow UNUSED = new BinRow(0, 0, 0);
    private static final int COUNT = 0;
    private static final int AMOUNT = 1;
    private static final int LARGEST = 2;
    private static final int EXAMPLE = 3;
    private static final int FIELDS = 4;

    private final Bins bins;
    private final BinRow[] rows;

    Sums(int series, Bins bins) {
        this.bins = bins;
        rows = new BinRow[series];
        Arrays.fill(rows, UNUSED);
    }

    private BinRow row(int series) {
        if (rows[series] == UNUSED) {
            rows[series] = new BinRow(series, bins.count(), FIELDS);
        }
        return rows[series];
    }

    /** Counts a call. One thread's calls come in order, and their times cannot overflow. */
    void addCall(int series, int bin, long nanos, int call) {
        BinRow own = row(series);
        int at = own.open(bin);
        long[] row = own.values();
        if (row[at + COUNT]++ == 0 || nanos > row[at + LARGEST]) {
            row[at + LARGEST] = nanos;
            row[at + EXAMPLE] = call;
        }
        row[at + AMOUNT] += nanos;
    }

    /** Counts a message. An unknown amount, which is negative, adds nothing. */
    void add(int series, int bin, long amount, int example) {
        merge(row(series), bin, 1, Math.max(0, amount), amount, example);
    }

    /** Of equals the first is kept, so that the threads' order does not matter. */
    private static void merge(BinRow own, int bin, long count, long amount, long largest, long example) {
        int at = own.open(bin);
        long[] row = own.values();
        if (row[at + COUNT] == 0
                || largest > row[at + LARGEST]
                || largest == row[at + LARGEST] && example < row[at + EXAMPLE]) {
            row[at + LARGEST] = largest;
            row[at + EXAMPLE] = example;
        }
        row[at + COUNT] += count;
        row[at + AMOUNT] = Messages.addSizes(row[at + AMOUNT], amount);
    }

    /** Adds to an amount, and counts nothing. */
    void increase(int series, int bin, long amount) {
        row(series).increase(bin, AMOUNT, amount);
    }

    /** Adds the others to the first. */
    static Sums of(List<Sums> parts) {
        Sums sums = parts.get(0);
        for (Sums part : parts.subList(1, parts.size())) {
            part.series().forEach(series -> {
                BinRow row = part.rows[series];
                for (int bin : row.bins()) {
                    if (row.get(bin, COUNT) == 0) {
                        sums.increase(series, bin, row.get(bin, AMOUNT));
                    } else {
                        merge(
                                sums.row(series),
                                bin,
                                row.get(bin, COUNT),
                                row.get(bin, AMOUNT),
                                row.get(bin, LARGEST),
                                row.get(bin, EXAMPLE));
                    }
                }
            });
        }
        return sums;
    }

    public Bins bins() {
        return bins;
    }

    /** Those that have anything; the others must not be asked about. */
    public IntStream series() {
        return IntStream.range(0, rows.length).filter(series -> rows[series] != UNUSED);
    }

    public long count(int series, int bin) {
        return rows[series].get(bin, COUNT);
    }

    /** Negative if things were counted, but none had a known amount. */
    public long amount(int series, int bin) {
        return rows[series].get(bin, LARGEST) < 0 ? -1 : rows[series].get(bin, AMOUNT);
    }

    /** The largest of what was counted there. */
    public int example(int series, int bin) {
        return (int) rows[series].get(bin, EXAMPLE);
    }
}
