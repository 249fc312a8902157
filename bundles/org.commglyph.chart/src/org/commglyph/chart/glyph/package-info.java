/** The glyphs. Each depends on its formula and its box, and never on the number of ranks. */
@NonNullByDefault
package org.commglyph.chart.glyph;

import org.eclipse.jdt.annotation.NonNullByDefault;
