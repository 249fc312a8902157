package org.commglyph.analysis.delays;

import java.util.Optional;
import java.util.stream.Collectors;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/** Puts a hang into words. */
record HangFinding(Trace trace, Delays delays, Hang hang) {
    /** Of the groups that are stuck, and of the absent ranks, so many are spelt out. */
    private static final int MOST = 3;

    Finding toFinding() {
        Hang.Stuck first = hang.stuck().get(0);
        boolean isDeadlock = hang.absent().isEmpty() && !first.waitingFor().isEmpty();
        String text = (isDeadlock ? "The run is deadlocked: " : "The run hangs: ")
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
        int call = hang.absent().stream()
                .map(Hang.Absent::call)
                .findFirst()
                .orElse(first.calls().get(0));
        return new Finding(
                Finding.Type.HANG,
                text,
                hang.stuck().stream()
                        .mapToLong(each -> each.nanos() * each.ranks().size())
                        .sum(),
                call,
                Optional.empty(),
                delays.sourcesOf(call));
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
