package org.commglyph.formats.projections;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.DivisibleFormat;
import org.commglyph.formats.io.GrowingFormat;
import org.commglyph.formats.io.Head;
import org.commglyph.formats.io.Siblings;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.formats.io.Tracers;
import org.commglyph.trace.Provenance;
import org.commglyph.trace.text.TraceException;

/** BASE.sts with BASE.PE.log, or BASE.sum.sts with BASE.PE.sum. Any processor's file may be missing. */
public final class ProjectionsFormat implements DivisibleFormat, GrowingFormat {
    private static final Pattern PROCESSORS = Pattern.compile("(?im)^\\s*PROCESSORS\\s+\\d+\\s*$");
    private static final Pattern ENTRIES = Pattern.compile("(?im)^\\s*TOTAL_(EPS|CHARES)\\s+\\d+\\s*$");
    private static final String LOG = "\\.\\d{1,9}\\.log(" + Siblings.PACKED + ")?";
    private static final String SUMMARY = "\\.\\d{1,9}\\.sum(" + Siblings.PACKED + ")?";

    private static final Pattern PIECE = Pattern.compile("(?i)(" + LOG + "|" + SUMMARY + ")$");

    @Override
    public String id() {
        return "projections";
    }

    @Override
    public boolean isEntry(Head head) {
        String text = head.text();
        return PROCESSORS.matcher(text).find() && ENTRIES.matcher(text).find();
    }

    @Override
    public boolean isEmptyEntry(Path file) throws IOException {
        return file.toString().endsWith(".sts") && !processorFiles(file).isEmpty();
    }

    static boolean isSummary(Path file) {
        return file.toString().matches("(?is).*" + SUMMARY);
    }

    @Override
    public boolean isOneFile() {
        return false;
    }

    @Override
    public Optional<String> entryOfPiece(Path file) {
        return Optional.of(".sts").filter(any -> PIECE.matcher(file.toString()).find());
    }

    @Override
    public List<Path> entriesNear(Path file) {
        String stem = Siblings.stem(file, "\\.\\d+\\.(log|sumd?)|\\.projrc");
        boolean isSummary = file.toString().matches(".*\\.sumd?(" + Siblings.PACKED + ")?");
        return Siblings.find(file, stem, isSummary ? ".sum.sts" : ".sts").stream()
                .toList();
    }

    @Override
    public List<Path> files(Path entry) throws IOException {
        return Stream.concat(Stream.of(entry), processorFiles(entry).values().stream())
                .toList();
    }

    /** The file of each processor that has one. */
    private static SortedMap<Integer, Path> processorFiles(Path entry) throws IOException {
        String stem = Siblings.stem(entry, "\\.sts");
        List<Path> files = Siblings.matching(entry, stem, LOG);
        if (files.isEmpty()) {
            stem = Siblings.stem(entry, "(\\.sum)?\\.sts");
            files = Siblings.matching(entry, stem, SUMMARY);
        }
        SortedMap<Integer, Path> byProcessor = new TreeMap<>();
        for (Path file : files) {
            byProcessor.putIfAbsent(
                    Integer.valueOf(String.valueOf(file.getFileName())
                            .substring(stem.length() + 1)
                            .replaceFirst("\\..*", "")),
                    file);
        }
        return byProcessor;
    }

    @Override
    public Reading begin(Path entry, Optional<TimeUnit> unit, TraceBuilder builder) throws IOException {
        return open(entry, builder);
    }

    @Override
    public Pieces divide(Path entry, TraceBuilder builder) throws IOException {
        return open(entry, builder);
    }

    private static Processors open(Path entry, TraceBuilder builder) throws IOException {
        Sts sts = Sts.read(entry, builder);
        Tracers.describe(builder, "", "", Provenance.CHARM);
        SortedMap<Integer, Path> files =
                processorFiles(entry).headMap(sts.isEmpty() ? Integer.MAX_VALUE : sts.processors());
        if (files.isEmpty()) {
            throw new TraceException(entry, "no processor's .log or .sum file lies beside it");
        }
        return new Processors(sts, files, builder);
    }
}
