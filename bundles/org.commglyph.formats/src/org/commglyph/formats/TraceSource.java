package org.commglyph.formats;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commglyph.formats.digest.DigestFormat;
import org.commglyph.formats.io.Archives;
import org.commglyph.formats.io.Format;
import org.commglyph.formats.io.Head;
import org.commglyph.formats.io.Input;
import org.commglyph.formats.io.Output;
import org.commglyph.formats.io.Siblings;
import org.commglyph.formats.otf1.Otf1Format;
import org.commglyph.formats.otf2.Otf2Format;
import org.commglyph.formats.paje.PajeFormat;
import org.commglyph.formats.paraver.ParaverFormat;
import org.commglyph.formats.pjdump.PjDumpFormat;
import org.commglyph.formats.projections.ProjectionsFormat;
import org.commglyph.formats.pytorch.TrainingFormat;
import org.commglyph.trace.text.TraceException;

/**
 * A trace on disk, recognised but not yet read.
 *
 * @param file the file that stands for the trace, or the archive that holds it
 */
public record TraceSource(Format format, Path file, boolean isArchive) {
    public static final List<Format> FORMATS = List.of(
            new Otf2Format(),
            TrainingFormat.PROFILES,
            TrainingFormat.DUMPS,
            new ParaverFormat(),
            new PajeFormat(),
            new ProjectionsFormat(),
            new PjDumpFormat(),
            new Otf1Format(),
            new DigestFormat());

    /** What is said of a folder without one. */
    public static final String NO_TRACE = "holds no trace in a known format";

    /** How many levels of a folder, and how many of its files, are looked at. */
    private static final int FOLDER_DEPTH = 3;

    private static final int FOLDER_FILES = 100_000;
    /** Of the thousands of files that are named like the ranks' pieces of a trace, so many are looked into. */
    private static final int PIECES = 16;

    /** Recognises a trace by any of its files, its folder, or an archive of it. */
    public static TraceSource at(Path path) throws TraceException {
        try {
            if (Files.isDirectory(path)) {
                Optional<TraceSource> owner = ownerOf(path.toAbsolutePath().normalize());
                return owner.isPresent() ? owner.get() : inFolder(path, path, FOLDER_DEPTH);
            }
            if (!Files.isRegularFile(path)) {
                throw new TraceException(path, Files.exists(path) ? "not a regular file" : "no such file");
            }
            Optional<TraceSource> source = ofEntry(path, true).or(() -> near(path));
            if (source.isEmpty()) {
                throw new TraceException(
                        path,
                        Files.size(path) == 0
                                ? "the file is empty"
                                : "not a trace in a known format (" + known() + ")");
            }
            return source.get();
        } catch (IOException e) {
            throw explain(path, e);
        }
    }

    public boolean isDigest() {
        return format instanceof DigestFormat && !isArchive;
    }

    /** All the files that make up the trace. */
    public List<Path> files() throws IOException {
        return isArchive ? List.of(file) : format.files(file);
    }

    /** Refuses a file that cannot be written, or is the trace's own. */
    public void checkOutput(Path output) throws IOException {
        Output.check(output, Files.exists(output) ? files() : List.of());
    }

    /** The one trace nearest to the top of a folder. {@code name} is what the user calls the folder. */
    static TraceSource inFolder(Path folder, Path name, int depth) throws IOException {
        List<Path> level = List.of(folder);
        Optional<Path> piece = Optional.empty();
        for (int down = 0; down < depth && !level.isEmpty(); down++) {
            List<Path> children = new ArrayList<>();
            for (Path parent : level) {
                try (Stream<Path> list = Files.list(parent)) {
                    list.limit(FOLDER_FILES - children.size()).sorted().forEach(children::add);
                }
            }
            Map<Boolean, List<Path>> arePieces = children.stream()
                    .collect(
                            Collectors.partitioningBy(file -> entryOfPiece(file).isPresent()));
            List<Path> pieces = arePieces.getOrDefault(true, List.of());
            piece = piece.or(() -> pieces.stream().findFirst());
            List<TraceSource> found = Stream.concat(
                            arePieces.getOrDefault(false, List.of()).stream(),
                            pieces.stream().limit(PIECES))
                    .flatMap(file -> ofReadableEntry(file, true).stream())
                    .toList();
            List<TraceSource> plain = found.stream()
                    .filter(source -> !source.isArchive && !source.isDigest() && !isCompressedCopy(source.file))
                    .toList();
            List<TraceSource> traces = byFolder(plain.isEmpty() ? found : plain, folder);
            if (traces.size() > 1) {
                String some = traces.stream()
                        .limit(3)
                        .map(source -> folder.relativize(source.file).toString())
                        .collect(Collectors.joining(", "));
                throw new TraceException(name, "holds " + traces.size() + " traces; name one of them, such as " + some);
            }
            if (!traces.isEmpty()) {
                return traces.get(0);
            }
            level = children.stream()
                    .filter(child -> Files.isDirectory(child) && Files.isReadable(child))
                    .toList();
        }
        throw new TraceException(
                name,
                NO_TRACE + " (" + known() + ")"
                        + piece.map(file -> "; " + folder.relativize(file) + " lacks a readable "
                                        + entryOfPiece(file).orElseThrow() + " file, as after a killed run")
                                .orElse(""));
    }

