package org.commglyph.ui.patterns;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.chart.Chart;
import org.commglyph.trace.Provenance;
import org.commglyph.trace.text.Words;
import org.commglyph.ui.active.PatternSelectedSignal;
import org.commglyph.ui.view.AnalysisView;
import org.commglyph.ui.widgets.Grids;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.ITreeContentProvider;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.jface.viewers.TreeViewerColumn;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeColumn;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;

/**
 * The active trace's operations over their patterns, its outline or its patterns' totals, and under it what is wrong
 * with the trace.
 */
public final class PatternsView extends AnalysisView {
    public static final String ID = "org.commglyph.ui.patterns";

    private record Heading(
            String title, int alignment, Function<PatternRow, String> text, Comparator<PatternRow> order) {
        static Heading of(String title, Function<PatternRow, String> text) {
            return new Heading(title, SWT.LEFT, text, Comparator.comparing(text));
        }

        static Heading of(String title, ToLongFunction<PatternRow> number, LongFunction<String> words) {
            return new Heading(
                    title,
                    SWT.RIGHT,
                    row -> number.applyAsLong(row) == PatternRow.BLANK ? "" : words.apply(number.applyAsLong(row)),
                    Comparator.comparingLong(number).reversed());
        }
    }

    /** In pixels. A long source must not push the figures out of sight. */
    private static final int WIDEST_COLUMN = 200;

    private final List<Heading> headings = List.of(
            Heading.of("Name", row -> row.name),
            Heading.of("Time", row -> row.time, Words::duration),
            Heading.of("Waiting", row -> row.waiting, Words::duration),
            Heading.of("Round", row -> row.length, Words::duration),
            Heading.of("Times", row -> row.figures.times(), Words::count),
            Heading.of("Messages", row -> row.figures.messages(), Words::count),
            Heading.of("Bytes", row -> row.figures.bytes(), Words::bytes),
            Heading.of("Ranks", row -> row.figures.ranks(), Words::count),
            Heading.of("Source", PatternRow::sourceLabel),
            new Heading(
                    "Exceptions",
                    SWT.LEFT,
                    row -> Pattern.exceptionLabel(row.figures.missing(), row.figures.extra()),
                    Comparator.comparingLong(row -> -row.figures.missing() - row.figures.extra())));

    private final class Content implements ITreeContentProvider {
        @Override
        public Object[] getElements(@Nullable Object input) {
            return rows.toArray();
        }

        @Override
        public Object[] getChildren(@Nullable Object parent) {
            return parent instanceof PatternRow row
                    ? read(chart -> row.children(chart.run())).orElse(List.of()).toArray()
                    : new Object[0];
        }

        @Override
        public @Nullable Object getParent(@Nullable Object element) {
            Optional<PatternRow> parent =
                    rows.stream().filter(row -> row.body.contains(element)).findFirst();
            return parent.isPresent() ? parent.get() : null;
        }

        @Override
        public boolean hasChildren(@Nullable Object element) {
            return element instanceof PatternRow row && row.hasChildren();
        }
    }

    private final Action operations = ViewActions.radio("Operations", true, () -> sortBy(null));
    private final Action outline = ViewActions.radio("Outline", false, () -> sortBy(null));
    private final Action totals = ViewActions.radio("Totals", false, () -> sortBy(null));
    private final CallLevelActions callLevel = new CallLevelActions(this);
    private List<PatternRow> rows = List.of();
    private boolean isTakingFocus;
    private @Nullable TreeViewer viewer;
    private @Nullable Label warnings;

    public PatternsView() {
        super(ID);
    }

    private TreeViewer viewer() {
        return Objects.requireNonNull(viewer);
    }

    @Override
    protected Control createContent(Composite parent) {
        Composite content = Grids.panel(parent, Grids.columns(1).spacing(0, 2));
        Tree tree = new Tree(content, SWT.SINGLE | SWT.FULL_SELECTION);
        Grids.fill().applyTo(tree);
        tree.setHeaderVisible(true);
        viewer = new TreeViewer(tree);
        viewer().setUseHashlookup(true);
        viewer().setContentProvider(new Content());
        headings.forEach(this::addColumn);
        tree.addListener(
                SWT.Selection, event -> selected().filter(any -> !isTakingFocus).ifPresent(this::show));
        tree.addListener(
                SWT.DefaultSelection,
                event -> selected()
                        .filter(row -> row.isOperation() || row.pattern.isPresent())
                        .ifPresent(row -> openSource(row.sources())));
        tree.addListener(SWT.Expand, event -> later(this::fitColumns));
        warnings = Grids.label(content, "", Grids.line());
        Stream.of(operations, outline, totals)
                .forEach(getViewSite().getActionBars().getToolBarManager()::add);
        callLevel.contribute(getViewSite().getActionBars());
        return content;
    }

