package org.commglyph.analysis.findings;

import java.util.stream.Collectors;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Hang;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/** The run ends with ranks stuck. */
record Hanging(Trace trace, Delays delays, Hang hang) implements Fact {
    /** Of the groups that are stuck, and of the absent ranks, so many are spelt out. */
    private static final int MOST = 3;

    static void find(Inquiry inquiry) {
        inquiry.delays.hang().filter(any -> inquiry.reachesTheEnd()).ifPresent(hang -> {
            int call = hang.absent().stream()
                    .map(Hang.Absent::call)
                    .findFirst()
                    .orElse(hang.stuck().get(0).calls().get(0));
            inquiry.costs.all().forEach(costs -> inquiry.lossesIn(costs).takeWaitingAtEnd(Long.MAX_VALUE));
            inquiry.add(
                    new Hanging(inquiry.trace, inquiry.delays, hang),
                    hang.stuck().stream()
                            .mapToLong(each -> each.nanos() * each.ranks().size())
                            .sum(),
                    inquiry.at(call));
        });
    }

    @Override
    public Finding.Type type() {
        return Finding.Type.HANG;
    }

    @Override
    public String advice() {
        return hang.absent().isEmpty()
                ? "Post the receives before the sends, or make the calls in one order on all ranks."
                : "Look at what the rank that is waited for does in its place.";
    }

    @Override
    public String sentence() {
        Hang.Stuck first = hang.stuck().get(0);
        boolean isDeadlock = hang.absent().isEmpty() && !first.waitingFor().isEmpty();
        return (isDeadlock ? "The run is deadlocked: " : "The run hangs: ")
                + hang.stuck().stream().limit(MOST).map(this::describe).collect(Collectors.joining("; "))
                + (hang.stuck().size() > MOST
                        ? "; and "
                                + Words.count(
                                        hang.stuck().stream()
                                                .skip(MOST)
                                                .mapToLong(each -> each.ranks().size())
                                                .sum(),
                                        "more rank")
                                + " elsewhere."
                        : ".")
                + hang.absent().stream().limit(MOST).map(this::describe).collect(Collectors.joining());
    }

    private String describe(Hang.Stuck stuck) {
        return Words.ranks(stuck.ranks())
                + (stuck.ranks().size() == 1 ? " waits in " : " wait in ")
                + delays.placeOf(stuck.calls().get(0))
                + (stuck.waitingFor().isEmpty()
                        ? ""
                        : (stuck.isInferred() ? ", probably for " : " for ") + Words.ranks(stuck.waitingFor()));
    }

    private String describe(Hang.Absent absent) {
        String silence = absent.nanos() > 0 ? " for " + Words.duration(absent.nanos()) : "";
        return " Rank " + absent.rank()
                + (absent.call() == Calls.NONE
                        ? " has made no call" + silence
                        : trace.function(absent.call()).isFinalize()
                                ? " has gone on to " + delays.placeOf(absent.call())
                                : absent.isInside()
                                        ? " has been in " + delays.placeOf(absent.call()) + silence
                                        : " has made no call" + silence + ", since " + delays.placeOf(absent.call()))
                + ".";
    }
}
