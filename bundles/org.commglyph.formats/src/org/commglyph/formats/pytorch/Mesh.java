package org.commglyph.formats.pytorch;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.trace.Declared;

/** A job's kinds of parallelism, as axes of its ranks: by what its groups are called, or else by what they do. */
final class Mesh {
    static final String PIPELINE = "pipeline";
    private static final String TENSOR = "tensor";
    private static final String DATA = "data";
    private static final String EXPERT = "expert";
    /** The words of DeviceMesh's users. */
    private static final Map<String, String> SHORT =
            Map.of("tp", TENSOR, "dp", DATA, "fsdp", DATA, "ddp", DATA, "pp", PIPELINE, "cp", "context", "ep", EXPERT);
    /** What the groups do is judged on so many ranks. */
    private static final int SAMPLE = 64;

    /** Ranks in teams of {@code size}, {@code stride} apart. */
    record Line(int stride, int size) {
        static Optional<Line> of(Group group) {
            int[] ranks = group.members;
            return Optional.of(ranks)
                    .filter(any -> ranks.length > 1 && ranks[1] > ranks[0])
                    .map(any -> new Line(ranks[1] - ranks[0], ranks.length))
                    .filter(line ->
                            IntStream.range(0, ranks.length).allMatch(at -> ranks[at] == ranks[0] + at * line.stride));
        }

        int placeOf(int rank) {
            return rank / stride % size;
        }
    }

    /** What is launched in the groups of a line. */
    private static final class Use {
        long launches;
        long allToAlls;
        /** The bytes of all-reduces: in the backward pass, and outside it. */
        long backward;

        long forward;

        boolean isOfExperts(Line line, int ranks) {
            return 2 * allToAlls > launches && line.size < ranks;
        }
    }

    private final int ranks;
    private final Map<Line, String> named = new LinkedHashMap<>();
    private final Set<Line> experts = new LinkedHashSet<>();
    private final Map<Group, String> words = new IdentityHashMap<>();
    /** The fastest first. */
    private final Map<Line, String> axes = new LinkedHashMap<>();

    Mesh(Job job, List<Group> groups) {
        ranks = job.ranks();
        for (Group group : groups) {
            String word = wordOf(group.description);
            Line.of(group)
                    .filter(any -> !word.isEmpty())
                    .ifPresent(
                            line -> named.merge(line, word, (one, other) -> merit(other) > merit(one) ? other : one));
            Line.of(group).filter(any -> word.equals(EXPERT)).ifPresent(experts::add);
        }
        // Messages with no peers may be a pipeline's, along any axis.
        boolean hasPeers = job.launchesOf(job.recorded().findFirst().orElseThrow()).stream()
                .noneMatch(launch -> launch.primitive.isMessage() && launch.partner() == Launch.NONE);
        boolean trains = !named.isEmpty() || hasPeers && job.trains();
        Map<Line, String> all = new LinkedHashMap<>(named);
        infer(job)
                .forEach((line, word) ->
                        all.merge(line, word, (given, inferred) -> merit(given) > 0 ? given : inferred));
        all.keySet().stream().filter(line -> EXPERT.equals(all.get(line))).forEach(experts::add);
        List<Line> chain = chainFrom(1, all, new HashMap<>());
        // A gap is filled only where names or all the groups agree with that.
        if (all.keySet().containsAll(chain)
                ? trains || chain.size() > 1
                : trains && (!named.isEmpty() || chain.containsAll(all.keySet()))) {
            String unjoined =
                    chain.stream().anyMatch(line -> all.getOrDefault(line, "").startsWith(DATA)) ? "other" : DATA;
            chain.forEach(line -> axes.put(line, all.getOrDefault(line, unjoined)));
        }
        groups.forEach(group -> words.put(
                group,
                wordOf(group.description).isEmpty()
                        ? Line.of(group)
                                .map(line -> axes.getOrDefault(line, experts.contains(line) ? EXPERT : ""))
                                .orElse("")
                        : wordOf(group.description)));
    }

