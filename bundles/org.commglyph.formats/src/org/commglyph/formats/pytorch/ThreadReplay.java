package org.commglyph.formats.pytorch;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Role;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.text.TraceException;

/** Makes calls of one track's slices, up to a time, and remembers what they were. */
final class ThreadReplay implements Slices.Visitor {
    /** Only calls of at least so many nanoseconds are looked up later. */
    private static final long LONG = 20_000;

    /** @param site that of a launch within it */
    record Call(int slice, long start, long end, int path, CallWriter.Site site, Optional<Call> parent) {}

    /** Hears of each call before it begins, and of each moment at which one begins or ends. */
    interface Listener {
        void begin(Call call);

        /** @param innermost the call that has been running until then */
        void reach(long time, Optional<Call> innermost) throws TraceException;
    }

    private final Job job;
    private final Slices slices;
    private final CallWriter calls;
    private final int location;
    private final long limit;
    private final Listener listener;
    private final List<Call> longCalls = new ArrayList<>();
    private Optional<Call> open = Optional.empty();
    /** How many slices are open that begin after the limit. */
    private int beyond;

    ThreadReplay(Job job, Slices slices, CallWriter calls, int location, long limit, Listener listener) {
        this.job = job;
        this.slices = slices;
        this.calls = calls;
        this.location = location;
        this.limit = limit;
        this.listener = listener;
    }

    @Override
    public void enter(int slice, long start, long end) throws TraceException {
        if (start > limit) {
            beyond++;
            return;
        }
        Labels.Label label = slices.label(slice);
        boolean hasLine = label.sort().compareTo(Labels.Sort.WORK) <= 0;
        int line = hasLine ? calls.lineOf((int) slices.detail(slice)) : Definitions.NONE;
        int function = label.sort() == Labels.Sort.STEP && !job.isCommonStep(slices.detail(slice))
                ? calls.definitions.define(Function.of(Labels.STEP + " of some ranks", Role.USER))
                : calls.functionOf(label);
        int path = calls.definitions.definePath(open.isPresent() ? open.get().path : Definitions.NONE, function, line);
        CallWriter.Site around = open.isPresent() ? open.get().site : CallWriter.Site.NONE;
        CallWriter.Site site = label.sort() == Labels.Sort.FRAME
                ? new CallWriter.Site(path, Definitions.NONE)
                : line == Definitions.NONE ? around : new CallWriter.Site(around.path(), line);
        Call call = new Call(slice, start, end, path, site, open);
        listener.begin(call);
        listener.reach(start, open);
        calls.builder.event(calls.inTrace(start));
        calls.enter(location, start, path);
        open = Optional.of(call);
        if (end - start >= LONG) {
            longCalls.add(call);
        }
    }

    @Override
    public void leave(long end) throws TraceException {
        if (beyond > 0) {
            beyond--;
        } else if (end <= limit) {
            listener.reach(end, open);
            calls.leave(location, end);
            open = open.orElseThrow().parent;
        }
    }

    /** The one that is still open at the limit. */
    Optional<Call> innermost() {
        return open;
    }

    /** The innermost long call so far that has more than half of a stretch. */
    Optional<Call> covering(long from, long to) {
        int after = Search.first(0, longCalls.size(), at -> longCalls.get(at).start > from + (to - from) / 2);
        Optional<Call> call = after == 0 ? Optional.empty() : Optional.of(longCalls.get(after - 1));
        while (call.isPresent() && 2 * (Math.min(to, call.get().end) - Math.max(from, call.get().start)) < to - from) {
            call = call.get().parent;
        }
        return call;
    }
}
