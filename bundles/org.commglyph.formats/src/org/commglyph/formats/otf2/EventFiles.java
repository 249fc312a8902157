package org.commglyph.formats.otf2;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.commglyph.builder.Fork;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.DivisibleFormat;
import org.commglyph.trace.Damage;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.work.Progress;

/**
 * Reads the locations' files, in blocks of ranks that the cores decode side by side. */
record EventFiles(Anchor anchor, Catalog catalog, TraceBuilder builder) implements DivisibleFormat.Pieces {

    /** A piece is a rank, since its threads may share requests. */
    @Override
    public int count() {
        return catalog.ranks();
    }

    private int rankOf(Catalog.Location location) {
        return builder.locations().rankOf(location.index());
    }

    private List<Catalog.Location> locationsOf(int from, int to) {
        List<Catalog.Location> all = catalog.locations();
        IntUnaryOperator first = rank -> Search.first(0, all.size(), at -> rankOf(all.get(at)) >= rank);
        return all.subList(first.applyAsInt(from), first.applyAsInt(to));
    }

    @Override
    public List<Path> files(int piece) {
        return Stream.concat(
                        Stream.of(Anchor.definitions(anchor.path())),
                        locationsOf(piece, piece + 1).stream()
                                .flatMap(each ->
                                        Stream.of(anchor.file(each.id(), ".def"), anchor.file(each.id(), ".evt"))))
                .toList();
    }

    @Override
    public void decode(int from, int to, Progress progress) throws IOException {
        Fork.decode(
                builder,
                from,
                to,
                rank -> wanted(rank, rank + 1).stream()
                        .mapToLong(
                                each -> anchor.file(each.id(), ".evt").toFile().length())
                        .sum(),
                (fork, own) -> read(
                        wanted(fork.firstRank(), fork.endRank()),
                        fork.firstLocation(),
                        new Catalog(catalog, fork.builder()),
                        fork.builder(),
                        Long.MAX_VALUE,
                        own),
                progress);
    }

    private List<Catalog.Location> wanted(int from, int to) {
        return locationsOf(from, to).stream()
                .filter(each -> builder.locations().wants(rankOf(each)))
                .toList();
    }

    private boolean continuesRank(List<Catalog.Location> locations, int index) {
        return index > 0
                && index < locations.size()
                && rankOf(locations.get(index)) == rankOf(locations.get(index - 1));
    }

    /** Gives the builder so many bytes of each location, and returns the time up to which all are known. */
    long decodeBeginning(long bytes, Progress progress) throws IOException {
        return read(catalog.locations(), 0, catalog, builder, bytes, progress);
    }

    /** The locations count from {@code first} in {@code into}. Returns the earliest time at which one was left off. */
    private long read(
            List<Catalog.Location> locations,
            int first,
            Catalog names,
            TraceBuilder into,
            long bytes,
            Progress progress)
            throws IOException {
        RecordStream stream = new RecordStream();
        into.damage().follow(stream::position);
        Requests requests = new Requests(false);
        long horizon = Long.MAX_VALUE;
        for (int index = 0; index < locations.size(); index++) {
            Catalog.Location location = locations.get(index);
            if (!continuesRank(locations, index)) {
                requests = new Requests(continuesRank(locations, index + 1));
            }
            Progress share = progress.of(index, locations.size());
            share.at("Reading", 0);
            stream.stopAfter(Long.MAX_VALUE);
            LocalDefinitions local = LocalDefinitions.read(anchor, location.id(), stream, into.damage());
            Path events = anchor.file(location.id(), ".evt");
            if (Files.exists(events)) {
                EventDecoder decoder = new EventDecoder(stream, names, local, location.index() - first, into, requests);
                stream.stopAfter(bytes);
                stream.read(events, anchor.eventChunk(), into.damage(), share, decoder::decode);
                decoder.finish();
                horizon = bytes < Long.MAX_VALUE && bytes < Files.size(events)
                        ? Math.min(horizon, decoder.time())
                        : horizon;
            } else if (location.expectsEvents()) {
                into.damage().add(Damage.Kind.MISSING_FILE, () -> RecordStream.shortName(events));
            }
            requests.finishThread();
            if (!continuesRank(locations, index + 1)) {
                requests.finish();
                if (bytes == Long.MAX_VALUE && names.creator().recordsCompletions(requests.completesPosts())) {
                    requests.openPosts().forEach(into.amend()::cancel);
                }
            }
        }
        return horizon;
    }
}
