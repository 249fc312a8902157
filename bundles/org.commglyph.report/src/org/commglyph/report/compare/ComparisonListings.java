package org.commglyph.report.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.compare.Comparison;
import org.commglyph.analysis.compare.Distribution;
import org.commglyph.analysis.compare.Factor;
import org.commglyph.analysis.compare.FunctionMatch;
import org.commglyph.analysis.compare.Landmark;
import org.commglyph.analysis.compare.PatternMatch;
import org.commglyph.analysis.compare.Sighting;
import org.commglyph.analysis.compare.Standing;
import org.commglyph.analysis.compare.Terms;
import org.commglyph.analysis.compare.Trait;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.display.table.Columns;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.display.table.Unit;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.text.Words;

/** A comparison in words and tables. */
public record ComparisonListings(Comparison comparison) {
    /** A remark names at most so many functions. */
    private static final int NAMED = 5;
    /** A smaller change would be printed as 0.0%. */
    private static final double LEAST_PRINTED = 0.0005;
    /** Start-up and shut-down are worth a remark if they take more than one such part of a run. */
    private static final int NOTABLE_PART = 20;

    private IntStream runs() {
        return IntStream.range(0, comparison.runs().size());
    }

    private String nameOf(int run) {
        return comparison.runs().get(run).name();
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
                : share != 0 && Math.abs(share) < LEAST_PRINTED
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
                        && comparison.runs().stream().anyMatch(side -> side.margin() > side.length() / NOTABLE_PART))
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
        List<Standing> sides = comparison.runs();
        return Columns.of(runs().boxed().toList())
                .text("Run", this::nameOf)
                .text(
                        "Recorded as",
                        run -> Formula.join(
                                sides.get(run).provenance().format(),
                                sides.get(run).provenance().producer()))
                .figure("Ranks", run -> Words.count(sides.get(run).ranks()))
                .text("Grid", run -> sides.get(run).grid())
                .figure("Length", run -> Words.duration(sides.get(run).length()))
                .figure("Change", run -> run == 0 ? "" : change(comparison.slowdown(run)))
                .titled(
                        "Runs",
                        "From " + terms.from().label() + " to " + terms.to().label() + ".");
    }

    public Listing functions() {
        Columns<FunctionMatch> table = Columns.of(comparison.functions())
                .text("Function", FunctionMatch::name)
                .figure("Difference", each -> difference(Math.round(each.difference(each.farthest()))))
                .linkedTo(
                        each -> toFirstKnown(runs(), run -> each.runs().get(run).sources()));
        runs().forEach(run -> table.figure(
                        nameOf(run), each -> timeOf(each.runs().get(run)))
                .figure("Calls", each -> callsOf(each.runs().get(run))));
        return table.titled(
                "Functions",
                "A rank's mean exclusive time, by its largest difference from " + nameOf(0)
                        + ". Calls are those of all ranks.");
    }

    private static String timeOf(Distribution times) {
        return times.isAbsent() ? "none" : Words.duration(Math.round(times.mean()));
    }

    private static String callsOf(Distribution times) {
        return times.calls() < 0 ? "" : Words.count(times.calls());
    }

    /** A pattern in one run. */
    private record Line(PatternMatch pattern, int run) {
        /** Empty if the run lacks the pattern. */
        String cell(Function<Sighting, String> words) {
            return pattern.runs().get(run).map(words).orElse("");
        }

        String label() {
            return pattern.runs().get(run).map(own -> own.formula().label()).orElse("none");
        }

        String source() {
            List<CallSite> sources = pattern.sources();
            String more = sources.size() > 1 ? " and " + (sources.size() - 1) + " more" : "";
            return run > 0 ? "" : sources.isEmpty() ? "unknown" : sources.get(0) + more;
        }

        String change() {
            return run == 0
                    ? ""
                    : switch (pattern.status(run)) {
                        case ABSENT -> "";
                        case REGROUPED -> "same operation, other rounds";
                        case CHANGED ->
                            pattern.changes(run).stream()
                                    .map(ComparisonListings::words)
                                    .collect(Collectors.joining(", "));
                        default -> pattern.status(run).id();
                    };
        }
    }

    /** What is only in some runs comes first, unless its operation is in all; and what is the same comes last. */
    public Listing patterns(int most) {
        List<PatternMatch> all = comparison.patterns().stream()
                .sorted(Comparator.comparingInt(this::sameness))
                .toList();
        String note = "A line for each run, with its changes from " + nameOf(0) + ". Waiting is that of all ranks."
                + (all.size() > most ? " These are the first " + most + " of " + all.size() + "." : "");
        return new Columns<>(() ->
                        all.stream().limit(most).flatMap(each -> runs().mapToObj(run -> new Line(each, run))))
                .text("Source", Line::source)
                .text("Run", line -> nameOf(line.run))
                .text("Pattern", Line::label)
                .figure("Times", line -> line.cell(own -> Words.count(own.occurrences())))
                .figure("Bytes", line -> line.cell(own -> Words.bytes(own.bytes())))
                .figure("Waiting", line -> line.cell(own -> Unit.DURATION.words(Unit.known(own.waiting()))))
                .text("Change", Line::change)
                .linkedTo(line -> toFirstKnown(
                        IntStream.concat(IntStream.of(line.run), runs()),
                        run -> line.pattern
                                .runs()
                                .get(run)
                                .map(Sighting::sources)
                                .orElse(List.of())))
                .titled("Patterns", all.isEmpty() ? "The runs have none." : note);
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
        Map<String, IntFunction<String>> lines = new LinkedHashMap<>();
        lines.put("Ranks", run -> Words.count(comparison.runs().get(run).ranks()));
        lines.put("Length", run -> Words.duration(comparison.runs().get(run).length()));
        lines.put("Speed-up", run -> Words.number(1 / (1 + comparison.slowdown(run))));
        for (Factor factor : Factor.values()) {
            lines.put(factor.label, run -> Words.percent(factor.of(comparison, run)));
        }
        Columns<Map.Entry<String, IntFunction<String>>> table = Columns.of(List.copyOf(lines.entrySet()));
        table.text("", Map.Entry::getKey);
        runs().forEach(run -> table.figure(nameOf(run), line -> line.getValue().apply(run)));
        return table.titled(
                comparison.terms().isWeak() ? "Weak scaling" : "Strong scaling",
                "Efficiencies are of the compared time, as far as that is between MPI_Init and"
                        + " MPI_Finalize. A factor of 80% is acceptable.");
    }
}
