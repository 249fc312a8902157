package org.commglyph.analysis.findings;

import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.patterns.Deviant;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.patterns.Patterns;
import org.commglyph.analysis.program.Operation;
import org.commglyph.order.steps.Moves;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.text.Words;

/**
 * A pattern has missing or extra messages.
 *
 * @param first the first of them, in words
 */
record Exceptional(Pattern pattern, String first) implements Fact {
    private static final int MOST = 3;
    private static final int FEW = 8;

    static void find(Inquiry inquiry) {
        if (!inquiry.run.hasExceptions()) {
            return;
        }
        int firstStep = inquiry.costs.phases().get(0).firstStep();
        int endStep =
                inquiry.costs.phases().get(inquiry.costs.phases().size() - 1).endStep();
        inquiry.structure.operations().stream()
                .filter(operation -> isRegular(inquiry.run.patterns(), operation))
                .flatMap(operation -> operation.patterns().stream())
                .distinct()
                .flatMap(pattern -> inquiry.run.patterns().deviants(pattern).stream()
                        .filter(each -> each.step() >= firstStep && each.step() < endStep)
                        .limit(1)
                        .map(first -> found(inquiry, pattern, first)))
                .limit(MOST)
                .forEach(inquiry.found::add);
    }

    /** Else its messages follow a rule of the program's, such as to send only where there is something. */
    private static boolean isRegular(Patterns all, Operation operation) {
        List<Pattern> own = operation.patterns();
        int times = operation.steps().length;
        long irregular = own.stream()
                .filter(each -> each.formula().kind() == Kind.IRREGULAR)
                .mapToLong(Pattern::messages)
                .sum();
        return 2 * irregular < operation.volume().messages()
                && own.stream().allMatch(each -> each.occurrences() >= Threshold.NEARLY_ALL * times)
                && own.stream().mapToInt(each -> all.deviants(each).size()).sum() <= FEW
                && own.stream()
                        .allMatch(each -> all.deviants(each).stream()
                                .allMatch(deviant -> deviant.times() <= FEW || deviant.times() >= each.occurrences()));
    }

    private static Finding found(Inquiry inquiry, Pattern pattern, Deviant first) {
        int rank = first.deviation().sender();
        Moves moves = inquiry.run.steps().moves();
        int near = Math.min(moves.first(rank + 1) - 1, inquiry.run.steps().firstFrom(rank, first.step()));
        Finding.Where where = inquiry.at(
                near < moves.first(rank) ? Calls.NONE : inquiry.trace.actions().call(moves.firstAction(near)));
        Optional<Operation> operation = inquiry.structure.operations().stream()
                .filter(each -> each.patterns().contains(pattern))
                .findFirst();
        return new Finding(
                new Exceptional(pattern, first.describe(inquiry.trace)),
                -1,
                new Finding.Where(where.call(), where.phase(), operation, Optional.of(pattern), pattern.sources()));
    }

    @Override
    public Finding.Type type() {
        return Finding.Type.EXCEPTION;
    }

    @Override
    public String sentence() {
        return pattern.formula().label() + (pattern.sources().isEmpty() ? "" : " (" + pattern.sourceLabel() + ")")
                + " has " + Words.count(pattern.missing() + pattern.extra(), "exception") + ": " + first + ".";
    }

    @Override
    public String advice() {
        return "Check whether the program means that.";
    }
}
