package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.testing.Sandbox;

/** Profiles of a made-up job on GPUs, laid out as PyTorch's source writes them. Times are microseconds. */
final class NcclProfiles {
    /** Each launch has 256 floats. */
    static final int BYTES = 1024;

    private static final int BEGINNING = 1_000_000;
    private static final int HOST = 100;

    record Group(String name, String description, int... ranks) {
        int placeOf(int rank) {
            return Arrays.binarySearch(ranks, rank);
        }
    }

    final Group world;
    private final List<Group> groups = new ArrayList<>();
    private final List<List<String>> events = new ArrayList<>();
    private int correlation;

    NcclProfiles(int ranks) {
        IntStream.range(0, ranks).forEach(rank -> events.add(new ArrayList<>()));
        world = group("default_pg", IntStream.range(0, ranks).toArray());
    }

    Group group(String description, int... ranks) {
        groups.add(new Group(String.valueOf(groups.size()), description, ranks));
        return groups.get(groups.size() - 1);
    }

    void step(int rank, int number, long from, long to) {
        slice(rank, "user_annotation", "ProfilerStep#" + number, HOST, from, to, "");
    }

    /** An operator that takes 10 µs of the host, and its kernel. */
    void compute(int rank, String operator, long launched, long from, long to) {
        slice(rank, "cpu_op", operator, HOST, launched, launched + 10, "");
        kernel(rank, "sgemm", 7, launched + 2, from, to, "");
    }

    void allReduce(int rank, Group group, int number, long launched, long from, long to) {
        String facts = facts("allreduce", group) + ", \"Seq\": " + number;
        enqueue(rank, "allreduce_", "all_reduce", facts + ", \"Rank\": " + group.placeOf(rank), launched);
        kernel(rank, "ncclDevKernel_AllReduce_Sum_f32_RING_LL(ncclDevComm*)", 20, launched + 4, from, to, ", " + facts);
    }

    /** A send or a receive with a kernel of its own. */
    void message(int rank, Group group, boolean sends, int peer, long launched, long from, long to) {
        member(rank, group, sends, peer, launched);
        kernel(
                rank,
                "ncclDevKernel_SendRecv",
                24,
                launched + 4,
                from,
                to,
                ", " + facts(sends ? "send" : "recv", group));
    }

    /** As batch_isend_irecv. Its kernel is launched after its members, and says nothing of them. */
    void batch(int rank, Group group, int receiver, int sender, long launched, long from, long to) {
        member(rank, group, true, receiver, launched);
        member(rank, group, false, sender, launched + 10);
        slice(rank, "user_annotation", "nccl:coalesced", HOST, launched + 20, launched + 28, "");
        kernel(rank, "ncclDevKernel_SendRecv", 24, launched + 22, from, to, "");
    }

    private void member(int rank, Group group, boolean sends, int peer, long launched) {
        enqueue(
                rank,
                sends ? "send" : "recv_",
                (sends ? "send %d->%d" : "recv %d<-%d").formatted(group.placeOf(rank), group.placeOf(peer)),
                facts(sends ? "send" : "recv", group) + ", \"Rank\": " + group.placeOf(peer),
                launched);
    }

    private static String facts(String name, Group group) {
        String form = """
                "Collective name": "%s", "In msg nelems": 256, "Out msg nelems": 256, "dtype": "Float",
                "Group size": %d, "Process Group Name": "%s", "Process Group Description": "%s"
                """;
        return form.formatted(name, group.ranks.length, group.name, group.description)
                .strip();
    }

    private void enqueue(int rank, String operator, String annotation, String facts, long launched) {
        slice(rank, "cpu_op", "c10d::" + operator, HOST, launched, launched + 10, "");
        slice(rank, "cpu_op", "record_param_comms", HOST, launched + 1, launched + 9, facts);
        slice(rank, "user_annotation", "nccl:" + annotation, HOST, launched + 2, launched + 8, "");
    }

    private void kernel(int rank, String name, int stream, long launched, long from, long to, String facts) {
        String link = "\"correlation\": " + ++correlation;
        slice(rank, "cuda_runtime", "cudaLaunchKernel", HOST, launched, launched + 2, link);
        slice(rank, "kernel", name, stream, from, to, link + facts);
        slice(rank, "gpu_user_annotation", "nccl:all_reduce", stream, from, to, "");
    }

    private void slice(int rank, String category, String name, int thread, long from, long to, String arguments) {
        events.get(rank).add(0, """
                {"ph": "X", "cat": "%s", "name": "%s", "pid": %d, "tid": %d, "ts": %d.000, "dur": %d.000,
                 "args": {%s}}""".formatted(
                        category, name, thread == HOST ? HOST : 0, thread, BEGINNING + from, to - from, arguments));
    }

    Path write(Sandbox sandbox, String folder) throws IOException {
        return write(sandbox, folder, UnaryOperator.identity());
    }

    /** The files have the stock handler's names, with no rank. */
    Path write(Sandbox sandbox, String folder, UnaryOperator<String> change) throws IOException {
        for (int rank = 0; rank < events.size(); rank++) {
            sandbox.write(folder + "/" + fileOf(rank), change.apply(textOf(rank)));
        }
        return sandbox.path(folder);
    }

    static String fileOf(int rank) {
        return "node_" + (9000 - rank) + ".1767000000.pt.trace.json";
    }

    private String textOf(int rank) {
        return """
                {"schemaVersion": 1, "baseTimeNanoseconds": 1759300074000000000,
                 "distributedInfo": {"backend": "nccl", "rank": %d, "world_size": %d, "pg_config": [%s]},
                 "traceEvents": [%s]}""".formatted(
                        rank,
                        events.size(),
                        groups.stream()
                                .filter(group -> group.placeOf(rank) >= 0)
                                .map(group -> "{\"pg_name\": \"%s\", \"pg_desc\": \"%s\", \"ranks\": %s}"
                                        .formatted(group.name, group.description, Arrays.toString(group.ranks)))
                                .collect(Collectors.joining(", ")),
                        String.join(",\n", events.get(rank)));
    }
}
