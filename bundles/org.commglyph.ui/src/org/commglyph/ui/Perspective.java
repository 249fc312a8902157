package org.commglyph.ui;

import java.util.List;
import java.util.Objects;
import org.commglyph.ui.compare.ComparisonView;
import org.commglyph.ui.findings.FindingsView;
import org.commglyph.ui.jobs.JobsView;
import org.commglyph.ui.patterns.PatternsView;
import org.commglyph.ui.statistics.StatisticsView;
import org.commglyph.ui.timeline.CommunicationView;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.ui.IFolderLayout;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IPerspectiveFactory;

/**
 * The chart beside the selection's properties, over the patterns beside the code. No view reads every event.
 */
public final class Perspective implements IPerspectiveFactory {
    public static final String ID = "org.commglyph.ui.perspective";

    @Override
    public void createInitialLayout(@Nullable IPageLayout layout) {
        String editors = Objects.requireNonNull(layout).getEditorArea();
        IFolderLayout charts = layout.createFolder("charts", IPageLayout.TOP, 0.7f, editors);
        charts.addView(CommunicationView.ID);
        charts.addPlaceholder(ComparisonView.ID);
        charts.addPlaceholder(JobsView.ID);
        layout.addView(IPageLayout.ID_PROP_SHEET, IPageLayout.RIGHT, 0.79f, "charts");
        IFolderLayout tables = layout.createFolder("tables", IPageLayout.LEFT, 0.44f, editors);
        tables.addView(PatternsView.ID);
        tables.addView(FindingsView.ID);
        tables.addView(StatisticsView.ID);

        tables.addView(IPageLayout.ID_PROJECT_EXPLORER);
        tables.addPlaceholder(IPageLayout.ID_BOOKMARKS);
        List.of(
                        CommunicationView.ID,
                        PatternsView.ID,
                        FindingsView.ID,
                        StatisticsView.ID,
                        ComparisonView.ID,
                        JobsView.ID,
                        IPageLayout.ID_PROJECT_EXPLORER,
                        IPageLayout.ID_PROP_SHEET,
                        IPageLayout.ID_BOOKMARKS)
                .forEach(layout::addShowViewShortcut);
    }
}
