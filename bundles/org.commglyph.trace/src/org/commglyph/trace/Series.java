package org.commglyph.trace;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What some {@link Samples} measure. */
public record Series(String name, String unit, Kind kind) {
    private static final String TIME = "Time in ";
    private static final String CALLS = "Calls of ";

    /** A summary's total of a function's time, or of its calls. */
    public static Series totalOf(String function, boolean isTime) {
        return new Series((isTime ? TIME : CALLS) + function, isTime ? "ns" : "", Kind.TOTAL);
    }

    /** The function that it is a total of; empty for another kind. */
    public String function() {
        return kind != Kind.TOTAL ? "" : name.substring((unit.isEmpty() ? CALLS : TIME).length());
    }

    public static void writeAll(List<Series> all, DataOutput out) throws IOException {
        out.writeInt(all.size());
        for (Series each : all) {
            out.writeUTF(each.name);
            out.writeUTF(each.unit);
            out.writeUTF(each.kind.name());
        }
    }

    public static List<Series> readAll(DataInput in) throws IOException {
        List<Series> all = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            all.add(new Series(in.readUTF(), in.readUTF(), Kind.valueOf(in.readUTF())));
        }
        return List.copyOf(all);
    }

    /** What a sample's value means. */
    public enum Kind {
        /** The reading of a counter or a variable. */
        COUNTER,
        /** Something happened. The value is its duration in nanoseconds, or 0. */
        MARK,
        /** A one-sided put, get or atomic operation. The value is its bytes. */
        TRANSFER,
        /** A sum over the whole run, in a trace that holds only summaries. */
        TOTAL
    }
}
