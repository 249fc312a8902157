package org.commglyph.display.page;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.display.draw.ImageFormat;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.figure.FigureLayout;
import org.commglyph.display.table.Listing;
import org.commglyph.trace.text.Words;

/** An HTML page that needs nothing else. All text that is given to it stays text, and its policy lets no script run. */
public final class HtmlPage {
    /** In pixels, that of a picture which fills the page. */
    public static final int WIDTH = 1240;

    private static final String STYLE = """
            body { font: 15px/1.45 system-ui, sans-serif; color: #161616; background: #fff }
            body { max-width: 1240px; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }
            h1 { font-size: 1.5em } h2 { font-size: 1.2em; margin: 1.8em 0 .3em }
            h3 { font-size: 1em; margin: 1.2em 0 .2em }
            p { margin: .3em 0; color: #555 } a { color: #1460b4 } nav a { margin-right: 1em }
            table { border-collapse: collapse; margin: .4em 0 }
            th, td { padding: .2em 1.2em .2em 0; text-align: left; vertical-align: top }
            th, td { white-space: pre-wrap; border-bottom: 1px solid #e4e4e4 }
            .r { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
            svg { max-width: 100%; height: auto } mark { background: #d5e6fb }
            pre { background: #f6f6f4; padding: .6em; margin: .3em 0; overflow-x: auto; font-size: 13px }
            """;

    private final StringBuilder body = new StringBuilder();
    private final List<String> sections = new ArrayList<>();
    private final String title;
    private final Function<Listing.Row, OptionalInt> excerptOf;

    /** {@code excerptOf} gives the number of the excerpt of source code that a table's line leads to, if any. */
    public HtmlPage(String title, Function<Listing.Row, OptionalInt> excerptOf) {
        this.title = title;
        this.excerptOf = excerptOf;
    }

    private static String escaped(String text) {
        return Words.printable(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    public void section(String heading) {
        body.append("<h2 id=\"section%d\">%s</h2>\n".formatted(sections.size(), escaped(heading)));
        sections.add(heading);
    }

    public void heading(String text) {
        body.append("<h3>").append(escaped(text)).append("</h3>\n");
    }

    public void paragraph(String text) {
        body.append(text.isEmpty() ? "" : "<p>" + escaped(text) + "</p>\n");
    }

    /** A table in a section of its own. */
    public void section(Listing listing) {
        section(listing.title());
        table(listing);
    }

    /** A table under a heading of its own. */
    public void subsection(Listing listing) {
        heading(listing.title());
        table(listing);
    }

    public void table(Listing listing) {
        paragraph(listing.note());
        if (!listing.lines().isEmpty()) {
            body.append("<table>\n<tr>")
                    .append(cells("th", listing.headings(), listing))
                    .append("</tr>\n");
            for (Listing.Row line : listing.lines()) {
                body.append("<tr>").append(cells("td", line.texts(), listing));
                excerptOf
                        .apply(line)
                        .ifPresent(number -> body.append("<td><a href=\"#excerpt" + number + "\">code</a></td>"));
                body.append("</tr>\n");
            }
            body.append("</table>\n");
        }
    }

    private static String cells(String tag, List<String> texts, Listing listing) {
        return IntStream.range(0, texts.size())
                .mapToObj(at -> "<%1$s%2$s>%3$s</%1$s>"
                        .formatted(
                                tag,
                                listing.columns().get(at).isFigure() ? " class=\"r\"" : "",
                                escaped(texts.get(at))))
                .collect(Collectors.joining());
    }

    public void picture(List<Shape> shapes, int width, int height) throws IOException {
        ByteArrayOutputStream svg = new ByteArrayOutputStream();
        ImageFormat.SVG.write(shapes, width, height, svg);
        body.append(svg.toString(StandardCharsets.UTF_8));
    }

    public void figure(Figure figure, int width, int height) throws IOException {
        picture(new FigureLayout(figure, width, 0, height, Palette.LIGHT).shapes(), width, height);
    }

    /** Lines as they are, of which the one at {@code marked} stands out; none if that is negative. */
    public void lines(List<String> lines, int marked) {
        body.append("<pre>");
        for (int at = 0; at < lines.size(); at++) {
            String text = escaped(lines.get(at).replace("\t", "    "));
            body.append(at == marked ? "<mark>" + text + "</mark>" : text).append('\n');
        }
        body.append("</pre>\n");
    }

    public void excerptHeading(int number, String text) {
        body.append("<h3 id=\"excerpt%d\">%s</h3>\n".formatted(number, escaped(text)));
    }

    public void write(OutputStream out) throws IOException {
        String contents = IntStream.range(0, sections.size())
                .mapToObj(at -> "<a href=\"#section%d\">%s</a>".formatted(at, escaped(sections.get(at))))
                .collect(Collectors.joining("\n"));
        out.write("""
                <!DOCTYPE html>
                <html lang="en">
                <meta charset="utf-8">
                <meta http-equiv="Content-Security-Policy"
                    content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
                <meta name="viewport" content="width=device-width">
                <title>%1$s</title>
                <style>
                %2$s</style>
                <h1>%1$s</h1>
                <nav>%3$s</nav>
                %4$s</html>
                """.formatted(escaped(title), STYLE, contents, body).getBytes(StandardCharsets.UTF_8));
    }
}
