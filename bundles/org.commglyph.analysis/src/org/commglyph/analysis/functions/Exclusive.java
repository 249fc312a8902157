package org.commglyph.analysis.functions;

import org.commglyph.trace.Calls;

/** Cuts a location's time into stretches by the innermost call. */
public final class Exclusive {

    /** Takes the stretches in the order of time. Between calls the path is the empty one. */
    public interface Sink {
        void add(int path, long from, long to);
    }

    /** The same with the call itself, and the next that begins. Either may be {@link Calls#NONE}. */
    public interface CallSink {
        void add(int call, int next, long from, long to);
    }

    private Exclusive() {}

    public static void walk(Calls calls, int location, long from, long to, Sink sink) {
        walkCalls(calls, location, from, to, (call, next, start, end) -> sink.add(calls.path(call), start, end));
    }

    public static void walkCalls(Calls calls, int location, long from, long to, CallSink sink) {
        int end = calls.first(location + 1);
        int next = calls.firstFrom(location, from + 1);
        int open = next == calls.first(location) ? Calls.NONE : next - 1;
        long closes = open == Calls.NONE ? Long.MAX_VALUE : calls.end(open);
        long begins = next == end ? Long.MAX_VALUE : calls.start(next);
        for (long now = from; now < to; ) {
            while (closes <= now) {
                open = calls.parent(open);
                closes = open == Calls.NONE ? Long.MAX_VALUE : calls.end(open);
            }
            long until = Math.min(to, Math.min(begins, closes));
            if (until > now) {
                sink.add(open, next == end ? Calls.NONE : next, now, until);
            }
            now = until;
            if (begins == now && next < end) {
                open = next++;
                closes = calls.end(open);
                begins = next == end ? Long.MAX_VALUE : calls.start(next);
            }
        }
    }
}
