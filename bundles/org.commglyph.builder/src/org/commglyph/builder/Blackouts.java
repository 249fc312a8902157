package org.commglyph.builder;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Role;

/** When each rank's recording is switched off, so that the ends of messages there are lost. */
final class Blackouts {
    /** By rank, the ends by the starts. */
    private final Map<Integer, NavigableMap<Long, Long>> times = new HashMap<>();

    Blackouts(Timelines timelines, Definitions definitions) {
        int calls = definitions.hasRole(role -> role == Role.PAUSE) ? timelines.calls() : 0;
        for (int call = 0; call < calls; call++) {
            int path = timelines.path(call);
            if (definitions.roleOf(path) == Role.PAUSE
                    && definitions.function(definitions.functionOf(path)).equals(Function.SWITCHED_OFF)) {
                times.computeIfAbsent(timelines.rank(timelines.location(call)), any -> new TreeMap<>())
                        .put(timelines.start(call), timelines.end(call));
            }
        }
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
