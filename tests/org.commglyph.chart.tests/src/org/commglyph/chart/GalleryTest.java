package org.commglyph.chart;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.display.draw.ImageFormat;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.testing.Mpi;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;

/** Draws the manual's gallery. With -Dgallery=write it replaces the file, and else checks that it is current. */
class GalleryTest extends InSandbox {
    private static final Path FILE = Inputs.ROOT.resolve("docs/images/gallery.svg");
    private static final int RANKS = 16;
    private static final int WIDTH = 250;
    private static final int HEIGHT = 330;
    private static final int PAIRS_IN_A_ROW = 2;

    /** Each rank sends to all its targets at once. */
    private static Mpi atOnce(IntFunction<IntStream> targets) {
        Mpi program = new Mpi(RANKS);
        for (int rank = 0; rank < RANKS; rank++) {
            int self = rank;
            targets.apply(rank).forEach(to -> program.isend(self, to, 0, 1));
            int[] from = IntStream.range(0, RANKS)
                    .filter(other -> targets.apply(other).anyMatch(to -> to == self))
                    .toArray();
            program.await(rank, "MPI_Waitall", 2, from, new int[from.length]);
        }
        return program;
    }

    private static Mpi to(IntUnaryOperator target) {
        return atOnce(rank -> IntStream.of(target.applyAsInt(rank)).filter(other -> other >= 0 && other != rank));
    }

    private static Mpi collective(String name, int groups) {
        Mpi program = new Mpi(RANKS);
        IntStream.range(0, RANKS).forEach(rank -> program.collective(rank, name, 1, rank * groups / RANKS, 0));
        return program;
    }

    private static List<Mpi> programs() {
        Mpi sweep = new Mpi(RANKS);
        Mpi tree = new Mpi(RANKS);
        Mpi butterfly = new Mpi(RANKS);
        for (int rank = 0; rank < RANKS; rank++) {
            sweep.receive(rank, rank % 4 > 0 ? rank - 1 : -1, 0, 2).receive(rank, Math.max(-1, rank - 4), 0, 3);
            sweep.isend(rank, rank % 4 < 3 ? rank + 1 : -1, 0, 1).isend(rank, rank < 12 ? rank + 4 : -1, 0, 1);
        }
        for (int stride : new int[] {1, 2, 4, 8}) {
            butterfly.phase(Mpi.Style.SENDRECV, rank -> rank ^ stride, stride, 2 * stride, 0, 1);
            for (int child = stride; child < RANKS; child += 2 * stride) {
                tree.send(child, child - stride, 0, 1).receive(child - stride, child, 0, 2);
            }
        }
        int[] shuffled = {7, 12, 0, 9, 14, 3, 1, 10, 15, 4, 2, 6, 5, 8, 11, 13};
        return List.of(
                to(Mpi.shift(RANKS, 2, RANKS, false)),
                to(Mpi.shift(RANKS, 1, RANKS, true)),
                to(Mpi.shift(RANKS, 1, 8, true)),
                to(rank -> rank ^ 2),
                atOnce(rank -> IntStream.of(
                                rank - 4, rank % 4 > 0 ? rank - 1 : -1, rank % 4 < 3 ? rank + 1 : -1, rank + 4)
                        .filter(to -> to >= 0 && to < RANKS)),
                to(rank -> (rank + 1) % 4 + (rank / 4 + 1) % 4 * 4),
                to(rank -> rank % 4 * 4 + rank / 4),
                sweep,
                butterfly,
                tree,
                atOnce(rank -> IntStream.range(1, rank == 0 ? RANKS : 0)),
                to(rank -> 0),
                atOnce(rank -> IntStream.range(0, RANKS).filter(other -> other != rank)),
                atOnce(IntStream::of),
                to(rank -> shuffled[rank]),
                collective("MPI_Bcast", 1),
                collective("MPI_Allreduce", 2),
                collective("MPI_Barrier", 1),
                collective("MPI_Neighbor_alltoall", 1),
                collective("MPI_Win_fence", 1));
    }

    @Test
    void theGalleryShowsEveryKindAsItIsDrawnToday() throws IOException {
        List<Mpi> programs = programs();
        StringBuilder svg = new StringBuilder("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\">\n"
                .formatted(2 * PAIRS_IN_A_ROW * WIDTH, programs.size() / PAIRS_IN_A_ROW * HEIGHT));
        Set<Kind> kinds = new HashSet<>(Set.of(Kind.GRID_SHIFT));
        for (int panel = 0; panel < 2 * programs.size(); panel++) {
            Chart chart = new Chart(sandbox.analyse(programs.get(panel / 2).withoutLines()));
            assertEquals(1, chart.run().patterns().all().size());
            kinds.add(chart.run().patterns().all().get(0).formula().kind());
            Picture picture = chart.draw(
                    Frame.of(chart.whole(TimeAxis.LOGICAL), WIDTH, HEIGHT),
                    chart.plain().with(panel % 2 == 0 ? MessageStyle.GLYPHS : MessageStyle.LINES),
                    Progress.NONE);
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            ImageFormat.SVG.write(picture.shapes(), WIDTH, HEIGHT, out);
            svg.append("<g transform=\"translate(%d %d)\">\n"
                            .formatted(panel % (2 * PAIRS_IN_A_ROW) * WIDTH, panel / (2 * PAIRS_IN_A_ROW) * HEIGHT))
                    .append(out.toString(StandardCharsets.UTF_8).replaceFirst("<\\?xml.*?>\\s*", ""))
                    .append("</g>\n");
        }
        String drawn = svg + "</svg>\n";
        assertEquals(Set.of(Kind.values()), kinds);
        if ("write".equals(System.getProperty("gallery"))) {
            Files.writeString(FILE, drawn);
        }
        assertTrue(
                withoutPixels(drawn).equals(withoutPixels(Files.readString(FILE))),
                "the gallery is stale: releng/test plain -Dtest=GalleryTest -Dgallery=write");
    }

    /** Their compression differs between Java versions. */
    private static String withoutPixels(String svg) {
        return svg.replaceAll("base64,[^\"]*", "");
    }
}
