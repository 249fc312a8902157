/** Charm++ Projections: BASE.sts, with a log or a summary for each processor. Times are microseconds. */
@NonNullByDefault
package org.commglyph.formats.projections;

import org.eclipse.jdt.annotation.NonNullByDefault;
