package org.commglyph.ui.compare;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.compare.Comparison;
import org.commglyph.analysis.compare.FunctionMatch;
import org.commglyph.analysis.compare.Landmark;
import org.commglyph.analysis.compare.Terms;
import org.commglyph.tmf.ParallelTrace;
import org.commglyph.trace.Function;
import org.commglyph.trace.Role;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.text.Words;
import org.commglyph.ui.active.ActiveTrace;
import org.commglyph.ui.settings.Choice;
import org.commglyph.ui.settings.Settings;
import org.commglyph.ui.widgets.Background;
import org.commglyph.ui.widgets.Grids;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;

/** The fields for a comparison's reference and landmarks. */
final class ChoiceBar extends Composite {
    static final Choice SCALING = new Choice("scaling", "strong");
    /** The name of the trace that the others are held against. */
    private static final Choice FIRST = new Choice("first", "");

    private static final Choice FROM = new Choice("from", "start");
    private static final Choice TO = new Choice("to", "end");
    /** Empty for where the compared part begins. */
    private static final Choice ALIGN = new Choice("align", "");

    private final Map<Choice, Combo> landmarks = new HashMap<>();
    private final Combo first;
    private List<ParallelTrace> traces = List.of();

    /** Its grid has two columns to spare, for the progress bar and the button of a {@link Background}. */
    ChoiceBar(Composite parent, Runnable changed) {
        super(parent, SWT.NONE);
        Grids.columns(10).extendedMargins(4, 0, 0, 0).applyTo(this);
        first = field("Against", SWT.READ_ONLY, "The run that the others are held against");
        first.addListener(SWT.Selection, event -> {
            FIRST.set(traces.get(first.getSelectionIndex()).getName());
            changed.run();
        });
        String forms = ": start, init, finalize, end, or the end of a call such as MPI_Barrier:3 or MPI_Bcast:last";
        landmarks.put(FROM, field("From", SWT.DROP_DOWN, "Where the compared part begins" + forms));
        landmarks.put(TO, field("To", SWT.DROP_DOWN, "Where it ends" + forms));
        landmarks.put(
                ALIGN,
                field(
                        "Align at",
                        SWT.DROP_DOWN,
                        "Where the timelines are aligned, if not where the part begins" + forms));
        landmarks.forEach((choice, combo) -> IntStream.of(SWT.Selection, SWT.DefaultSelection, SWT.FocusOut)
                .forEach(type -> combo.addListener(type, event -> {
                    if (!combo.getText().equals(choice.get()) && traces.equals(ActiveTrace.all())) {
                        choice.set(combo.getText());
                        changed.run();
                    }
                })));
    }

    private Combo field(String label, int style, String tip) {
        WidgetFactory.label(SWT.NONE).text(label).create(this);
        Combo combo = new Combo(this, style);
        combo.setToolTipText(tip);
        Grids.wide().align(SWT.FILL, SWT.CENTER).hint(100, SWT.DEFAULT).applyTo(combo);
        return combo;
    }

    /** Returns the place of the reference among the traces. */
    int show(List<ParallelTrace> all, List<String> names) {
        traces = all;
        int chosen =
                Math.max(0, all.stream().map(ParallelTrace::getName).toList().indexOf(FIRST.get()));
        first.setItems(names.stream().map(Words::printable).toArray(String[]::new));
        first.select(chosen);
        landmarks.forEach((choice, combo) -> combo.setText(choice.get()));
        return chosen;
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

    /** Offers the collectives that all runs call. */
    void offer(Comparison comparison) {
        Stream<String> calls = comparison.functions().stream()
                .filter(each -> each.isInAll()
                        && Function.named(each.name(), SourceLine.UNKNOWN).role() == Role.COLLECTIVE)
                .map(FunctionMatch::name)
                .sorted()
                .flatMap(name -> Stream.of(name + ":1", name + ":last"));
        List<String> offered = Stream.concat(Landmark.USUAL.stream().map(Landmark::text), calls)
                .toList();
        for (Combo combo : landmarks.values()) {
            offered.stream().filter(each -> combo.indexOf(each) < 0).forEach(combo::add);
        }
    }

    /** For another experiment. */
    void forgetOffers() {
        landmarks.values().forEach(Combo::removeAll);
    }
}
