package org.commglyph.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.commglyph.builder.Handover;
import org.commglyph.builder.Portion;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.DivisibleFormat;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/**
 * Builds a trace's store with several processes that share a folder of stores. Each decodes some of the ranks into a
 * part, and once all parts are there, matches and solves some of the slabs. One process then joins them, and does what
 * is left undone. A file has its name only when it is whole, so a task can be killed and run again.
 */
public record Parts(Stores stores, TraceSource source) {
    private static final int LISTED = 20;
    /** The section of a part with the stamp of the trace's entry file alone. */
    private static final String OF_ENTRY = "entry";

    private static final Duration TICK = Duration.ofMillis(50);
    /** Tasks start within so long of each other. */
    private static final Duration LEAST_PATIENCE = Duration.ofSeconds(1);

    /** What a task has had to do. */
    public record Done(boolean hasDecoded, boolean hasSolved) {}

    public boolean canDivide() {
        return !source.isArchive() && source.format() instanceof DivisibleFormat;
    }

    private DivisibleFormat format() throws TraceException {
        if (!canDivide()) {
            throw new TraceException(
                    source.file(),
                    source.isArchive()
                            ? "an archive cannot be divided among tasks; unpack it first"
                            : "the format " + source.format().id()
                                    + " has one file, which tasks cannot divide; index it in one process");
        }
        return (DivisibleFormat) source.format();
    }

    private Path fileOf(Share share) throws IOException {
        return stores.folder()
                .resolve(Stores.nameOf(source, Portion.WHOLE) + ".part-" + share.part() + "-of-" + share.parts());
    }

    /** Of a part's own files only, since thousands of tasks must not each look at all. */
    private String stampOf(Share share, DivisibleFormat.Pieces pieces) {
        return Stores.stamp(Stream.concat(
                                Stream.of(source.file()),
                                IntStream.range(share.first(pieces.count()), share.end(pieces.count()))
                                        .boxed()
                                        .flatMap(piece -> pieces.files(piece).stream()))
                        .distinct()
                        .toList())
                + pieces.count();
    }

