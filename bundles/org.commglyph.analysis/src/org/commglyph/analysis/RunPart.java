package org.commglyph.analysis;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;

/**
 * Some phases or iterations of a run, from one time and step up to another. The ranks' time belongs to it by the clock,
 * and a message by the step of its send.
 *
 * @param label "Iteration 3"
 */
public record RunPart(Run run, String label, long from, long to, int firstStep, int endStep) {
    /** What a Charm++ message has in common with itself, among chares and among processors. */
    private record Likeness(long sent, long received, int tag, long bytes) {
        static Likeness of(Messages all, int message) {
            return new Likeness(all.sendTime(message), all.receiveTime(message), all.tag(message), all.bytes(message));
        }
    }

    public boolean holdsStep(int step) {
        return step >= firstStep && step < endStep;
    }

    /** The first time that is not in it. What happens at a border belongs to the later part, if there can be one. */
    public long end() {
        return to < run.trace().summary().end() ? to : to + 1;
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
