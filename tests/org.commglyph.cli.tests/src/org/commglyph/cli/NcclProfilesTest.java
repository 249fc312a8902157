package org.commglyph.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.Account;
import org.commglyph.cli.NcclProfiles.Group;
import org.commglyph.testing.Describe;
import org.commglyph.trace.Trace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Made profiles, whose right figures follow from their times. */
class NcclProfilesTest extends InCommand {
    private JsonObject ask(String verb, Path trace) {
        return run(verb, "--json", trace.toString()).json();
    }

    /** Rank 0's sum runs from 600 to 1,500 µs, beside its computing until 1,000. Rank 1 joins at 1,300. */
    private static NcclProfiles overlapping() {
        NcclProfiles job = new NcclProfiles(2);
        for (int rank = 0; rank < 2; rank++) {
            job.compute(rank, "aten::mm", 0, 10, rank == 0 ? 1000 : 1300);
            job.allReduce(rank, job.world, 1, 20, rank == 0 ? 600 : 1300, 1500);
            job.compute(rank, "aten::add_", 40, 1500, 1600);
        }
        return job;
    }

    @Test
    void onlyWhatNoComputingHidesIsLost() throws IOException {
        Path trace = overlapping().write(sandbox, "job");
        JsonObject summary = ask("summary", trace);
        assertHas("{underWayNs: 1100000, exposedNs: 700000}", summary.get("communication"));
        assertHas(
                "{waiting: 300000, moving-data: 400000}",
                summary.getAsJsonArray("phases").get(0).getAsJsonObject().get("accountsNs"));
        assertTrue(run(trace.toString()).out().contains("64% of communication exposed"));
    }

    @Test
    void peersCountWithinTheirGroups() throws IOException {
        NcclProfiles job = new NcclProfiles(5);
        for (Group group : List.of(job.group("undefined", 0, 1, 4), job.group("undefined", 2, 3))) {
            int sender = group.ranks()[group.ranks().length - 1];
            job.message(sender, group, true, group.ranks()[0], 0, 300, 400);
            job.message(group.ranks()[0], group, false, sender, 0, 100, 410);
        }
        job.compute(1, "aten::mm", 0, 10, 400);
        Trace trace = sandbox.open(job.write(sandbox, "job"));
        assertEquals(Set.of("4@300000>0@410000", "3@300000>2@410000"), Set.copyOf(Describe.messages(trace)));
        assertEquals(NcclProfiles.BYTES, trace.messages().bytes(0));
    }

    @Test
    void aBatchesMembersTakeTheTimesOfItsKernel() throws IOException {
        NcclProfiles job = new NcclProfiles(6);
        for (int rank = 0; rank < 6; rank++) {
            for (int turn = 0; turn < 3; turn++) {
                job.batch(
                        rank, job.world, (rank + 1) % 6, (rank + 5) % 6, 50 * turn, 200 + 300 * turn, 400 + 300 * turn);
            }
        }
        Trace trace = sandbox.open(job.write(sandbox, "job"));
        assertEquals(List.of("Ring +1 x3"), Describe.patterns(sandbox.analyse(trace)));
        assertTrue(Describe.messages(trace).contains("5@500000>0@700000"));
        assertEquals(Map.of(), Describe.damage(trace));
    }

    @Test
    void sequenceNumbersMatchProfilesThatBeginAtOtherCollectives() throws IOException {
        NcclProfiles job = new NcclProfiles(2);
        for (int rank = 0; rank < 2; rank++) {
            for (int turn = rank; turn < 4; turn++) {
                long joins = 1000L * turn + (turn == 2 && rank == 1 ? 800 : 100);
                job.allReduce(rank, job.world, 40 + turn, 1000L * turn, joins, 1000L * turn + 900);
            }
        }
        assertEquals(
                700_000,
                sandbox.delays(sandbox.analyse(sandbox.open(job.write(sandbox, "job"))))
                        .accounts()
                        .orElseThrow()
                        .of(Account.WAITING));
    }