    /** Empty if it is missing, damaged or fails a test. */
    private Optional<StoreReader> open(Share share, Predicate<StoreReader> isFresh) {
        try {
            StoreReader part = StoreReader.ofShard(fileOf(share));
            if (isFresh.test(part) && Handover.isWhole(part)) {
                return Optional.of(part);
            }
            part.close();
            return Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private Optional<StoreReader> open(Share share, DivisibleFormat.Pieces pieces) {
        return open(share, part -> Trace.hasStamp(part, stampOf(share, pieces)));
    }

    /**
     * Does what is not done of a task's share. {@code waits} says whether the other tasks run at the same time, and
     * {@code solver} adds its results for a trace to a shard.
     */
    public Done build(Share share, boolean waits, BiConsumer<Trace, Sink> solver, Progress progress)
            throws TraceException {
        format();
        stores.prepareFolder();
        return stores.explained(source, () -> {
            Instant began = Instant.now();
            boolean hasDecoded = decode(share, progress.between(0, 0.5));
            // The others take about as long as this one.
            Duration patience = waits ? LEAST_PATIENCE.plus(Duration.between(began, Instant.now())) : Duration.ZERO;
            return new Done(
                    hasDecoded,
                    awaitShards(share, patience, progress.between(0.5, 0.5))
                            && solve(share, solver, progress.between(0.5, 1)));
        });
    }

    private boolean decode(Share share, Progress progress) throws IOException {
        try (TraceBuilder builder = stores.builderFor(source, Portion.WHOLE);
                DivisibleFormat.Pieces pieces = format().divide(source.file(), builder)) {
            Optional<StoreReader> earlier = open(share, pieces);
            earlier.ifPresent(StoreReader::close);
            if (earlier.isEmpty()) {
                String stamp = stampOf(share, pieces);
                Stores.clearAway(fileOf(share));
                // The join reads the definitions too, and counts their damage.
                builder.damage().clear();
                pieces.decode(share.first(pieces.count()), share.end(pieces.count()), progress);
                new Handover(builder).writePart(fileOf(share), part -> {
                    part.put(OF_ENTRY, Stores.stamp(List.of(source.file())));
                    Trace.writeStamp(part, stamp);
                });
            }
            return earlier.isEmpty();
        }
    }

    /** Only the join looks at all the trace's files, and refuses the slabs of parts that are out of date. */
    private Optional<StoreReader> openOthers(Share share) {
        String stamp = Stores.stamp(List.of(source.file()));
        return open(share, part -> part.find(OF_ENTRY, String.class).equals(Optional.of(stamp)));
    }

    /** Returns false if no further part has come for some time. */
    private boolean awaitShards(Share own, Duration patience, Progress progress) {
        Instant came = Instant.now();
        for (int part = 0; part < own.parts(); ) {
            Optional<StoreReader> found = openOthers(new Share(part, own.parts()));
            found.ifPresent(StoreReader::close);
            if (found.isPresent() && ++part == own.parts()) {
                return true;
            } else if (found.isPresent()) {
                came = Instant.now();
            } else if (Instant.now().isBefore(came.plus(patience))) {
                progress.at("Waiting for the other tasks", 0);
                LockSupport.parkNanos(TICK.toNanos());
            } else {
                return false;
            }
        }
        return false;
    }

    private boolean solve(Share share, BiConsumer<Trace, Sink> solver, Progress progress) throws IOException {
        try (TraceBuilder builder = stores.builderFor(source, Portion.WHOLE)) {
            format().divide(source.file(), builder).close();
            Handover handover = new Handover(builder);
            take(sharesOf(share.parts()), this::openOthers, handover, progress.between(0, 0.1));
            boolean isNeeded = !handover.takeSlabs(fileOf(share));
            if (isNeeded) {
                handover.writeSlabs(fileOf(share), share.part(), share.parts(), solver, progress.between(0.1, 1));
            }
            return isNeeded;
        }
    }

    /** Opens the trace's store. If that has to be built, it is from the parts. Those that it does not need then go. */
    public Trace join(Progress progress) throws TraceException {
        DivisibleFormat format = format();
        return stores.explained(source, () -> {
            Trace trace = stores.open(source, progress, builder -> {
                try (DivisibleFormat.Pieces pieces = format.divide(source.file(), builder)) {
                    Handover handover = new Handover(builder);
                    List<Share> shares = shares();
                    take(shares, share -> open(share, pieces), handover, progress.between(0, 0.7));
                    for (Share share : shares) {
                        handover.takeSlabs(fileOf(share));
                    }
                }
            });
            Set<Path> needed = Set.copyOf(trace.files());
            files().stream()
                    .filter(file -> !needed.contains(file))
                    .forEach(file -> FileUtils.deleteQuietly(file.toFile()));
            return trace;
        });
    }

    private void take(
            List<Share> shares, Function<Share, Optional<StoreReader>> opening, Handover handover, Progress progress)
            throws IOException {
        List<Share> missing = new ArrayList<>();
        for (Share share : shares) {
            progress.at("Joining the parts", (double) share.part() / shares.size());
            Optional<StoreReader> found = opening.apply(share);
            if (found.isEmpty()) {
                missing.add(share);
                continue;
            }
            try (StoreReader part = found.get()) {
                if (missing.isEmpty()) {
                    handover.takePart(part);
                }
            }
        }
        if (!missing.isEmpty()) {
            throw new TraceException(
                    source.file(),
                    Words.count(missing.size(), "part") + " of " + shares.size()
                            + (missing.size() == 1 ? " is" : " are") + " missing, damaged or out of date: "
                            + missing.stream()
                                    .limit(LISTED)
                                    .map(Share::toString)
                                    .collect(Collectors.joining(", ")) + (missing.size() > LISTED ? ", …" : "")
                            + "; run the same step again, or one with --part " + missing.get(0));
        }
    }

    private static List<Share> sharesOf(int parts) {
        return IntStream.range(0, parts)
                .mapToObj(part -> new Share(part, parts))
                .toList();
    }

    /** The parts that are there with their other files, of any division; the latest last. */
    private List<Path> files() throws IOException {
        String name = Stores.nameOf(source, Portion.WHOLE) + ".part-";
        return new Cache(stores.folder())
                .entries().stream()
                        .map(Cache.Entry::path)
                        .filter(file -> String.valueOf(file.getFileName()).startsWith(name))
                        .sorted(Comparator.comparingLong(file -> file.toFile().lastModified()))
                        .toList();
    }

    /** Those of the latest division that has all its parts, or else of the latest. */
    private List<Share> shares() throws IOException {
        List<Path> files = files().stream()
                .filter(file -> file.toString().matches("(?s).*-of-\\d+"))
                .toList();
        Map<Integer, Long> counts =
                files.stream().collect(Collectors.groupingBy(Parts::partsOf, Collectors.counting()));
        int parts = files.stream()
                .map(Parts::partsOf)
                .reduce((earlier, later) ->
                        counts.getOrDefault(earlier, 0L) == (long) earlier && counts.getOrDefault(later, 0L) < later
                                ? earlier
                                : later)
                .orElseThrow(() -> new TraceException(
                        source.file(),
                        "no part of it is in " + stores.folder()
                                + "; the tasks and the join need the same COMMGLYPH_CACHE,"
                                + " on a file system that all share"));
        return sharesOf(Math.min(Share.MOST, parts));
    }

    private static int partsOf(Path file) {
        return Integer.parseInt(file.toString().replaceFirst("(?s).*-of-", ""));
    }
}
