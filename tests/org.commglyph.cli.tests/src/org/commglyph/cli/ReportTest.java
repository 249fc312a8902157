package org.commglyph.cli;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.source.SourceFinder;
import org.commglyph.report.Report;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.testing.Mpi;
import org.commglyph.trace.Function;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;

class ReportTest extends InSandbox {
    private static final String HOSTILE = "</title></pre></text><script>document.title='ran'</script><img src=x>";

    private String page(Run run, Optional<SourceFinder> finder) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new Report(HOSTILE, run, Optional.of(sandbox.delays(run)), finder).write(out);
        return out.toString(StandardCharsets.UTF_8);
    }

    @Test
    void inABrowserThePageHasItsPartsAndNamesStayText() throws IOException {
        sandbox.write("code/test.c", "one\n" + HOSTILE + "\n");
        Mpi program = new Mpi(16);
        Run run = sandbox.analyse(program.within(HOSTILE, 1, () -> program.phase(1, 16, true, 2)));
        Path file = sandbox.write(
                "report.html",
                page(
                        run,
                        Optional.of(new SourceFinder(
                                List.of(), List.of(new SourceFinder.Root(sandbox.path("code"), 1)), Progress.NONE))));

        // The sandbox of the browser cannot start for root.
        String dom = Inputs.tool(
                "chromium",
                "--headless",
                "--no-sandbox",
                "--disable-gpu",
                "--disable-background-networking",
                "--no-first-run",
                "--user-data-dir=" + sandbox.path("browser"),
                "--dump-dom",
                file.toUri().toString());

        assertEquals(
                Set.of(
                        "html", "head", "meta", "title", "style", "body", "h1", "h2", "h3", "nav", "a", "p", "table",
                        "tbody", "tr", "th", "td", "svg", "rect", "path", "text", "pre", "mark"),
                Pattern.compile("<([a-z]\\w*)")
                        .matcher(dom)
                        .results()
                        .map(tag -> tag.group(1))
                        .collect(Collectors.toSet()));
        assertTrue(dom.contains("<mark>    2  " + HOSTILE.replace("<", "&lt;").replace(">", "&gt;") + "</mark>"));
        assertEquals(
                Set.of("#"),
                Pattern.compile("href=\"(#|[^:\"]*:?)")
                        .matcher(dom)
                        .results()
                        .map(link -> link.group(1))
                        .collect(Collectors.toSet()));
    }

    @Test
    void aPathInTheTraceBringsNoFileFromOutsideTheSourceFolders() throws IOException {
        Path secret = sandbox.write("elsewhere/secret.c", "password\n");
        Run run = sandbox.analyse(sandbox.build(builder -> {
            for (int rank = 0; rank < 2; rank++) {
                builder.calls()
                        .enter(
                                builder.locations().add(rank, ""),
                                0,
                                builder.definitions().define(Function.named("MPI_Barrier", SourceLine.UNKNOWN)),
                                builder.definitions().define(new SourceLine(secret.toString(), 1)));
                builder.records().collective(rank, 0);
                builder.calls().leaveAll(rank, 9);
            }
        }));
        Files.createDirectory(sandbox.path("code"));

        assertEquals(
                List.of(false, true),
                Stream.of("code", "elsewhere")
                        .map(folder -> Optional.of(new SourceFinder(
                                List.of(), List.of(new SourceFinder.Root(sandbox.path(folder), 1)), Progress.NONE)))
                        .map(finder ->
                                assertDoesNotThrow(() -> page(run, finder)).contains("password"))
                        .toList());
    }
}
