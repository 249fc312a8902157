package org.commglyph.ui.summary;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.chart.scene.Item;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.table.Link;
import org.commglyph.report.plot.HangPlot;
import org.commglyph.report.text.Synopsis;
import org.commglyph.tmf.CommunicationAnalysis;
import org.commglyph.ui.view.AnalysisView;
import org.commglyph.ui.widgets.Themes;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/**
 * The active trace's run on one screen, as the command tells it. Each line leads to the chart, and each source to the
 * code.
 */
public final class SummaryView extends AnalysisView {
    public static final String ID = "org.commglyph.ui.summary";

    private @Nullable ScrolledComposite scroller;

    public SummaryView() {
        super(ID, CommunicationAnalysis::delayStage);
    }

    @Override
    protected Control createContent(Composite parent) {
        ScrolledComposite made = new ScrolledComposite(parent, SWT.V_SCROLL);
        scroller = made;
        made.setExpandHorizontal(true);
        made.setExpandVertical(true);
        made.setShowFocusedControl(true);
        made.setBackgroundMode(SWT.INHERIT_FORCE);
        made.addListener(SWT.Resize, event -> fit(made));
        return made;
    }

    private static void fit(ScrolledComposite area) {
        Optional.ofNullable(area.getContent())
                .ifPresent(page -> area.setMinHeight(page.computeSize(area.getClientArea().width, SWT.DEFAULT).y));
    }

    @Override
    protected void chartChanged() {
        ScrolledComposite area = Objects.requireNonNull(scroller);
        area.setContent(null);
        Stream.of(area.getChildren()).forEach(Control::dispose);
        describe(Optional.empty());
        Palette palette = Themes.paletteOf(area.getParent());
        Optional<Figure> hang = read(open ->
                        open.verdict().flatMap(verdict -> HangPlot.figureOf(verdict.delays(), palette)))
                .flatMap(found -> found);
        read(open -> Synopsis.of(open.run(), open.verdict()))
                .ifPresent(synopsis -> area.setContent(
                        new SummaryPage(area, synopsis, hang, palette, this::select, this::openSource)));
        fit(area);
        area.layout(true, true);
    }

    private void select(Link link) {
        describe(Item.of(link).filter(any -> link.period().isEmpty()));
        move(to -> to.visit(link));
    }
}
