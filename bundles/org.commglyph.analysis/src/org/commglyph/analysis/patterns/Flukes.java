package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.commglyph.analysis.formulas.Kind;

/**
 * Among many random messages a few always have the same stride. So a small shift loses its name if most of what its
 * call sends is irregular.
 */
final class Flukes implements Stage {
    private static final int FEW = 16;

    private final int worldSize;
    private final Sources sources;
    private final Stage next;
    private final List<Finding> small = new ArrayList<>();

    /** For each path, by how many its irregular messages outnumber its named ones. */
    private final Int2IntOpenHashMap excess = new Int2IntOpenHashMap();

    Flukes(int worldSize, Sources sources, Stage next) {
        this.worldSize = worldSize;
        this.sources = sources;
        this.next = next;
    }

    @Override
    public void add(Finding finding) {
        int size = finding.size();
        excess.addTo(sources.pathOf(finding), finding.isNamed() ? -size : size);
        boolean isShift =
                finding.formula().shift().isPresent() || finding.formula().kind() == Kind.WAVEFRONT;
        boolean isWhole = finding.isExact()
                && 4L * size >= 3L * worldSize * finding.parts().size();
        if (isShift && size / finding.parts().size() < FEW + worldSize / 8 && !isWhole) {
            small.add(finding);
        } else {
            next.add(finding);
        }
    }

    @Override
    public void finish() {
        small.forEach(finding ->
                next.add(excess.get(sources.pathOf(finding)) > 0 ? Finding.irregular(finding.messages()) : finding));
        next.finish();
    }
}
