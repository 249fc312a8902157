package org.commglyph.formats;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.commglyph.builder.ByChare;
import org.commglyph.builder.Draft;
import org.commglyph.builder.Growth;
import org.commglyph.builder.Portion;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.GrowingFormat;
import org.commglyph.formats.io.Input;
import org.commglyph.formats.io.Tails;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/**
 * Keeps up with a trace that is being written. An update reads only new bytes, and writes only the calls that are new
 * and the slab that is open. One thread uses it.
 */
public final class Follower implements Closeable {
    /** A first look reads at least so many bytes of each file. */
    private static final long BEGINNING_OF_FILE = 2 << 10;

    private static final Duration TICK = Duration.ofMillis(100);
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(500);
    /** Once the records say that the run is over, the files must rest for so long. */
    private static final Duration LAST_WORDS = Duration.ofSeconds(1);
    /** After so long without a change, the run may have been killed. */
    private static final Duration LONG_SILENCE = Duration.ofSeconds(30);

    /**
     * The trace so far, which is the caller's to close.
     *
     * @param shown the trace itself, or that of its chares
     * @param pending the messages that wait for their other end, or for the rest of their round
     */
    public record Update(Trace trace, Trace shown, long pending, boolean isFinal) implements AutoCloseable {
        /** "up to 1.500000000 s, with 12 messages pending". */
        public String describe() {
            return "up to " + Words.time(trace.summary().end()) + ", with " + Words.count(pending, "message")
                    + " pending";
        }

        @Override
        public void close() {
            shown.close();
            trace.close();
        }
    }

    private record Attempt(TraceBuilder builder, GrowingFormat.Reading reading, Tails tails) {}

    private final Stores stores;
    private final TraceSource source;
    private final GrowingFormat format;
    private final Optional<TimeUnit> unit;
    private final Snapshots snapshots;
    private final Consumer<String> notices;
    private Optional<Attempt> attempt = Optional.empty();
    private Optional<Growth> growth = Optional.empty();
    private Map<Path, Stamp> seen = Map.of();
    private long horizon = Long.MIN_VALUE;
    private String awaited = "";
    private Instant changed = Instant.now();
    private Optional<Instant> updated = Optional.empty();

    /** {@code complete} gives a slab's actions in rounds that are complete. */
    public Follower(
            Stores stores,
            TraceSource source,
            Optional<TimeUnit> unit,
            boolean byChare,
            Function<Trace, BitSet> complete,
            Consumer<String> notices)
            throws TraceException {
        if (!canFollow(source)) {
            throw new TraceException(
                    source.file(),
                    (source.isArchive()
                                    ? "an archive"
                                    : "the format " + source.format().id())
                            + " cannot be followed; Paje, Paraver and Projections can");
        }
        stores.prepareFolder();
        this.stores = stores;
        this.source = source;
        this.unit = unit;
        this.notices = notices;
        format = (GrowingFormat) source.format();
        snapshots = new Snapshots(stores, source, byChare, complete);
    }

    private static boolean canFollow(TraceSource source) {
        return source.format() instanceof GrowingFormat && !source.isArchive();
    }

    /**
     * Waits for more of the trace, or for its end. {@code givesUp} may also end it, and hears how long it has not
     * changed.
     */
    public Update next(Predicate<Duration> givesUp, Progress progress) throws TraceException {
        // The last update, with the caller's work on it, may take a third of the time.
        Instant due = Instant.now()
                .plus(updated.map(began -> Collections.max(List.of(
                                SHORTEST_PAUSE,
                                Duration.between(began, Instant.now()).multipliedBy(2))))
                        .orElse(Duration.ZERO));
        for (; ; rest(progress)) {
            Instant now = Instant.now();
            if (givesUp.test(Duration.ZERO)) {
                return end(progress);
            }
            if (!now.isBefore(due)) {
                Optional<Update> update = poll(progress);
                if (update.isPresent()) {
                    updated = Optional.of(now);
                    awaited = "";
                    return update.get();
                }
                Duration quiet = Duration.between(changed, now);
                if (hasEnded() && quiet.compareTo(LAST_WORDS) > 0 || givesUp.test(quiet)) {
                    return end(progress);
                }
                if (quiet.compareTo(LONG_SILENCE) > 0 && awaited.isEmpty()) {
                    await("the trace has not changed for " + LONG_SILENCE.toSeconds()
                            + " s but does not say that the run has ended; that of a killed run never will");
                }
                due = now.plus(SHORTEST_PAUSE);
            }
        }
    }

    private static void rest(Progress progress) {
        progress.at("Waiting for the trace to grow", 0);
        LockSupport.parkNanos(TICK.toNanos());
    }

