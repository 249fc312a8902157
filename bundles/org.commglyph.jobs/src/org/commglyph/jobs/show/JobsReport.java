package org.commglyph.jobs.show;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.figure.FigureLayout;
import org.commglyph.display.page.HtmlPage;
import org.commglyph.jobs.Selection;
import org.commglyph.jobs.Study;
import org.commglyph.jobs.Submissions;

/** One page on some job logs, with the figures of all on the same axes. */
public record JobsReport(List<Submissions> logs, List<Study> studies) {

    private static final int HEIGHT = 340;
    private static final int USERS = 20;
    private static final int LINES = 150;

    public void write(OutputStream out) throws IOException {
        String names = studies.stream().map(study -> study.log().name()).collect(Collectors.joining(", "));
        HtmlPage page = new HtmlPage("Jobs in " + names, line -> OptionalInt.empty());
        Tables tables = new Tables(studies);
        tables.warnings().forEach(page::paragraph);
        for (Topic topic : Topic.values()) {
            page.section(topic.title);
            Optional<Figure> figure =
                    topic.hasFigure() ? new Figures(studies, Palette.LIGHT).of(topic) : Optional.empty();
            if (figure.isPresent()) {
                page.figure(figure.get(), HtmlPage.WIDTH, HEIGHT);
            }
            page.table(tables.listing(topic, topic == Topic.GROUPS ? USERS * studies.size() : LINES));
        }
        for (Submissions each : logs.stream()
                .filter(log -> !log.log().missing().contains("submit"))
                .toList()) {
            TimeGraph graph = new TimeGraph(each);
            int rows = Math.min(USERS, graph.rows());
            page.section("Users of " + each.log().name());
            Figure figure = graph.figure(graph.whole(), 0, rows, HtmlPage.WIDTH / 2, Selection.ALL, Palette.LIGHT);
            page.figure(figure, HtmlPage.WIDTH, FigureLayout.MARGINS + Math.max(2, rows) * TimeGraph.ROW);
        }
        page.write(out);
    }
}
