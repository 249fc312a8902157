package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.report.plot.Statistic;
import org.commglyph.tmf.Stage;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Display;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.ui.PartInitException;
import org.junit.jupiter.api.Test;

/** No test, but the workbench's part of releng/bench: opens a trace, pans and zooms at random, and writes the times. */
class FrameBench extends InWorkbench {
    private static final int INPUTS = 300;

    private final List<Long> pauses = new ArrayList<>();
    private long lastBeat;
    private long painted;

    private void beat() {
        pauses.add(System.nanoTime() - lastBeat);
        lastBeat = System.nanoTime();
        Display.getCurrent().timerExec(2, this::beat);
    }

    private static double millis(List<Long> nanos, double share) {
        return nanos.stream().sorted().toList().get((int) (share * (nanos.size() - 1))) / 1e6;
    }

    /** Zooms wander between the whole run and single events. */
    private static void input(Random random) {
        int notch = random.nextInt(20) < 11 ? 3 : -3;
        int[] keys = {SWT.MOD1, SWT.MOD1, SWT.MOD1 | SWT.SHIFT, SWT.MOD1 | SWT.SHIFT, SWT.SHIFT, 0};
        mouse(
                SWT.MouseVerticalWheel,
                100 + random.nextInt(1400),
                100 + random.nextInt(600),
                notch,
                keys[random.nextInt(keys.length)]);
    }

    @Test
    void measure() throws IOException, PartInitException {
        long start = System.nanoTime();
        ITmfTrace trace = start(Path.of(System.getProperty("commglyph.trace")));
        until("the calls show", () -> view().chart().isPresent());
        double firstPicture = (System.nanoTime() - start) / 1e9;
        until("the analysis ends", () -> !(analysis(trace).stage() instanceof Stage.Working));
        assertTrue(
                analysis(trace).stage() instanceof Stage.Ready,
                analysis(trace).stage().toString());
        double open = (System.nanoTime() - start) / 1e9;
        page().activate(view());
        page().toggleZoom(page().getReference(view()));
        picture();
        Point frame = canvas().getShell().getSize();
        canvas().getShell().setSize(frame.x + 1600 - canvas().getSize().x, frame.y + 1000 - canvas().getSize().y);
        picture();
        until("the summaries are made", () -> Job.getJobManager().isIdle());
        screenshot("bench");
        canvas().addListener(SWT.Paint, event -> painted = System.nanoTime());
        lastBeat = System.nanoTime();
        beat();
        List<Long> answers = new ArrayList<>();
        List<Long> exact = new ArrayList<>();
        Random random = new Random(1);
        while (answers.size() < INPUTS) {
            if (answers.size() % 150 == 0) {
                view().setAxis(TimeAxis.values()[answers.size() / 150]);
                key(SWT.HOME);
                picture();
            }
            Viewport before = canvas().viewport();
            long sent = System.nanoTime();
            do {
                input(random);
            } while (canvas().viewport().equals(before));
            answers.add(nextPaint(sent) - sent);
            picture();
            exact.add(nextPaint(System.nanoTime()) - sent);
        }
        Files.writeString(
                OUT.resolve("frames.txt"),
                String.format(
                        Locale.ROOT,
                        "%.1f %.1f %.0f %.0f %.0f %.0f %dx%d%n",
                        firstPicture,
                        open,
                        millis(answers, 0.95),
                        millis(exact, 0.95),
                        millis(exact, 1),
                        millis(pauses, 1),
                        canvas().getSize().x,
                        canvas().getSize().y));
        page().toggleZoom(page().getReference(view()));
        measureStatistics(trace);
    }

    /** From a window's signal to its painted figure, while the timeline follows too. Windows have most of the run. */
    private static void measureStatistics(ITmfTrace trace) throws IOException, PartInitException {
        key(SWT.HOME);
        picture();
        long opened = System.nanoTime();
        Statistics.open();
        List<String> lines =
                new ArrayList<>(List.of("Opening the view, once | | " + (System.nanoTime() - opened) / 1_000_000));

        boolean hasCounters = view().exploration()
                .ask(explorer -> explorer.chart().run().trace().samples().count() > 0)
                .orElseThrow();
        for (Statistic statistic :
                EnumSet.range(Statistic.FUNCTIONS, hasCounters ? Statistic.SCATTER : Statistic.OUTLIERS)) {
            Statistics.choose(statistic.label());
            for (String measure : statistic == Statistic.MATRIX ? List.of("messages", "waiting") : List.of("")) {
                Stream.of(measure).filter(named -> !named.isEmpty()).forEach(Statistics::choose);
                lines.add((statistic.label() + " " + measure).strip() + " | " + followWindows(trace, TimeAxis.LOGICAL)
                        + " | " + followWindows(trace, TimeAxis.PHYSICAL));
                screenshot("bench-" + statistic.id() + measure);
            }
        }
        Files.write(OUT.resolve("statistics.txt"), lines);
    }

    /** The median and the slowest. */
    private static String followWindows(ITmfTrace trace, TimeAxis axis) {
        Statistics.after(() -> view().setAxis(axis));
        long start = trace.getStartTime().toNanos();
        long length = trace.getEndTime().toNanos() - start;
        List<Long> nanos = new ArrayList<>();
        for (int turn = 1; turn <= 5; turn++) {
            picture();
            long sent = System.nanoTime();
            Statistics.setWindow(trace, start + length * turn / 100, start + length);
            Statistics.canvas().update();
            nanos.add(System.nanoTime() - sent);
        }
        return String.format(Locale.ROOT, "%.0f, %.0f", millis(nanos, 0.5), millis(nanos, 1));
    }

    private long nextPaint(long after) {
        canvas().redraw();
        while (painted < after) {
            Display.getCurrent().readAndDispatch();
        }
        return painted;
    }
}
