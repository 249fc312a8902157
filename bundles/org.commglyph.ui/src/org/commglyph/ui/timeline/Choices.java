package org.commglyph.ui.timeline;

import java.util.Objects;
import java.util.stream.Stream;
import org.commglyph.chart.Chart;
import org.commglyph.chart.colour.ColourBy;
import org.commglyph.chart.scene.Look;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.explore.Explorer;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.ui.IMemento;

/** What a view shows each new trace with: the user's latest choices. They last over a restart, under these keys. */
final class Choices {
    TimeAxis axis = TimeAxis.LOGICAL;
    private MessageStyle messages = MessageStyle.AUTO;
    private String colour = ColourBy.FUNCTION.id();
    boolean showsLens;
    boolean showsLegend;

    void restore(IMemento saved) {
        axis = constant(saved.getString("axis"), TimeAxis.values(), axis);
        messages = constant(saved.getString("messages"), MessageStyle.values(), messages);
        colour = Objects.requireNonNullElse(saved.getString("colour"), colour);
        showsLens = Boolean.TRUE.equals(saved.getBoolean("lens"));
        showsLegend = Boolean.TRUE.equals(saved.getBoolean("legend"));
    }

    private static <T extends Enum<T>> T constant(@Nullable String name, T[] all, T otherwise) {
        return Stream.of(all)
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElse(otherwise);
    }

    void save(IMemento memento) {
        memento.putString("axis", axis.name());
        memento.putString("messages", messages.name());
        memento.putString("colour", colour);
        memento.putBoolean("lens", showsLens);
        memento.putBoolean("legend", showsLegend);
    }

    void note(Look look) {
        messages = look.messages();
        colour = look.colourBy().id();
    }

    /**
     * A trace with nothing to order is shown in physical time all the same, and one without the counter by function.
     */
    void applyTo(Explorer explorer) {
        Chart chart = explorer.chart();
        explorer.setLook(explorer.look()
                .with(messages)
                .with(ColourBy.offered(chart.trace()).stream()
                        .filter(each -> each.id().equals(colour))
                        .findFirst()
                        .orElse(ColourBy.FUNCTION)));
        TimeAxis wanted = axis == TimeAxis.LOGICAL ? chart.bestAxis() : axis;
        if (wanted != explorer.axis()) {
            explorer.place(chart.whole(wanted).withRows(explorer.viewport().rows()));
        }
    }
}
