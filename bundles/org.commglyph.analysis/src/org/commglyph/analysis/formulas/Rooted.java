package org.commglyph.analysis.formulas;

/** A formula in which one rank may have a part of its own. */
public sealed interface Rooted extends Direct permits Fan, Tree, Reduction {
    /** {@link #NOBODY} if there is none. */
    int root();

    /** The detail, with this name for the root. */
    String detail(String root);

    @Override
    default String detail() {
        return detail(Integer.toString(root()));
    }
}
