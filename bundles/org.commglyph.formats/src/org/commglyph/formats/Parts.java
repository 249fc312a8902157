package org.commglyph.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.commglyph.builder.Block;
import org.commglyph.builder.Portion;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.DivisibleFormat;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.store.StoreWriter;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/**
 * Builds a trace's store with several processes that share a folder of stores. Each decodes and sums up some of the
 * locations into a part, and one joins the parts. A part has its name only when it is whole, so a task can be killed
 * and run again.
 */
public record Parts(Stores stores, TraceSource source) {
    private static final int LISTED = 20;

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

    /** Empty if it is missing, damaged or out of date. */
    private Optional<StoreReader> open(Share share, DivisibleFormat.Pieces pieces) {
        try {
            return Optional.of(Trace.openStore(fileOf(share), stampOf(share, pieces)));
        } catch (IOException | RuntimeException e) {
            return Optional.empty();
        }
    }

    /** Writes a part, unless it is there already, and says whether it had to. */
    public boolean build(Share share, Progress progress) throws TraceException {
        DivisibleFormat format = format();
        stores.prepareFolder();
        return stores.explained(source, () -> {
            try (TraceBuilder builder = new TraceBuilder(stores.folder());
                    DivisibleFormat.Pieces pieces = format.divide(source.file(), builder)) {
                Optional<StoreReader> earlier = open(share, pieces);
                earlier.ifPresent(StoreReader::close);
                if (earlier.isEmpty()) {
                    write(share, pieces, builder, progress);
                }
                return earlier.isEmpty();
            }
        });
    }

    private void write(Share share, DivisibleFormat.Pieces pieces, TraceBuilder builder, Progress progress)
            throws IOException {
        String stamp = stampOf(share, pieces);
        Stores.clearAway(fileOf(share));
        // The join reads the definitions too, and counts their damage.
        builder.damage().clear();
        pieces.decode(share.first(pieces.count()), share.end(pieces.count()), progress.between(0, 0.8));
        try (StoreWriter part = new StoreWriter(fileOf(share), source.file())) {
            Block.summed(builder).writeTo(part);
            pieces.keep(part);
            Trace.writeStamp(part, stamp);
            part.commit(progress.between(0.8, 1));
        }
    }

    /** The parts that are there, of any division; the latest last. */
    private List<Path> files() throws IOException {
        String name = Stores.nameOf(source, Portion.WHOLE) + ".part-";
        return new Cache(stores.folder())
                .entries().stream()
                        .map(Cache.Entry::path)
                        .filter(file -> String.valueOf(file.getFileName()).startsWith(name))
                        .sorted(Comparator.comparingLong(file -> file.toFile().lastModified()))
                        .toList();
    }

    /** Opens the trace's store. If that has to be built, it is from the parts, which then go. */
    public Trace join(Progress progress) throws TraceException {
        DivisibleFormat format = format();
        return stores.explained(source, () -> {
            Trace trace = stores.open(source, progress, builder -> {
                try (DivisibleFormat.Pieces pieces = format.divide(source.file(), builder)) {
                    absorb(shares(), pieces, builder, progress.between(0, 0.5));
                    pieces.finish(progress.between(0.5, 0.7));
                }
            });
            files().forEach(file -> FileUtils.deleteQuietly(file.toFile()));
            return trace;
        });
    }

    /** Those of the latest division that has all its parts, or else of the latest. */
    private List<Share> shares() throws IOException {
        List<Path> files = files();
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
        return IntStream.range(0, Math.min(Share.MOST, parts))
                .mapToObj(part -> new Share(part, Math.min(Share.MOST, parts)))
                .toList();
    }

    private static int partsOf(Path file) {
        return Integer.parseInt(file.toString().replaceFirst("(?s).*-of-", ""));
    }

    private void absorb(List<Share> shares, DivisibleFormat.Pieces pieces, TraceBuilder builder, Progress progress)
            throws IOException {
        List<Share> missing = new ArrayList<>();
        for (Share share : shares) {
            progress.at("Joining the parts", (double) share.part() / shares.size());
            Optional<StoreReader> found = open(share, pieces);
            if (found.isEmpty()) {
                missing.add(share);
                continue;
            }
            try (StoreReader part = found.get()) {
                if (missing.isEmpty()) {
                    pieces.adopt(part, builder.absorb(Block.read(part), 0));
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
}
