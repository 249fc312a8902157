package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.List;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Kept;

/** Says for each {@link Role#WAIT_PART} which wait it is part of. */
public final class WaitParts {
    /** For each call, how far after it that wait is; empty if the trace has no parts. */
    private final IntColumn distances;

    public WaitParts(Trace trace, Kept kept) {
        Definitions definitions = trace.definitions();
        Calls calls = trace.calls();
        distances = kept.ints("waitParts");
        if (!kept.isNew() || !definitions.hasRole(role -> role == Role.WAIT_PART)) {
            return;
        }
        distances.allocate(calls.count());
        Interned<List<Object>> places = new Interned<>();
        Int2IntOpenHashMap placeOfPath = new Int2IntOpenHashMap();
        for (int location = 0; location < trace.locations().count(); location++) {
            Int2IntOpenHashMap next = new Int2IntOpenHashMap();
            for (int call = calls.first(location + 1) - 1; call >= calls.first(location); call--) {
                int path = calls.path(call);
                Role role = definitions.roleOf(path);
                if (role == Role.WAIT || role == Role.WAIT_PART) {
                    int place = placeOfPath.computeIfAbsent(
                            path,
                            any -> places.idOf(List.of(
                                    definitions.parent(path),
                                    definitions.lineOf(path),
                                    definitions
                                            .function(definitions.functionOf(path))
                                            .name())));
                    if (role == Role.WAIT) {
                        next.put(place, call);
                    }
                    distances.set(call, next.getOrDefault(place, call) - call);
                }
            }
        }
    }

    /** The call itself, unless it is a part. */
    public int wholeOf(int call) {
        return distances.size() == 0 || call == Calls.NONE ? call : call + distances.get(call);
    }
}
