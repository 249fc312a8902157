package org.commglyph.builder;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Role;
import org.commglyph.trace.store.Stored;

/** When each rank's recording is switched off, so that the ends of messages there are lost. */
final class Blackouts {
    /** By rank, the ends by the starts. */
    private final Map<Integer, NavigableMap<Long, Long>> times = new HashMap<>();

    @Stored("Blackout")
    record Blackout(int rank, long from, long to) {}

    Blackouts(List<Blackout> all) {
        all.forEach(
                each -> times.computeIfAbsent(each.rank, any -> new TreeMap<>()).put(each.from, each.to));
    }

    static List<Blackout> in(Timelines timelines, Definitions definitions) {
        return IntStream.range(0, definitions.hasRole(role -> role == Role.PAUSE) ? timelines.calls() : 0)
                .filter(call -> definitions.roleOf(timelines.path(call)) == Role.PAUSE
                        && definitions
                                .function(definitions.functionOf(timelines.path(call)))
                                .equals(Function.SWITCHED_OFF))
                .mapToObj(call -> new Blackout(
                        timelines.rank(timelines.location(call)), timelines.start(call), timelines.end(call)))
                .toList();
    }

    boolean isEmpty() {
        return times.isEmpty();
    }

    /** Whether a rank has one at any time between two. */
    boolean between(int rank, long from, long to) {
        NavigableMap<Long, Long> own = times.get(rank);
        Map.Entry<Long, Long> last = own == null ? null : own.floorEntry(to);
        return last != null && last.getValue() >= from;
    }
}
