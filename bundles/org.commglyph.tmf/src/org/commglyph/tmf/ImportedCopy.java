package org.commglyph.tmf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.text.TraceException;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.tracecompass.tmf.core.TmfCommonConstants;

/**
 * An import that copies or unpacks takes only the file that stands for a trace. If that is not all of it, the trace is
 * read where it came from.
 */
final class ImportedCopy {
    private ImportedCopy() {}

    static TraceSource sourceOf(Path path, @Nullable IResource resource) throws TraceException {
        TraceSource own = TraceSource.at(path);
        try {
            if (resource == null
                    || resource.isLinked()
                    || own.isArchive()
                    || own.format().isOneFile()
                    || own.files().stream().filter(Files::exists).count() > 1) {
                return own;
            }
            Optional<Path> origin = originOf(resource);
            return origin.isPresent() ? TraceSource.at(origin.get()) : own;
        } catch (IOException e) {
            throw TraceSource.explain(path, e);
        } catch (CoreException e) {
            throw new TraceException(path, e.getStatus().getMessage());
        }
    }

    /** Of "file:/a/run.prv", "file:/a/run.prv.gz/run.prv" or "jar:file:/a/run.zip!/run.prv", the file on disk. */
    private static Optional<Path> originOf(IResource resource) throws CoreException {
        String location = String.valueOf(resource.getPersistentProperty(TmfCommonConstants.SOURCE_LOCATION));
        if (!location.matches("(jar:)?file:/.*")) {
            return Optional.empty();
        }
        Path inner = org.eclipse.core.runtime.Path.fromPortableString(
                        location.replaceFirst("^(jar:)?file:", "").replaceFirst("!/.*", ""))
                .toFile()
                .toPath();
        return Stream.iterate(inner, Objects::nonNull, Path::getParent)
                .filter(Files::isRegularFile)
                .findFirst();
    }
}
