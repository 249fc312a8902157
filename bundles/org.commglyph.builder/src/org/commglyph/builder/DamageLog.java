package org.commglyph.builder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.commglyph.trace.Damage;
import org.commglyph.trace.text.Words;

/** Counts each kind of damage and keeps the place of its first case. */
public final class DamageLog {
    private final long[] counts = new long[Damage.Kind.values().length];
    private final Map<Damage.Kind, String> firsts = new EnumMap<>(Damage.Kind.class);
    private Supplier<String> position = () -> "";

    /** Tells the log how to name the place that the reader has reached, such as "trace.paje:17". */
    public void follow(Supplier<String> reader) {
        position = reader;
    }

    public String position() {
        return position.get();
    }

    /** Counts a case at the reader's position. */
    public void add(Damage.Kind kind) {
        add(kind, position);
    }

    public void add(Damage.Kind kind, Supplier<String> place) {
        if (counts[kind.ordinal()]++ == 0) {
            firsts.put(kind, Words.printable(place.get()));
        }
    }

    public void add(Damage.Kind kind, int rank, long time) {
        add(kind, () -> "rank " + rank + " at " + Words.time(time));
    }

    void add(Damage damage) {
        counts[damage.kind().ordinal()] += damage.count();
        firsts.putIfAbsent(damage.kind(), damage.first());
    }

    public void clear() {
        Arrays.fill(counts, 0);
        firsts.clear();
    }

    List<Damage> toList() {
        List<Damage> damage = new ArrayList<>();
        firsts.forEach((kind, first) -> damage.add(new Damage(kind, counts[kind.ordinal()], first)));
        return damage;
    }
}