    /** "tensor" of TENSOR_MODEL_PARALLEL_GROUP and of mesh_tp; nothing of a group that has no description. */
    private static String wordOf(String description) {
        return Stream.of(description
                        .toLowerCase(Locale.ROOT)
                        .replaceAll(
                                "^(default_pg|undefined|mesh_dim_\\d+)$|^mesh_"
                                        + "|(?<=.)_model(?=_parallel)|_with_cp|_gloo",
                                "")
                        .split("[_ ]"))
                .filter(word -> !word.matches("|parallel|group"))
                .map(word -> SHORT.getOrDefault(word, word))
                .collect(Collectors.joining(" "));
    }

    /** How well a word does as an axis. Experts lie across the others, and a group of several axes is none. */
    private static int merit(String word) {
        return word.matches("tensor|pipeline|context|data( shard| replicate)?")
                ? 2
                : word.equals(EXPERT) || word.matches(".*(\\band\\b|model|expert|embedding|optimizer).*") ? 0 : 1;
    }

    /** The best lines that each begin where the one before ends. Ranks that no group joins are an axis too. */
    private List<Line> chainFrom(int stride, Map<Line, String> all, Map<Integer, List<Line>> known) {
        if (stride < ranks && !known.containsKey(stride)) {
            Stream<Line> gaps = IntStream.concat(all.keySet().stream().mapToInt(Line::stride), IntStream.of(ranks))
                    .filter(next -> next > stride && next % stride == 0)
                    .mapToObj(next -> new Line(stride, next / stride));
            known.put(
                    stride,
                    Stream.concat(all.keySet().stream(), gaps)
                            .filter(line -> line.stride == stride && ranks % ((long) stride * line.size) == 0)
                            .distinct()
                            .map(line -> Stream.concat(
                                            Stream.of(line), chainFrom(stride * line.size, all, known).stream())
                                    .toList())
                            .max(Comparator.comparingInt(chain -> chain.stream()
                                    .mapToInt(line ->
                                            all.containsKey(line) ? 2 * merit(all.getOrDefault(line, "")) - 1 : -1)
                                    .sum()))
                            .orElse(List.of()));
        }
        return known.getOrDefault(stride, List.of());
    }

    private Map<Line, String> infer(Job job) {
        Map<Line, Use> uses = new LinkedHashMap<>();
        Map<Group, Optional<Line>> lines = new IdentityHashMap<>();
        Set<List<Integer>> pairs = new HashSet<>();
        int apart = 1 + (int) job.recorded().count() / SAMPLE;
        int[] recorded = job.recorded().toArray();
        for (int at = 0; at < recorded.length; at += apart) {
            for (Launch launch : job.launchesOf(recorded[at])) {
                if (launch.primitive.isMessage() && launch.partner() >= 0) {
                    pairs.add(launch.channel(recorded[at]).stream()
                            .limit(2)
                            .map(Integer.class::cast)
                            .toList());
                }
                lines.computeIfAbsent(launch.group, Line::of)
                        .filter(any -> launch.primitive.isCollective())
                        .ifPresent(line -> count(launch, uses.computeIfAbsent(line, any -> new Use())));
            }
        }
        Map<Line, String> inferred = new LinkedHashMap<>();
        pipelineOf(pairs).ifPresent(line -> inferred.put(line, PIPELINE));
        // The world is an axis only if no other is, but for experts.
        long others = inferred.size()
                + uses.entrySet().stream()
                        .filter(each -> !each.getValue().isOfExperts(each.getKey(), ranks))
                        .count();
        uses.keySet().removeIf(line -> inferred.containsKey(line) || line.size == ranks && others > 1);
        uses.entrySet().stream()
                .filter(each -> each.getValue().isOfExperts(each.getKey(), ranks))
                .map(Map.Entry::getKey)
                .toList()
                .forEach(line -> {
                    inferred.put(line, EXPERT);
                    uses.remove(line);
                });
        // The busiest of several is for tensors. Those are summed in both passes, and gradients only in the backward
        // one.
        uses.forEach((line, use) -> inferred.put(
                line,
                uses.size() > 1
                                        && uses.values().stream()
                                                .allMatch(other -> other == use || other.launches < use.launches)
                                || use.backward > 0 && 2 * use.forward >= use.backward
                        ? TENSOR
                        : DATA));
        if (named.containsValue(TENSOR)) {
            inferred.values().removeIf(TENSOR::equals);
        }
        return inferred;
    }

