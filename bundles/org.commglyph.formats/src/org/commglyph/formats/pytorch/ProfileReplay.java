package org.commglyph.formats.pytorch;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Optional;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Role;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.text.TraceException;

/**
 * Makes one rank's calls of its profile. Its first location is the main thread with the waits that it has no slices
 * for, or else a {@link DeviceReplay}.
 */
final class ProfileReplay {
    private final Job job;
    private final Profile profile;
    private final Slices slices;
    private final CallWriter calls;
    private final int first;
    private final Requests requests;
    /** The calls that launch kernels, by what correlates those. */
    private final Long2LongOpenHashMap launchers = new Long2LongOpenHashMap();

    ProfileReplay(Job job, Profile profile, CallWriter calls, int first, Requests requests) {
        this.job = job;
        this.profile = profile;
        this.calls = calls;
        this.first = first;
        this.requests = requests;
        slices = profile.slices();
    }

    /** In a hang a rank's record stops in a launch, or else where the trace ends. */
    void run(Optional<Launch> stuck, boolean hangs) throws TraceException {
        long limit = stuck.map(launch -> launch.start - 1).orElse(hangs ? calls.time.to() : Long.MAX_VALUE);
        Optional<Slices.Track> main = profile.mainThread();
        ThreadReplay host = new ThreadReplay(job, slices, calls, first, limit, listener(true));
        int location = first;
        for (Slices.Track track : profile.otherTracks()) {
            ThreadReplay own = new ThreadReplay(job, slices, calls, ++location, limit, listener(false));
            slices.walk(track, own);
            if (own.innermost().isPresent()) {
                calls.abandon(location);
            }
            host = main.equals(Optional.of(track)) ? own : host;
        }
        ThreadReplay ofMain = host;
        requests.placeOthers(
                time -> ofMain.covering(time, time).map(ThreadReplay.Call::site).orElse(CallWriter.Site.NONE));
        long end = Math.min(limit, slices.window().to());
        requests.advance(Math.min(end, slices.window().from()), false, (from, to) -> {});
        if (profile.runsOnDevice()) {
            new DeviceReplay(job, profile, calls, first, requests, host, launchers).run(end);
        } else {
            if (main.isPresent()) {
                slices.walk(main.get(), host);
            }
            reach(end, host.innermost());
        }
        if (stuck.isPresent()) {
            requests.stickIn(stuck.get());
        } else if (hangs) {
            calls.abandon(first);
        }
    }

    private ThreadReplay.Listener listener(boolean isFirst) {
        return new ThreadReplay.Listener() {
            @Override
            public void begin(ThreadReplay.Call call) {
                Labels.Sort sort = slices.label(call.slice()).sort();
                if (sort == Labels.Sort.RUNTIME) {
                    launchers.put(
                            slices.detail(call.slice()),
                            PairIds.pack(
                                    call.parent().map(ThreadReplay.Call::path).orElse(Definitions.NONE), call.slice()));
                }
                if (sort == Labels.Sort.RUNTIME || sort.communicates()) {
                    requests.place(call.slice(), call.site());
                }
            }

            @Override
            public void reach(long time, Optional<ThreadReplay.Call> innermost) throws TraceException {
                if (isFirst) {
                    ProfileReplay.this.reach(time, innermost);
                }
            }
        };
    }

    /** A thread that shows no sign of life until a launch has ended was waiting for that, unless it was at work. */
    private void reach(long time, Optional<ThreadReplay.Call> innermost) throws TraceException {
        int slice = innermost.isPresent() ? innermost.get().slice() : Launch.NONE;
        Labels.Sort sort =
                slice == Launch.NONE ? Labels.Sort.WRAPPER : slices.label(slice).sort();
        requests.advance(
                time,
                sort == Labels.Sort.WORK || sort == Labels.Sort.RUNTIME ? Long.MIN_VALUE : time,
                slice,
                slice != Launch.NONE && slices.label(slice).function().role() == Role.RUNTIME,
                (from, to) -> {});
    }
}
