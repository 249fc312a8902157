package org.commglyph.report.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.compare.Comparison;
import org.commglyph.analysis.compare.Factor;
import org.commglyph.analysis.compare.FunctionMatch;
import org.commglyph.analysis.compare.Landmark;
import org.commglyph.analysis.compare.PatternMatch;
import org.commglyph.analysis.compare.Sighting;
import org.commglyph.analysis.compare.Standing;
import org.commglyph.analysis.compare.Status;
import org.commglyph.analysis.compare.Terms;
import org.commglyph.analysis.compare.Trait;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.text.Words;

/** A comparison in words and tables. */
public record ComparisonListings(Comparison comparison) {
    private static final int NAMED = 5;

    private IntStream runs() {
        return IntStream.range(0, comparison.runs().size());
    }

    private String nameOf(int run) {
        return comparison.runs().get(run).name();
    }

    private static Listing.Row line(Link link, Stream<String> cells) {
        return new Listing.Row(cells.toList(), link);
    }

    /** To the code of the first of some runs that knows any. */
    private static Link toFirstKnown(IntStream runs, IntFunction<List<CallSite>> sources) {
        return runs.mapToObj(run -> Link.toCode(sources.apply(run), run))
                .filter(link -> !link.sources().isEmpty())
                .findFirst()
                .orElse(Link.NONE);
    }

    private static String signed(double amount, String words) {
        return (amount > 0 ? "+" : amount < 0 ? "-" : "") + words;
    }

    /** "+12%". One that would be printed as nothing is still a change. */
    public static String change(double share) {
        return share < -0.99
                ? String.format(Locale.ROOT, "%.2f%%", 100 * share)
                : share != 0 && Math.abs(share) < 0.0005
                        ? signed(share, "<0.1%")
                        : signed(share, Words.percent(Math.abs(share)));
    }

    static String difference(long nanos) {
        return signed(nanos, Words.duration(Math.abs(nanos)));
    }

    /** One sentence that names the largest difference: by phase and operation, or failing that by function. */
    public String verdict() {
        return new PhaseListings(comparison)
                .verdict()
                .filter(any -> comparison.differs())
                .orElseGet(this::functionVerdict);
    }

    /** The verdict, what outweighs it if anything does, and that on the functions unless it says the same. */
    public List<String> verdicts() {
        String verdict = verdict();
        String ofFunctions = functionVerdict();
        List<String> sentences = new ArrayList<>(List.of(verdict));
        if (!verdict.equals(ofFunctions)) {
            new PhaseListings(comparison).counterweight().ifPresent(sentences::add);
            FunctionMatch first = comparison.functions().get(0);
            if (first.difference(first.farthest()) != 0
                    && comparison.mostDifferent().stream()
                            .noneMatch(phase -> phase.operations().get(0).kind().equals(first.name()))) {
                sentences.add("Of the functions, " + ofFunctions);
            }
        }
        return sentences;
    }

    public String functionVerdict() {
        FunctionMatch first = comparison.functions().get(0);
        int run = first.farthest();
        if (first.difference(run) == 0) {
            return comparison.differs() ? "No function differs in a rank's mean time." : "The runs do not differ.";
        }
        return first.name() + " differs most: the mean rank spends "
                + Words.duration(Math.round(first.runs().get(run).mean())) + " there in " + nameOf(run) + ", against "
                + Words.duration(Math.round(first.runs().get(0).mean())) + " in " + nameOf(0) + ".";
    }

    /** If much of a run lies outside the program's work, or its ranks' times outside the part that is drawn. */
    public Optional<String> advice() {
        Terms terms = comparison.terms();
        return Optional.of("This includes start-up and shut-down. To leave them out, compare from init to finalize.")
                .filter(any -> comparison.differs()
                        && terms.from().equals(Landmark.START)
                        && terms.to().equals(Landmark.END)
                        && comparison.runs().stream().anyMatch(side -> side.margin() > side.length() / 20))
                .or(() -> Optional.of("Each rank counts between its own landmarks, so a function can take"
                                + " longer than the run's part.")
                        .filter(any -> comparison.runs().stream().anyMatch(Standing::isRagged)));
    }

