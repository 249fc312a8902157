package org.commglyph.ui;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.commglyph.ui.compare.ComparisonView;
import org.commglyph.ui.findings.FindingsView;
import org.commglyph.ui.jobs.JobsView;
import org.commglyph.ui.patterns.PatternsView;
import org.commglyph.ui.statistics.GridView;
import org.commglyph.ui.statistics.StatisticsView;
import org.commglyph.ui.summary.SummaryView;
import org.commglyph.ui.timeline.CommunicationView;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.ui.IFolderLayout;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IPerspectiveFactory;

/** The summary over the grid, beside the chart over the code. No view reads every event. */
public final class Perspective implements IPerspectiveFactory {
    public static final String ID = "org.commglyph.ui.perspective";

    @Override
    public void createInitialLayout(@Nullable IPageLayout layout) {
        String editors = Objects.requireNonNull(layout).getEditorArea();
        IFolderLayout tables = layout.createFolder("tables", IPageLayout.LEFT, 0.38f, editors);
        fill(layout, tables, List.of(SummaryView.ID, PatternsView.ID, FindingsView.ID, StatisticsView.ID));
        IFolderLayout details = layout.createFolder("details", IPageLayout.BOTTOM, 0.66f, "tables");
        List<String> shown = List.of(GridView.ID, IPageLayout.ID_PROP_SHEET, IPageLayout.ID_PROJECT_EXPLORER);
        fill(layout, details, shown, IPageLayout.ID_BOOKMARKS);
        IFolderLayout charts = layout.createFolder("charts", IPageLayout.TOP, 0.66f, editors);
        fill(layout, charts, List.of(CommunicationView.ID), ComparisonView.ID, JobsView.ID);
    }

    /** The {@code later} views only have their places kept. Window > Show View offers all. */
    private static void fill(IPageLayout layout, IFolderLayout folder, List<String> shown, String... later) {
        shown.forEach(folder::addView);
        Stream.of(later).forEach(folder::addPlaceholder);
        Stream.concat(shown.stream(), Stream.of(later)).forEach(layout::addShowViewShortcut);
    }
}
