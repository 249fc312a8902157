package org.commglyph.ui.compare;

import java.util.Objects;
import java.util.Optional;
import org.commglyph.analysis.compare.Landmark;
import org.commglyph.analysis.compare.Terms;
import org.commglyph.ui.settings.Settings;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.QualifiedName;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;

/**
 * What the user has chosen for an experiment. It is kept with that, in persistent properties whose names never change.
 */
enum Choice {
    /** The name of the trace that the others are held against. */
    FIRST("first", ""),
    FROM("from", "start"),
    TO("to", "end"),
    /** Empty for where the compared part begins. */
    ALIGN("align", ""),
    SCALING("scaling", "strong");

    private final QualifiedName key;
    private final String usual;

    Choice(String name, String usual) {
        key = new QualifiedName("org.commglyph.ui", name);
        this.usual = usual;
    }

    /** That of the active experiment. */
    String get() {
        try {
            Optional<IResource> resource = activeResource();
            return resource.isEmpty()
                    ? usual
                    : Objects.requireNonNullElse(resource.get().getPersistentProperty(key), usual);
        } catch (CoreException e) {
            return usual;
        }
    }

    void set(String value) {
        try {
            Optional<IResource> resource = activeResource();
            if (resource.isPresent()) {
                resource.get().setPersistentProperty(key, value.isBlank() ? null : value);
            }
        } catch (CoreException e) {
            Platform.getLog(Choice.class).log(e.getStatus());
        }
    }

    private static Optional<IResource> activeResource() {
        return Optional.ofNullable(TmfTraceManager.getInstance().getActiveTrace())
                .flatMap(trace -> Optional.ofNullable(trace.getResource()));
    }

    /** @throws IllegalArgumentException with what to tell the user */
    static Terms terms() {
        return new Terms(
                Landmark.parse(FROM.get()),
                Landmark.parse(TO.get()),
                Optional.of(ALIGN.get()).filter(text -> !text.isEmpty()).map(Landmark::parse),
                Settings.aliases(),
                SCALING.get().equals("weak"));
    }
}
