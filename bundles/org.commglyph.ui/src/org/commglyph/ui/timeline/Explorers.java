package org.commglyph.ui.timeline;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commglyph.chart.Chart;
import org.commglyph.explore.Explorer;
import org.commglyph.explore.Standpoint;
import org.commglyph.tmf.ParallelTrace;
import org.commglyph.tmf.Shared;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.ui.IMemento;

/** Each open trace's place, filter and selection. Those of traces that are open when the IDE ends come back. */
final class Explorers {
    private static final String ENTRY = "trace";
    private static final String PATH = "path";

    /** Of traces that have not been shown since, so many are passed on to the next start. */
    private static final int MOST_PASSED_ON = 50;

    private final Map<ParallelTrace, Exploration.Current> open = new HashMap<>();

    /** Those that have been taken to their first place. */
    private final Set<ParallelTrace> placed = new HashSet<>();

    /** From before the start, by path, the latest first. */
    private final Map<String, Standpoint> earlier = new LinkedHashMap<>();

    /** It goes on from the explorer of an earlier analysis. Empty if the trace has closed. */
    Optional<Explorer> of(ParallelTrace trace, Shared<Chart> shared) {
        Optional<Explorer> before = Optional.ofNullable(open.get(trace)).map(Exploration.Current::explorer);
        return shared.use(chart -> {
            Explorer explorer = before.filter(own -> own.chart() == chart).orElseGet(() -> {
                Explorer fresh = new Explorer(chart);
                before.ifPresent(fresh::resume);
                return fresh;
            });
            open.put(trace, new Exploration.Current(shared, explorer));
            return explorer;
        });
    }

    /** True only the first time that it is asked of a trace. */
    boolean needsPlace(ParallelTrace trace) {
        return placed.add(trace);
    }

    /** Goes where the user was, or else to a typical iteration; unless the user has not waited for that. */
    void placeFirst(ParallelTrace trace, Explorer explorer) {
        Optional<Standpoint> before = Optional.ofNullable(earlier.remove(trace.getPath()));
        if (explorer.isUntouched()
                && !before.map(standpoint -> standpoint.applyTo(explorer)).orElse(false)
                && explorer.viewport().equals(explorer.chart().whole(explorer.axis()))) {
            explorer.place(explorer.chart().first(explorer.axis()));
        }
    }

    void forget(Collection<ITmfTrace> closed) {
        open.keySet().removeAll(closed);
        placed.removeAll(closed);
    }

    void restore(IMemento saved) {
        for (IMemento entry : saved.getChildren(ENTRY)) {
            earlier.put(
                    String.valueOf(entry.getString(PATH)),
                    new Standpoint(Stream.of(entry.getAttributeKeys())
                            .collect(Collectors.toMap(key -> key, key -> String.valueOf(entry.getString(key))))));
        }
    }

    void save(IMemento memento) {
        Map<String, Standpoint> all = new LinkedHashMap<>();
        open.forEach((trace, own) -> own.chart()
                .use(any -> Standpoint.of(own.explorer()))
                .filter(any -> placed.contains(trace))
                .ifPresent(standpoint -> all.put(trace.getPath(), standpoint)));
        earlier.entrySet().stream()
                .limit(MOST_PASSED_ON)
                .forEach(each -> all.putIfAbsent(each.getKey(), each.getValue()));
        all.forEach((path, standpoint) -> {
            IMemento entry = memento.createChild(ENTRY);
            standpoint.texts().forEach(entry::putString);
            entry.putString(PATH, path);
        });
    }
}
