package org.commglyph.ui.settings;

import java.util.Objects;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.QualifiedName;
import org.eclipse.core.runtime.SafeRunner;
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

    /** Its value for the active trace or experiment. */
    public String get() {
        return of(activeResource());
    }

    /** Whether it is "true" for the active trace or experiment, or for any of its traces. */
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
        IResource resource = activeResource();
        if (resource != null) {
            SafeRunner.run(() -> resource.setPersistentProperty(key(), value.isBlank() ? null : value));
        }
    }
}
