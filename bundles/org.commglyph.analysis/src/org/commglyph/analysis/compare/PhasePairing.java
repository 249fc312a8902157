package org.commglyph.analysis.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.commglyph.analysis.compare.OperationMatch.Figures;
import org.commglyph.analysis.compare.PhaseMatch.Kind;
import org.commglyph.analysis.program.Operation;
import org.commglyph.trace.work.Progress;

/** Finds the same phases in several runs, and in each the same operations. */
final class PhasePairing {
    final List<PhaseMatch> phases = new ArrayList<>();

    /** Why a run's main loop is not compared as such; empty if it is, or no run has one. */
    final List<String> notes = new ArrayList<>();

    private final List<Cut> cuts;
    private final Sightings sightings;
    private final Set<Counterpart> counterparts = new HashSet<>();

    /** A run's operation is also in another run. */
    private record Counterpart(int run, int operation, int other) {}

    PhasePairing(List<Cut> cuts, Sightings sightings, Progress progress) {
        this.cuts = cuts;
        this.sightings = sightings;
        List<String> loopless = cuts.stream()
                .filter(cut -> Course.iterationsOf(cut).length == 0)
                .map(cut -> cut.entrant().name())
                .toList();
        List<Course> courses = coursesOf(loopless.isEmpty(), progress.between(0, 0.8));
        if (!courses.stream().allMatch(Course::isKnown)) {
            return;
        }
        if (loopless.isEmpty() && !haveOneLoop(courses)) {
            notes.add("The main loops have no operation in common, so the runs are compared as a whole.");
            courses = coursesOf(false, progress.between(0.8, 1));
        } else if (!loopless.isEmpty() && loopless.size() < cuts.size()) {
            notes.add(String.join(", ", loopless)
                    + ": No iteration of a main loop is found, so the runs are compared as a whole.");
        }
        for (Kind kind : Kind.values()) {
            add(kind, courses);
        }
    }

    private IntStream runs() {
        return IntStream.range(0, cuts.size());
    }

    private List<Course> coursesOf(boolean byLoop, Progress progress) {
        return runs().mapToObj(run -> new Course(cuts.get(run), byLoop, progress.of(run, cuts.size())))
                .toList();
    }

    /** Of a program's several loops, another may be the longest in another run. */
    private boolean haveOneLoop(List<Course> courses) {
        List<Pairing.Row<Usage>> rows = Pairing.match(new Usages(courses, Kind.MAIN, sightings).inPhase());
        return runs().allMatch(run -> rows.stream()
                .anyMatch(row ->
                        row.runs().get(0).isPresent() && row.runs().get(run).isPresent()));
    }

    private void add(Kind kind, List<Course> courses) {
        Usages usages = new Usages(courses, kind, sightings);
        List<PhaseMatch.Figures> figures =
                courses.stream().map(course -> course.figuresOf(kind)).toList();
        List<OperationMatch> operations = new ArrayList<>();
        Pairing.match(usages.inPhase()).forEach(row -> operations.add(matchOf(usages.completed(row.runs()))));
        IntToDoubleFunction computing = run -> courses.get(run).computingIn(kind);
        IntToDoubleFunction otherCalls = run -> courses.get(run).otherCallsIn(kind);
        addTime(operations, "computing", "Computing", "computing", computing);
        addTime(operations, "other-calls", "Other MPI calls", "the time in other MPI calls", otherCalls);
        if (kind != Kind.OUTSIDE) {
            IntToDoubleFunction rest = run -> figures.get(run).iterationLength()
                    - operations.stream()
                            .mapToDouble(each -> each.runs().get(run).nanos())
                            .sum();
            addTime(operations, "rest", "The rest", "the time outside operations and computing", rest);
        }
        operations.sort(OperationMatch.MOST_DIFFERENT_FIRST);
        if (!operations.isEmpty() || figures.stream().anyMatch(own -> own.length() > 0)) {
            phases.add(new PhaseMatch(kind, figures, List.copyOf(operations)));
        }
    }

    private OperationMatch matchOf(List<Optional<Usage>> row) {
        List<Integer> present =
                runs().filter(run -> row.get(run).isPresent()).boxed().toList();
        for (int run : present) {
            for (Operation own : row.get(run).orElseThrow().operations) {
                present.forEach(other -> counterparts.add(new Counterpart(run, own.index(), other)));
            }
        }
        Usage first = row.get(present.get(0)).orElseThrow();
        int sourceRun = present.stream()
                .min(Comparator.comparingInt(run -> row.get(run).orElseThrow().sources().stream()
                        .mapToInt(site -> site.call().isKnown() ? 0 : 1)
                        .min()
                        .orElse(2)))
                .orElseThrow();
        return new OperationMatch(
                first.kind.id(),
                first.label(),
                first.operations.get(0).inWords(),
                row.get(sourceRun).orElseThrow().sources(),
                sourceRun,
                runs().mapToObj(run -> figuresOf(row, run, first.isCollective)).toList());
    }

    private Figures figuresOf(List<Optional<Usage>> row, int run, boolean isCollective) {
        Optional<Usage> before = row.get(0);
        Optional<Usage> own = row.get(run);
        List<String> changes =
                own.flatMap(usage -> before.map(usage::changesFrom)).orElse(List.of());
        Status status;
        // What the ranks only wait for in a phase is judged in the one where it happens.
        if (before.isPresent() == own.isPresent()
                || before.or(() -> own).filter(Usage::happens).isEmpty()) {
            status = own.isEmpty() ? Status.ABSENT : changes.isEmpty() ? Status.SAME : Status.CHANGED;
        } else if (!isCollective && cuts.get(own.isEmpty() ? run : 0).lacksMessages()) {
            status = Status.UNKNOWN;
        } else {
            status = own.isEmpty() ? Status.VANISHED : Status.APPEARED;
        }
        return own.map(usage -> usage.figures(status, changes))
                .orElse(new Figures(status, changes, "", Double.NaN, Double.NaN, 0, Double.NaN));
    }

    /** Adds time that is no operation's, if any run has some. */
    private void addTime(List<OperationMatch> rows, String kind, String label, String words, IntToDoubleFunction time) {
        List<Figures> figures = runs().mapToDouble(time)
                .mapToObj(nanos -> new Figures(
                        Status.SAME, List.of(), label, Double.NaN, Double.NaN, Math.max(0, nanos), Double.NaN))
                .toList();
        if (figures.stream().anyMatch(own -> Math.round(own.nanos()) > 0)) {
            rows.add(new OperationMatch(kind, label, words, List.of(), 0, figures));
        }
    }

    /** Whether a run has an operation that some other run has a pattern in. */
    boolean hasOperationOf(List<Optional<Sighting>> pattern, int run) {
        return runs().anyMatch(own -> pattern.get(own).stream()
                .flatMap(sighting -> sighting.operations().stream())
                .anyMatch(operation -> counterparts.contains(new Counterpart(own, operation, run))));
    }
}
