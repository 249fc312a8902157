package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.patterns.Sources;
import org.commglyph.order.steps.Collectives;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Purpose;
import org.commglyph.trace.Role;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/** Gives every message and collective its {@link Operation}, and sums up each. */
final class OperationFinder {
    private static final int NONE = Ownership.NONE;

    private final Run run;
    private final Actions actions;
    private final Pieces pieces;
    private final Optional<ProcessGrid> grid;
    private final int[] collectiveAround;
    private final Ownership ownership;
    private final List<Draft> drafts = new ArrayList<>();

    final List<Operation> operations;

    /** A few ranks that can each stand for all, the best first; none if nothing happens twice. */
    final int[] witnesses;

    /** An operation that is being summed up. */
    private static final class Draft {
        final OperationKind kind;
        final String name;
        final String detail;
        final Map<Integer, Pattern> patterns = new TreeMap<>();
        final IntSet paths = new IntOpenHashSet();
        final VolumeSum volume = new VolumeSum();

        /** The rank whose acts count how often it happens, and the sampled ranks that send about as often. */
        int witness = NONE;

        final BitSet busiest = new BitSet();

        int levels = 1;
        Optional<Operation.Reach> reach = Optional.empty();
        int lap;

        Draft(OperationKind kind, String name, String detail) {
            this.kind = kind;
            this.name = name;
            this.detail = detail;
        }
    }

    OperationFinder(Pieces pieces, ProcessGrid.Seating seating, Ownership ownership, Progress progress) {
        this.ownership = ownership;
        this.pieces = pieces;
        run = pieces.run;
        actions = run.trace().actions();
        collectiveAround = collectivesAround(run.trace().definitions());
        ownership.ofPiece.allocate(pieces.all.size());
        ownership.ofPattern.allocate(run.patterns().all().size());
        ownership.ofCollective.allocate(actions.collectives());
        Map<Boolean, List<Pieces.Piece>> byMpi = pieces.all.stream()
                .collect(Collectors.partitioningBy(piece -> collectiveAround[piece.path] != Definitions.NONE));
        List<Pieces.Piece> own = byMpi.getOrDefault(false, List.of());
        Naming naming = new Naming(
                pieces,
                own.stream().filter(piece -> piece.purpose == Purpose.PROGRAM).toList(),
                seating,
                progress.between(0, 0.2));
        ProcessGrids grids = new ProcessGrids(run, naming, seating);
        grid = grids.main;
        naming.namesOn(grid, grids.others).forEach(named -> add(named, grids.of(named)));
        addOfRuntime(own, Purpose::reduces, OperationKind.REDUCTION);
        addOfRuntime(own, Purpose::broadcasts, OperationKind.BROADCAST);

        addCollectives();
        byMpi.getOrDefault(true, List.of()).forEach(this::addInner);
        sumVolumes(progress.between(0.2, 1));
        witnesses = new Witnesses(actions, ownership::ofAction, operation -> drafts.get(operation).kind, recurring())
                .among(IntStream.of(pieces.sample).filter(seating::has).toArray());
        drafts.forEach(draft -> draft.witness =
                IntStream.of(witnesses).filter(draft.busiest::get).findFirst().orElse(draft.busiest.nextSetBit(0)));
        Map<Integer, IntArrayList> steps = stepsOnWitnesses();
        operations = IntStream.range(0, drafts.size())
                .mapToObj(index -> finish(index, steps.getOrDefault(index, new IntArrayList())))
                .toList();
    }

    /** For each path, the innermost collective call on it, or NONE. */
    private static int[] collectivesAround(Definitions definitions) {
        int[] around = new int[definitions.pathCount()];
        for (int path = 1; path < around.length; path++) {
            around[path] = definitions.roleOf(path) == Role.COLLECTIVE ? path : around[definitions.parent(path)];
        }
        return around;
    }

    private void add(Named named, Optional<ProcessGrid> on) {
        Draft draft = new Draft(named.kind(), named.name(), named.detail());
        drafts.add(draft);
        draft.lap = named.name().equals(ByHand.RING_GATHER)
                ? named.sends().lines().size() - 1
                : named.kind() == OperationKind.PIPELINE ? 1 : 0;
        on.filter(any -> named.kind() == OperationKind.HALO)
                .map(known -> new OnGrid(named.sends(), known))
                .ifPresent(halo -> {
                    draft.levels = halo.levels();
                    draft.reach = Optional.of(Operation.Reach.of(halo.grid.grid(), halo.directions()));
                });
        named.sends().pieces.forEach(piece -> {
            give(piece, drafts.size() - 1);
            draft.paths.add(piece.path);
        });
        if (named.kind() != OperationKind.WAVEFRONT || named.sends().shareOf(Kind.IRREGULAR) > Threshold.GOOD_PART) {
            Map<Integer, Long> sends =
                    named.sends().sends().collect(Collectors.groupingBy(Sends.End::rank, Collectors.counting()));
            long most = sends.values().stream().reduce(0L, Math::max);
            sends.forEach((rank, count) ->
                    draft.busiest.set(rank, count == most || named.kind().isRooted() && 2 * count > most));
        }
    }