    /** What else the reader must know, a sentence each. */
    public List<String> remarks() {
        List<String> unequal = comparison.functions().stream()
                .filter(each -> each.isInAll() && each.callsDiffer())
                .map(each -> each.name()
                        + each.runs().stream()
                                .map(own -> Words.count(own.calls()))
                                .collect(Collectors.joining(" and ", " (", ")")))
                .toList();
        List<String> remarks = new ArrayList<>();
        if (!unequal.isEmpty()) {
            remarks.add("The number of calls differs for "
                    + String.join(", ", unequal.subList(0, Math.min(NAMED, unequal.size())))
                    + (unequal.size() > NAMED ? " and " + (unequal.size() - NAMED) + " more." : "."));
        }
        advice().ifPresent(remarks::add);
        runs().filter(comparison::isCutShort)
                .forEach(run -> remarks.add(nameOf(run) + ": The trace ends before its run did."));
        remarks.addAll(comparison.notes());
        return remarks;
    }

    public Listing remarksAndDamage() {
        return Listing.ofRemarks(Stream.concat(
                        remarks().stream(),
                        comparison.runs().stream()
                                .flatMap(side ->
                                        side.damage().stream().map(damage -> side.name() + ": " + damage + ".")))
                .toList());
    }

    public Listing overview() {
        Terms terms = comparison.terms();
        return new Listing(
                "Runs",
                "From " + terms.from().label() + " to " + terms.to().label() + ".",
                "llrlrr",
                List.of("Run", "Recorded as", "Ranks", "Grid", "Length", "Change"),
                runs().mapToObj(run -> {
                            Standing side = comparison.runs().get(run);
                            return line(
                                    Link.NONE,
                                    Stream.of(
                                            side.name(),
                                            Formula.join(
                                                    side.provenance().format(),
                                                    side.provenance().producer()),
                                            Words.count(side.ranks()),
                                            side.grid(),
                                            Words.duration(side.length()),
                                            run == 0 ? "" : change(comparison.slowdown(run))));
                        })
                        .toList());
    }

    public Listing functions() {
        return new Listing(
                "Functions",
                "A rank's mean exclusive time, by its largest difference from " + nameOf(0)
                        + ". Calls are those of all ranks.",
                "lr" + "rr".repeat(comparison.runs().size()),
                Stream.concat(
                                Stream.of("Function", "Difference"),
                                runs().boxed().flatMap(run -> Stream.of(nameOf(run), "Calls")))
                        .toList(),
                comparison.functions().stream().map(ComparisonListings::lineOf).toList());
    }

    private static Listing.Row lineOf(FunctionMatch function) {
        return line(
                toFirstKnown(
                        IntStream.range(0, function.runs().size()),
                        run -> function.runs().get(run).sources()),
                Stream.concat(
                        Stream.of(function.name(), difference(Math.round(function.difference(function.farthest())))),
                        function.runs().stream()
                                .flatMap(each -> Stream.of(
                                        each.isAbsent() ? "none" : Words.duration(Math.round(each.mean())),
                                        each.calls() < 0 ? "" : Words.count(each.calls())))));
    }

    /** What is only in some runs comes first, unless its operation is in all; and what is the same comes last. */
    public Listing patterns(int most) {
        List<PatternMatch> all = comparison.patterns().stream()
                .sorted(Comparator.comparingInt(this::sameness))
                .toList();
        return new Listing(
                "Patterns",
                all.isEmpty()
                        ? "The runs have none."
                        : "A line for each run, with its changes from " + nameOf(0) + ". Waiting is that of all ranks."
                                + (all.size() > most ? " These are the first " + most + " of " + all.size() + "." : ""),
                "lllrrrl",
                List.of("Source", "Run", "Pattern", "Times", "Bytes", "Waiting", "Change"),
                all.stream()
                        .limit(most)
                        .flatMap(pattern -> runs().mapToObj(run -> lineOf(pattern, run)))
                        .toList());
    }