    private static void count(Launch launch, Use use) {
        use.launches++;
        use.allToAlls += launch.primitive == Primitive.ALL_TO_ALL ? 1 : 0;
        long summed = launch.primitive == Primitive.ALL_REDUCE ? Math.max(0, launch.bytes) : 0;
        use.backward += Hint.BACKWARD.isIn(launch.hints) ? summed : 0;
        use.forward += Hint.BACKWARD.isIn(launch.hints) ? 0 : summed;
    }

    /** Messages go both ways between neighbours, and perhaps round the ends. */
    private Optional<Line> pipelineOf(Set<List<Integer>> pairs) {
        int stride = pairs.stream()
                .mapToInt(pair -> Math.abs(pair.get(0) - pair.get(1)))
                .filter(distance -> distance > 0)
                .min()
                .orElse(ranks);
        boolean isMutual = pairs.stream().allMatch(pair -> pairs.contains(List.of(pair.get(1), pair.get(0))));
        return IntStream.rangeClosed(2, isMutual ? ranks / stride : 0)
                .filter(size -> ranks % (stride * size) == 0)
                .mapToObj(size -> new Line(stride, size))
                .filter(line -> pairs.stream()
                        .allMatch(pair -> pair.get(0) / (stride * line.size) == pair.get(1) / (stride * line.size)
                                && stepOf(line, pair.get(0), pair.get(1)) != 0))
                .findFirst();
    }

    /** 1 to the next rank of a line and -1 to the one before, also round its ends; else 0. */
    static int stepOf(Line line, int sender, int receiver) {
        int places = line.placeOf(receiver) - line.placeOf(sender);
        return receiver - sender != places * line.stride
                ? 0
                : Math.abs(places) == 1 ? places : Math.abs(places) == line.size - 1 ? -Integer.signum(places) : 0;
    }

    Optional<Line> pipeline() {
        return axes.keySet().stream()
                .filter(line -> PIPELINE.equals(axes.get(line)))
                .findFirst();
    }

    List<Declared.Axis> axes() {
        return axes.entrySet().stream()
                .map(each -> new Declared.Axis(each.getValue(), each.getKey().size))
                .toList();
    }

    /** Those that regroup the ranks of other axes. */
    List<Declared.Axis> across() {
        return experts.stream()
                .filter(line -> !EXPERT.equals(axes.get(line)))
                .map(line -> new Declared.Axis(EXPERT, line.size))
                .toList();
    }

    /** Whether a send of a pipeline is an activation's, or else a gradient's; empty for any other launch. */
    Optional<Boolean> goesForward(int rank, Launch launch) {
        return pipeline()
                .filter(line -> launch.primitive == Primitive.SEND
                        && launch.partner() >= 0
                        && stepOf(line, rank, launch.partner()) != 0)
                .map(line -> Hint.SENDS_ACTIVATION.isIn(launch.hints)
                        || !Hint.SENDS_GRADIENT.isIn(launch.hints) && stepOf(line, rank, launch.partner()) > 0);
    }

    /** What its users call a launch, such as "tensor-parallel all_reduce". */
    String nameOf(int rank, Launch launch) {
        String word = words.getOrDefault(launch.group, launch.group == Group.UNKNOWN && axes.size() == 1 ? DATA : "");
        boolean isSharded = Hint.SHARDED.isIn(launch.hints);
        String subject;
        if (!launch.primitive.isCollective()) {
            subject = goesForward(rank, launch)
                    .map(forward -> forward ? "activation" : "gradient")
                    .orElse("");
        } else if ((word.startsWith(DATA) || isSharded)
                && (launch.primitive == Primitive.REDUCE_SCATTER
                        || launch.primitive == Primitive.ALL_REDUCE && Hint.BACKWARD.isIn(launch.hints))
                && !word.equals(TENSOR)) {
            subject = "gradient";
        } else if (isSharded && launch.primitive == Primitive.ALL_GATHER && !word.equals(TENSOR)) {
            subject = "parameter";
        } else if (launch.group.isDefault() || launch.group == Group.UNKNOWN) {
            subject = "";
        } else {
            subject = SHORT.containsValue(word.substring(word.lastIndexOf(' ') + 1)) || word.equals("model")
                    ? word.replace(' ', '-') + "-parallel"
                    : word;
        }
        return (subject + " " + launch.primitive.word()).strip();
    }
}
