package org.commglyph.formats.pytorch;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.builder.RecordLog;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Role;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.text.TraceException;

/**
 * Lays a rank's launches over its first location, as MPI's non-blocking calls would lie there. Each is a call of no
 * length where its kernel begins, and a wait where that ends. The wait takes the time in which the launch holds the
 * rank up, and so may come in parts.
 */
final class Requests {
    /** With no time of its end, a receive is taken to be done after the launches within so many nanoseconds. */
    private static final long TOGETHER = 1_000_000;

    /** Takes a stretch in which no launch holds the rank up. */
    interface Free {
        void pass(long from, long to) throws TraceException;
    }

    /** A launch on its way. Its {@code place} is that among the rank's launches. */
    private static final class Request {
        final Launch launch;
        final int place;
        Optional<CallWriter.Site> site = Optional.empty();
        int record = Launch.NONE;

        Request(Launch launch, int place) {
            this.launch = launch;
            this.place = place;
        }
    }

    private final CallWriter calls;
    private final RecordLog records;
    private final int location;
    private final java.util.function.Function<Launch, String> names;
    private final int ranks;
    private final List<Request> all;
    private final Map<Integer, List<Request>> bySlice;
    /** For each place, the latest start up to it. */
    private final long[] begun;

    private final Deque<Request> coming;
    /** The first to end first. Of a batch that is a receive, whose sender is the likelier to be late. */
    private final TreeSet<Request> running = new TreeSet<>(Comparator.<Request>comparingLong(each -> each.launch.end)
            .thenComparing(each -> each.launch.primitive != Primitive.RECV)
            .thenComparingInt(each -> each.place));

    private final Map<List<CallSite>, CallWriter.Site> sites = new IdentityHashMap<>();
    private LongFunction<CallWriter.Site> mainThread = time -> CallWriter.Site.NONE;
    private long now = Long.MIN_VALUE;

    Requests(
            CallWriter calls,
            int location,
            List<Launch> launches,
            java.util.function.Function<Launch, String> names,
            int ranks) {
        this.calls = calls;
        this.location = location;
        this.names = names;
        this.ranks = ranks;
        records = calls.builder.records();
        all = IntStream.range(0, launches.size())
                .mapToObj(place -> new Request(launches.get(place), place))
                .toList();
        bySlice = all.stream()
                .filter(each -> each.launch.slice != Launch.NONE)
                .collect(Collectors.groupingBy(each -> each.launch.slice));
        begun = launches.stream().mapToLong(launch -> launch.start).toArray();
        Arrays.parallelPrefix(begun, Math::max);
        coming = all.stream()
                .sorted(Comparator.comparingLong(each -> each.launch.start))
                .collect(Collectors.toCollection(ArrayDeque::new));
    }

    /** Says where the launches of a slice are made. */
    void place(int slice, CallWriter.Site site) {
        bySlice.getOrDefault(slice, List.of())
                .forEach(each -> each.site = Optional.of(site).filter(any -> site.path() != Definitions.NONE));
    }

    /**
     * Says where the main thread is at any time. That stands for the threads that have no frames, as the backward pass
     * has not.
     */
    void placeOthers(LongFunction<CallWriter.Site> byTime) {
        mainThread = byTime;
    }

    private CallWriter.Site siteOf(Request request) {
        CallWriter.Site site = request.site.orElseGet(() -> mainThread.apply(request.launch.launched));
        if (site.line() == Definitions.NONE && !request.launch.frames.isEmpty()) {
            site = sites.computeIfAbsent(request.launch.frames, calls::siteOf);
        }
        request.site = Optional.of(site);
        return site;
    }

    /** Goes on until a time. If the rank is free to wait, any launch that is under way holds it up. */
    void advance(long until, boolean isFree, Free free) throws TraceException {
        advance(until, isFree ? Long.MAX_VALUE : Long.MIN_VALUE, Launch.NONE, false, free);
    }

