package org.commglyph.analysis.patterns;

import java.util.ArrayList;
import java.util.List;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Shift;
import org.commglyph.analysis.formulas.Staged;

/** Joins consecutive exchanges from one call, whose strides double or halve. */
final class Butterflies implements Stage {
    private final Sources sources;
    private final Stage next;
    private final List<Finding> exchanges = new ArrayList<>();

    /** Whether the exchanges began with a repeat of the one before, as the directions of a small grid do. */
    private boolean followRepeat;

    Butterflies(Sources sources, Stage next) {
        this.sources = sources;
        this.next = next;
    }

    @Override
    public void add(Finding finding) {
        if (finding.formula().kind() != Kind.EXCHANGE || finding.parts().size() > 1) {
            pass();
            next.add(finding);
            return;
        }
        if (!exchanges.isEmpty()) {
            Finding last = exchanges.get(exchanges.size() - 1);
            boolean isAlike = sources.pathOf(last) == sources.pathOf(finding)
                    && ranksOf(last).equals(ranksOf(finding));
            if (!isAlike || !continues(stride(exchanges.get(0)), stride(last), stride(finding))) {
                pass();
                followRepeat = isAlike && stride(last) == stride(finding);
            }
        }
        exchanges.add(finding);
    }

    @Override
    public void finish() {
        pass();
        next.finish();
    }

    private static int stride(Finding exchange) {
        return exchange.formula().shift().orElseThrow().stride();
    }

    /** Equal for exchanges among the same ranks. */
    private static List<Object> ranksOf(Finding exchange) {
        Shift shift = exchange.formula().shift().orElseThrow();
        return List.of(shift.first(), shift.end(), exchange.formula().teams());
    }

    private static boolean continues(int first, int last, int stride) {
        return stride == 2 * last && first <= last || 2 * stride == last && first >= last;
    }

    /** Two stages could be chance, unless they are known to come from one line. */
    private void pass() {
        if (exchanges.size() > 2 || exchanges.size() == 2 && !followRepeat && sources.knowsLineOf(exchanges.get(0))) {
            next.add(new Finding(
                    new Staged(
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
