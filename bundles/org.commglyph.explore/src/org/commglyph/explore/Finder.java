package org.commglyph.explore;

import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.filter.Sieve;
import org.commglyph.chart.scene.Item;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.work.Progress;

/** Searches the calls by their starts, or the messages by their sends if the query asks about messages. */
public final class Finder {
    private final Run run;
    private final Trace trace;
    private final Sieve query;
    private final Sieve filter;
    private final int direction;

    private long fromTime;
    private int fromId;
    private long bestTime;
    private int bestId;

    /** Finds only what the view's {@code filter} lets pass too. A negative direction searches backwards. */
    public Finder(Run run, Filter query, Filter filter, int direction) {
        this.run = run;
        this.direction = direction;
        trace = run.trace();
        this.query = new Sieve(trace, query);
        this.filter = new Sieve(trace, filter);
    }

    /** The first match after the selected thing, or else from a time on. At the end of the run it starts again. */
    public Optional<Item> next(Optional<Item> selected, long time, Progress progress) {
        boolean seeksMessages = query.filter().concernsMessages();
        Optional<Item> start = selected.filter(
                        item -> seeksMessages ? item instanceof Item.Message : item instanceof Item.Call)
                .map(item -> item instanceof Item.Message end ? new Item.Message(end.message(), false) : item);
        int outside = direction > 0 ? -1 : Integer.MAX_VALUE;
        int id = start.map(item -> item instanceof Item.Message end ? end.message() : ((Item.Call) item).call())
                .orElse(outside);
        long beginning =
                direction > 0 ? trace.summary().start() : trace.summary().end();
        return search(start.map(item -> item.timeIn(run)).orElse(time), id, progress)
                .or(() -> search(beginning, outside, progress));
    }

    private Optional<Item> search(long time, int id, Progress progress) {
        fromTime = time;
        fromId = id;
        bestId = -1;
        if (!query.filter().concernsMessages()) {
            IntStream.range(0, trace.locations().count()).forEach(location -> searchCalls(location, progress));
            return bestId < 0 ? Optional.empty() : Optional.of(new Item.Call(bestId));
        }
        Messages messages = trace.messages();
        for (int message = 0; message < messages.count(); message++) {
            progress.count("Searching", message, messages.count());
            if (isAhead(messages.sendTime(message), message)
                    && isNearer(messages.sendTime(message), message)
                    && query.passesMessage(message)
                    && filter.passesMessage(message)) {
                bestTime = messages.sendTime(message);
                bestId = message;
            }
        }
        return bestId < 0
                ? Optional.empty()
                : Optional.of(new Item.Message(bestId, !filter.filter().ranks().contains(messages.sender(bestId))));
    }

    private void searchCalls(int location, Progress progress) {
        progress.at("Searching", (double) location / trace.locations().count());
        Calls calls = trace.calls();
        int rank = trace.locations().rank(location);
        if (!query.filter().ranks().contains(rank) || !filter.filter().ranks().contains(rank)) {
            return;
        }
        int call = direction > 0 ? calls.firstFrom(location, fromTime) : calls.firstFrom(location, fromTime + 1) - 1;
        for (;
                call >= calls.first(location) && call < calls.first(location + 1) && isNearer(calls.start(call), call);
                call += direction) {
            if (isAhead(calls.start(call), call)
                    && query.namesPath(calls.path(call))
                    && filter.passesPath(calls.path(call))
                    && (!filter.filter().concernsMessages()
                            || IntStream.of(trace.actions().ofCall(call)).anyMatch(filter::passesAction))) {
                bestTime = calls.start(call);
                bestId = call;
            }
        }
    }

    private boolean isAhead(long time, int id) {
        return precedes(fromTime, fromId, time, id);
    }

    private boolean isNearer(long time, int id) {
        return bestId < 0 || precedes(time, id, bestTime, bestId);
    }

    private boolean precedes(long time, int id, long otherTime, int otherId) {
        return direction * (time == otherTime ? Integer.compare(id, otherId) : Long.compare(time, otherTime)) < 0;
    }
}