    /**
     * The same for a thread.
     *
     * @param reach the launch that ends first holds the rank up, if it ends by then
     * @param slice failing that, the launch of this slice does
     * @param lingers whether the rank goes on waiting after the last launch has ended
     */
    void advance(long until, long reach, int slice, boolean lingers, Free free) throws TraceException {
        now = now == Long.MIN_VALUE ? until : now;
        while (true) {
            boolean begins = !coming.isEmpty() && coming.getFirst().launch.start <= now;
            if (begins) {
                begin(coming.removeFirst());
            } else if (!running.isEmpty() && running.first().launch.end <= now) {
                await(running.first(), now);
            } else if (now >= until) {
                return;
            } else {
                long first = Math.min(
                        until,
                        Math.min(
                                coming.isEmpty() ? until : coming.getFirst().launch.start,
                                running.isEmpty() ? until : running.first().launch.end));
                Optional<Request> holder = running.isEmpty()
                        ? Optional.empty()
                        : running.first().launch.end <= reach
                                ? Optional.of(running.first())
                                : bySlice.getOrDefault(slice, List.of()).stream()
                                        .filter(running::contains)
                                        .findFirst();
                boolean isLast = lingers
                        && holder.filter(own -> own.launch.end == first
                                        && (running.size() == 1
                                                || Objects.requireNonNull(running.higher(own)).launch.end > until))
                                .isPresent()
                        && (coming.isEmpty() || coming.getFirst().launch.start >= until);
                long next = isLast ? until : first;
                if (holder.isPresent()) {
                    await(holder.get(), next);
                } else {
                    free.pass(now, next);
                }
                now = next;
            }
        }
    }

    private void begin(Request request) throws TraceException {
        Launch launch = request.launch;
        enter(request, now);
        calls.leave(location, now);
        // A group of one needs no kernel.
        launch.end = launch.end == Launch.NONE && (launch.group.members.length == 1 || ranks == 1) ? now : launch.end;
        if (launch.end != Launch.NONE) {
            running.add(request);
        }
    }

    private void enter(Request request, long time) throws TraceException {
        Launch launch = request.launch;
        Role role =
                switch (launch.primitive) {
                    case SEND -> Role.ISEND;
                    case RECV -> Role.IRECEIVE;
                    case SEND_RECV -> Role.OTHER_MPI;
                    default -> Role.COLLECTIVE;
                };
        calls.enter(location, time, calls.pathOf(siteOf(request), Function.of(names.apply(launch), role)));
        records.orderBy(2L * request.place + 1);
        long at = calls.inTrace(time);
        if (!launch.isMatched) {
            return;
        }
        if (launch.primitive == Primitive.SEND) {
            request.record = records.send(
                    location, at, false, launch.partner(), launch.group.communicator, launch.tag, launch.bytes);
        } else if (launch.primitive == Primitive.RECV) {
            request.record = records.post(location, at);
        } else {
            request.record = records.collective(location, at);
            calls.builder
                    .amend()
                    .describeCollective(
                            request.record,
                            launch.group.communicator,
                            launch.primitive.hasRoot() ? launch.partner() : TraceBuilder.ANY,
                            launch.bytes);
        }
        if (launch.end == Launch.NONE && launch.primitive == Primitive.RECV) {
            receive(request, time, time + TOGETHER);
        }
    }

    private void await(Request request, long until) throws TraceException {
        Launch launch = request.launch;
        boolean completes = until >= launch.end;
        calls.enter(
                location,
                now,
                calls.pathOf(
                        siteOf(request),
                        Function.of(names.apply(launch) + " wait", completes ? Role.WAIT : Role.WAIT_PART)));
        if (completes) {
            running.remove(request);
            records.orderBy(launch.primitive.isMessage() ? placeAfter(request, launch.end) : 2L * request.place + 1);
            if (request.record != Launch.NONE && launch.primitive == Primitive.RECV) {
                receive(request, until, launch.end);
            } else if (request.record != Launch.NONE) {
                calls.builder
                        .amend()
                        .completeRequest(request.record, calls.builder.calls().open(location));
            }
        }
        calls.leave(location, until);
    }

    private void receive(Request request, long time, long done) {
        Launch launch = request.launch;
        records.orderBy(placeAfter(request, done));
        calls.builder
                .amend()
                .complete(
                        request.record,
                        records.receive(
                                location,
                                calls.inTrace(time),
                                launch.partner(),
                                launch.group.communicator,
                                launch.tag,
                                launch.bytes));
    }

    /** In the rank's order, a message is done just before the first launch that could depend on it. */
    private long placeAfter(Request request, long end) {
        return 2L * Search.first(request.place + 1, begun.length, place -> begun[place] >= end);
    }

    /** The rank gets no further than this launch, whose time it has not reached. */
    void stickIn(Launch last) throws TraceException {
        enter(all.stream().filter(each -> each.launch == last).findFirst().orElseThrow(), last.start);
        calls.abandon(location);
    }

    /**
     * Those of a dump, which has no other calls. What is launched behind the one that the rank is stuck in lies within
     * that.
     */
    void replayEntries(Optional<Launch> stuck) throws TraceException {
        for (Request request : all) {
            calls.builder.event(calls.inTrace(request.launch.launched));
            enter(request, request.launch.launched);
            if (!stuck.equals(Optional.of(request.launch))) {
                calls.leave(location, request.launch.launched);
            }
        }
        if (stuck.isPresent()) {
            calls.abandon(location);
        }
    }
}
