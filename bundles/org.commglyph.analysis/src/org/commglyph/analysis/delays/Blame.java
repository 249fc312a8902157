package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.program.CallOwners;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Ownership;
import org.commglyph.analysis.program.Structure;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Trace;

/**
 * What the ranks that are waited for do meanwhile. It looks at evenly spaced instants of all waiting, and follows each
 * to the first rank that does not wait then. So it tells what most of it is, and gives no figures.
 */
public final class Blame {
    private static final int INSTANTS = 4000;

    /**
     * @param waiting the operation that waits, or {@link Ownership#NONE}; as is {@code busyIn}, which the other rank is
     *     in
     * @param work the key of what that computes; negative if it does not
     */
    private record Instant(int waiting, int work, int busyIn) {}

    private final Structure structure;
    private final Trace trace;
    private final Waits waits;
    private final Work work;
    private final CallOwners owners;
    private final List<Instant> instants = new ArrayList<>();

    Blame(Structure structure, Waits waits, Work work, CallOwners owners, long from, long to) {
        this.structure = structure;
        this.waits = waits;
        this.work = work;
        this.owners = owners;
        trace = structure.run().trace();
        IntToLongFunction length = row -> Math.max(0, Math.min(to, waits.until(row)) - Math.max(from, waits.from(row)));
        long apart = 1 + IntStream.range(0, waits.count()).mapToLong(length).sum() / INSTANTS;
        long next = apart / 2;
        for (int row = 0; row < waits.count(); row++) {
            for (; next < length.applyAsLong(row); next += apart) {
                instants.add(follow(row, Math.max(from, waits.from(row)) + next));
            }
            next -= length.applyAsLong(row);
        }
    }

    private Instant follow(int first, long time) {
        Calls calls = trace.calls();
        int location = waits.causeLocation(first);
        // Clocks that disagree could close the chain to a circle.
        for (int links = 0; links < Math.min(INSTANTS, trace.ranks()); links++) {
            int row = waits.firstAfter(location, time);
            if (row == waits.first(location + 1) || waits.from(row) > time) {
                break;
            }
            location = waits.causeLocation(row);
        }
        int call = calls.at(location, time);
        int next = calls.firstFrom(location, time + 1);
        return new Instant(
                owners.of(waits.call(first)),
                trace.function(call).isUseful()
                        ? work.keyOf(location, call, next == calls.first(location + 1) ? Calls.NONE : next)
                        : -1,
                owners.of(call));
    }

    /** Of an operation's waiting, the share in which the awaited rank computes. */
    public double computingBehind(Operation operation) {
        return behind(operation)
                .mapToInt(instant -> instant.work < 0 ? 0 : 1)
                .average()
                .orElse(0);
    }

    /** "still compute in solve" or "are busy in the halo exchange (app.c:12)"; empty unless that is half of it. */
    public Optional<String> mostBehind(Operation operation) {
        long half = behind(operation).count() / 2;
        Int2LongOpenHashMap computing = new Int2LongOpenHashMap();
        behind(operation).filter(instant -> instant.work >= 0).forEach(instant -> computing.addTo(instant.work, 1));
        if (computing.values().longStream().sum() > half) {
            return Optional.of("still compute"
                    + work.sourceOf(computing)
                            .filter(part -> part.nanos() > half)
                            .map(part -> " " + part.after(Optional.of(operation)))
                            .orElse(""));
        }
        return behind(operation)
                .filter(instant -> instant.busyIn != Ownership.NONE)
                .collect(Collectors.groupingBy(Instant::busyIn, Collectors.counting()))
                .entrySet()
                .stream()
                .filter(each -> each.getValue() > half)
                .map(each -> each.getKey() == operation.index()
                        ? "are busy with it themselves"
                        : "are busy in " + structure.operations().get(each.getKey()))
                .findFirst();
    }

    private Stream<Instant> behind(Operation operation) {
        return instants.stream().filter(instant -> instant.waiting == operation.index());
    }
}
