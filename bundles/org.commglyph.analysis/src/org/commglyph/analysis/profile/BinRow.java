package org.commglyph.analysis.profile;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Some numbers for each bin, which begin at zero. Of many functions most are met in few bins, so a row has room for all
 * bins only once it has used many.
 */
final class BinRow {
    private static final int FEW = 32;

    /** So many series have all the room at once, so that a usual trace never takes the slow way. */
    private static final int ROOMY = 512;

    private final int bins;
    private final int fields;

    /** While they are few, the bins that have numbers, ascending. */
    private int[] used = {};

    private boolean hasAll;
    private long[] values;

    BinRow(int series, int bins, int fields) {
        this.bins = bins;
        this.fields = fields;
        hasAll = series < ROOMY;
        values = new long[hasAll ? fields * bins : 0];
    }

    long get(int bin, int field) {
        int place = hasAll ? bin : Arrays.binarySearch(used, bin);
        return place < 0 ? 0 : values[fields * place + field];
    }

    void increase(int bin, int field, long amount) {
        int at = open(bin) + field;
        values[at] += amount;
    }

    /** Makes room for a bin, and returns where its fields begin in {@link #values}. */
    int open(int bin) {
        return fields * (hasAll ? bin : makeRoom(bin));
    }

    /** Valid until the next {@link #open}. */
    long[] values() {
        return values;
    }

    /** Ascending. The others have only zeros. */
    int[] bins() {
        return hasAll ? IntStream.range(0, bins).toArray() : used;
    }

    private int makeRoom(int bin) {
        if (used.length == FEW) {
            long[] all = new long[fields * bins];
            for (int place = 0; place < used.length; place++) {
                System.arraycopy(values, fields * place, all, fields * used[place], fields);
            }
            values = all;
            hasAll = true;
            return bin;
        }
        int found = Arrays.binarySearch(used, bin);
        if (found >= 0) {
            return found;
        }
        int place = ~found;
        used = Arrays.copyOf(used, used.length + 1);
        System.arraycopy(used, place, used, place + 1, used.length - 1 - place);
        used[place] = bin;
        values = Arrays.copyOf(values, fields * used.length);
        System.arraycopy(values, fields * place, values, fields * (place + 1), fields * (used.length - 1 - place));
        Arrays.fill(values, fields * place, fields * (place + 1), 0);
        return place;
    }
}
