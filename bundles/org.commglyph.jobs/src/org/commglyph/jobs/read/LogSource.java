package org.commglyph.jobs.read;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.io.Input;
import org.commglyph.formats.io.Texts;
import org.commglyph.jobs.JobLog;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/** A job log on disk: a file, perhaps compressed, or a folder of them. */
public record LogSource(Path path) {
    /** A header is sought in so many lines. */
    private static final int HEAD_LINES = 40;
    /** Without jobs condor_history writes nothing, or with -json an empty list. */
    private static final Pattern EMPTY = Pattern.compile("\\s*+(\\[\\s*+]\\s*+)?");

    public List<Path> files() throws IOException {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> all = Files.list(path)) {
            return all.filter(file -> Files.isRegularFile(file)
                            && !String.valueOf(file.getFileName()).startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    /** Whether it can be read without hints, as far as its beginning shows. */
    public boolean isRecognised() {
        try {
            for (Path file : files()) {
                Optional<String> head = Files.isRegularFile(file) ? headOf(file) : Optional.empty();
                if (head.isPresent()) {
                    return layoutOf(head.get(), Hints.NONE).isPresent();
                }
            }
            return false;
        } catch (IOException | UncheckedIOException e) {
            return false;
        }
    }

    /** A file's beginning, unless it is empty, as the export of a day without jobs is. */
    private static Optional<String> headOf(Path file) throws IOException {
        byte[] head = Input.head(file);
        return Optional.of(Texts.of(head))
                .filter(text ->
                        head.length == Input.HEAD || !EMPTY.matcher(text).matches());
    }

    private static Optional<LogLayout> layoutOf(String text, Hints hints) {
        Optional<LogLayout> json = JsonLog.in(text);
        if (json.isPresent()) {
            return json;
        }
        List<String> head = text.lines().toList();
        if (ClassAds.isIn(head)) {
            return Optional.of(new ClassAds(head));
        }
        // Eighteen numbers are a table only under a header that is no comment.
        List<String> top = head.stream()
                .limit(HEAD_LINES)
                .map(line -> line.matches("\\s*;[^;]*") ? "" : line)
                .toList();
        Optional<HeadedTable> table = HeadedTable.in(top, hints);
        return Swf.isIn(head)
                        && table.filter(found -> hints.recognised(found.columns()) > 2)
                                .isEmpty()
                ? Optional.of(new Swf())
                : table.map(found -> found);
    }

    public JobLog read(String name, Hints hints, Progress progress) throws TraceException {
        try {
            List<Path> files = files();
            LogBuilder builder = new LogBuilder(hints);
            Set<Dialect> formats = EnumSet.noneOf(Dialect.class);
            for (int at = 0; at < files.size(); at++) {
                read(files.get(at), builder, progress.of(at, files.size())).ifPresent(formats::add);
            }
            if (formats.size() != 1) {
                throw new TraceException(
                        path,
                        !formats.isEmpty()
                                ? "holds logs of several formats; name each by itself"
                                : files.isEmpty()
                                        ? "holds no file"
                                        : Files.isDirectory(path) ? "holds only empty files" : "is empty");
            }
            if (!formats.contains(Dialect.SWF) && builder.dates().wereMisread()) {
                return read(name, hints.with(Hints.Spelling.DMY), progress);
            }
            JobLog log = builder.build(name);
            if (log.jobs().count() == 0) {
                throw new TraceException(path, ("has no jobs. " + String.join(" ", log.warnings())).strip());
            }
            return log;
        } catch (IllegalArgumentException e) {
            throw new TraceException(path, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw TraceSource.explain(path, e);
        }
    }

    /** Returns its dialect, unless it is empty. */
    private static Optional<Dialect> read(Path file, LogBuilder builder, Progress progress) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new TraceException(file, Files.exists(file) ? "not a regular file" : "no such file");
        }
        Optional<String> head = headOf(file);
        if (head.isEmpty()) {
            return Optional.empty();
        }
        LogLayout layout = layoutOf(head.get(), builder.hints())
                .orElseThrow(() -> new TraceException(
                        file,
                        "not a job log in a known format (swf, sacct, htcondor, csv); name"
                                + " a table's columns as in --column user=Owner or --column submit=3"));
        layout.read(file, builder, progress);
        return Optional.of(builder.dialect());
    }
}
