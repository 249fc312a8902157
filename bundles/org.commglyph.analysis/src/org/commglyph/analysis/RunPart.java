package org.commglyph.analysis;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;

/**
 * Some phases or iterations of a run, from one time and step up to another. The ranks' time belongs to it by the clock,
 * and a message by the step of its send.
 *
 * @param label "Iteration 3"
 */
public record RunPart(Run run, String label, Window window, int firstStep, int endStep) {
    /** What a Charm++ message has in common with itself, among chares and among processors. */
    private record Likeness(long sent, long received, int tag, long bytes) {
        static Likeness of(Messages all, int message) {
            return new Likeness(all.sendTime(message), all.receiveTime(message), all.tag(message), all.bytes(message));
        }
    }

    /** Its time is from the mean start of its first step to that of the step after. */
    public static RunPart ofSteps(Run run, int first, int end) {
        Window all = run.trace().summary().window();
        long from = first == 0 ? all.from() : all.from() + run.times().mean(first);
        long to =
                end >= run.steps().count() ? all.to() : all.from() + run.times().mean(end);
        return new RunPart(run, labelOfSteps(first, end), new Window(from, Math.max(from, to)), first, end);
    }

    public static String labelOfSteps(int first, int end) {
        return end - first == 1 ? "Step " + first : "Steps " + first + " to " + (end - 1);
    }

    public boolean holdsStep(int step) {
        return step >= firstStep && step < endStep;
    }

    /** The first time that is not in it. What happens at a border belongs to the later part, if there can be one. */
    public long end() {
        return window.to() + (window.to() < run.trace().summary().end() ? 0 : 1);
    }

    /** Its messages in the run's trace, or in the trace of processors that the run's chares come from. */
    public IntPredicate messagesIn(Trace trace) {
        IntPredicate own = message -> holdsStep(run.steps().ofSend(message));
        if (trace.isByChare() == run.trace().isByChare()) {
            return own;
        }
        Messages ofChares = run.trace().messages();
        Object2IntOpenHashMap<Likeness> wanted = new Object2IntOpenHashMap<>();
        IntStream.range(0, ofChares.count())
                .filter(own)
                .forEach(message -> wanted.addTo(Likeness.of(ofChares, message), 1));
        BitSet found = new BitSet();
        for (int message = 0; message < trace.messages().count(); message++) {
            Likeness likeness = Likeness.of(trace.messages(), message);
            if (wanted.getInt(likeness) > 0) {
                wanted.addTo(likeness, -1);
                found.set(message);
            }
        }
        return found::get;
    }
}