    /** Its delay holds up its tensor group, and through their data groups the others. */
    @ParameterizedTest
    @CsvSource({"0, 11", "3, 13", "5, 12", "6, 15"})
    void aStragglerIsFollowedAcrossGroups(int late, int step) throws IOException {
        NcclProfiles job = new NcclProfiles(8);
        List<Group> tensor = IntStream.range(0, 4)
                .mapToObj(at -> job.group("mesh_tp", 2 * at, 2 * at + 1))
                .toList();
        List<Group> data = List.of(job.group("mesh_dp", 0, 2, 4, 6), job.group("mesh_dp", 1, 3, 5, 7));
        long[] clocks = new long[8];
        for (int number = 10; number < 16; number++) {
            long[] begun = clocks.clone();
            for (List<Group> groups : List.of(tensor, data)) {
                for (int rank = 0; rank < 8; rank++) {
                    long length = groups == tensor && rank == late && number == step ? 30_000 : 2000;
                    job.compute(rank, "aten::mm", clocks[rank], clocks[rank] + 10, clocks[rank] + length);
                    clocks[rank] += length;
                }
                for (Group group : groups) {
                    long end = 100
                            + IntStream.of(group.ranks())
                                    .mapToLong(rank -> clocks[rank])
                                    .max()
                                    .orElseThrow();
                    for (int rank : group.ranks()) {
                        job.allReduce(rank, group, number, clocks[rank] - 20, clocks[rank], end);
                        clocks[rank] = end;
                    }
                }
            }
            for (int rank = 0; rank < 8; rank++) {
                job.step(rank, number, begun[rank], clocks[rank]);
            }
        }
        JsonObject summary = ask("summary", job.write(sandbox, "job"));
        assertHas("{label: 'tensor 2 × data 4'}", summary.get("layout"));
        JsonObject first = summary.getAsJsonArray("findings").get(0).getAsJsonObject();
        // Each of the seven others waits 28 ms.
        assertHas("{kind: delay, rank: " + late + ", costNs: 196000000}", first);
        assertTrue(first.get("text").getAsString().contains("iteration " + step), first.toString());
    }

    @Test
    void whatKinetoWroteAmissGivesTheSameFigures() throws IOException {
        JsonObject clean = ask("summary", overlapping().write(sandbox, "clean"));
        List<UnaryOperator<String>> habits = List.of(
                text -> text.replace("sgemm", "sgemm<\"a\", \"b\">"),
                text -> text.replace("Description\": \"default_pg\"", "Description\": "),
                text -> text.replace(".000", ""),
                text -> text.replaceAll("(: \\d+),", "$1.0,"),
                text -> text.replace("\"ts\": ", "\"ts\": 175930007").replaceFirst("\"baseTime\\w+\": \\d+,", ""),
                text -> text.replaceFirst("(?s)(\"distributedInfo\".*),\\s*(\"traceEvents\".*)}", "$2, $1}"),
                text -> "\ufeff" + text.replace("\n", "\r\n"));
        for (int habit = 0; habit < habits.size(); habit++) {
            JsonObject summary = ask("summary", overlapping().write(sandbox, "habit" + habit, habits.get(habit)));
            for (String field : List.of("communication", "operations", "damage")) {
                assertEquals(clean.get(field), summary.get(field), "habit " + habit);
            }
        }
    }

    @Test
    void whatIsMissingIsSaid() throws IOException {
        Path cut = overlapping().write(sandbox, "cut", text -> text.substring(0, text.length() - 30));
        assertEquals(Map.of("cut-short", 2L), Describe.damage(sandbox.open(cut)));
        Path lone = overlapping().write(sandbox, "lone");
        Files.delete(lone.resolve(NcclProfiles.fileOf(0)));
        assertEquals(1, Describe.damage(sandbox.open(lone)).get("missing-rank"));
        assertEquals(2, sandbox.open(lone).ranks());
        Path host = overlapping().write(sandbox, "host", text -> text.replace("\"kernel\"", "\"other\""));
        assertTrue(run("info", host.toString()).err().contains("ProfilerActivity.CUDA"));
    }

    @Test
    void ofSeveralCyclesTheLastOrTheNamedOneOpens() throws IOException {
        Path folder = overlapping().write(sandbox, "job");
        NcclProfiles later = new NcclProfiles(2);
        for (int rank = 0; rank < 2; rank++) {
            later.allReduce(rank, later.world, 9, 50_000, 50_020, 50_300);
        }
        Path other = later.write(sandbox, "later");
        for (int rank = 0; rank < 2; rank++) {
            Files.move(other.resolve(NcclProfiles.fileOf(rank)), folder.resolve("a" + rank + ".json"));
        }
        assertHas("{durationNs: 300000}", ask("info", folder));
        assertHas("{durationNs: 1600000}", ask("info", folder.resolve(NcclProfiles.fileOf(1))));
        assertEquals(Map.of("other-cycle", 2L), Describe.damage(sandbox.open(folder)));
    }
}
