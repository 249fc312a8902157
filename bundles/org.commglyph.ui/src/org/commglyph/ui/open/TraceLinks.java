package org.commglyph.ui.open;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.formats.TraceNames;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.text.TraceException;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.URIUtil;
import org.eclipse.tracecompass.tmf.core.TmfCommonConstants;
import org.eclipse.tracecompass.tmf.core.project.model.TraceTypeHelper;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfProjectRegistry;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceElement;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceFolder;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceTypeUIUtils;

/** The traces of a workspace's folder, by their files. One that is there keeps its name, and so all that it stores. */
record TraceLinks(TmfTraceFolder folder) {

    /** The one that stands for this file, or else for another file of its trace. */
    Optional<TmfTraceElement> to(Path entry) {
        List<TmfTraceElement> all = folder.getTraces();
        return all.stream()
                .filter(link -> fileOf(link).anyMatch(file -> isSame(file, entry)))
                .findFirst()
                .or(() -> all.stream()
                        .filter(link -> TraceOpener.isOurs(link.getTraceType()))
                        .filter(link -> fileOf(link).anyMatch(file -> isPart(file, entry)))
                        .findFirst());
    }

    /** Links a file as a trace of a type, unless the folder has it with a type already. */
    TmfTraceElement make(Path entry, TraceTypeHelper type) throws CoreException {
        Optional<TmfTraceElement> earlier = to(entry);
        if (earlier.isPresent() && earlier.get().getTraceType() != null) {
            return earlier.get();
        }
        IResource link = earlier.isPresent() ? earlier.get().getResource() : create(entry);
        TmfTraceTypeUIUtils.setTraceType(link, type);
        return (TmfTraceElement) Objects.requireNonNull(TmfProjectRegistry.findElement(link, true));
    }

    private IResource create(Path entry) throws CoreException {
        IResource link;
        if (Files.isDirectory(entry)) {
            IFolder linked = folder.getResource().getFolder(nameFor(entry));
            linked.createLink(IPath.fromPath(entry), IResource.REPLACE, null);
            link = linked;
        } else {
            IFile linked = folder.getResource().getFile(nameFor(entry));
            linked.createLink(IPath.fromPath(entry), IResource.REPLACE, null);
            link = linked;
        }
        link.setPersistentProperty(
                TmfCommonConstants.SOURCE_LOCATION,
                URIUtil.toUnencodedString(entry.toFile().toURI()));
        return link;
    }

    private String nameFor(Path entry) {
        List<String> names = TraceNames.namesOf(
                Stream.concat(Stream.of(entry), folder.getTraces().stream().flatMap(TraceLinks::fileOf))
                        .toList());
        String name = names.get(0).replace(entry.getFileSystem().getSeparator(), "-");
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> number == 1 ? name : name + " (" + number + ")")
                .filter(each -> folder.getResource().findMember(each) == null)
                .findFirst()
                .orElseThrow();
    }

    private static Stream<Path> fileOf(TmfTraceElement link) {
        IPath location = link.getResource().getLocation();
        return location == null ? Stream.empty() : Stream.of(location.toPath());
    }

    private static boolean isPart(Path file, Path entry) {
        try {
            // Only neighbours are read, since the others may be many and on slow disks.
            return file.startsWith(entry.resolveSibling(".").normalize())
                    && isSame(TraceSource.at(file).file(), entry);
        } catch (TraceException e) {
            return false;
        }
    }

    private static boolean isSame(Path one, Path other) {
        try {
            return one.toRealPath().equals(other.toRealPath());
        } catch (IOException e) {
            return false;
        }
    }
}
