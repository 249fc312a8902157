package org.commglyph.analysis.program;

import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.formulas.Grid;

/** A run's process grid, and those of the {@link Duties} that it leaves out. */
final class ProcessGrids {
    /** The operations that span a grid have at least this share of the messages. */
    private static final double SPANNING = 0.05;

    final Optional<ProcessGrid> main;
    final List<ProcessGrid> others;

    private final Run run;
    private final Naming naming;

    ProcessGrids(Run run, Naming naming, ProcessGrid.Seating seating) {
        this.run = run;
        this.naming = naming;
        Optional<ProcessGrid> ofLargest = naming.duties.all.stream().findFirst().flatMap(this::meshOf);
        // Ranks that take turns at sending, as the even and the odd ones may, seem to have two duties.
        main = ofLargest
                .filter(mesh -> 2 * mesh.seating().size() > run.trace().ranks())
                .or(() -> new GridChooser(run, seating, naming.sites).choose(this::ifUsed))
                .or(() -> ofLargest);
        others = naming.duties.all.stream()
                .skip(1)
                .filter(any -> main.isPresent() && main.equals(ofLargest))
                .flatMap(duty -> meshOf(duty).stream())
                .toList();
    }

    /** That of the duty whose ranks send it, or else the run's. */
    Optional<ProcessGrid> of(Named named) {
        return others.stream()
                .filter(other -> Duties.isWithin(other.seating(), named.sends()))
                .findFirst()
                .or(() -> main);
    }

    private Optional<ProcessGrid> meshOf(ProcessGrid.Seating duty) {
        return new GridChooser(run, duty, naming.sitesOf(duty))
                .propose(this::ifUsed)
                .filter(ProcessGrid::isMeshed);
    }

    /** Some operations must go along all its axes, and in groups both ways. Broadcasts only show rows and columns. */
    private Optional<ProcessGrid> ifUsed(ProcessGrid proposed) {
        List<Named> spanning = naming.namesOn(Optional.of(proposed), List.of()).stream()
                .filter(named -> named.kind() == OperationKind.HALO
                        || named.kind() == OperationKind.WAVEFRONT
                        || named.name().equals(ByHand.RING_BROADCAST) && proposed.axes() > 1)
                .filter(named -> {
                    OnGrid on = new OnGrid(named.sends(), proposed);
                    return on.fits()
                            && on.axes() == proposed.axes()
                            && on.isInOnePiece()
                            && (proposed.seating().groups() == 1 || on.isWhole());
                })
                .toList();

        if (spanning.isEmpty()
                || spanning.stream().mapToLong(named -> named.sends().messages).sum()
                        < SPANNING
                                * naming.sites.stream()
                                        .mapToLong(site -> site.messages)
                                        .sum()) {
            return Optional.empty();
        }
        return Optional.of(
                spanning.stream().allMatch(named -> named.kind() == OperationKind.BROADCAST)
                        ? new ProcessGrid(new Grid(proposed.grid().lengths(), 0), proposed.seating(), false)
                        : proposed);
    }
}
