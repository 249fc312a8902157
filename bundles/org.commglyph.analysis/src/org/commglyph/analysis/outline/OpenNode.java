package org.commglyph.analysis.outline;

import java.util.List;

/** A node while loops are still being found. */
final class OpenNode {
    /** Equal for nodes that differ only in their counts. A leaf's is its symbol, and a loop's is negative. */
    final int shape;

    final List<OpenNode> body;
    private int fewest;
    private int most;

    /** The node of an earlier turn that stands for this one; at first, itself. */
    private OpenNode kept = this;

    private int leafId;

    OpenNode(int shape, List<OpenNode> body, int count) {
        this.shape = shape;
        this.body = body;
        fewest = count;
        most = count;
    }

    /** Stands from now on also for a node of the same shape. */
    void absorb(OpenNode other) {
        other.kept = this;
        fewest = Math.min(fewest, other.fewest);
        most = Math.max(most, other.most);
        for (int child = 0; child < body.size(); child++) {
            body.get(child).absorb(other.body.get(child));
        }
    }

    /** Appends its leaves to a list, and numbers them so. */
    Node finish(List<Node.Leaf> leaves) {
        if (body.isEmpty()) {
            leafId = leaves.size();
            leaves.add(new Node.Leaf(leafId, shape));
            return leaves.get(leafId);
        }
        return new Node.Loop(
                fewest, most, body.stream().map(child -> child.finish(leaves)).toList());
    }

    /** The id of the finished leaf that stands for this one. */
    int leafId() {
        OpenNode standing = this;
        while (standing.kept != standing) {
            standing = standing.kept;
        }
        return standing.leafId;
    }
}
