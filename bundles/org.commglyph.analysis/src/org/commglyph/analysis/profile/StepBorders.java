package org.commglyph.analysis.profile;

import java.util.LongSummaryStatistics;
import org.commglyph.analysis.Run;
import org.commglyph.order.steps.Moves;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;

/**
 * Some steps, from one up to another. They begin at another time on each rank: when its last move before them
 * ends. So computing counts with the move that it leads to, and neighbouring windows share nothing.
 */
record StepBorders(Run run, int first, int end) {
    /** A moment in a rank's life, just after a call or {@link Calls#NONE}. */
    private record Border(long time, int call) {}

    boolean holds(int step) {
        return step >= first && step < end;
    }

    private Border border(int rank, int step) {
        Trace trace = run.trace();
        Moves moves = run.steps().moves();
        if (step >= run.steps().count()) {
            return new Border(trace.summary().end() + 1, Calls.NONE);
        }
        for (int before = run.steps().firstFrom(rank, step) - 1; before >= moves.first(rank); before--) {
            int call = trace.actions().call(moves.lastAction(before));
            if (call != Calls.NONE) {
                return new Border(trace.calls().end(call), call);
            }
        }
        return new Border(trace.summary().start(), Calls.NONE);
    }

    /** Calls may take no time, so the border's own is told by its number. */
    private int firstAfter(Border border, int location) {
        Calls calls = run.trace().calls();
        int next = calls.firstFrom(location, border.time);
        return border.call != Calls.NONE && calls.location(border.call) == location
                ? Math.max(next, border.call + 1)
                : next;
    }

    Stretch stretchOf(int location) {
        int rank = run.trace().locations().rank(location);
        Border from = border(rank, first);
        Border to = border(rank, end);
        int firstCall = firstAfter(from, location);
        return new Stretch(
                from.time,
                Math.max(from.time, Math.min(to.time, run.trace().summary().end())),
                firstCall,
                Math.max(firstCall, firstAfter(to, location)));
    }

    /** The earliest and the latest time on any rank. */
    LongSummaryStatistics times() {
        Trace trace = run.trace();
        Moves moves = run.steps().moves();
        LongSummaryStatistics times = new LongSummaryStatistics();
        for (int rank = 0; rank < trace.ranks(); rank++) {
            int own = run.steps().firstFrom(rank, first);
            boolean takesPart = own < run.steps().firstFrom(rank, end);
            if (takesPart || end >= run.steps().count()) {
                times.accept(border(rank, first).time);
                times.accept(border(rank, end).time);
            }
            // A call, such as an entry method, may have moves on both sides of a border.
            int call = takesPart ? trace.actions().call(moves.firstAction(own)) : Calls.NONE;
            if (call != Calls.NONE) {
                times.accept(trace.calls().start(call));
            }
        }
        // A chare's steps need not follow the order of time, and may lie outside calls.
        Messages messages = trace.messages();
        for (int message = 0; trace.isCharm() && message < messages.count(); message++) {
            if (holds(run.steps().ofSend(message))) {
                times.accept(messages.sendTime(message));
            }
            if (holds(run.steps().ofReceive(message))) {
                times.accept(messages.receiveTime(message));
            }
        }
        return times;
    }
}
