package org.commglyph.ui.source;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.commglyph.analysis.source.SourceFinder;
import org.commglyph.tmf.Monitors;
import org.commglyph.tmf.ParallelTrace;
import org.commglyph.ui.settings.Settings;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jdt.annotation.Nullable;

/** Where the source of a trace is looked for. */
final class Finders {

    private Finders() {}

    /** {@code last} are searched after all others. */
    static SourceFinder of(ParallelTrace trace, @Nullable IProgressMonitor monitor, SourceFinder.Root... last) {
        List<SourceFinder.Root> roots = new ArrayList<>();
        Stream.concat(
                        Settings.passingFolders().stream(),
                        Settings.folders().stream().map(Path::of))
                .forEach(folder -> roots.add(SourceFinder.Root.whole(folder)));
        for (IProject project : ResourcesPlugin.getWorkspace().getRoot().getProjects()) {
            IPath location = project.getLocation();
            if (project.isOpen() && location != null) {
                roots.add(SourceFinder.Root.whole(location.toFile().toPath()));
            }
        }
        // A trace is often written beside the code, or in a folder under it.
        Path path = Path.of(trace.getPath());
        roots.add(new SourceFinder.Root(path.resolve(Files.isDirectory(path) ? "." : ".."), 2));
        roots.add(new SourceFinder.Root(path.resolve(Files.isDirectory(path) ? ".." : "../.."), 2));
        roots.addAll(List.of(last));

        return new SourceFinder(
                Settings.mappings().stream()
                        .filter(each -> each.holdsFor(trace.getPath()))
                        .toList(),
                roots,
                Monitors.cancelledBy(monitor));
    }
}
