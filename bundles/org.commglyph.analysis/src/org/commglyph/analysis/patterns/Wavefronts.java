package org.commglyph.analysis.patterns;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Staged;
import org.commglyph.analysis.steps.Steps;

/** Joins pipelines that run at the same time along different axes into one sweep, and passes all on in order. */
final class Wavefronts implements Stage {
    private final Steps steps;
    private final Stage next;
    private final List<Part> sweep = new ArrayList<>();
    private int lastStep;

    Wavefronts(Steps steps, Stage next) {
        this.steps = steps;
        this.next = next;
    }

    static Finding along(List<Part> offsets) {
        List<Part> parts = offsets.stream()
                .sorted(Comparator.comparingInt(Wavefronts::reach))
                .toList();
        return new Finding(
                new Staged(
                        Kind.WAVEFRONT,
                        parts.stream()
                                .map(part -> (Direct) part.fit().formula())
                                .toList()),
                parts);
    }

    private static int reach(Part offset) {
        return Math.abs(offset.fit().formula().shift().orElseThrow().stride());
    }

    @Override
    public void add(Finding finding) {
        if (finding.formula().kind() != Kind.WAVEFRONT) {
            passSweep();
            next.add(finding);
            return;
        }
        IntSummaryStatistics sends =
                IntStream.of(finding.messages()).map(steps::ofSend).summaryStatistics();
        if (sends.getMin() > lastStep
                || sweep.stream()
                        .anyMatch(one -> finding.parts().stream().anyMatch(other -> reach(one) == reach(other)))) {
            passSweep();
        }
        sweep.addAll(finding.parts());
        lastStep = sends.getMax();
    }

    @Override
    public void finish() {
        passSweep();
        next.finish();
    }

    private void passSweep() {
        if (!sweep.isEmpty()) {
            next.add(along(sweep));
            sweep.clear();
        }
    }
}
