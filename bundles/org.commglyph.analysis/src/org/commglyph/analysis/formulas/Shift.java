package org.commglyph.analysis.formulas;

import java.util.Optional;
import org.commglyph.trace.store.Stored;

/**
 * An offset, a ring or an exchange: each rank sends to the one {@code stride} away in its group. Groups are blocks of
 * {@code groupSize} ranks from {@code first} on. The last one stops at {@code end}, and so may be short.
 *
 * @param worldSize the trace's number of ranks; those outside [first, end) are idle
 */
@Stored("Shift")
public record Shift(Kind kind, int stride, int groupSize, int first, int end, int worldSize) implements Direct {
    @Override
    public Optional<Shift> shift() {
        return Optional.of(this);
    }

    @Override
    public boolean describes(int sender, int receiver) {
        return target(sender) == receiver;
    }

    @Override
    public Pairs pairs() {
        return Pairs.ofTargets(end, this::target);
    }

    /** The rank that {@code sender} sends to, or {@link #NOBODY}. */
    public int target(int sender) {
        if (sender < first || sender >= end) {
            return NOBODY;
        }
        int place = (sender - first) % groupSize;
        int base = sender - place;
        int size = Math.min(groupSize, end - base);
        int to = kind == Kind.EXCHANGE && place >= stride ? place - stride : place + stride;
        if (kind == Kind.RING) {
            return base + Math.floorMod(to, size);
        }
        return to >= 0 && to < size ? base + to : NOBODY;
    }

    @Override
    public long messages() {
        return (end - first) / groupSize * messagesInGroup(groupSize) + messagesInGroup((end - first) % groupSize);
    }

    private int messagesInGroup(int size) {
        int forward = Math.max(0, size - Math.abs(stride));
        return kind == Kind.RING ? size : kind == Kind.EXCHANGE ? 2 * forward : forward;
    }

    public boolean isGrouped() {
        return groupSize < worldSize;
    }

    public boolean coversAllRanks() {
        return end - first == worldSize;
    }

    @Override
    public boolean wraps(int sender, int receiver) {
        return kind == Kind.RING && target(sender) == receiver && receiver - sender != stride;
    }

    @Override
    public String title() {
        if (stride == 0) {
            return "To itself";
        }
        String signed = (stride > 0 ? "+" : "-") + Math.abs(stride);
        return kind == Kind.EXCHANGE ? "Exchange " + stride : (kind == Kind.RING ? "Ring " : "Offset ") + signed;
    }

    @Override
    public String detail() {
        String groups = kind != Kind.EXCHANGE && groupSize < end - first ? "groups of " + groupSize : "";
        String range = coversAllRanks() ? "" : "ranks " + first + "-" + (end - 1);
        return Formula.join(groups, range);
    }
}