    private static Optional<String> entryOfPiece(Path file) {
        return FORMATS.stream()
                .flatMap(format -> format.entryOfPiece(file).stream())
                .findFirst();
    }

    /** The files of a trace that is a folder stand for that. Such folders that lie side by side are one trace. */
    private static List<TraceSource> byFolder(List<TraceSource> found, Path top) {
        Map<Path, List<TraceSource>> traces = found.stream()
                .collect(Collectors.groupingBy(
                        source -> source.format.isFolder() && !source.isArchive
                                ? source.file.resolveSibling("")
                                : source.file,
                        LinkedHashMap::new,
                        Collectors.toList()));
        Set<Path> parents =
                traces.keySet().stream().map(path -> path.resolveSibling("")).collect(Collectors.toSet());
        boolean areOne = traces.size() > 1
                && parents.size() == 1
                && !traces.containsKey(top)
                && found.stream().allMatch(source -> source.format.isFolder() && !source.isArchive);
        return (areOne ? Map.of(parents.iterator().next(), found) : traces)
                .entrySet().stream()
                        .map(each -> new TraceSource(
                                each.getValue().stream()
                                        .map(TraceSource::format)
                                        .min(Comparator.comparingInt(FORMATS::indexOf))
                                        .orElseThrow(),
                                each.getKey(),
                                each.getValue().get(0).isArchive))
                        .toList();
    }

    /** The trace that a folder is a part of, as that of OTF2's event files is. */
    private static Optional<TraceSource> ownerOf(Path folder) throws IOException {
        try (Stream<Path> list = Files.list(folder)) {
            return list.findFirst().flatMap(TraceSource::near).filter(source -> !source.file.startsWith(folder));
        }
    }

    private static boolean isCompressedCopy(Path file) {
        Path plain = file.resolveSibling(Siblings.stem(file, ""));
        return !plain.equals(file) && ofReadableEntry(plain, false).isPresent();
    }

    private static Optional<TraceSource> near(Path file) {
        return FORMATS.stream()
                .flatMap(format -> format.entriesNear(file.toAbsolutePath()).stream())
                .flatMap(entry -> ofReadableEntry(entry, false).stream())
                .findFirst();
    }

    private static Optional<TraceSource> ofReadableEntry(Path file, boolean orArchive) {
        try {
            return Files.isRegularFile(file) ? ofEntry(file, orArchive) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static Optional<TraceSource> ofEntry(Path file, boolean orArchive) throws IOException {
        try (Input input = new Input(file)) {
            byte[] head = Input.peek(input.stream(), Input.HEAD);
            for (Format format : head.length == 0 ? FORMATS : List.<Format>of()) {
                if (format.isEmptyEntry(file)) {
                    return Optional.of(new TraceSource(format, file, false));
                }
            }
            if (!Archives.isArchive(head)) {
                return formatOf(head).map(format -> new TraceSource(format, file, false));
            }
            List<Format> found = new ArrayList<>();
            if (orArchive) {
                Archives.walk(input, (name, content) -> {
                    formatOf(Input.head(content)).ifPresent(found::add);
                    return found.isEmpty();
                });
            }
            return found.stream().findFirst().map(format -> new TraceSource(format, file, true));
        }
    }

    private static Optional<Format> formatOf(byte[] bytes) {
        Head head = new Head(bytes);
        return FORMATS.stream().filter(format -> format.isEntry(head)).findFirst();
    }

    private static String known() {
        return FORMATS.stream().map(Format::id).collect(Collectors.joining(", "));
    }

    /** Turns a failure of the file system into one line. */
    public static TraceException explain(Path path, IOException failure) {
        if (failure instanceof TraceException explained) {
            return explained;
        }
        if (failure instanceof AccessDeniedException denied) {
            return new TraceException(String.valueOf(denied.getFile()), "permission denied");
        }
        if (failure instanceof NoSuchFileException missing) {
            return new TraceException(String.valueOf(missing.getFile()), "no such file");
        }
        String cause = failure instanceof EOFException ? "the file ends early" : String.valueOf(failure.getMessage());
        return new TraceException(path, cause);
    }
}
