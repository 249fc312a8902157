package org.commglyph.formats.projections;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.formats.io.Format;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Siblings;
import org.commglyph.formats.io.Texts;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Origin;
import org.commglyph.trace.Progress;
import org.commglyph.trace.TraceException;
import org.commglyph.trace.build.TraceBuilder;
import org.commglyph.trace.store.Scratch;

/** BASE.sts with BASE.PE.log, or BASE.sum.sts with BASE.PE.sum. Any processor's file may be missing. */
public final class ProjectionsFormat implements Format {
    private static final Pattern PROCESSORS = Pattern.compile("(?im)^\\s*PROCESSORS\\s+\\d+\\s*$");
    private static final Pattern ENTRIES = Pattern.compile("(?im)^\\s*TOTAL_(EPS|CHARES)\\s+\\d+\\s*$");
    private static final String LOG = "\\.\\d{1,9}\\.log(\\.gz|\\.xz)?";
    private static final String SUMMARY = "\\.\\d{1,9}\\.sum(\\.gz|\\.xz)?";

    @Override
    public String id() {
        return "projections";
    }

    @Override
    public boolean isEntry(byte[] head) {
        String text = Texts.of(head);
        return PROCESSORS.matcher(text).find() && ENTRIES.matcher(text).find();
    }

    @Override
    public List<Path> entriesNear(Path file) {
        String stem = Siblings.stem(file, "\\.\\d+\\.(log|sumd?)|\\.projrc");
        boolean isSummary = file.toString().matches(".*\\.sumd?(\\.gz)?");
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
    public void read(Path entry, Optional<TimeUnit> unit, TraceBuilder builder, Progress progress) throws IOException {
        Sts sts = Sts.read(entry, builder);
        builder.setTracer(Origin.CHARM);
        SortedMap<Integer, Path> files = processorFiles(entry).headMap(sts.processors());
        if (files.isEmpty()) {
            throw new TraceException(entry, "no processor's .log or .sum file lies beside it");
        }
        IntStream.range(0, sts.processors())
                .filter(processor -> !files.containsKey(processor))
                .forEach(processor -> builder.damage().add(Damage.Kind.MISSING_FILE, () -> "processor " + processor));
        try (Scratch scratch = builder.newScratch()) {
            Logs logs = new Logs(sts, builder, scratch);
            double done = 0;
            for (Map.Entry<Integer, Path> file : files.entrySet()) {
                int location = builder.addLocation(file.getKey(), "");
                try (Lines lines = new Lines(
                        file.getValue(), progress.between(0.7 * done / files.size(), 0.7 * ++done / files.size()))) {
                    builder.damage().follow(lines::position);
                    if (file.getValue().toString().matches("(?i).*" + SUMMARY)) {
                        SummaryReader.read(lines, location, sts, builder);
                    } else {
                        logs.read(lines, location);
                    }
                }
            }
            logs.replay(progress.between(0.7, 1));
        }
    }
}