    /** Charm++ has collectives of its own. Their rounds count, since no one rank sees them all. */
    private void addOfRuntime(List<Pieces.Piece> all, Predicate<Purpose> test, OperationKind kind) {
        List<Pieces.Piece> some =
                all.stream().filter(piece -> test.test(piece.purpose)).toList();
        if (!some.isEmpty()) {
            add(new Named(new Sends(pieces, some), kind, Words.capital(kind.id()), "by the runtime"), grid);
            drafts.get(drafts.size() - 1).busiest.clear();
        }
    }

    private void give(Pieces.Piece piece, int operation) {
        ownership.ofPiece.set(piece.id, operation);
        drafts.get(operation).patterns.put(piece.pattern.index(), piece.pattern);
    }

    /**
     * The calls of one function from one site, in teams of one shape, are one operation. So are all of a function
     * that is named after its purpose.
     */
    private void addCollectives() {
        Interned<List<Object>> keys = new Interned<>();
        int first = drafts.size();
        for (Pattern pattern : run.patterns().all()) {
            if (pattern.formula() instanceof Collective collective) {
                String within = withinOf(pattern, collective);
                int index = first
                        + keys.idOf(List.of(collective.name(), areNamedByPurpose() ? "" : pattern.sources(), within));
                if (index == drafts.size()) {
                    OperationKind kind = OperationKind.of(collective);
                    drafts.add(new Draft(
                            kind == OperationKind.UNSTRUCTURED_HALO && grid.isPresent() ? OperationKind.HALO : kind,
                            collective.title(),
                            Formula.join(
                                    within,
                                    collective.root() == Collectives.SEVERAL_ROOTS && collective.groups() <= 1
                                            ? "moving root"
                                            : "")));
                }
                ownership.ofPattern.set(pattern.index(), index);
                Draft draft = drafts.get(index);
                draft.patterns.put(pattern.index(), pattern);
                draft.volume.addCollective(pattern.bytes());
                IntStream.of(run.patterns().occurrencesOf(pattern))
                        .flatMap(each -> run.steps()
                                .collectives()
                                .actions(run.patterns().occurrences().act(each)))
                        .forEach(action -> {
                            ownership.ofCollective.set(actions.collective(action), index);
                            draft.paths.add(actions.path(action));
                        });
            }
        }
        if (areNamedByPurpose()) {
            findCallers();
        }
    }

    private boolean areNamedByPurpose() {
        return run.trace().habits().contains(Habit.NAMES_BY_PURPOSE);
    }

    private String withinOf(Pattern pattern, Collective collective) {
        int ranks = run.trace().ranks();
        return areNamedByPurpose()
                ? ""
                : CollectiveLines.of(run, pattern)
                        .map(lines -> Named.within(lines, ranks, grid))
                        .orElse(
                                collective.groups() > 1
                                        ? "in groups"
                                        : collective.ranks() < ranks ? "on some ranks" : "");
    }

    /**
     * Each stage of a pipeline calls its collectives on other steps, so one rank's calls count them, and not their
     * rounds.
     */
    private void findCallers() {
        int[] most = new int[drafts.size()];
        for (int rank : pieces.sample) {
            Int2IntOpenHashMap calls = new Int2IntOpenHashMap();
            IntStream.range(actions.first(rank), actions.first(rank + 1))
                    .filter(action -> actions.kind(action) == Program.Kind.COLLECTIVE)
                    .forEach(action -> calls.addTo(ownership.ofAction(action), 1));
            calls.forEach((operation, count) -> {
                if (count > most[operation]) {
                    most[operation] = count;
                    drafts.get(operation).busiest.clear();
                }
                drafts.get(operation).busiest.set(rank, count == most[operation]);
            });
        }
    }

    /** Some tracers also record the messages by which MPI carries out its own collectives. */
    private void addInner(Pieces.Piece piece) {
        int around = collectiveAround[piece.path];
        int index = IntStream.range(0, drafts.size())
                .filter(each -> drafts.get(each).paths.contains(around))
                .findFirst()
                .orElse(drafts.size());
        if (index == drafts.size()) {
            drafts.add(new Draft(
                    OperationKind.OTHER,
                    run.trace()
                            .definitions()
                            .function(run.trace().definitions().functionOf(around))
                            .name(),
                    ""));
            drafts.get(index).paths.add(around);
        }
        give(piece, index);
    }

