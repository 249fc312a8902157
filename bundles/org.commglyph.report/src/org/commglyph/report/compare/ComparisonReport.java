package org.commglyph.report.compare;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.commglyph.analysis.compare.Comparison;
import org.commglyph.analysis.compare.Standing;
import org.commglyph.analysis.source.SourceFinder;
import org.commglyph.chart.Chart;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.page.HtmlPage;
import org.commglyph.report.Excerpts;

/** One page on several runs, for a colleague who has neither the traces nor Commglyph. */
public record ComparisonReport(Comparison comparison, List<Chart> charts, Optional<SourceFinder> finder) {

    private static final int RUN_HEIGHT = 280;
    private static final int BOXES = 12;
    private static final int LINES = 60;

    public void write(OutputStream out) throws IOException {
        String names = comparison.runs().stream().map(Standing::name).collect(Collectors.joining(", "));
        Excerpts excerpts = new Excerpts(finder);
        HtmlPage page = new HtmlPage("Comparison of " + names, excerpts::numberOf);
        ComparisonListings listings = new ComparisonListings(comparison);
        page.heading(listings.verdict());
        listings.verdicts().stream().skip(1).forEach(page::paragraph);
        listings.advice().ifPresent(page::paragraph);
        page.table(listings.overview());
        PhaseListings phases = new PhaseListings(comparison);
        page.section(phases.phases());
        phases.operations().forEach(listing -> page.subsection(listing.first(LINES)));
        page.section("Timelines");
        for (TimeAxis axis : List.of(TimeAxis.PHYSICAL, TimeAxis.LOGICAL)) {
            int height = RUN_HEIGHT * charts.size();
            page.heading(axis == TimeAxis.PHYSICAL ? "Physical time" : "Logical time");
            page.picture(
                    new Timelines(comparison, charts, axis).picture(HtmlPage.WIDTH, height, Palette.LIGHT),
                    HtmlPage.WIDTH,
                    height);
        }
        page.section("Functions");
        page.paragraph(BoxPlots.NOTE);
        for (boolean isRelative : new boolean[] {false, true}) {
            BoxPlots boxes = new BoxPlots(comparison, isRelative, Palette.LIGHT);
            int height = boxes.heightFor(BOXES);
            page.heading(isRelative ? "Each on its own scale" : "On one scale");
            page.figure(boxes.figure(height), HtmlPage.WIDTH, height);
        }
        page.table(listings.functions().first(LINES));
        List.of(listings.patterns(LINES), listings.scaling(), listings.remarksAndDamage())
                .forEach(page::section);

        excerpts.addTo(page, comparison.runs().get(0).provenance());
        page.write(out);
    }
}
