package org.commglyph.formats.pytorch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Format;
import org.commglyph.formats.io.Head;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.trace.work.Progress;

/** A folder of PyTorch's profiles, which may also have dumps; or one of its flight recorder's dumps alone. */
public final class TrainingFormat implements Format {
    public static final TrainingFormat PROFILES =
            new TrainingFormat("pytorch-profile", Set.of(JobFiles.Content.PROFILE));
    public static final TrainingFormat DUMPS =
            new TrainingFormat("flight-recorder", Set.of(JobFiles.Content.PICKLE, JobFiles.Content.JSON_DUMP));

    private final String id;
    private final Set<JobFiles.Content> contents;

    private TrainingFormat(String id, Set<JobFiles.Content> contents) {
        this.id = id;
        this.contents = contents;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public boolean isEntry(Head head) {
        return contents.contains(JobFiles.Content.of(head));
    }

    @Override
    public boolean isOneFile() {
        return false;
    }

    @Override
    public boolean isFolder() {
        return true;
    }

    @Override
    public List<Path> files(Path entry) throws IOException {
        return JobFiles.at(entry).all();
    }

    @Override
    public void read(Path entry, Optional<TimeUnit> unit, TraceBuilder builder, Progress progress) throws IOException {
        JobReader.read(entry, builder, progress);
    }
}
