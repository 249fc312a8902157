package org.commglyph.ui;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.trace.Origin;
import org.commglyph.trace.Words;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.viewers.TableViewer;
import org.eclipse.jface.viewers.TableViewerColumn;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;

/** The table of the active trace's patterns, and under it what is wrong with the trace. */
public final class PatternsView extends AnalysisView {
    public static final String ID = "org.commglyph.ui.patterns";

    private record Heading(
            String title, int alignment, java.util.function.Function<Pattern, String> text, Comparator<Pattern> order) {
        static Heading of(String title, java.util.function.Function<Pattern, String> text) {
            return new Heading(title, SWT.LEFT, text, Comparator.comparing(text));
        }

        static Heading of(String title, ToLongFunction<Pattern> number, LongFunction<String> words) {
            return new Heading(
                    title,
                    SWT.RIGHT,
                    pattern -> words.apply(number.applyAsLong(pattern)),
                    Comparator.comparingLong(number).reversed());
        }
    }

    private static final List<Heading> HEADINGS = List.of(
            Heading.of("Pattern", pattern -> pattern.formula().label()),
            Heading.of("Source", Pattern::sourceLabel),
            Heading.of("Ranks", Pattern::ranks, Words::count),
            Heading.of("Times", Pattern::occurrences, Words::count),
            Heading.of("Messages", Pattern::messages, Words::count),
            Heading.of("Bytes", Pattern::bytes, Words::bytes),
            new Heading(
                    "Exceptions",
                    SWT.LEFT,
                    Pattern::exceptionLabel,
                    Comparator.comparingLong(pattern -> -pattern.missing() - pattern.extra())));

    private @Nullable TableViewer viewer;
    private @Nullable Label warnings;

    public PatternsView() {
        super(ID);
    }

    private TableViewer viewer() {
        return Objects.requireNonNull(viewer);
    }

    @Override
    protected Control createContent(Composite parent) {
        Composite content = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().spacing(0, 2).applyTo(content);
        TableViewer table = new TableViewer(content, SWT.SINGLE | SWT.FULL_SELECTION);
        viewer = table;
        GridDataFactory.fillDefaults().grab(true, true).applyTo(table.getTable());
        table.getTable().setHeaderVisible(true);
        table.setContentProvider(ArrayContentProvider.getInstance());
        HEADINGS.forEach(this::addColumn);
        table.getTable()
                .addListener(
                        SWT.Selection,
                        event -> selected().ifPresent(pattern -> broadcast(new PatternSelectedSignal(this, pattern))));
        table.getTable()
                .addListener(
                        SWT.DefaultSelection, event -> selected().ifPresent(pattern -> openSource(pattern.sources())));
        warnings = new Label(content, SWT.NONE);
        return content;
    }

    private Optional<Pattern> selected() {
        return viewer().getStructuredSelection().getFirstElement() instanceof Pattern pattern
                ? Optional.of(pattern)
                : Optional.empty();
    }

    private void addColumn(Heading heading) {
        TableViewerColumn column = new TableViewerColumn(viewer(), heading.alignment);
        column.setLabelProvider(
                ColumnLabelProvider.createTextProvider(row -> Words.printable(heading.text.apply((Pattern) row))));
        column.getColumn().setText(heading.title);
        column.getColumn().addListener(SWT.Selection, event -> sortBy(column.getColumn(), heading));
    }

    /** A second click goes back to the order of first appearance. */
    private void sortBy(TableColumn column, Heading heading) {
        Table table = viewer().getTable();
        boolean again = table.getSortColumn() == column;
        table.setSortColumn(again ? null : column);
        table.setSortDirection(heading.alignment == SWT.LEFT ? SWT.UP : SWT.DOWN);
        fill(again ? Comparator.comparingInt(Pattern::index) : heading.order);
    }

    private void fill(Comparator<Pattern> order) {
        viewer().setInput(chart().flatMap(shared -> shared.use(chart ->
                        chart.run().patterns().all().stream().sorted(order).toList()))
                .orElse(List.of()));
    }

    @Override
    protected void chartChanged() {
        viewer().getTable().setSortColumn(null);
        fill(Comparator.comparingInt(Pattern::index));
        for (TableColumn column : viewer().getTable().getColumns()) {
            column.pack();
            column.setWidth(column.getWidth() + 12);
        }
        List<String> damage = chart().flatMap(shared -> shared.use(chart -> notes(chart.run())))
                .orElse(List.of());
        String all = LegacyActionTools.escapeMnemonics(String.join("\n", damage));
        Label label = Objects.requireNonNull(warnings);
        label.setText(all);
        label.setToolTipText(all);
        label.setVisible(!damage.isEmpty());
        GridDataFactory.fillDefaults()
                .grab(true, false)
                .indent(4, 0)
                .exclude(damage.isEmpty())
                .applyTo(label);
        label.getParent().layout();
    }

    /** The trace's damage, and the unit of its times if that is its producer's and not seconds. */
    private static List<String> notes(Run run) {
        Origin origin = run.trace().summary().origin();
        Stream<String> unit = Stream.of(origin.timeUnit())
                .filter(symbol -> !symbol.matches("s?"))
                .map(symbol -> "Times are read in " + symbol + ".");
        return Stream.concat(run.damage().stream().map(each -> "⚠ " + each), unit)
                .toList();
    }

    @TmfSignalHandler
    public void patternSelected(PatternSelectedSignal signal) {
        if (signal.getSource() != this) {
            later(() -> viewer().setSelection(new StructuredSelection(signal.pattern()), true));
        }
    }
}
