package org.commglyph.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Made dumps of NCCL's: a job of tensor, data and pipeline groups runs until it can go no further. */
class DumpsTest extends InCommand {
    private static final int STEPS = 5;
    /** Its sums are of one number. */
    private static final String WORLD = "default_pg";

    private record Group(String description, List<Integer> ranks) {
        String name() {
            return description + ranks.get(0);
        }
    }

    /** A collective, or with a peer a send or a receive. */
    private record Launch(Group group, String name, int peer) {}

    private final List<List<Launch>> programs = new ArrayList<>();
    private int[] done;

    static LongStream seeds() {
        return LongStream.range(0, 24);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theRankThatStopsIsTheCulprit(long seed) throws IOException {
        Random random = new Random(31 * seed * seed + seed);
        int tensor = 2 + random.nextInt(2);
        int data = 2 + random.nextInt(2);
        int stages = 2 + random.nextInt(3);
        plan(tensor, data, stages);
        int culprit = random.nextInt(programs.size());
        int launches = programs.get(culprit).size() / STEPS;
        advance(culprit, launches + random.nextInt(2 * launches));
        int ahead = random.nextInt(4);
        boolean isBatched = random.nextBoolean();
        int kept = 12 + random.nextInt(40);
        for (int rank = 0; rank < programs.size(); rank++) {
            if (rank != culprit || seed % 3 == 0) {
                sandbox.write("job/rank_" + rank, dump(rank, rank == culprit ? 0 : 1 + ahead, isBatched, kept));
            } else if (seed % 3 == 1) {
                sandbox.write("job/rank_" + rank, "");
            }
        }
        String job = sandbox.path("job").toString();
        JsonObject hang = run("delays", "--json", job).json().getAsJsonObject("hang");
        assertHas("{culprits: [" + culprit + "]}", hang);
        String summary = run(job).out();
        assertTrue(summary.contains("tensor %d × data %d × pipeline %d".formatted(tensor, data, stages)), summary);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aJobThatHasFinishedDoesNotHang(long seed) throws IOException {
        Random random = new Random(31 * seed * seed + seed);
        plan(2, 2, 2 + random.nextInt(3));
        advance(0, Integer.MAX_VALUE);
        for (int rank = 0; rank < programs.size(); rank++) {
            sandbox.write("job/rank_" + rank, dump(rank, 0, seed % 2 == 0, 12 + random.nextInt(40)));
        }
        JsonObject delays =
                run("delays", "--json", sandbox.path("job").toString()).json();
        assertHas("{hang: null, findings: [], damage: []}", delays);
    }

    /** The same entries as in a hang, but written a moment after the last launch. An archive keeps that time. */
    @ParameterizedTest
    @CsvSource({"300, false", "5000, true", "-60000, true"})
    void ranksThatHaveJustLaunchedSomethingAreAtWork(long millis, boolean hangs) throws IOException {
        plan(2, 2, 2);
        advance(3, 9);
        Path archive = sandbox.path("job.tar");
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(Files.newOutputStream(archive))) {
            for (int rank = 0; rank < programs.size(); rank++) {
                Path file = sandbox.write("job/rank_" + rank, dump(rank, rank == 3 ? 0 : 1, false, 100));
                Files.setLastModifiedTime(file, FileTime.fromMillis(1_767_000_000_000L + 50 * done[rank] + millis));
                tar.putArchiveEntry(tar.createArchiveEntry(file, "job/rank_" + rank));
                Files.copy(file, tar);
                tar.closeArchiveEntry();
            }
        }
        for (Path job : List.of(sandbox.path("job"), archive)) {
            JsonElement hang = run("delays", "--json", job.toString()).json().get("hang");
            assertEquals(
                    hangs ? "[3]" : "null",
                    (hang.isJsonNull() ? hang : hang.getAsJsonObject().get("culprits")).toString());
        }
    }

    @Test
    void dumpsThatWereTakenOneAfterAnotherShowNoHang() throws IOException {
        plan(6, 2, 2);
        for (int rank = 0; rank < programs.size(); rank++) {
            advance(0, 1 + 4 * (rank % 6));
            sandbox.write("job/rank_" + rank, dump(rank, 1, false, 100));
        }
        JsonObject delays =
                run("delays", "--json", sandbox.path("job").toString()).json();
        assertHas("{hang: null}", delays);
        assertHas("{kind: 'at-work'}", delays.getAsJsonArray("damage").get(0).getAsJsonObject());
    }

    @Test
    void aRankThatHasLeftOnlyAnEarlierDumpIsStillTheCulprit() throws IOException {
        plan(2, 2, 2);
        advance(3, 5);
        sandbox.write("job/rank_3", dump(3, 0, false, 100));
        advance(3, 21);
        for (int rank : new int[] {0, 1, 2, 4, 5, 6, 7}) {
            sandbox.write("job/rank_" + rank, dump(rank, 1, false, 100));
        }
        assertHas(
                "{culprits: [3]}",
                run("delays", "--json", sandbox.path("job").toString()).json().getAsJsonObject("hang"));
    }

    /** A step has microbatches of layers, and the loss is summed in each step or each tenth. */
    @ParameterizedTest
    @MethodSource("seeds")
    void anIterationIsAStepAndNoLayer(long seed) throws IOException {
        Random random = new Random(31 * seed * seed + seed);
        int layers = List.of(6, 12, 24, 32, 40).get(random.nextInt(5));
        int microbatches = 1 + random.nextInt(2);
        boolean isSharded = random.nextBoolean();
        int logged = random.nextBoolean() ? 1 : 10;
        for (int rank = 0; rank < 4; rank++) {
            Launch sum = new Launch(groupOf("mesh_tp", rank, 1, 2), "all_reduce", -1);
            Group data = groupOf("mesh_dp", rank, 2, 2);
            Launch gather = new Launch(data, "all_gather", -1);
            List<Launch> program = new ArrayList<>();
            for (int step = 0; step < 41; step++) {
                for (int batch = 0; batch < microbatches; batch++) {
                    for (List<Launch> layer : isSharded
                            ? List.of(
                                    List.of(gather, sum), List.of(gather, sum, new Launch(data, "reduce_scatter", -1)))
                            : List.of(List.of(sum), List.of(sum))) {
                        Collections.nCopies(layers, layer).forEach(program::addAll);
                    }
                }
                program.addAll(Collections.nCopies(isSharded ? 0 : 3, new Launch(data, "all_reduce", -1)));
                program.addAll(Collections.nCopies(
                        step % logged == 0 ? 1 : 0, new Launch(groupOf(WORLD, rank, 1, 4), "all_reduce", -1)));
            }
            programs.add(program);
        }
        done = programs.stream().mapToInt(List::size).toArray();
        for (int rank = 0; rank < 4; rank++) {
            sandbox.write("job/rank_" + rank, dump(rank, 0, false, Integer.MAX_VALUE));
        }
        JsonObject main = run("summary", "--json", sandbox.path("job").toString())
                .json()
                .getAsJsonArray("loops")
                .get(0)
                .getAsJsonObject();

        // Only a sum after each step tells a sharded job's microbatches from steps.
        assertEquals(
                isSharded && logged > 1 ? 41 * microbatches : 41,
                main.get("iterations").getAsInt(),
                1,
                List.of(layers, microbatches, logged, isSharded).toString());
    }

    private void plan(int tensor, int data, int stages) {
        int stage = tensor * data;
        for (int rank = 0; rank < stage * stages; rank++) {
            Launch sum = new Launch(groupOf("TENSOR_MODEL_PARALLEL_GROUP", rank, 1, tensor), "all_reduce", -1);
            Group pipeline = groupOf("PIPELINE_MODEL_PARALLEL_GROUP", rank, stage, stages);
            List<Launch> step = List.of(
                    new Launch(pipeline, "recv", rank - stage),
                    sum,
                    new Launch(pipeline, "send", rank + stage),
                    new Launch(pipeline, "recv", rank + stage),
                    sum,
                    new Launch(pipeline, "send", rank - stage),
                    new Launch(groupOf("DATA_PARALLEL_GROUP", rank, tensor, data), "all_reduce", -1));
            programs.add(IntStream.range(0, STEPS * step.size())
                    .mapToObj(at -> step.get(at % step.size()))
                    .filter(launch -> launch.group != pipeline || pipeline.ranks.contains(launch.peer))
                    .toList());
        }
    }

    private static Group groupOf(String description, int rank, int stride, int size) {
        int first = rank - rank / stride % size * stride;
        return new Group(
                description,
                IntStream.range(0, size).mapToObj(at -> first + at * stride).toList());
    }

    /** A launch is done once all its partners have come to theirs. One rank stops after so many. */
    private void advance(int stopping, int after) {
        done = new int[programs.size()];
        for (int pass = 0; pass < 100 * STEPS; pass++) {
            for (int rank = 0; rank < done.length; rank++) {
                if (done[rank] == programs.get(rank).size()) {
                    continue;
                }
                Launch own = programs.get(rank).get(done[rank]);
                List<Integer> all = own.peer < 0 ? own.group.ranks : List.of(rank, own.peer);
                if (all.stream()
                        .allMatch(other -> done[other] < (other == stopping ? after : Integer.MAX_VALUE)
                                && done[other] < programs.get(other).size()
                                && programs.get(other).get(done[other]).group.equals(own.group)
                                && (own.peer < 0
                                        || all.contains(programs.get(other).get(done[other]).peer)))) {
                    all.forEach(other -> done[other]++);
                }
            }
        }
    }

    /** Its host has enqueued some launches that are not done, and its ring has kept the last entries. */
    private String dump(int rank, int unfinished, boolean isBatched, int kept) {
        List<Launch> program = programs.get(rank);
        List<Map<String, Object>> entries = new ArrayList<>();
        Map<Group, Integer> counts = new HashMap<>();
        for (int at = 0; at < Math.min(program.size(), done[rank] + unfinished); at++) {
            Launch launch = program.get(at);
            List<Integer> ranks = launch.group.ranks;
            int number = counts.merge(launch.group, 1, Integer::sum);
            boolean isMessage = launch.peer >= 0;
            String name = isMessage
                    ? launch.name + " " + ranks.indexOf(rank) + (launch.name.equals("send") ? "->" : "<-")
                            + ranks.indexOf(launch.peer)
                    : launch.name;
            for (String each : isMessage && isBatched ? List.of(name, "coalesced") : List.of(name)) {
                boolean isDone = at < done[rank] && !(isMessage && isBatched && each.equals(name));
                entries.add(Map.of(
                        "record_id",
                        entries.size(),
                        "process_group",
                        List.of(launch.group.name(), launch.group.description),
                        "profiling_name",
                        "nccl:" + each,
                        "collective_seq_id",
                        isMessage ? 0 : number,
                        "p2p_seq_id",
                        isMessage ? number : 0,
                        "time_created_ns",
                        1_767_000_000_000_000_000L + 50_000_000L * at,
                        "input_sizes",
                        List.of(List.of(launch.group.description.equals(WORLD) ? 1 : 256)),
                        "input_dtypes",
                        List.of("Float"),
                        "state",
                        isDone ? "completed" : "scheduled",
                        "retired",
                        isDone));
            }
        }
        Map<String, Map<String, String>> groups = program.stream()
                .map(Launch::group)
                .distinct()
                .collect(Collectors.toMap(
                        Group::name, group -> Map.of("desc", group.description, "ranks", group.ranks.toString())));
        return new Gson()
                .toJson(Map.of(
                        "version",
                        "2.10",
                        "pg_config",
                        groups,
                        "entries",
                        entries.subList(Math.max(0, entries.size() - kept), entries.size())));
    }
}
