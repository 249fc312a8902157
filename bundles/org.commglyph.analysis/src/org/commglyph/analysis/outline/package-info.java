/** The loops in a run's sequence of patterns. */
@NonNullByDefault
package org.commglyph.analysis.outline;

import org.eclipse.jdt.annotation.NonNullByDefault;