    /** GTK selects the first row of a tree that gets the focus, which would change the selected time. */
    @Override
    public void setFocus() {
        isTakingFocus = viewer != null && selected().isEmpty();
        super.setFocus();
        if (isTakingFocus) {
            viewer().getTree().deselectAll();
        }
        isTakingFocus = false;
    }

    private Optional<PatternRow> selected() {
        return viewer().getStructuredSelection().getFirstElement() instanceof PatternRow row
                ? Optional.of(row)
                : Optional.empty();
    }

    private void show(PatternRow row) {

        describe(read(row::itemIn).flatMap(item -> item));
        move(row.move);
    }

    /** A heading sorts the operations or the totals, and a second click goes back to the first order. */
    private void addColumn(Heading heading) {
        TreeViewerColumn column = new TreeViewerColumn(viewer(), heading.alignment);
        column.setLabelProvider(
                ColumnLabelProvider.createTextProvider(row -> Words.printable(heading.text.apply((PatternRow) row))));
        column.getColumn().setText(heading.title);
        column.getColumn().addListener(SWT.Selection, event -> {
            outline.setChecked(false);
            totals.setChecked(!operations.isChecked());
            sortBy(viewer().getTree().getSortColumn() == column.getColumn() ? null : column.getColumn());
        });
    }

    private void sortBy(@Nullable TreeColumn column) {
        rows = read(this::rowsOf).orElse(List.of());
        viewer().getTree().setSortColumn(column);
        if (column != null) {
            Heading heading = headings.get(viewer().getTree().indexOf(column));
            viewer().getTree().setSortDirection(heading.alignment == SWT.LEFT ? SWT.UP : SWT.DOWN);
            rows = rows.stream().sorted(heading.order).toList();
        }
        viewer().setInput(rows);
        viewer().setExpandedElements(withBodies(rows)
                .filter(row -> !row.body.isEmpty() && !row.isOperation())
                .toArray());
        fitColumns();
    }

    /** The totals stand in for operations that are not known: not yet, or in a digest. */
    private List<PatternRow> rowsOf(Chart chart) {
        List<PatternRow> all = outline.isChecked()
                ? PatternRow.outline(chart.run())
                : chart.verdict()
                        .filter(any -> operations.isChecked())
                        .map(PatternRow::operations)
                        .orElseGet(() -> PatternRow.totals(chart.run()));
        all.forEach(row -> row.measure(chart));
        return all;
    }

    private static Stream<PatternRow> withBodies(List<PatternRow> some) {
        return some.stream().flatMap(row -> Stream.concat(Stream.of(row), withBodies(row.body)));
    }

    private void fitColumns() {
        for (TreeColumn column : viewer().getTree().getColumns()) {
            column.pack();
            boolean isFirst = viewer().getTree().indexOf(column) == 0;
            column.setWidth(isFirst ? column.getWidth() + 24 : Math.min(WIDEST_COLUMN, column.getWidth() + 12));
        }
    }

    @Override
    protected void delaysFound() {
        sortBy(viewer().getTree().getSortColumn());
    }

    @Override
    protected void chartChanged() {
        sortBy(null);
        describe(Optional.empty());
        callLevel.update();
        List<String> damage = read(chart -> notes(chart.run())).orElse(List.of());
        String all = LegacyActionTools.escapeMnemonics(String.join("\n", damage));
        Label label = Objects.requireNonNull(warnings);
        label.setText(all);
        label.setToolTipText(all);
        Grids.reveal(label, !damage.isEmpty());
    }

    /** The trace's damage, and the unit of its times if that is its producer's and not seconds. */
    private static List<String> notes(Run run) {
        Provenance provenance = run.trace().summary().provenance();
        Stream<String> unit = Stream.of(provenance.timeUnit())
                .filter(symbol -> !symbol.matches("s?"))
                .map(symbol -> "Times are read in " + symbol + ".");
        return Stream.concat(run.damage().stream().map(each -> "⚠ " + each), unit)
                .toList();
    }

    @TmfSignalHandler
    public void patternSelected(PatternSelectedSignal signal) {
        Predicate<PatternRow> isOfIt = row -> row.isOf(signal);
        later(() -> withBodies(selected().filter(isOfIt).isPresent() ? List.of() : rows)
                .filter(isOfIt)
                .max(Comparator.comparing(PatternRow::isOperation).thenComparingLong(row -> row.figures.times()))
                .ifPresent(row -> viewer().setSelection(new StructuredSelection(row), true)));
    }
}
