package org.commglyph.chart.report;

/** The phases as a table. A loop that runs in several has one line. */
record PhaseListing(Verdict verdict, Costs costs) {
    private static final int MOST = 6;

    /** A phase with a smaller share of the time has no line, unless it is a loop. */
    private static final double LEAST = 0.005;

    Listing toListing() {
        long length = costs.phases().stream().mapToLong(Phase::length).sum();
        Set<PhaseCosts> shown = costs.all().stream()
                .filter(each -> each.phase().isLoop() || each.figures().length() >= LEAST * length)
                .sorted(Comparator.comparingLong(each -> each.phase().isMain() ? Long.MIN_VALUE : -each.figures().length()))
                .limit(MOST)
                .collect(Collectors.toSet());
        return new Listing("Phases", "", "lrrrl", List.of("Phase", "Time", "Share", "Efficiency", ""),
                costs.all().stream().filter(shown::contains).map(each -> line(each, length)).toList());
    }

    private Listing.Line line(PhaseCosts own, long length) {
        Figures figures = own.figures();
        Phase phase = own.phase();
        Optional<Loop> loop = verdict.structure().loopOf(phase);
        boolean isPart = loop.filter(whole -> whole.iterations() > own.turns()).isPresent();
        String name = !isPart
                ? phase.name() + (phase.isLoop() ? " × " + Words.count(own.turns()) : "")
                : own.turns() == 1
                        ? "Iteration " + own.iterationOf(0)
                        : "Iterations " + own.iterationOf(0) + "-" + own.iterationOf(own.turns() - 1);
        return new Listing.Line(
                List.of(name, Words.duration(figures.length()), Words.percent((double) figures.length() / length),
                        verdict.delays().efficiency().isEmpty() ? "unknown" : Words.percent(figures.parallel()),
                        loop.map(known -> describe(own, known)).orElseGet(() -> mostOf(own))),
                Optional.of(new Item.Call(verdict.delays().callAt(own.busiestRank(), phase.from()))),
                loop.map(Loop::sources).orElse(List.of()));
    }

    private String describe(PhaseCosts own, Loop loop) {
        return Stream.concat(
                        Stream.of(Formula.join(
                                own.turns() == 1 ? "" : Words.duration(own.figures(own.medianTurn(0, own.turns(), Figures::length)).length()) + " an iteration",
                                loop.isFunction() ? "in " + loop.sources().get(0).caller().shortName() : "",
                                own.phases().size() > 1 ? "in " + own.phases().size() + " stretches" : "")),
                        verdict.structure().loops().stream()
                                .filter(inner -> own.phase().isMain() && inner.level() == Loop.Level.INNER)
                                .limit(1)
                                .map(inner -> "an inner loop of " + Words.range(inner.fewest(), inner.most()) + " turns"
                                        + (inner.isFunction() ? ", of " + inner.sources().get(0).caller().shortName() : "")))
                .filter(clause -> !clause.isEmpty())
                .collect(Collectors.joining("; "));
    }

    /** Its largest part, if that has a quarter of it, and there are other phases. */
    private String mostOf(PhaseCosts own) {
        long quarter = own.figures().length() * own.figures().ranks() / 4;
        Optional<Operation> operation = verdict.structure().operations().stream().max(Comparator.comparingLong(each -> own.of(each).time()));
        long inOperation = operation.map(each -> own.of(each).time()).orElse(0L);
        return verdict.delays().work().partsOf(own.work()).stream()
                .findFirst()
                .filter(part -> part.nanos() >= Math.max(quarter, inOperation))
                .map(part -> "most is computing " + part.name())
                .or(() -> operation.filter(any -> inOperation >= quarter).map(each -> "most is in " + each))
                .filter(any -> costs.all().size() > 1)
                .orElse("");
    }
}
