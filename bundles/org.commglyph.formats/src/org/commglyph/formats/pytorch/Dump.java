package org.commglyph.formats.pytorch;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.lang3.StringUtils;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Interned;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;

/** What one rank's flight recorder has kept. Its entries lie outside the heap, since a job may have millions. */
final class Dump {
    private static final int MOST_FRAMES = 256;
    /** A rank that has launched nothing for less than so many nanoseconds is not stuck. */
    private static final long SHORTEST_SILENCE = 1_000_000_000;

    /** Nor is it within twice a gap between its launches that it has had so often, up to less than any timeout. */
    private static final int RECURRING = 3;

    private static final long LONGEST_SILENCE = 5 * SHORTEST_SILENCE;

    /** Of an entry: its primitive, time, group, number, peer, size, hints, frames and state. */
    private static final int FIELDS = 9;

    /** Whether its first entry is the rank's first. */
    final boolean reachesBack;
    /** How many ranks the job has at least, by what gloo lists as a group with no name. */
    final int ranks;
    /** Whether its file was written too soon after its last launch for a hang. Only the file's time tells that. */
    final boolean isAtWork;

    /** For some groups the number of the last collective that is done, or of the last send or receive. */
    final Map<Group, Long> completed = new IdentityHashMap<>();

    private final Interned<Group> groups = new Interned<>();
    private final Interned<List<CallSite>> stacks = new Interned<>();
    private final LongColumn entries;

    /** {@code written} is in nanoseconds since 1970. */
    Dump(Tree file, long written, int rank, Groups ofJob, Labels labels, Scratch scratch) {
        List<Tree> all = file.get("entries").items();
        Tree configs = file.get("pg_config");
        Map<String, Group> byName = new HashMap<>();
        configs.fields().forEach((name, config) -> {
            if (!name.isEmpty()) {
                byName.put(
                        name,
                        ofJob.of(name, config.get("desc").text(), config.isList() ? config : config.get("ranks")));
            }
        });
        ranks = StringUtils.countMatches(configs.get("").get("ranks").text(), ',') + 1;
        reachesBack = !all.isEmpty() && all.get(0).get("record_id").number(0) == 0;
        Map<String, Group> byId = new HashMap<>();
        List<Launch> launches = new ArrayList<>();
        Map<String, Optional<Primitive>> primitives = new HashMap<>();
        for (Tree entry : all) {
            Tree named = entry.get("process_group");
            String name = (named.isList() ? named.get(0) : entry.get("pg_id")).text();
            Group group = byName.computeIfAbsent(
                    name, any -> ofJob.of(name, named.get(1).text(), new int[0]));
            byId.put(entry.get("pg_id").text(), group);
            Primitive primitive = primitives
                    .computeIfAbsent(entry.get("profiling_name").text(), Primitive::of)
                    .orElse(Primitive.SEND_RECV);
            launches.add(launchOf(entry, primitive, group, labels));
        }
        byId.values().forEach(group -> ofJob.noteUser(group, rank));
        readStatus(file.get("pg_status"), byName, byId);
        settle(all, launches);
        isAtWork = isAtWork(
                launches.stream().mapToLong(launch -> launch.launched).sorted().toArray(), written);
        entries = scratch.longs();
        launches.stream()
                .filter(launch -> launch.primitive != Primitive.SEND_RECV)
                .forEach(this::keep);
    }

    private static boolean isAtWork(long[] launched, long written) {
        long[] gaps = IntStream.range(1, launched.length)
                .mapToLong(at -> launched[at] - launched[at - 1])
                .sorted()
                .toArray();
        long usual = gaps.length < RECURRING ? 0 : 2 * gaps[gaps.length - RECURRING];
        // A file system or an archive may keep only whole seconds.
        return launched.length > 0
                && written > launched[launched.length - 1] - 2 * SHORTEST_SILENCE
                && written - launched[launched.length - 1]
                        < Math.max(SHORTEST_SILENCE, Math.min(LONGEST_SILENCE, usual));
    }

    private static Launch launchOf(Tree entry, Primitive primitive, Group group, Labels labels) {
        long time = Math.max(
                0, Math.min(TraceBuilder.MAX_TIME, entry.get("time_created_ns").number(0)));
        String name = entry.get("profiling_name").text();
        Launch launch = new Launch(primitive, time, time);
        launch.group = group;
        launch.number = entry.get(primitive.isMessage() ? "p2p_seq_id" : "collective_seq_id")
                .number(entry.get("seq_id").number(Launch.NONE));
        launch.place = primitive.isMessage() ? Arguments.placeIn(name) : Launch.NONE;
        launch.bytes = Tensors.bytesOf(entry.get("input_sizes"), entry.get("input_dtypes"));
        // Gloo keeps no state, and NCCL also retires what has timed out.
        launch.isUnfinished = name.startsWith("gloo")
                ? !entry.get("retired").isTrue()
                : !entry.get("state").text().equals("completed");
        List<Tree> frames = entry.get("frames").items();
        launch.frames = new ArrayList<>();
        for (int at = Math.min(MOST_FRAMES, frames.size()) - 1; at >= 0; at--) {
            Labels.Frame frame = labels.frameOf(
                    frames.get(at).get("name").text(),
                    frames.get(at).get("filename").text(),
                    (int) frames.get(at).get("line").number(0));
            frame.site().ifPresent(launch.frames::add);
            launch.hints |= frame.hints();
        }
        return launch;
    }

