package org.commglyph.analysis.source;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.trace.Actions;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;

/** The call paths at which each pattern's messages are sent and received. It holds nothing of the store's columns. */
public final class Sites {
    /** What a call does for a pattern. */
    public enum Side {
        /** It sends, or is the collective. */
        SEND,
        /** It posts a receive. */
        POST,
        /** A receive completes in it. */
        RECEIVE
    }

    /** One pattern's use of a place in the source. */
    public record Use(Pattern pattern, Side side, CallSite site) {}

    private static final int MOST_CALLERS = 64;

    private final Definitions definitions;
    private final List<Pattern> patterns;
    /** For each pattern and side, the paths. */
    private final List<IntSet> paths;

    /** Takes a pass over the messages. */
    public Sites(Run run) {
        definitions = run.trace().definitions();
        patterns = run.patterns().all();
        paths = Stream.<IntSet>generate(() -> new IntOpenHashSet(2))
                .limit((long) patterns.size() * Side.values().length)
                .toList();
        IntStream.range(0, run.trace().messages().count()).forEach(message -> survey(run, message));
        Occurrences occurrences = run.patterns().occurrences();
        for (int each = 0; each < occurrences.count(); each++) {
            if (occurrences.act(each) >= 0) {
                IntStream.of(run.steps()
                                .collectives()
                                .act(occurrences.act(each))
                                .paths())
                        .forEach(paths(run.patterns().of(each), Side.SEND)::add);
            }
        }
    }

    private void survey(Run run, int message) {
        Trace trace = run.trace();
        Messages messages = trace.messages();
        Pattern pattern = run.patterns().ofMessage(message);
        paths(pattern, Side.SEND).add(run.steps().traffic().path(message));
        if (messages.receive(message) != Actions.NONE) {
            paths(pattern, Side.POST).add(trace.calls().path(messages.postingCall(message)));
            paths(pattern, Side.RECEIVE).add(trace.actions().path(messages.receive(message)));
        }
    }

    private IntSet paths(Pattern pattern, Side side) {
        return paths.get(pattern.index() * Side.values().length + side.ordinal());
    }

    /** The sites of the calls themselves, in the order of the source. */
    public List<CallSite> of(Pattern pattern, Side side) {
        return paths(pattern, side)
                .intStream()
                .mapToObj(definitions::siteOf)
                .filter(CallSite::isKnown)
                .distinct()
                .sorted(CallSite.IN_SOURCE_ORDER)
                .toList();
    }

    /** The callers of the sending calls, the innermost first. */
    public List<CallSite> callersOf(Pattern pattern) {
        return paths(pattern, Side.SEND)
                .intStream()
                .sorted()
                .boxed()
                .flatMap(path -> callersOf(definitions, path).stream())
                .distinct()
                .toList();
    }

    public static List<CallSite> callersOf(Definitions definitions, int path) {
        return definitions.sitesOf(path, MOST_CALLERS).stream().skip(1).toList();
    }

    /**
     * Every place that communicates, and the callers of wrappers that name a pattern. A place that sends counts as
     * that.
     */
    public Map<CallSite, List<Use>> uses() {
        Map<CallSite, List<Use>> uses = new LinkedHashMap<>();
        for (Pattern pattern : patterns) {
            Map<CallSite, Side> own = new LinkedHashMap<>();
            pattern.sources().forEach(site -> own.put(site, Side.SEND));
            for (Side side : Side.values()) {
                of(pattern, side).forEach(site -> own.putIfAbsent(site, side));
            }
            own.forEach((site, side) ->
                    uses.computeIfAbsent(site, any -> new ArrayList<>()).add(new Use(pattern, side, site)));
        }
        return uses;
    }
}