    private int sameness(PatternMatch pattern) {
        List<Trait> changed = runs().mapToObj(pattern::changes)
                .flatMap(List::stream)
                .map(PatternMatch.Change::trait)
                .toList();
        return pattern.runs().stream().anyMatch(Optional::isEmpty)
                ? pattern.hasOperation().contains(false) ? 0 : 2
                : changed.stream().anyMatch(trait -> !trait.isAmount()) ? 1 : changed.isEmpty() ? 4 : 3;
    }

    private Listing.Row lineOf(PatternMatch pattern, int run) {
        List<CallSite> sources = pattern.sources();
        String source = run > 0
                ? ""
                : sources.isEmpty()
                        ? "unknown"
                        : sources.get(0) + (sources.size() > 1 ? " and " + (sources.size() - 1) + " more" : "");
        Stream<String> figures = pattern.runs()
                .get(run)
                .map(own -> Stream.of(
                        own.formula().label(),
                        Words.count(own.occurrences()),
                        Words.bytes(own.bytes()),
                        own.waiting() < 0 ? "unknown" : Words.duration(own.waiting())))
                .orElse(Stream.of("none", "", "", ""));
        Status status = pattern.status(run);
        String change = run == 0 || status == Status.ABSENT
                ? ""
                : status != Status.CHANGED
                        ? status == Status.REGROUPED ? "same operation, other rounds" : status.id()
                        : pattern.changes(run).stream()
                                .map(ComparisonListings::words)
                                .collect(Collectors.joining(", "));
        return line(
                toFirstKnown(
                        IntStream.concat(IntStream.of(run), runs()),
                        each -> pattern.runs().get(each).map(Sighting::sources).orElse(List.of())),
                Stream.of(Stream.of(source, nameOf(run)), figures, Stream.of(change))
                        .flatMap(cells -> cells));
    }

    private static String words(PatternMatch.Change change) {
        Trait trait = change.trait();
        if (trait != Trait.BYTES && trait != Trait.WAITING) {
            return (trait == Trait.OCCURRENCES ? "times" : trait.id()) + " " + change.before() + " → " + change.after();
        }
        double factor = (double) (long) change.after() / (long) change.before();
        return trait.id() + " "
                + (Double.isInfinite(factor)
                        ? "from 0"
                        : factor == 0
                                ? "to 0"
                                : factor >= 2
                                        ? "× " + Words.number(factor)
                                        : factor <= 0.5 ? "÷ " + Words.number(1 / factor) : change(factor - 1));
    }

    public Listing scaling() {
        BiFunction<String, IntFunction<String>, Listing.Row> row =
                (name, cell) -> line(Link.NONE, Stream.concat(Stream.of(name), runs().mapToObj(cell)));
        List<Listing.Row> lines = new ArrayList<>(List.of(
                row.apply("Ranks", run -> Words.count(comparison.runs().get(run).ranks())),
                row.apply(
                        "Length",
                        run -> Words.duration(comparison.runs().get(run).length())),
                row.apply("Speed-up", run -> Words.number(1 / (1 + comparison.slowdown(run))))));
        Stream.of(Factor.values())
                .forEach(factor ->
                        lines.add(row.apply(factor.label, run -> Words.percent(factor.of(comparison, run)))));
        return new Listing(
                comparison.terms().isWeak() ? "Weak scaling" : "Strong scaling",
                "Efficiencies are of the compared time, as far as that is between MPI_Init and"
                        + " MPI_Finalize. A factor of 80% is acceptable.",
                "l" + "r".repeat(comparison.runs().size()),
                Stream.concat(Stream.of(""), runs().mapToObj(this::nameOf)).toList(),
                lines);
    }
}
