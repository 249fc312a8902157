package org.commglyph.analysis.patterns;

import java.util.ArrayList;
import java.util.List;
import org.commglyph.analysis.formulas.Chain;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Shift;

/** Joins consecutive exchanges from one call, whose strides double or halve. */
final class Butterflies implements Joiner {
    private final Sources sources;
    private final Joiner next;
    private final List<Candidate> exchanges = new ArrayList<>();

    /** Whether the exchanges began with a repeat of the one before, as the directions of a small grid do. */
    private boolean followRepeat;

    Butterflies(Sources sources, Joiner next) {
        this.sources = sources;
        this.next = next;
    }

    @Override
    public void add(Candidate candidate) {
        if (candidate.formula().kind() != Kind.EXCHANGE || candidate.parts().size() > 1) {
            pass();
            next.add(candidate);
            return;
        }
        if (!exchanges.isEmpty()) {
            Candidate last = exchanges.get(exchanges.size() - 1);
            boolean isAlike = sources.pathOf(last) == sources.pathOf(candidate)
                    && ranksOf(last).equals(ranksOf(candidate));
            if (!isAlike || !continues(stride(exchanges.get(0)), stride(last), stride(candidate))) {
                pass();
                followRepeat = isAlike && stride(last) == stride(candidate);
            }
        }
        exchanges.add(candidate);
    }

    @Override
    public void finish() {
        pass();
        next.finish();
    }

    private static int stride(Candidate exchange) {
        return exchange.formula().shift().orElseThrow().stride();
    }

    /** Equal for exchanges among the same ranks. */
    private static List<Object> ranksOf(Candidate exchange) {
        Shift shift = exchange.formula().shift().orElseThrow();
        return List.of(shift.first(), shift.end(), exchange.formula().teams());
    }

    private static boolean continues(int first, int last, int stride) {
        return stride == 2 * last && first <= last || 2 * stride == last && first >= last;
    }

    /** Two stages could be chance, unless they are known to come from one line. */
    private void pass() {
        if (exchanges.size() > 2 || exchanges.size() == 2 && !followRepeat && sources.knowsLineOf(exchanges.get(0))) {
            next.add(new Candidate(
                    new Chain(
                            Kind.BUTTERFLY,
                            exchanges.stream()
                                    .map(each -> (Direct) each.formula())
                                    .toList()),
                    exchanges.stream().map(each -> each.parts().get(0)).toList()));
        } else {
            exchanges.forEach(next::add);
        }
        exchanges.clear();
        followRepeat = false;
    }
}
