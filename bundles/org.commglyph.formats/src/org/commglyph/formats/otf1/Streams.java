package org.commglyph.formats.otf1;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.builder.DamageLog;
import org.commglyph.builder.Fork;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.DivisibleFormat;
import org.commglyph.formats.io.Siblings;
import org.commglyph.trace.Damage;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.work.Progress;

/**
 * The streams' files of events. A piece is the fewest streams that have all of some ranks in a row.
 *
 * @param pieces by the rank after their last
 * @param definitions the first file of them, which has the global ones
 */
record Streams(Path entry, List<Piece> pieces, Path definitions, Catalog catalog, TraceBuilder builder)
        implements DivisibleFormat.Pieces {
    /** @param names of each stream its file's name without ".events" */
    record Piece(int firstRank, int endRank, List<String> names) {}

    /** Of each stream's processes. The pieces have all ranks, also those that no stream has. */
    static List<Piece> piecesOf(Map<String, List<Long>> streams, Catalog catalog) {
        List<Piece> pieces = new ArrayList<>();
        streams.entrySet().stream()
                .map(stream -> {
                    IntSummaryStatistics ranks =
                            stream.getValue().stream().mapToInt(catalog::rank).summaryStatistics();
                    return new Piece(
                            ranks.getCount() == 0 ? 0 : ranks.getMin(),
                            Math.max(1, ranks.getMax() + 1),
                            List.of(stream.getKey()));
                })
                .sorted(Comparator.comparingInt(Piece::firstRank))
                .forEach(next -> {
                    int end = pieces.isEmpty() ? 0 : pieces.get(pieces.size() - 1).endRank;
                    Piece own = next.firstRank < end
                            ? pieces.remove(pieces.size() - 1)
                            : new Piece(end, end, new ArrayList<>());
                    own.names.addAll(next.names);
                    pieces.add(new Piece(own.firstRank, Math.max(end, next.endRank), own.names));
                });
        if (!pieces.isEmpty()) {
            Piece last = pieces.remove(pieces.size() - 1);
            pieces.add(new Piece(last.firstRank, catalog.ranks(), last.names));
        }
        return pieces;
    }

    @Override
    public int count() {
        return pieces.size();
    }

    @Override
    public List<Path> files(int piece) {
        return Stream.concat(events(pieces.get(piece)), Stream.of(definitions)).toList();
    }

    private Stream<Path> events(Piece piece) {
        return piece.names.stream().flatMap(name -> events(name).stream());
    }

    private Optional<Path> events(String name) {
        return Siblings.find(entry, name, ".events").or(() -> Siblings.find(entry, name, ".events.z"));
    }

    /** The first piece that ends after a rank. */
    private int pieceOf(int rank) {
        return Search.first(0, count(), piece -> pieces.get(piece).endRank > rank);
    }

    @Override
    public void decode(int from, int to, Progress progress) throws IOException {
        if (from < to) {
            Fork.decode(
                    builder,
                    pieces.get(from).firstRank,
                    pieces.get(to - 1).endRank,
                    this::bytesUpTo,
                    this::decode,
                    progress);
        }
    }

    /** Those of the piece that a rank is the last of. */
    private long bytesUpTo(int rank) {
        Piece piece = pieces.get(pieceOf(rank));
        return piece.endRank == rank + 1
                ? events(piece).mapToLong(file -> file.toFile().length()).sum()
                : 0;
    }

    private void decode(Fork fork, Progress progress) throws IOException {
        List<String> names = pieces.subList(pieceOf(fork.firstRank()), pieceOf(fork.endRank())).stream()
                .flatMap(piece -> piece.names.stream())
                .toList();
        DamageLog damage = fork.builder().damage();
        for (int at = 0; at < names.size(); at++) {
            String name = names.get(at);
            Optional<Path> file = events(name);
            if (file.isEmpty()) {
                damage.add(Damage.Kind.MISSING_FILE, () -> name + ".events");
            } else {
                Otf1Record.read(
                        file.get(), damage, progress.of(at, names.size()), new Otf1Events(catalog, fork)::perform);
            }
        }
    }
}
