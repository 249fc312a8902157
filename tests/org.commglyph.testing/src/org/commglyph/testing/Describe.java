package org.commglyph.testing;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.outline.Node;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Table;
import org.commglyph.trace.work.Progress;

/** A trace as text, to compare with what a test expects. */
public final class Describe {
    private Describe() {}

    /** "rank name start-end" for each call, indented by its depth. */
    public static List<String> calls(Trace trace) {
        Calls calls = trace.calls();
        return IntStream.range(0, calls.count())
                .mapToObj(call -> {
                    long depth = IntStream.iterate(calls.parent(call), up -> up != Calls.NONE, calls::parent)
                            .count();
                    return trace.locations().rank(calls.location(call)) + " " + ".".repeat((int) depth)
                            + trace.function(call).name() + " " + calls.start(call) + "-" + calls.end(call);
                })
                .toList();
    }

    /** "sender@time>receiver@time" for each message. */
    public static List<String> messages(Trace trace) {
        Messages messages = trace.messages();
        return IntStream.range(0, messages.count())
                .mapToObj(each -> messages.sender(each) + "@" + messages.sendTime(each) + ">" + messages.receiver(each)
                        + "@" + messages.receiveTime(each))
                .toList();
    }

    /** "series@time=value" for each sample. */
    public static List<String> samples(Trace trace) {
        Samples samples = trace.samples();
        return IntStream.range(0, samples.count())
                .mapToObj(each -> samples.series(each).name() + "@" + samples.time(each) + "=" + samples.value(each)
                        + (samples.peer(each) < 0 ? "" : ">" + samples.peer(each)))
                .toList();
    }

    public static Map<String, Long> damage(Trace trace) {
        return trace.summary().damage().stream()
                .collect(Collectors.toMap(each -> each.kind().id(), Damage::count));
    }

    /** "2 × [Ring +1; Allreduce]; Barrier". */
    public static String outline(Run run) {
        return outline(
                run.outline().nodes(),
                pattern -> run.patterns().all().get(pattern).formula().label());
    }

    public static String outline(List<Node> nodes, IntFunction<String> name) {
        return nodes.stream()
                .map(node -> node instanceof Node.Loop loop
                        ? loop.count() + " × [" + outline(loop.body(), name) + "]"
                        : name.apply(((Node.Leaf) node).pattern()))
                .collect(Collectors.joining("; "));
    }

    /** "label xN" for each pattern of messages. */
    public static List<String> patterns(Run run) {
        return run.patterns().all().stream()
                .filter(pattern -> pattern.messages() > 0)
                .map(pattern -> (pattern.formula().label() + " x" + pattern.occurrences() + " "
                                + pattern.exceptionLabel())
                        .strip())
                .toList();
    }

    /** Every call, message, step and name, to compare two ways to one run. */
    public static List<Object> all(Run run) {
        Trace trace = run.trace();
        Messages messages = trace.messages();
        Actions actions = trace.actions();
        return List.of(
                calls(trace),
                samples(trace).stream().sorted().toList(),
                run.patterns().all(),
                outline(run),
                run.steps().totals(),
                IntStream.range(0, actions.count())
                        .mapToObj(action -> actions.kind(action) + " in " + actions.call(action)
                                + (actions.takesStep(action)
                                        ? " on " + run.steps().ofAction(action)
                                        : "")
                                + IntStream.of(action)
                                        .filter(own -> actions.kind(own).hasMessage())
                                        .map(actions::message)
                                        .mapToObj(message -> List.of(
                                                messages.send(message),
                                                messages.receive(message),
                                                messages.postingCall(message),
                                                messages.completingCall(message),
                                                messages.bytes(message),
                                                messages.sendTime(message),
                                                messages.receiveTime(message),
                                                run.patterns()
                                                        .ofMessage(message)
                                                        .index()))
                                        .toList())
                        .toList());
    }

    /** Each wait with its calls and times, and the name of its pattern. */
    public static List<List<Object>> waits(Delays delays) {
        return IntStream.range(0, delays.waits().count())
                .mapToObj(delays.waits()::get)
                .map(wait -> List.<Object>of(
                        wait.kind(),
                        wait.call(),
                        wait.causeCall(),
                        wait.from(),
                        wait.until(),
                        wait.nanos(),
                        wait.isInferred(),
                        wait.occurrence() < 0
                                ? ""
                                : delays.structure()
                                        .run()
                                        .patterns()
                                        .of(wait.occurrence())
                                        .formula()
                                        .label()))
                .toList();
    }

    /** The rounds of a run of one slab. */
    public static int rounds(Run run) {
        try (Scratch scratch = run.trace().newScratch()) {
            return Steps.of(run.trace(), new Table(), scratch, Progress.NONE)
                    .rounds()
                    .count();
        }
    }
}