    /**
     * The complete rounds in about the first {@code size} bytes of a far larger trace that has no store yet, to show
     * while all of it is read.
     */
    public static Optional<Update> beginningOf(
            Stores stores,
            TraceSource source,
            Optional<TimeUnit> unit,
            long size,
            Function<Trace, BitSet> complete,
            Progress progress) {
        try (TraceBuilder builder = stores.builderFor(source, Portion.WHOLE)) {
            List<Path> files = source.isArchive() || stores.has(source) ? List.of() : source.files();
            long bytes = Math.max(BEGINNING_OF_FILE, size / Math.max(1, files.size()));
            if (files.stream().mapToLong(file -> file.toFile().length()).sum() < Threshold.VASTLY * size) {
                return Optional.empty();
            }
            stores.prepareFolder();
            return source.format().readBeginning(source.file(), unit, bytes, builder, progress.between(0, 0.5))
                    ? Optional.of(new Snapshots(stores, source, false, complete)
                            .of(builder, new Draft(builder), progress.between(0.5, 1)))
                    : Optional.empty();
        } catch (IOException | UncheckedIOException e) {
            // Reading all of it says what is wrong.
            return Optional.empty();
        }
    }

    /** Whether the records say that the run is over. */
    public boolean hasEnded() {
        return attempt.filter(own -> own.reading.hasEnded()).isPresent();
    }

    /** The bytes that have been read since the reading last began. */
    public long bytes() {
        return attempt.map(own -> own.tails.bytes()).orElse(0L);
    }

    /** Reads what is new. There is an update if the run goes on, and all its ranks are known further than before. */
    public Optional<Update> poll(Progress progress) throws TraceException {
        return stores.explained(source, () -> {
            if (!survey() || attempt.isEmpty() && !tryToBegin()) {
                return Optional.empty();
            }
            Attempt own = attempt.orElseThrow();
            own.reading.advance(own.tails, progress.between(0, 0.4));
            if (own.reading.horizon() == Long.MIN_VALUE) {
                await("not every rank has written its first records");
            }
            if (hasEnded() || own.reading.horizon() <= horizon || !own.builder.goesOnAfter(own.reading.horizon())) {
                return Optional.empty();
            }
            horizon = own.reading.horizon();
            own.reading.catchUp(progress.between(0.4, 0.6));
            return Optional.of(
                    snapshots.of(own.builder, new Draft(own.builder, growthOf(own.builder)), progress.between(0.6, 1)));
        });
    }

    private Growth growthOf(TraceBuilder builder) throws IOException {
        if (growth.filter(Growth::holds).isEmpty()) {
            dropGrowth();
            growth = Optional.of(new Growth(builder));
        }
        return growth.orElseThrow();
    }

    private void dropGrowth() throws IOException {
        Optional<Growth> old = growth;
        growth = Optional.empty();
        if (old.isPresent()) {
            old.get().close();
        }
    }

    /**
     * Takes the trace as finished, and opens it plainly, since later records may correct what was made of the earlier.
     */
    public Update end(Progress progress) throws TraceException {
        return stores.explained(source, () -> {
            close();
            Trace trace = stores.open(source, unit, Portion.WHOLE, progress.between(0, 0.9));
            try {
                return new Update(
                        trace,
                        snapshots.byChare() && ByChare.appliesTo(trace)
                                ? stores.openByChare(source, trace, progress.between(0.9, 1))
                                : trace,
                        0,
                        true);
            } catch (IOException | RuntimeException | Error e) {
                trace.close();
                throw e;
            }
        });
    }

    /** Says whether any file has changed, and gives up a reading that cannot go on from there. */
    private boolean survey() throws IOException {
        Map<Path, Stamp> before = seen;
        seen = source.files().stream().collect(Collectors.toMap(file -> file, Stamp::of));
        if (seen.equals(before)) {
            return false;
        }
        changed = Instant.now();
        Optional<Path> replaced = attempt.flatMap(own -> own.tails.replaced());
        replaced.ifPresent(file -> notices.accept(
                file.getFileName() + " has been replaced or has shrunk, so the trace is read again from its start"));
        boolean hasOtherDefinitions = attempt.filter(own -> !seen.keySet().equals(before.keySet())
                        || seen.keySet().stream()
                                .anyMatch(file ->
                                        !own.tails.follows(file) && !Objects.equals(seen.get(file), before.get(file))))
                .isPresent();
        // The producer is told by a file's head, which a short one does not have yet.
        if (replaced.isPresent() || hasOtherDefinitions || bytes() < Input.HEAD) {
            close();
        }
        horizon = replaced.isPresent() || hasOtherDefinitions ? Long.MIN_VALUE : horizon;
        return true;
    }

    private boolean tryToBegin() throws IOException {
        try {
            begin();
            return true;
        } catch (TraceException | NoSuchFileException e) {
            await(String.valueOf(TraceSource.explain(source.file(), e).getMessage()));
            return false;
        }
    }

    private void await(String reason) {
        if (!reason.equals(awaited)) {
            notices.accept("waiting, since " + reason);
        }
        awaited = reason;
    }

    private void begin() throws IOException {
        TraceBuilder builder = stores.builderFor(source, Portion.WHOLE);
        try {
            attempt = Optional.of(
                    new Attempt(builder, format.begin(source.file(), unit, builder), new Tails(Long.MAX_VALUE)));

        } catch (IOException | RuntimeException e) {
            builder.close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        dropGrowth();
        Optional<Attempt> old = attempt;
        attempt = Optional.empty();
        if (old.isPresent()) {
            old.get().reading.close();
            old.get().builder.close();
            old.get().tails.close();
        }
    }
}
