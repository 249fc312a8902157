package org.commglyph.trace;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The facts about a trace that need no pass over it.
 *
 * @param events the records in the input
 * @param start the earliest time
 * @param end the latest time
 * @param bytes the sum of the messages' known sizes, or {@link Messages#UNKNOWN_SIZE} if no message has one
 */
public record Summary(Origin origin, int ranks, long events, long start, long end, long bytes, List<Damage> damage) {
    public long count(Damage.Kind kind) {
        return damage.stream()
                .filter(each -> each.kind() == kind)
                .mapToLong(Damage::count)
                .sum();
    }

    public void writeTo(DataOutput out) throws IOException {
        for (String text : List.of(origin.format(), origin.producer(), origin.timeUnit(), origin.tracer())) {
            out.writeUTF(text);
        }
        out.writeInt(ranks);
        for (long number : new long[] {events, start, end, bytes}) {
            out.writeLong(number);
        }
        out.writeInt(damage.size());
        for (Damage each : damage) {
            out.writeUTF(each.kind().name());
            out.writeLong(each.count());
            out.writeUTF(each.first());
        }
    }

    public static Summary readFrom(DataInput in) throws IOException {
        return new Summary(
                new Origin(in.readUTF(), in.readUTF(), in.readUTF(), in.readUTF()),
                in.readInt(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                readDamage(in));
    }

    private static List<Damage> readDamage(DataInput in) throws IOException {
        List<Damage> damage = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            damage.add(new Damage(Damage.Kind.valueOf(in.readUTF()), in.readLong(), in.readUTF()));
        }
        return List.copyOf(damage);
    }
}
