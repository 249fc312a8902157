package org.commglyph.analysis.findings;

import java.util.Optional;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.patterns.Deviant;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.program.Operation;
import org.commglyph.order.steps.Moves;
import org.commglyph.trace.Calls;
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
                // Among irregular rounds, a name with exceptions is chance.
                .filter(operation -> 2
                                * operation.patterns().stream()
                                        .filter(each -> each.formula().kind() == Kind.IRREGULAR)
                                        .mapToLong(Pattern::messages)
                                        .sum()
                        < operation.volume().messages())
                // Many are a rule of the program's, such as to send only where there is something.
                .filter(operation -> operation.patterns().stream()
                                        .mapToLong(each -> each.missing() + each.extra())
                                        .sum()
                                <= (long) FEW * operation.steps().length
                        && operation.patterns().stream()
                                        .mapToLong(each -> inquiry.run
                                                .patterns()
                                                .deviants(each)
                                                .size())
                                        .sum()
                                <= FEW)
                .flatMap(operation -> operation.patterns().stream())
                .distinct()
                .flatMap(pattern -> inquiry.run.patterns().deviants(pattern).stream()
                        .filter(each -> each.step() >= firstStep && each.step() < endStep)
                        .limit(1)
                        .map(first -> found(inquiry, pattern, first)))
                .limit(MOST)
                .forEach(inquiry.found::add);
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
