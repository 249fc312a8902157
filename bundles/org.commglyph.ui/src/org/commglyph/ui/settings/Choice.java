package org.commglyph.ui.settings;

import java.util.Objects;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.QualifiedName;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;

/**
 * Something that the user has chosen for a trace or an experiment. It is a persistent property of that, whose name
 * never changes.
 */
public record Choice(String name, String usual) {
    private QualifiedName key() {
        return new QualifiedName("org.commglyph.ui", name);
    }

    private static @Nullable IResource activeResource() {
        ITmfTrace trace = TmfTraceManager.getInstance().getActiveTrace();
        return trace == null ? null : trace.getResource();
    }

    /** That of the active one. */
    public String get() {
        return of(activeResource());
    }

    /** Whether it is "true" for the active one, or for any of its traces. */
    public boolean holdsForAny() {
        return TmfTraceManager.getTraceSetWithExperiment(
                        TmfTraceManager.getInstance().getActiveTrace())
                .stream()
                .anyMatch(trace -> Boolean.parseBoolean(of(trace.getResource())));
    }

    private String of(@Nullable IResource resource) {
        try {
            return resource == null ? usual : Objects.requireNonNullElse(resource.getPersistentProperty(key()), usual);
        } catch (CoreException e) {
            return usual;
        }
    }

    public void set(String value) {
        try {
            IResource resource = activeResource();
            if (resource != null) {
                resource.setPersistentProperty(key(), value.isBlank() ? null : value);
            }
        } catch (CoreException e) {
            Platform.getLog(Choice.class).log(e.getStatus());
        }
    }
}