    private void sumVolumes(Progress progress) {
        Trace trace = run.trace();
        Messages messages = trace.messages();
        Buckets unrecorded = Buckets.sort(
                trace.summary().count(Damage.Kind.INFERRED_SEND) == 0 ? 0 : messages.count(),
                trace.ranks(),
                message -> messages.send(message) == Actions.NONE ? messages.sender(message) : NONE,
                pieces.scratch);
        Workers.mapRanges(trace.ranks(), "Finding operations", progress, (first, end) -> {
                    Int2ObjectOpenHashMap<VolumeSum> volumes = new Int2ObjectOpenHashMap<>();
                    IntConsumer add =
                            message -> volumes.computeIfAbsent(ownership.ofMessage(message), any -> new VolumeSum())
                                    .add(message, trace);
                    for (int rank = first; rank < end; rank++) {
                        for (int action = actions.first(rank), last = actions.first(rank + 1);
                                action < last;
                                action++) {
                            if (actions.kind(action).sends()) {
                                add.accept(actions.message(action));
                            }
                        }
                        for (int place = unrecorded.start(rank); place < unrecorded.end(rank); place++) {
                            add.accept(unrecorded.item(place));
                        }
                    }
                    return volumes;
                })
                .forEach(volumes -> volumes.forEach(
                        (operation, volume) -> drafts.get(operation).volume.addAll(volume)));
    }

    /** The operations that happen more than once, and are no odd few messages. */
    private BitSet recurring() {
        BitSet recurring = new BitSet();
        for (int index = 0; index < drafts.size(); index++) {
            Draft draft = drafts.get(index);
            recurring.set(
                    index,
                    (draft.kind != OperationKind.OTHER
                                    || draft.volume.hasAsMany(
                                            run.trace().messages().count() / Threshold.VASTLY))
                            && draft.patterns.values().stream()
                                            .mapToLong(Pattern::occurrences)
                                            .sum()
                                    > 1);
        }
        return recurring;
    }

    private Map<Integer, IntArrayList> stepsOnWitnesses() {
        Map<Integer, IntArrayList> steps = new HashMap<>();
        drafts.stream()
                .mapToInt(draft -> draft.witness)
                .distinct()
                .filter(rank -> rank != NONE)
                .forEach(rank -> acts().forEach(rank, (operation, action) -> {
                    if (drafts.get(operation).witness == rank) {
                        steps.computeIfAbsent(operation, any -> new IntArrayList())
                                .add(run.steps().ofAction(action));
                    }
                }));
        return steps;
    }

    /** Where no rank stands for it, its rounds count. */
    private Operation finish(int index, IntArrayList onWitness) {
        Draft draft = drafts.get(index);
        List<Pattern> patterns = List.copyOf(draft.patterns.values());
        boolean isCollective = patterns.stream().anyMatch(pattern -> pattern.formula() instanceof Collective);
        IntStream steps = draft.witness != NONE
                ? onWitness.intStream()
                : patterns.stream()
                        .filter(pattern -> pattern.formula() instanceof Collective == isCollective)
                        .flatMapToInt(pattern -> IntStream.of(run.patterns().occurrencesOf(pattern)))
                        .map(each -> isCollective ? run.patterns().occurrences().firstStep(each) : stepOfMost(each));
        Sources sources = run.patterns().sources();
        return new Operation(
                index,
                draft.kind,
                draft.name,
                draft.detail,
                draft.levels,
                draft.reach.or(() -> grid.filter(any -> draft.kind == OperationKind.HALO)
                        .map(known -> Operation.Reach.of(known.grid(), List.of()))),
                patterns,
                sources.of(draft.paths),
                sources.wrapped(draft.paths),
                draft.volume.toVolume(run.trace().nodes().areKnown()),
                steps.sorted().toArray());
    }

    /** A few of a round's messages may have strayed into it from another turn. */
    private int stepOfMost(int occurrence) {
        int[] steps = IntStream.of(run.patterns().occurrences().messages(occurrence))
                .map(run.steps()::ofSend)
                .sorted()
                .toArray();
        return steps[steps.length / 2];
    }

    Optional<ProcessGrid> grid() {
        return grid;
    }

    Acts acts() {
        return new Acts(
                actions,
                ownership::ofAction,
                pieces::placeOf,
                operation -> drafts.get(operation).kind,
                operation -> drafts.get(operation).lap,
                grid);
    }
}
