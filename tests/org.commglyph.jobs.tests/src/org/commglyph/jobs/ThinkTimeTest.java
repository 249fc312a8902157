package org.commglyph.jobs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.figure.Figure;
import org.commglyph.jobs.read.Hints;
import org.commglyph.jobs.read.LogSource;
import org.commglyph.jobs.show.Figures;
import org.commglyph.jobs.show.Topic;
import org.commglyph.testing.InSandbox;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;

class ThinkTimeTest extends InSandbox {
    private static final long SECOND = 1_000_000_000;

    /**
     * Ann's first three jobs are 30 s and 60 s apart, so they are one bag: s = 0, w = min(20, 40, 100) - 0 = 20, p =
     * max(120, 340, 150) - 20 = 320, r = 340. Her next is submitted at 400: a think time of 60. That one ends at 700,
     * after her last is submitted at 500: -200. Bob thinks for 1000 - 50 = 950, and the end of that job is unknown.
     *
     * <p>Job by job, Ann's are 30 - 120 = -90, 90 - 340 = -250, 400 - 150 = 250 and -200.
     *
     * <p>By experiment, x at 0 and x at 90 are too far apart, so the bags are her jobs. Taken whole, x lasts from 0 to
     * 700, and y is submitted at 30: -670.
     */
    private static final String TINY = """
            user,submit,start,end,experiment
            ann,90,100,150,x
            bob,10,10,50,x
            ann,0,20,120,x
            ann,30,40,340,y
            ann,400,410,700,x
            bob,1000,1005,Unknown,x
            ann,500,500,510,y
            bob,2000,2000,2001,x
            """;

    private Submissions read(String log, Rules rules) throws IOException {
        return new Submissions(
                new LogSource(sandbox.write("log.csv", log))
                        .read("log", Hints.parse(List.of("experiment=experiment"), "", "", "", false), Progress.NONE),
                rules,
                Progress.NONE);
    }

    private static List<Long> thinkTimes(Submissions log, Reading reading) {
        Bags bags = log.readings().get(reading);
        return IntStream.range(0, bags.count())
                .filter(bags::hasNext)
                .mapToLong(bags::thinkTime)
                .filter(time -> time != Jobs.UNKNOWN)
                .mapToObj(time -> time / SECOND)
                .toList();
    }

    @Test
    void equalCurvesDoNotHideEachOther() throws IOException {
        Study study = Study.of(read(TINY, Rules.USUAL), Selection.ALL, Progress.NONE);
        List<Figure.Block> steps = new Figures(List.of(study, study), Palette.LIGHT)
                .of(Topic.INTERARRIVAL).orElseThrow().blocks().stream()
                        .filter(block -> block.x().length() > 0)
                        .toList();

        assertEquals(2, steps.stream().map(Figure.Block::colour).distinct().count());
        assertEquals(
                steps.size(), steps.stream().map(Figure.Block::x).distinct().count());
    }

    @Test
    void theEquationsOnATinyLog() throws IOException {
        Submissions log = read(TINY, Rules.USUAL);
        Bags bags = log.readings().get(Reading.USER);
        assertEquals(
                List.of(0L, 20 * SECOND, 320 * SECOND, 340 * SECOND),
                List.of(bags.submit(0), bags.waiting(0), bags.processing(0), bags.response(0)));
        assertEquals(List.of(60L, -200L, 950L), thinkTimes(log, Reading.USER));
        assertEquals(List.of(-90L, -250L, 250L, -200L, 950L), thinkTimes(log, Reading.JOB));
        assertEquals(thinkTimes(log, Reading.JOB), thinkTimes(log, Reading.EXPERIMENT));
        assertEquals(List.of(-670L), thinkTimes(read(TINY, Rules.parse("", false, "", "")), Reading.EXPERIMENT));
    }

    @Test
    void eachPairCountsOnceAndBinsGiveTheError() throws IOException {
        Study study = Study.of(read(TINY, Rules.parse("", true, "15min", "1h")), Selection.ALL, Progress.NONE);
        ThinkTimes byUser = study.readings().get(Reading.USER);
        assertEquals(
                List.of(6L, 1L, 1L, 1L, 1L),
                List.of(byUser.bags(), byUser.count(), byUser.negative(), byUser.cutOff(), byUser.unknown()));
        // The one bin has 60 by user, and 250 by experiment.
        assertEquals(190e9, study.errorOf(byUser), 1);
        // Of the gaps 30, 60, 310, 100, 990 and 1000, two are within a minute.
        assertEquals(2 / 6.0, study.quickShare(), 1e-9);
        // The job that still runs has waited, but has no runtime.
        assertEquals(
                (50 + 40 + 100 + 300 + 290 + 10 + 1) / 7.0 * SECOND, study.all().meanRuntime(), 1);
        Study part = Study.of(read(TINY, Rules.USUAL), new Selection(100 * SECOND, 450 * SECOND, 0), Progress.NONE);
        assertEquals(
                List.of(1L, 60e9),
                List.of(part.all().jobs(), part.readings().get(Reading.USER).mean()));
    }

    @Test
    void randomLogsAgreeWithAPlainComputation() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 30; round++) {
            List<long[]> jobs = Stream.generate(() -> new long[] {
                        random.nextInt(3), 1 + random.nextInt(3000), random.nextInt(200), random.nextInt(2)
                    })
                    .limit(1 + random.nextInt(80))
                    .toList();
            Submissions log = read(
                    jobs.stream()
                            .map(job -> "u%d,%d,%2$d,%d,%d\n".formatted(job[0], job[1], job[1] + job[2], job[3]))
                            .collect(Collectors.joining("", "user,submit,start,end,experiment\n", "")),
                    Rules.USUAL);
            for (Reading reading : List.of(Reading.USER, Reading.EXPERIMENT)) {
                // Each bag is a user, a kind, the first and the last submission, and the last end.
                List<long[]> bags = new ArrayList<>();
                for (long[] job : jobs.stream()
                        .sorted(Comparator.<long[]>comparingLong(each -> each[1])
                                .thenComparingLong(each -> each[3] ^ jobs.get(0)[3]))
                        .toList()) {
                    long kind = reading == Reading.USER ? 0 : job[3];
                    long[] bag = bags.stream()
                            .filter(each -> each[0] == job[0] && each[1] == kind && job[1] - each[3] <= 60)
                            .findFirst()
                            .orElseGet(() -> {
                                bags.add(new long[] {job[0], kind, job[1], 0, 0});
                                return bags.get(bags.size() - 1);
                            });
                    bag[3] = job[1];
                    bag[4] = Math.max(bag[4], job[1] + job[2]);
                }
                bags.sort(Comparator.comparingLong(bag -> bag[0]));
                assertEquals(
                        IntStream.range(1, bags.size())
                                .filter(at -> bags.get(at)[0] == bags.get(at - 1)[0])
                                .mapToObj(at -> bags.get(at)[2] - bags.get(at - 1)[4])
                                .sorted()
                                .toList(),
                        thinkTimes(log, reading).stream().sorted().toList());
            }
        }
    }
}