    /**
     * The status goes by the rank's own ids. Where all its groups have one, both count in the order in which those were
     * made.
     */
    private void readStatus(Tree status, Map<String, Group> byName, Map<String, Group> byId) {
        Comparator<String> inTurn = Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());
        List<String> ids = status.fields().keySet().stream().sorted(inTurn).toList();
        List<String> names = byName.keySet().stream().sorted(inTurn).toList();
        Map<String, Group> guessed = new HashMap<>();
        for (int at = 0; at < ids.size() && ids.size() == names.size() && StringUtils.isNumeric(names.get(at)); at++) {
            guessed.put(ids.get(at), byName.getOrDefault(names.get(at), Group.UNKNOWN));
        }
        (guessed.size() == ids.size() && guessed.entrySet().containsAll(byId.entrySet()) ? guessed : byId)
                .forEach((id, group) -> completed.put(
                        group, status.get(id).get("last_completed_collective").number(Launch.NONE)));
    }

    /**
     * The members of a batch are never marked as done: only its closing entry is. A dump may lack all that is done, and
     * then has gaps among its ids.
     */
    private void settle(List<Tree> all, List<Launch> launches) {
        boolean isPassed = false;
        Optional<Launch> closing = Optional.empty();
        Set<Group> finished = new HashSet<>();
        long doneBatch = Launch.NONE;
        for (int at = all.size() - 1; at >= 0; at--) {
            Launch launch = launches.get(at);
            boolean beforeGap = at + 1 < all.size()
                    && all.get(at + 1).get("record_id").number(0)
                            > all.get(at).get("record_id").number(0) + 1;
            List<Object> numbers = numbersOf(all.get(at));
            boolean isMember = closing.isPresent()
                    && closing.get().group == launch.group
                    && numbers.equals(numbersOf(all.get(at + 1)));
            if (isMember) {
                launch.isUnfinished = closing.get().isUnfinished;
            } else {
                closing = Optional.of(launch).filter(any -> launch.primitive == Primitive.SEND_RECV);
            }
            if (launch.primitive.isMessage()
                    && !isMember
                    && (beforeGap || launch.number == doneBatch)
                    && launch.number <= completed.getOrDefault(launch.group, (long) Launch.NONE)) {
                launch.isUnfinished = false;
                doneBatch = launch.number;
            }
            // NCCL runs a group's collectives in their order.
            if (launch.primitive.isCollective()
                    && all.get(at).get("profiling_name").text().startsWith("nccl")) {
                launch.isUnfinished &= !finished.contains(launch.group);
                if (!launch.isUnfinished) {
                    finished.add(launch.group);
                }
            }
            isPassed |= beforeGap || !launch.isUnfinished;
            launch.isPassed = isPassed;
        }
    }

    private static List<Object> numbersOf(Tree entry) {
        return List.of(
                entry.get("collective_seq_id").number(0),
                entry.get("p2p_seq_id").number(0),
                entry.get("seq_id").number(0));
    }

    private void keep(Launch launch) {
        LongStream.of(
                        launch.primitive.ordinal(),
                        launch.launched,
                        groups.idOf(launch.group),
                        launch.number,
                        launch.place,
                        launch.bytes,
                        launch.hints,
                        stacks.idOf(launch.frames),
                        launch.isUnfinished ? launch.isPassed ? 2 : 1 : 0)
                .forEach(entries::add);
    }

    int size() {
        return entries.size() / FIELDS;
    }

    /** In their order. They are made anew each time. */
    List<Launch> launches() {
        List<Launch> launches = new ArrayList<>(size());
        long time = 0;
        for (int at = 0; at < entries.size(); at += FIELDS) {
            // Threads may take their times and their places in another order.
            time = Math.max(time, entries.get(at + 1));
            Launch launch = new Launch(Primitive.ALL.get((int) entries.get(at)), time, time);
            launch.group = groups.values().get((int) entries.get(at + 2));
            launch.number = entries.get(at + 3);
            launch.place = (int) entries.get(at + 4);
            launch.bytes = entries.get(at + 5);
            launch.hints = (int) entries.get(at + 6);
            launch.frames = stacks.values().get((int) entries.get(at + 7));
            launch.isUnfinished = entries.get(at + 8) > 0;
            launch.isPassed = entries.get(at + 8) > 1;
            launches.add(launch);
        }
        return launches;
    }
}
