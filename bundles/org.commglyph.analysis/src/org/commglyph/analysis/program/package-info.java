/** A run as its author would tell it: the process grid, the operations, the phases and the loops. */
@NonNullByDefault
package org.commglyph.analysis.program;

import org.eclipse.jdt.annotation.NonNullByDefault;
