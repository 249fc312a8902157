package org.commglyph.analysis.program;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Tree;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.work.Progress;

/** Names the program's own messages, on a process grid or with none. Each rule takes what it knows of the rest. */
final class Naming {
    /** A site with more irregular messages than this has names by chance, and is judged as a whole. */
    private static final double CLEAN = 0.1;

    /**
     * Without lines, a named pattern that happens so often, or has a twentieth of the messages, is a place in the code.
     */
    private static final int RECURRENT = 8;

    final List<Sends> sites;
    final Duties duties;
    private final int ranks;
    private final boolean isCharm;

    /** The sites, split so that each goes from one duty to one. */
    private final List<Sends> byDuty;

    Naming(Pieces pieces, List<Pieces.Piece> own, ProcessGrid.Seating seating, Progress progress) {
        Run run = pieces.run;
        ranks = run.trace().ranks();
        isCharm = run.trace().isCharm();

        duties = new Duties(pieces, seating.isPlain() && !run.trace().isByChare() ? own : List.of(), progress);
        sites = own.isEmpty()
                ? List.of()
                : new Sends(pieces, own)
                                .split(piece -> piece.pattern.formula().kind() == Kind.STENCIL
                                                && piece.pattern.sources().size() > 1
                                        ? piece.pattern.sources()
                                        : pieces.placeOf(piece.path))
                                .stream()
                                .flatMap(site -> split(site).stream())
                                .toList();

        byDuty = duties.split(sites);
    }

    List<Sends> sitesOf(ProcessGrid.Seating duty) {
        return byDuty.stream().filter(site -> Duties.isWithin(duty, site)).toList();
    }

    /** A wrapper, or a trace without lines, puts several operations at one site. */
    private static List<Sends> split(Sends site) {
        boolean isClean = site.shareOf(Kind.IRREGULAR) < CLEAN;
        if (site.site().call().isKnown()) {
            return isClean
                    ? site.split(piece -> shapeOf(piece.pattern.formula()))
                    : site.split(piece -> piece.pattern.formula().kind() == Kind.STENCIL
                            && site.shareOf(Kind.STENCIL) >= Threshold.GOOD_PART);
        }
        return site.split(piece -> piece.pattern.formula().kind() != Kind.IRREGULAR
                        && (isClean
                                || piece.pattern.occurrences() >= RECURRENT
                                || piece.pattern.messages() >= CLEAN / 2 * site.messages)
                ? piece.pattern.index()
                : List.of(
                        piece.isPairwise,
                        piece.pattern.formula().kind() == Kind.IRREGULAR
                                ? piece.pattern.tag()
                                : site.mainPattern().tag()));
    }

    /** Shifts and stencils may be the directions of one halo. */
    private static Object shapeOf(Formula formula) {
        return switch (formula.kind()) {
            case WAVEFRONT, BUTTERFLY, TRANSPOSE, ONE_TO_ALL, ALL_TO_ONE, ALL_TO_ALL -> formula.kind();
            case TREE -> formula.local() instanceof Tree tree && tree.towardsRoot();
            default -> "";
        };
    }

    /** {@code beside} are the grids of the duties that the known one leaves out. */
    List<Named> namesOn(Optional<ProcessGrid> known, List<ProcessGrid> beside) {
        boolean isOfDuty = !duties.all.isEmpty()
                && known.filter(own -> own.seating().seated() < ranks).isPresent();
        List<Sends> open = new ArrayList<>(isOfDuty ? byDuty : sites);
        ByHand byHand = new ByHand(ranks, known);
        List<Named> found =
                new ArrayList<>(known.map(layout -> Sweeps.stages(open, layout)).orElse(List.of()));
        found.addAll(isCharm ? List.of() : ByHand.farms(open));
        if (isOfDuty) {
            found.addAll(duties.handOvers(open));
        }
        found.addAll(byHand.ringBroadcasts(open));
        found.addAll(Sweeps.wavefronts(open, known));
        known.filter(ProcessGrid::isMeshed).ifPresent(mesh -> {
            found.addAll(Sweeps.roundRings(open, mesh));
            found.addAll(Halos.onGrid(open, mesh));
        });
        beside.forEach(mesh -> Halos.onGrid(open, mesh)
                .forEach(halo -> found.add(
                        new Named(halo.sends(), halo.kind(), halo.name() + " of other ranks", halo.detail()))));
        List<Named> collectives =
                open.stream().flatMap(sends -> byHand.name(sends).stream()).toList();
        open.removeAll(collectives.stream().map(Named::sends).toList());
        found.addAll(joined(collectives, byHand, known));
        found.addAll(Halos.unstructured(open));
        open.stream()
                .flatMap(sends -> sends.shareOf(Kind.IRREGULAR) < CLEAN
                        ? sends.split(piece -> piece.pattern.formula()).stream()
                        : Stream.of(sends))
                .forEach(sends -> found.add(Named.byFormula(sends, known)));
        return found;
    }

    /** Those of one kind from one site. */
    private static List<Named> joined(List<Named> collectives, ByHand byHand, Optional<ProcessGrid> grid) {
        return collectives.stream()
                .collect(Collectors.groupingBy(
                        named -> List.of(
                                named.kind() == OperationKind.TRANSPOSE ? OperationKind.ALL_TO_ALL : named.kind(),
                                named.sends().site(),
                                grid.filter(known -> !known.isMeshed())
                                        .map(any -> named.sends().lines())),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .flatMap(alike -> byHand.name(
                                Sends.of(alike.stream().map(Named::sends).toList()))
                        .filter(joined -> alike.stream().anyMatch(each -> each.kind() == joined.kind()))
                        .map(Stream::of)
                        .orElse(alike.stream()))
                .toList();
    }
}
