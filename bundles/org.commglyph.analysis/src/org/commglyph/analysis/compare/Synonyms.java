package org.commglyph.analysis.compare;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.functions.Functions;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.StateNames;
import org.commglyph.trace.Trace;

/** The one name that a function has in all runs of a comparison. It holds nothing of their stores. */
public final class Synonyms {
    public static final String COMPUTING = "computing";

    /** By recorded name. One trace may need a longer name than another, or know less of its language. */
    private final Map<String, String> names = new HashMap<>();

    private final Map<String, String> aliases = new HashMap<>();
    private final String gaps;
    private final boolean foldsOwn;
    private final Set<Function> functions;

    Synonyms(List<Trace> traces, Map<String, String> aliases) {
        traces.stream()
                .map(Trace::definitions)
                .flatMap(all -> IntStream.range(0, all.functionCount()).mapToObj(all::function))
                .forEach(function -> names.merge(
                        function.recordedName(),
                        function.name(),
                        (one, other) -> one.length() < other.length() ? other : one));
        aliases.forEach((name, other) -> this.aliases.put(nameOf(name), nameOf(other)));
        gaps = traces.stream().allMatch(Trace::isCharm) ? "overhead" : COMPUTING;
        List<Set<Function>> called = traces.stream().map(Synonyms::calledIn).toList();
        functions = called.stream().flatMap(Set::stream).collect(Collectors.toUnmodifiableSet());
        long withOwn = called.stream()
                .filter(own -> own.stream().map(this::spelt).anyMatch(this::isOwn))
                .count();
        foldsOwn = withOwn > 0 && withOwn < traces.size();
    }

    static String canonical(String name) {
        return Function.named(name.strip(), SourceLine.UNKNOWN).name();
    }

    /** A call path also has callers that are no recorded calls. */
    private static Set<Function> calledIn(Trace trace) {
        Definitions definitions = trace.definitions();
        BitSet paths = new BitSet();
        IntStream.range(0, trace.calls().count())
                .forEach(call -> paths.set(trace.calls().path(call)));
        Functions all = new Functions(trace);
        return (trace.isSummary()
                        ? IntStream.range(0, all.count()).mapToObj(all::get)
                        : paths.stream().map(definitions::functionOf).mapToObj(definitions::function))
                .collect(Collectors.toSet());
    }

    /** What all runs call a function that is recorded so, before any alias. */
    String nameOf(String recordedName) {
        return names.getOrDefault(recordedName, recordedName);
    }

    /** Those that any run calls. */
    public Set<Function> functions() {
        return functions;
    }

    private String spelt(Function function) {
        String own = nameOf(function.recordedName());
        String name = aliases.getOrDefault(own, aliases.getOrDefault(function.name(), own));
        return name.isEmpty() ? gaps : StateNames.meansComputing(name) ? COMPUTING : name;
    }

    private boolean isOwn(String name) {

        return !isBetweenCalls(name)
                && !StateNames.isTracers(name)
                && Function.named(name, SourceLine.UNKNOWN).isUseful();
    }

    /** Whether the program's own functions count as computing, since some tracer did not record them. */
    boolean foldsOwn() {
        return foldsOwn;
    }

    /** Empty for the state of a process that does not exist yet. */
    public String of(Function function) {
        String name = spelt(function);
        return name.equals("Not created") ? "" : foldsOwn && isOwn(name) ? COMPUTING : name;
    }

    /** Whether it is a function that the user may call so. */
    boolean answersTo(Function function, String name) {
        return function.isCalled(name)
                || function.shortName().equals(name)
                || function.name().equals("MPI_" + name)
                || spelt(function).equals(aliases.getOrDefault(nameOf(name), nameOf(name)));
    }

    /** Whether the name stands for time between calls, whose number depends on the tracer. */
    boolean isBetweenCalls(String name) {
        return name.equals(COMPUTING) || name.equals(gaps);
    }
}
